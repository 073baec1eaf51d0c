//! Fonts that share a name, and the choice among them by weight and slant.

use std::path::Path;
use std::sync::Arc;

use super::Font;

/// The member of a family that a style asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::text) struct Wanted {
    /// 400 is regular and 700 bold.
    pub(in crate::text) weight: f32,
    /// In percent of the normal width.
    pub(in crate::text) width: f32,
    pub(in crate::text) italic: bool,
}

impl Wanted {
    pub(in crate::text) const REGULAR: Self = Self { weight: 400.0, width: 100.0, italic: false };

    /// How badly `font` matches. As in CSS, width counts first, then slant, then weight, and a missing
    /// weight is sought away from the middle first.
    pub(super) fn distance(self, font: &Font) -> (u32, bool, bool, u32) {
        let nearest = self.weight.max(*font.weights.start()).min(*font.weights.end());
        let is_wrong_way = if self.weight > 500.0 { nearest < self.weight } else { nearest > self.weight.max(500.0) };
        let (width_gap, weight_gap) = ((font.width - self.width).abs(), (nearest - self.weight).abs());
        (width_gap as u32, font.is_italic != self.italic, is_wrong_way, weight_gap as u32)
    }
}

/// The fonts that go by one name: the weights and the italics of a typeface.
#[derive(Clone, Debug)]
pub struct FontFamily {
    name: String,
    /// Never empty.
    fonts: Arc<[Arc<Font>]>,
}

impl FontFamily {
    /// Nothing, if there are no `fonts`.
    pub(super) fn new(name: &str, fonts: impl IntoIterator<Item = Arc<Font>>) -> Option<Self> {
        let fonts: Arc<[_]> = fonts.into_iter().collect();
        (!fonts.is_empty()).then(|| Self { name: name.to_owned(), fonts })
    }

    /// Those of `fonts` that have the family `name`.
    pub(super) fn among(fonts: &[Arc<Font>], name: &str) -> Option<Self> {
        Self::new(name, fonts.iter().filter(|font| font.family == name).cloned())
    }

    pub(super) fn fonts(&self) -> &[Arc<Font>] {
        &self.fonts
    }

    pub(super) fn best(&self, wanted: Wanted) -> &Arc<Font> {
        self.fonts.iter().min_by_key(|font| wanted.distance(font)).unwrap_or(&self.fonts[0])
    }

    /// The name by which a style asks for it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file of its regular font. The embedded family and fonts added from bytes have none.
    pub fn path(&self) -> Option<&Path> {
        self.best(Wanted::REGULAR).path.as_deref()
    }

    /// Its weights in rising order, each as the lightest and the heaviest of one font. The two differ in a
    /// variable font.
    pub fn weights(&self) -> Vec<[u16; 2]> {
        let ends = |font: &Arc<Font>| [*font.weights.start() as u16, *font.weights.end() as u16];
        let mut weights: Vec<_> = self.fonts.iter().map(ends).collect();
        weights.sort_unstable();
        weights.dedup();
        weights
    }

    /// Its styles and named instances, such as "Condensed Bold". After the family's name, each is a font's name.
    pub fn styles(&self) -> Vec<&str> {
        let mut named: Vec<_> = self.fonts.iter().flat_map(|font| &font.names().instances).collect();
        named.sort_by_key(|named| {
            let Wanted { weight, width, italic } = named.instance.wanted;
            (width != Wanted::REGULAR.width, width as u32, weight as u32, italic, &named.style)
        });
        let mut styles: Vec<&str> = named.iter().map(|named| &*named.style).filter(|style| !style.is_empty()).collect();
        styles.dedup();
        styles
    }

    /// Whether it has an italic of its own. Other families are slanted when an italic is asked for.
    pub fn has_italic(&self) -> bool {
        self.fonts.iter().any(|font| font.is_italic)
    }

    /// Whether it has glyphs in colour.
    pub fn is_color(&self) -> bool {
        self.fonts.iter().any(|font| font.is_color)
    }
}
