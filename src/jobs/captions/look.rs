//! How captions look, as a look file holds it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::rule::StyleRule;
use crate::animation::Highlight;
use crate::assets::{Loader, Origin};
use crate::input::check_range;
use crate::input::json::Document;
use crate::limits::{self, LENGTH, SECONDS};
use crate::preset::Phase;
use crate::scene::spec::PresetList;
use crate::{Anchor, Error, Fonts, Rect, Result, Style};

/// The format that this release writes, and the newest that it reads.
const VERSION: u32 = 1;
/// For keywords in a look that has no style for them. It stands apart from the built-in highlights.
#[cfg(feature = "cli")]
const KEYWORD_COLOR: [u8; 4] = [255, 138, 61, 255];

/// A style, presets, a highlight for the spoken word, and how much is shown at once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Kinetype look")]
pub struct Look {
    /// The format's version.
    version: u32,
    /// For people.
    description: Option<String>,
    /// If set, the style's px are for a canvas whose shorter side is this long, and scale with the canvas.
    reference_size: Option<f32>,
    pub(crate) style: Style,
    /// How each page enters.
    #[serde(rename = "in")]
    pub(super) entrance: PresetList,
    /// What runs while a page is shown.
    #[serde(rename = "loop")]
    pub(super) looping: PresetList,
    /// How each page leaves.
    #[serde(rename = "out")]
    pub(super) exit: PresetList,
    /// Seconds to which the entrance is stretched or squeezed. A short page squeezes it further.
    pub(super) in_duration: Option<f64>,
    /// Seconds to which the exit is stretched or squeezed. A short page squeezes it further.
    pub(super) out_duration: Option<f64>,
    /// What enters at once.
    pub(super) reveal: Reveal,
    /// What happens to the word that is being spoken.
    pub(crate) highlight: Highlight,
    /// Styles for speakers. Those that match no name go to the other speakers in turn.
    pub(super) speakers: Vec<StyleRule>,
    /// Styles for words and phrases. One that matches nothing is the style of keywords that options add.
    pub(super) keywords: Vec<StyleRule>,
    /// Shows the next page under the one that is being spoken.
    pub(super) next_line: Option<NextLine>,
    /// Let the styles of an ASS or TTML file set the font, the size, the outline, the shadow, the box and karaoke colours.
    pub(crate) file_styles: bool,
    /// The most words on a page.
    pub(crate) max_words: Option<u32>,
    /// The most lines on a page.
    pub(crate) max_lines: u32,
    /// Where in the safe area pages stand.
    pub(super) anchor: Anchor,
    /// What is kept free on a canvas that is no taller than it is wide.
    safe_area: SafeArea,
    /// What is kept free on a canvas that is taller than it is wide.
    portrait_safe_area: SafeArea,
    /// In canvas px, in place of the safe area's point.
    #[serde(skip)]
    pub(super) position: Option<Vec2>,
    /// The fields that options have set, which no file's style replaces.
    #[serde(skip)]
    pub(crate) fixed: Vec<String>,
    #[serde(skip)]
    pub(super) origin: Origin,
}

/// How the next page is shown.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct NextLine {
    pub(super) opacity: f32,
    /// A factor on the font size.
    pub(super) size: f32,
}

impl Default for NextLine {
    fn default() -> Self {
        Self { opacity: 0.6, size: 0.75 }
    }
}

