//! WebVTT's style sheets, and the properties that TTML shares with them.

use super::unless_white;
use crate::Color;
use crate::jobs::captions::cue::RunStyle;

/// Rules beyond so many are left out, since each tag is tried against all of them.
const MOST_RULES: usize = 256;
/// The classes that WebVTT itself gives a colour.
const COLOR_CLASSES: [&str; 8] = ["white", "lime", "cyan", "red", "yellow", "magenta", "blue", "black"];
const GENERIC_FAMILIES: [&str; 6] = ["default", "serif", "sans", "mono", "proportional", "system-ui"];

/// The `::cue` rules of a file, from the least specific.
#[derive(Default)]
pub(super) struct StyleSheet(Vec<(Selector, String)>);

/// What a rule asks of a tag, or what a tag has. The cue itself has no name.
#[derive(Clone, Default)]
pub(super) struct Selector {
    pub(super) name: String,
    pub(super) classes: Vec<String>,
    /// A voice's name, a language, or the cue's identifier.
    pub(super) annotation: String,
}

impl Selector {
    /// Reads `::cue`, `::cue(#id)`, `::cue(c.loud)` or `::cue(v[voice="Ada"])`.
    fn parse(text: &str) -> Option<Self> {
        let rest = text.split_once("::cue")?.1.trim();
        let inside = if rest.is_empty() { "" } else { rest.strip_prefix('(')?.strip_suffix(')')?.trim() };
        if let Some(id) = inside.strip_prefix('#') {
            // An identifier that starts with a digit is escaped, as in `\31 0` for 10.
            let id = id.strip_prefix("\\3").map_or_else(|| id.replace('\\', ""), |id| id.replacen(' ', "", 1));
            return Some(Self { annotation: id, ..Self::default() });
        }
        let (compound, attribute) = inside.split_once('[').unwrap_or((inside, ""));
        let annotation = attribute.split_once('=').map_or("", |(_, value)| value.trim_matches([']', '"', '\'', ' ']));
        let mut parts = compound.split('.').map(str::to_owned);
        let name = parts.next().filter(|name| !name.is_empty() || inside.is_empty()).unwrap_or_else(|| "*".to_owned());
        Some(Self { name, classes: parts.collect(), annotation: annotation.to_owned() })
    }

    fn matches(&self, tag: &Self) -> bool {
        (self.name == tag.name || self.name == "*" && !tag.name.is_empty())
            && self.classes.iter().all(|class| tag.classes.contains(class))
            && (self.annotation.is_empty() || self.annotation == tag.annotation)
    }
}

impl StyleSheet {
    /// The rules among the `lines` before the first cue.
    pub(super) fn in_header(lines: &[&str]) -> Self {
        let blocks = lines.split(|line| line.is_empty());
        let is_heading = |line: &&str| ["STYLE", "Style:"].contains(line);
        let css: String = blocks.flat_map(|block| block.split(is_heading).skip(1)).map(|css| css.join(" ")).collect();
        let css: String = format!("*/{css}").split("/*").filter_map(|part| Some(part.split_once("*/")?.1)).collect();
        let rules = css.split('}').filter_map(|rule| rule.split_once('{')).flat_map(|(selectors, body)| {
            selectors.split(',').filter_map(Selector::parse).map(|selector| (selector, body.to_owned()))
        });
        let mut rules: Vec<_> = rules.take(MOST_RULES).collect();
        rules.sort_by_key(|(selector, _)| selector.classes.len() + usize::from(!selector.annotation.is_empty()));
        Self(rules)
    }

    /// Gives `style` what the sheet says of `tag`.
    pub(super) fn apply(&self, tag: &Selector, style: &mut RunStyle) {
        if let Some(class) = tag.classes.iter().rfind(|class| COLOR_CLASSES.contains(&&*class.to_ascii_lowercase())) {
            style.color = color(class);
        }
        for (selector, body) in self.0.iter().filter(|(selector, _)| selector.matches(tag)) {
            for (property, value) in body.split(';').filter_map(|declaration| declaration.split_once(':')) {
                let (property, value) = (property.trim(), value.trim().trim_end_matches("!important").trim());
                // The font and the size of all cues are the look's.
                let is_for_all = selector.name.is_empty() && selector.annotation.is_empty();
                if !(is_for_all && ["font-family", "font-size"].contains(&property)) {
                    set(style, property, value);
                }
            }
        }
        if tag.name.is_empty() {
            style.color = style.color.and_then(unless_white);
        }
    }
}

pub(super) fn color(text: &str) -> Option<[u8; 4]> {
    text.parse().ok().map(Color::to_srgb8)
}

/// The first family in `list` that names a font, and not a kind of font.
pub(super) fn family(list: &str) -> Option<&str> {
    let is_generic = |name: &str| GENERIC_FAMILIES.iter().any(|kind| name.starts_with(kind));
    list.split(',').map(|name| name.trim().trim_matches(['"', '\''])).find(|name| !name.is_empty() && !is_generic(name))
}

/// A size in `%` or `em`, as a factor.
pub(super) fn size_factor(value: &str) -> Option<f32> {
    let number = |unit: &str| value.strip_suffix(unit)?.parse::<f32>().ok();
    number("%").map(|percent| percent / 100.0).or_else(|| number("em")).filter(|factor| factor.is_normal())
}

/// Sets one of CSS's properties, if a run can have it.
pub(super) fn set(style: &mut RunStyle, property: &str, value: &str) {
    match property {
        "color" => style.color = color(value).or(style.color),
        "font-weight" => style.bold = value.starts_with("bold") || value.parse().is_ok_and(|weight: u16| weight >= 600),
        "font-style" => style.italic = value != "normal",
        "text-decoration" | "text-decoration-line" => style.underline = value.contains("underline"),
        "font-family" => style.font = family(value).map(Into::into),
        "font-size" => style.size = size_factor(value).map(|factor| factor * style.size.unwrap_or(1.0)).or(style.size),
        _ => {}
    }
}
