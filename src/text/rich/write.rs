//! Writes a rich text as markup, so that it can be saved in a scene.

use super::{RichText, SpanFormat, SpanSize, Tag};
use crate::Color;

impl RichText {
    /// Markup that stands for exactly `text`, even inside a tag's value.
    pub fn escape(text: &str) -> String {
        text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
    }

    /// Markup that reads back as this text.
    pub(crate) fn to_markup(&self) -> String {
        let mut cuts: Vec<usize> = self.runs.iter().map(|(end, _)| *end).chain([0]).collect();
        cuts.extend(self.pauses.iter().map(|(at, _)| *at));
        cuts.extend(self.tags.iter().flat_map(|(bytes, _)| [bytes.start, bytes.end]));
        cuts.sort_unstable();
        cuts.dedup();

        let (mut pauses, mut tags) = (self.pauses.iter().peekable(), self.tags.iter().peekable());
        let mut open: Vec<(usize, &Tag)> = Vec::new();
        let mut markup = String::new();
        for (index, &cut) in cuts.iter().enumerate() {
            while let Some((_, seconds)) = pauses.next_if(|(at, _)| *at == cut) {
                markup += &format!("<pause={seconds}>");
            }
            loop {
                while let Some((_, tag)) = open.pop_if(|(end, _)| *end == cut) {
                    markup += &format!("</{}>", Self::escape(&tag.name));
                }
                let Some((bytes, tag)) = tags.next_if(|(bytes, _)| bytes.start == cut) else { break };
                markup += &opening(&tag.name, if tag.is_ruby { '=' } else { ':' }, &tag.arguments);
                open.push((bytes.end, tag));
            }
            if let Some(&end) = cuts.get(index + 1) {
                let format = &self.runs[self.runs.partition_point(|(run_end, _)| *run_end <= cut)].1;
                markup += &formatted(&self.as_str()[cut..end], format);
            }
        }
        markup
    }
}

fn opening(name: &str, separator: char, value: &str) -> String {
    let (name, value) =
        (RichText::escape(name), RichText::escape(value).replace('"', "&quot;").replace('\'', "&apos;"));
    if value.is_empty() { format!("<{name}>") } else { format!("<{name}{separator}{value}>") }
}

fn formatted(text: &str, format: &SpanFormat) -> String {
    let size = match format.size {
        SpanSize::Px(px) => Some(px.to_string()),
        SpanSize::Factor(factor) => (factor != 1.0).then(|| format!("{factor}em")),
    };
    let tags = [
        ("b", format.bold.then(String::new)),
        ("i", format.italic.then(String::new)),
        ("u", format.underline.then(String::new)),
        ("color", format.color.map(css)),
        ("size", size),
        ("font", format.font.as_ref().map(|font| font.name.to_string())),
        ("speed", (format.speed != 1.0).then(|| format.speed.to_string())),
    ];
    let enclose = |inner: String, (name, value): (&str, Option<String>)| match value {
        Some(value) => format!("{}{inner}</{name}>", opening(name, '=', &value)),
        None => inner,
    };
    tags.into_iter().fold(RichText::escape(text), enclose)
}

/// As hex where that loses nothing.
fn css(color: Color) -> String {
    let [r, g, b, a] = color.to_srgb();
    color.to_exact_hex().unwrap_or_else(|| format!("rgb({} {} {} / {a})", r * 255.0, g * 255.0, b * 255.0))
}