impl NextLine {
    fn check(self) -> Result<()> {
        check_range("opacity", self.opacity, 0.0..=1.0)?;
        check_range("size", self.size, 0.1..=1.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Reveal {
    /// The whole page, at its start.
    Page,
    /// Each word, as it is spoken.
    Word,
}

/// Fractions of the canvas.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SafeArea {
    top: f32,
    bottom: f32,
    /// Each of the left and the right.
    sides: f32,
}

impl SafeArea {
    fn check(self) -> Result<()> {
        check_range("top", self.top, 0.0..=0.9)?;
        check_range("bottom", self.bottom, 0.0..=0.95 - self.top)?;
        check_range("sides", self.sides, 0.0..=0.45)
    }
}

impl Default for Look {
    /// Plain white text of two lines, with no animation and no highlight.
    fn default() -> Self {
        Self {
            version: VERSION,
            description: None,
            reference_size: None,
            style: Style::default(),
            entrance: PresetList::default(),
            looping: PresetList::default(),
            exit: PresetList::default(),
            in_duration: None,
            out_duration: None,
            reveal: Reveal::Page,
            highlight: Highlight::default(),
            speakers: Vec::new(),
            keywords: Vec::new(),
            next_line: None,
            file_styles: false,
            fixed: Vec::new(),
            max_words: None,
            max_lines: 2,
            anchor: Anchor::Bottom,
            safe_area: SafeArea { top: 0.1, bottom: 0.1, sides: 0.1 },
            // Phone apps lay their buttons and the post's text over these parts.
            portrait_safe_area: SafeArea { top: 0.14, bottom: 0.24, sides: 0.08 },
            position: None,
            origin: Origin::default(),
        }
    }
}

impl Look {
    /// Reads a look from JSON, which errors call `name`.
    ///
    /// # Errors
    /// If it is not a valid look, or one of its presets cannot be loaded.
    pub fn parse(name: &str, json: &str) -> Result<Self> {
        Self::from_document(&Document::parse(name, json)?, Path::new(""))
    }

    /// What its author says of it.
    pub fn description(&self) -> Option<&str> {
        self.description.as_deref()
    }

    /// Afterwards its presets are loaded, and its paths count from the current folder.
    pub(super) fn from_document(document: &Document, folder: &Path) -> Result<Self> {
        document.check_version("look", VERSION)?;
        let mut look: Self = document.deserialize()?;
        look.check().and_then(|()| look.resolve(folder)).map_err(|error| document.locate(error))?;
        (look.origin.document, look.origin.folder) = (Some(Arc::new(document.clone())), folder.to_owned());
        Ok(look)
    }

    /// Points `error` at the font or the fill in the look's file, unless another has taken its place since.
    pub(super) fn locate(&self, error: Error) -> Error {
        let Some(document) = self.origin.document.as_ref().filter(|_| error.place().is_none()) else { return error };
        let Ok(Self { style: written, .. }) = Self::from_document(document, &self.origin.folder) else { return error };
        let fields = [("font", self.style.font == written.font), ("fill", self.style.fill == written.fill)];
        match fields.into_iter().find(|&(field, is_as_written)| is_as_written && error.steps().contains(&field.into()))
        {
            Some((field, _)) => document.locate_at(error, &["style".into(), field.into()]),
            None => error,
        }
    }

    pub(super) fn resolve(&mut self, folder: &Path) -> Result<()> {
        self.style = self.style.in_folder(folder);
        for (field, phase) in [("in", Phase::In), ("loop", Phase::Loop), ("out", Phase::Out)] {
            let list = self.slot(phase);
            *list = loaded(list, folder).map_err(|error| error.within(field))?;
        }
        for (field, rules) in [("speakers", &mut self.speakers), ("keywords", &mut self.keywords)] {
            for (index, rule) in rules.iter_mut().enumerate() {
                let locate = |error: Error| error.within(index).within(field);
                rule.resolve_font(folder);
                rule.preset = loaded(&rule.preset, folder).map_err(|error| locate(error.within("preset")))?;
                rule.check(field == "speakers").map_err(locate)?;
            }
        }
        Ok(())
    }

    /// Its own file, and those of its presets.
    pub(super) fn files(&self) -> impl Iterator<Item = PathBuf> {
        let of_rules = self.speakers.iter().chain(&self.keywords).map(|rule| &rule.preset);
        let presets =
            [&self.entrance, &self.looping, &self.exit].into_iter().chain(of_rules).flat_map(PresetList::loaded);
        presets.filter_map(|preset| preset.file.clone()).chain(self.origin.file.clone())
    }

    /// Whether an option has set `field`.
    pub(super) fn is_fixed(&self, field: &str) -> bool {
        self.fixed.iter().any(|fixed| fixed == field)
    }

    /// Refuses a rule whose font is not there.
    pub(super) fn check_fonts(&self, fonts: &Fonts) -> Result<()> {
        for (field, rules) in [("speakers", &self.speakers), ("keywords", &self.keywords)] {
            for (index, rule) in rules.iter().enumerate() {
                let Some(Err(error)) = rule.font.as_deref().map(|font| fonts.check(font)) else { continue };
                let error = error.within("font").within(index).within(field);
                return Err(self.origin.document.iter().fold(error, |error, document| document.locate(error)));
            }
        }
        Ok(())
    }

    /// Adds a keyword, in the style of its rule that matches nothing.
    #[cfg(feature = "cli")]
    pub(crate) fn add_keyword(&mut self, words: &str, emoji: Option<&str>) -> Result<()> {
        let model = self.keywords.iter().find(|rule| rule.patterns.is_empty());
        let color = model.is_none().then(|| crate::Color::from_srgb8(KEYWORD_COLOR));
        self.keywords.insert(0, model.cloned().unwrap_or_default().matching(words, color, emoji)?);
        self.keywords[0].check(false)
    }

    /// Gives a speaker a colour.
    #[cfg(feature = "cli")]
    pub(crate) fn add_speaker(&mut self, name: &str, color: crate::Color) -> Result<()> {
        self.speakers.insert(0, StyleRule::default().matching(name, Some(color), None)?);
        Ok(())
    }

    fn slot(&mut self, phase: Phase) -> &mut PresetList {
        match phase {
            Phase::In => &mut self.entrance,
            Phase::Loop => &mut self.looping,
            Phase::Out => &mut self.exit,
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        check_range("version", self.version, 1..=VERSION)?;
        check_range("reference_size", self.reference_size.unwrap_or(1.0), 1.0..=limits::CANVAS_SIDE as f32)?;
        self.style.check().map_err(|error| error.within("style"))?;
        if self.style.is_vertical() {
            let error = Error::input("captions cannot be vertical").with_help("use the layers of a scene for columns");
            return Err(error.within("writing_mode").within("style"));
        }
        check_range("in_duration", self.in_duration.unwrap_or(0.0), 0.0..=SECONDS)?;
        check_range("out_duration", self.out_duration.unwrap_or(0.0), 0.0..=SECONDS)?;
        self.highlight.check().map_err(|error| error.within("highlight"))?;
        self.next_line.map_or(Ok(()), NextLine::check).map_err(|error| error.within("next_line"))?;
        check_range("max_words", self.max_words.unwrap_or(1), 1..=limits::PAGE_WORDS)?;
        check_range("max_lines", self.max_lines, 1..=limits::PAGE_WORDS)?;
        self.position
            .iter()
            .flat_map(Vec2::to_array)
            .try_for_each(|px| check_range("position", px, -LENGTH..=LENGTH))?;
        self.safe_area.check().map_err(|error| error.within("safe_area"))?;
        self.portrait_safe_area.check().map_err(|error| error.within("portrait_safe_area"))
    }

    /// The same look in the px of a canvas of this size.
    pub(crate) fn for_canvas(mut self, size: Vec2) -> Self {
        if let Some(reference) = self.reference_size.take() {
            let factor = size.min_element() / reference;
            self.style = self.style.with_letters_scaled(factor).with_room_scaled(factor);
        }
        self
    }

    /// Sets the font size, and scales strokes, shadows and spacing with it.
    #[cfg(feature = "cli")]
    pub(crate) fn set_font_size(&mut self, font_size: f32) {
        self.style = self.style.with_letters_scaled(font_size / self.style.font_size);
    }

    /// Takes the presets, their durations and the place of `layer`, where it has them, in place of its own.
    #[cfg(feature = "cli")]
    pub(crate) fn adopt(&mut self, layer: &crate::Layer) -> Result<()> {
        let here = Path::new("");
        let by_phase =
            layer.presets.0.iter().map(|source| source.load(here, &Loader::default())).collect::<Result<Vec<_>>>()?;
        for (phase, named) in [(Phase::In, &layer.entrance), (Phase::Loop, &layer.looping), (Phase::Out, &layer.exit)] {
            let mut list = loaded(named, here)?;
            list.0.extend(by_phase.iter().filter(|preset| preset.phase() == phase).map(|preset| preset.clone().into()));
            if list.0.is_empty() {
                continue;
            }
            *self.slot(phase) = list;
            // The look's duration was chosen for its own preset.
            self.in_duration.take_if(|_| phase == Phase::In);
            self.out_duration.take_if(|_| phase == Phase::Out);
        }
        self.in_duration = layer.in_duration.or(self.in_duration);
        self.out_duration = layer.out_duration.or(self.out_duration);
        (self.anchor, self.position) = (layer.anchor, layer.point());
        Ok(())
    }

    /// Where in the safe area pages stand.
    #[cfg(feature = "cli")]
    pub(crate) fn anchor(&self) -> Anchor {
        self.anchor
    }

    /// The part of a canvas that pages keep to. A margin in the style takes the place of the look's.
    pub(super) fn safe_area(&self, size: Vec2) -> Rect {
        let SafeArea { top, bottom, sides } = if size.y > size.x { self.portrait_safe_area } else { self.safe_area };
        let margin = self.style.margin.as_ref().map(|margin| margin.0.min(size / 2.0));
        Rect {
            min: margin.unwrap_or(size * Vec2::new(sides, top)),
            max: size - margin.unwrap_or(size * Vec2::new(sides, bottom)),
        }
    }
}

/// `list` with every preset written out, so that no page reads a file.
fn loaded(list: &PresetList, folder: &Path) -> Result<PresetList> {
    let load = |index: usize| {
        list.0[index].load(folder, &Loader::default()).map(Into::into).map_err(|error| list.locate(error, index))
    };
    (0..list.0.len()).map(load).collect::<Result<_>>().map(PresetList)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_fault_has_its_place() {
        for (fault, message) in [
            (r#""version": 2, "new": 1"#, "version 2"),
            (r#""max_words": 0"#, "cannot be 0"),
            (r#""highlight": { "scale": 1e30 }"#, "`scale` cannot be"),
            (r#""highlight": { "colr": "red" }"#, "unknown field"),
            (r#""in": "no-such-preset""#, "unknown preset"),
            (r#""style": { "font_size": -1 }"#, "cannot be -1"),
            (r#""safe_area": { "top": 0.6, "bottom": 0.6, "sides": 0 }"#, "`bottom` cannot be"),
        ] {
            let error = Look::parse("a.json", &format!("{{\n{fault}\n}}")).unwrap_err();
            assert!(error.message().contains(message) && error.place().unwrap().line() == 2, "{error}");
        }
    }

    #[test]
    fn a_look_scales_with_the_canvas_s_shorter_side() {
        let json =
            r#"{ "reference_size": 1000, "style": { "font_size": 80, "shadow": "2 4 6 red", "max_width": 900 } }"#;
        let style = Look::parse("", json).unwrap().for_canvas(Vec2::new(500.0, 2000.0)).style;
        assert_eq!((style.font_size, style.max_width), (40.0, Some(450.0)));
        assert_eq!((style.shadow[0].offset, style.shadow[0].blur), (Vec2::new(1.0, 2.0), 3.0));
    }
}
