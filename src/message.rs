//! Texts for the user, in which each front end can name things in its own words.

use std::fmt;
use std::ops::Range;

/// Something that an error or a warning tells the user to set or to use.
///
/// It displays as the library names it. A front end that has a flag, an argument or a control for it puts that in its
/// place, with [`Error::reworded`](crate::Error::reworded) and [`Warning::reworded`](crate::Warning::reworded).
///
/// ```
/// use kinetype::{Layer, SceneSpec, Term};
///
/// let scene = SceneSpec::new().size(40, 40).layer(Layer::text("Too wide")).build()?;
/// let warning = &scene.warnings()[0];
/// assert!(warning.to_string().contains(r#"lower "font_size""#));
///
/// let in_our_words = warning.reworded(|term| (*term == Term::Field("font_size")).then(|| "the Size slider".into()));
/// assert!(in_our_words.to_string().contains("lower the Size slider"));
/// # Ok::<(), kinetype::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Term {
    /// A field of a scene, a layer or a style, or another option, by its name in JSON.
    Field(&'static str),
    /// The canvas size that fits the animation.
    AutoSize,
    /// The means of giving this variable a value.
    Variable(String),
    /// The means of giving this variable one value in all rows of a batch.
    FixedVariable(String),
    /// The means of moving all cues in time.
    CueDelay,
    /// What lists the built-in presets.
    PresetList,
    /// What lists the font families.
    FontList,
    /// How a file is given as a scene, after "give it".
    AsScene,
    /// How a file is given as a text's preset, after "give it".
    AsPreset,
    /// What makes a pack.
    Packing,
    /// An option of that, by its name.
    PackOption(&'static str),
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Field(name) => write!(f, "\"{name}\""),
            Self::AutoSize => f.write_str("\"size\": \"auto\""),
            Self::Variable(name) => write!(f, "\"variables\": {{ \"{name}\": … }}"),
            Self::FixedVariable(name) => write!(f, "(\"{name}\", …) in `fixed`"),
            Self::CueDelay => f.write_str("`Transcript::delayed`"),
            Self::PresetList => f.write_str("`Preset::builtin_names`"),
            Self::FontList => f.write_str("`Fonts::families`"),
            Self::AsScene => f.write_str("to `SceneSpec::load`"),
            Self::AsPreset => f.write_str("to `Preset::load`"),
            Self::Packing => f.write_str("`SceneSpec::to_pack`"),
            Self::PackOption(name) => write!(f, "the option \"{name}\" of the command that packs"),
        }
    }
}

/// A text, and the [`Term`]s in it. Users' own text is never taken for one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Message {
    text: String,
    /// In order, each with its bytes of the text.
    terms: Vec<(Range<usize>, Term)>,
}

/// Joins texts, [`Term`]s and messages into a [`Message`]: `message!["lower ", Term::Field("font_size")]`.
macro_rules! message {
    ($($part:expr),+ $(,)?) => { $crate::message::Message::default()$(.then($part))+ };
}
pub(crate) use message;

impl Message {
    pub(crate) fn then(mut self, next: impl Into<Self>) -> Self {
        let (next, start) = (next.into(), self.text.len());
        self.terms.extend(next.terms.into_iter().map(|(span, term)| (start + span.start..start + span.end, term)));
        self.text.push_str(&next.text);
        self
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.text
    }

    /// With plain text in place of each term for which there are `words`.
    pub(crate) fn reworded(&self, words: &dyn Fn(&Term) -> Option<String>) -> Self {
        let (mut reworded, mut end) = (Self::default(), 0);
        for (span, term) in &self.terms {
            let name = words(term).map_or_else(|| Self::from(term.clone()), Self::from);
            reworded = reworded.then(&self.text[end..span.start]).then(name);
            end = span.end;
        }
        reworded.then(&self.text[end..])
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self { text, terms: Vec::new() }
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Term> for Message {
    fn from(term: Term) -> Self {
        let text = term.to_string();
        Self { terms: vec![(0..text.len(), term)], text }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_terms_are_reworded_and_the_others_wait_for_another_front_end() {
        let inner = message!["é \"fit\" is ", Term::Field("fit"), " or ", Term::AutoSize];
        let outer = message!["row 1: ", inner, "."];
        let once = outer.reworded(&|term| (*term == Term::Field("fit")).then(|| "Fit".into()));
        assert_eq!(once.as_str(), "row 1: é \"fit\" is Fit or \"size\": \"auto\".");
        assert_eq!(once.reworded(&|_| Some("X".into())).as_str(), "row 1: é \"fit\" is Fit or X.");
    }
}
