//! Characters that stand in for those of a layout, set in the same way.

use std::sync::Arc;

use glam::Vec2;
use icu_segmenter::GraphemeClusterSegmenter;

use super::Layout;
use super::output::Source;
use crate::text::rich::{SpanFormat, SpanSize};
use crate::text::{Face, Placement};
use crate::{Result, RichText, Style, WritingMode};

/// One character, shaped alone.
#[derive(Clone, Debug)]
pub(crate) struct Substitute {
    /// Its first code point.
    pub(crate) letter: char,
    pub(crate) face: Face,
    /// Each glyph's id, and its origin in px from the baseline at the character's left.
    pub(crate) glyphs: Vec<(u32, Vec2)>,
}

/// Shapes substitutes in a layout's fonts. It can outlive the layout.
pub(crate) struct SubstituteShaper(Arc<Source>);

impl SubstituteShaper {
    pub(crate) fn new(layout: &Layout) -> Self {
        Self(Arc::clone(&layout.source))
    }

    /// Shapes each character of `set` alone, in one of the layout's formats. Those that no font has are left out.
    pub(crate) fn shape(&self, format: u32, font_size: f32, set: &str) -> Result<Vec<Substitute>> {
        let style = Style {
            fit: None,
            fit_lines: false,
            max_lines: None,
            word_spacing: 0.0,
            uppercase: false,
            writing_mode: WritingMode::Horizontal,
            ..self.0.style.clone()
        };
        let format = &self.0.formats[format as usize];
        let format = SpanFormat { size: SpanSize::Px(font_size.max(0.1)), ..format.clone() };
        let ends: Vec<usize> = GraphemeClusterSegmenter::new().segment_str(set).collect();
        let mut text = RichText::new();
        for cluster in ends.windows(2).map(|ends| &set[ends[0]..ends[1]]) {
            text.push(cluster, &format);
            text.push("\n", &format);
        }
        let alone = Layout::new(&text, &style, &self.0.fonts, Placement::default())?;
        let substitutes = alone.characters.iter().filter_map(|character| {
            let glyphs = Some(alone.glyphs_of(character)).filter(|glyphs| glyphs.iter().all(|glyph| glyph.id != 0))?;
            Some(Substitute {
                letter: character.text.chars().next()?,
                face: alone.faces[glyphs.first()?.face as usize].clone(),
                glyphs: glyphs.iter().map(|glyph| (glyph.id, glyph.position - character.origin)).collect(),
            })
        });
        Ok(substitutes.collect())
    }
}
