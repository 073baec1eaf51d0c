//! A look on one canvas: where pages stand, and how they are laid out.

use std::path::Path;

use glam::Vec2;

use super::Look;
use super::cue::Cue;
use super::split::Capacity;
use crate::text::{Layout, Placement};
use crate::{Anchor, Fonts, Rect, Result, Style, limits};

/// A part of a cue that is shown at once.
#[derive(Debug)]
pub(super) struct Page {
    /// It has one stamp for each word.
    pub(super) cue: Cue,
    /// Px by which it stands clear of the pages that were there first.
    pub(super) lift: f32,
}

pub(super) struct CaptionLayout {
    /// In canvas px.
    pub(super) look: Look,
    /// The look's, set to keep to the capacity.
    pub(super) style: Style,
    pub(super) capacity: Capacity,
    pub(super) fonts: Fonts,
    size: Vec2,
    /// The safe area, less what strokes and boxes add to the letters.
    area: Rect,
}

impl CaptionLayout {
    pub(super) fn new(look: &Look, size: Vec2, fonts: &Fonts) -> Result<Self> {
        look.check()?;
        let mut look = look.clone().for_canvas(size);
        // One that was deserialized, and not loaded, still has its presets by name.
        look.resolve(Path::new(""))?;
        let area = look.safe_area(size);
        let area = area.inflated(-rim(&look).min(area.size() / 4.0));
        let room = look.position.map_or(area.size().x, |position| look.anchor.room(area, position.x));
        let capacity = Capacity {
            words: look.max_words.unwrap_or(limits::PAGE_WORDS) as usize,
            lines: look.style.max_lines.unwrap_or(look.max_lines) as usize,
            width: look.style.asked_width().unwrap_or(room / look.highlight.largest_scale()).max(1.0),
        };
        // A word that is too long for any line shrinks its page.
        let style =
            Style { max_width: Some(capacity.width), max_lines: Some(capacity.lines as u32), ..look.style.clone() };
        Ok(Self { look, style, capacity, fonts: fonts.clone(), size, area })
    }

    pub(super) fn anchor(&self, cue: &Cue) -> Anchor {
        cue.anchor.unwrap_or(self.look.anchor)
    }

    pub(super) fn placement(&self, page: &Page) -> Placement {
        let anchor = self.anchor(&page.cue);
        let own = self.look.position.filter(|_| page.cue.anchor.is_none());
        let inwards = if anchor.fraction().y > 0.0 { Vec2::NEG_Y } else { Vec2::Y };
        let position = own.unwrap_or(self.area.point(anchor.fraction())) + inwards * page.lift;
        Placement { canvas: Some(self.size), position: Some(position), anchor }
    }

    /// A page as it will be shown.
    pub(super) fn lay_out(&self, page: &Page) -> Result<Layout> {
        Layout::new(&page.cue.rich_text(), &self.style, &self.fonts, self.placement(page))
    }

    /// A cue at the full size, with no line breaks but its own.
    pub(super) fn measure(&self, cue: &Cue) -> Result<Layout> {
        let style = Style { max_width: None, max_lines: None, fit: None, balance: false, ..self.style.clone() };
        Layout::new(&cue.rich_text(), &style, &self.fonts, Placement::default())
    }

    /// Px between two pages that are shown together.
    pub(super) fn gap(&self) -> f32 {
        2.0 * rim(&self.look).y + 0.1 * self.style.font_size
    }
}

/// About how far, in px, the look reaches beyond the letters' cells.
fn rim(look: &Look) -> Vec2 {
    let (style, highlight) = (&look.style, &look.highlight);
    let strokes = style.stroke_width + style.stroke.iter().map(|stroke| stroke.width).sum::<f32>();
    let padding = style.box_padding.as_ref().map_or(Vec2::new(0.4, 0.2) * style.font_size, |padding| padding.0);
    let boxes = [
        style.box_color.map(|_| padding),
        highlight.box_color.map(|_| Vec2::from(highlight.box_padding) * style.font_size),
    ];
    boxes.into_iter().flatten().fold(Vec2::splat(strokes), Vec2::max)
}
