//! Characters that stand in for those of a layout, set in the same way.

use glam::Vec2;
use icu_segmenter::GraphemeClusterSegmenter;

use super::Layout;
use crate::text::rich::{SpanFormat, SpanSize};
use crate::text::{Face, Placement};
use crate::{Result, RichText, Style};

/// One character, shaped alone.
#[derive(Clone, Debug)]
pub(crate) struct Substitute {
    pub(crate) face: Face,
    /// Each glyph's id, and its origin in px from the baseline at the character's left.
    pub(crate) glyphs: Vec<(u32, Vec2)>,
}

impl Layout {
    /// Shapes each character of `set` alone, in the fonts, weight and size of the layout's `character`.
    /// Those that no font has are left out.
    pub(crate) fn substitutes(&self, character: usize, set: &str) -> Result<Vec<Substitute>> {
        let style =
            Style { fit: None, max_lines: None, word_spacing: 0.0, uppercase: false, ..self.source.style.clone() };
        let format = &self.source.formats[self.attributes[character].format as usize];
        let format = SpanFormat { size: SpanSize::Px(self.characters[character].font_size.max(0.1)), ..format.clone() };
        let ends: Vec<usize> = GraphemeClusterSegmenter::new().segment_str(set).collect();
        let mut text = RichText::new();
        for cluster in ends.windows(2).map(|ends| &set[ends[0]..ends[1]]) {
            text.push(cluster, &format);
            text.push("\n", &format);
        }
        let alone = Self::new(&text, &style, &self.source.fonts, Placement::default())?;
        let substitutes = alone.characters.iter().filter_map(|character| {
            let glyphs = Some(alone.glyphs_of(character)).filter(|glyphs| glyphs.iter().all(|glyph| glyph.id != 0))?;
            Some(Substitute {
                face: alone.faces[glyphs.first()?.face as usize].clone(),
                glyphs: glyphs.iter().map(|glyph| (glyph.id, glyph.position - character.origin)).collect(),
            })
        });
        Ok(substitutes.collect())
    }
}
