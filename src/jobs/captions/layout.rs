//! A look on one canvas: each cue's style, where its pages stand, and how they are laid out.

use std::path::Path;

use glam::Vec2;

use super::Look;
use super::cue::{Cue, FileStyle};
use super::split::Capacity;
use crate::animation::Highlight;
use crate::text::style::{Direction, FontName, Shadow};
use crate::text::{Layout, Placement};
use crate::{Align, Anchor, BoxScope, Color, Fonts, Rect, Result, Style, limits};

/// The share of the safe area's width that a cue keeps, however little its file leaves it.
const LEAST_ROOM: f32 = 0.3;
/// In ems: the gap between the letters of two lines at which they are moved apart, and the gap that they then get.
const TOUCHING: f32 = 0.04;
const CLEARANCE: f32 = 0.1;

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
    pub(super) fonts: Fonts,
    size: Vec2,
    /// The safe area, less what strokes and boxes add to the letters, and less the room for the next line.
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
        let mut layout = Self { look, fonts: fonts.clone(), size, area };
        if let Some(next) = layout.look.next_line {
            let style = &layout.look.style;
            let height = layout.max_lines() as f32 * style.line_height.unwrap_or(1.0).max(1.21) * style.font_size;
            layout.area.max.y -= (height * next.size + layout.gap()).min(area.size().y / 2.0);
        }
        Ok(layout)
    }

    fn max_lines(&self) -> u32 {
        self.look.style.max_lines.unwrap_or(self.look.max_lines)
    }

    pub(super) fn capacity(&self, cue: &Cue) -> Capacity {
        let (look, anchor) = (&self.look, self.anchor(cue));
        let least = LEAST_ROOM * self.area.size().x;
        let room = match (cue.position, self.own_position(cue)) {
            (Some(position), _) => {
                let canvas = Rect { min: Vec2::ZERO, max: self.size }.inflated(-rim(look));
                anchor.room(canvas, position.x * self.size.x).clamp(least, self.area.size().x)
            }
            (None, Some(position)) => anchor.room(self.area, position.x),
            (None, None) => self.area_of(cue).size().x,
        };
        Capacity {
            words: look.max_words.unwrap_or(limits::PAGE_WORDS) as usize,
            lines: self.max_lines() as usize,
            width: look.style.asked_width().unwrap_or(room / look.highlight.largest_scale()).max(1.0),
        }
    }

    /// The look's style, with what the cue and its file's style say.
    pub(super) fn style(&self, cue: &Cue) -> Style {
        let look = &self.look;
        let mut style = cue.style.as_ref().map_or_else(|| look.style.clone(), |file| self.file_style(file));
        style.color = karaoke_colors(cue).map_or(style.color, |[unsung, _]| unsung);
        style.lang = style.lang.or_else(|| cue.language.as_deref().map(str::to_owned));
        if style.direction == Direction::Auto {
            style.direction = cue.direction.unwrap_or(Direction::Auto);
        }
        let side = cue.anchor.map(|anchor| anchor.fraction().x).filter(|&x| x != 0.5);
        let align = cue.align.or(side.map(|x| if x == 0.0 { Align::Left } else { Align::Right }));
        style.align = align.filter(|_| !look.is_fixed("align")).unwrap_or(style.align);
        // A word that is too long for any line shrinks its page.
        Style { max_width: Some(self.capacity(cue).width), max_lines: Some(self.max_lines()), ..style }
    }

    fn file_style(&self, file: &FileStyle) -> Style {
        let (own, height) = (&self.look.style, self.size.y);
        let mut style = own.with_letters_scaled(file.size.map_or(1.0, |size| size * height / own.font_size));
        if let Some(font) = &file.font {
            style.font = std::iter::once(FontName(font.to_string())).chain(own.font.iter().cloned()).collect();
            style.font_weight = style.font_weight.filter(|_| self.look.is_fixed("font_weight"));
        }
        if let Some((width, color)) = file.outline {
            style.stroke_width = (width * height).min(limits::STROKE_WIDTH);
            style.stroke_color = Color::from_srgb8(color);
        }
        if let Some((offset, color)) = file.shadow.filter(|(offset, _)| *offset > 0.0) {
            let (offset, color) = (Vec2::splat(offset * height), Some(Color::from_srgb8(color)));
            style.shadow = [Shadow { offset, blur: 0.0, color }].into_iter().collect();
        }
        if let Some(color) = file.box_color {
            (style.box_color, style.box_scope) = (Some(Color::from_srgb8(color)), BoxScope::Line);
        }
        style
    }

    /// The look's highlight, unless the cue's file has a karaoke style for it.
    pub(super) fn highlight(&self, cue: &Cue) -> Highlight {
        karaoke_colors(cue).map_or(self.look.highlight, |[_, sung]| Highlight::sweep(sung))
    }

    pub(super) fn anchor(&self, cue: &Cue) -> Anchor {
        cue.anchor.unwrap_or(self.look.anchor)
    }

    /// The look's position, if the cue has no place of its own.
    fn own_position(&self, cue: &Cue) -> Option<Vec2> {
        self.look.position.filter(|_| cue.anchor.is_none())
    }

    /// The part of the safe area that the cue keeps to.
    fn area_of(&self, cue: &Cue) -> Rect {
        let Some(region) = cue.region else { return self.area };
        let inside = |point: Vec2| (point * self.size).max(self.area.min).min(self.area.max);
        let (mut area, least) =
            (Rect { min: inside(region.min), max: inside(region.max) }, LEAST_ROOM * self.area.size().x);
        if area.size().x < least {
            let left = area.min.x - (least - area.size().x) * self.anchor(cue).fraction().x;
            area.min.x = left.min(self.area.max.x - least).max(self.area.min.x);
            area.max.x = area.min.x + least;
        }
        area
    }

    /// Where the cue's anchor goes, before any lift.
    pub(super) fn point(&self, cue: &Cue) -> Vec2 {
        let given = cue.position.map(|position| position * self.size).or(self.own_position(cue));
        given.unwrap_or_else(|| self.area_of(cue).point(self.anchor(cue).fraction()))
    }

    /// A page as it will be shown.
    pub(super) fn lay_out(&self, page: &Page) -> Result<Layout> {
        let anchor = self.anchor(&page.cue);
        let inwards = if anchor.fraction().y > 0.0 { Vec2::NEG_Y } else { Vec2::Y };
        self.lay_out_at(&page.cue, self.style(&page.cue), anchor, self.point(&page.cue) + inwards * page.lift)
    }

    /// Lines are moved apart where their letters would meet, as stacked accents and Nastaliq do.
    pub(super) fn lay_out_at(&self, cue: &Cue, mut style: Style, anchor: Anchor, position: Vec2) -> Result<Layout> {
        let placement = Placement { canvas: Some(self.size), position: Some(position), anchor };
        let text = cue.rich_text(style.font_size);
        let layout = Layout::new(&text, &style, &self.fonts, placement)?;
        let (stroke, em) = (stroke_width(&style), layout.font_size);
        let touching = layout.least_line_gap(0.0).filter(|&gap| gap < stroke.max(TOUCHING * em));
        let interleaved = layout.least_line_gap(em).filter(|&gap| gap < 0.0);
        let Some(gap) = interleaved.or(touching) else { return Ok(layout) };
        let pitch = layout.lines.array_windows().map(|[above, below]| below.baseline - above.baseline);
        let height = style.line_height.unwrap_or(pitch.fold(0.0, f32::max) / em);
        let growth = self.look.highlight.largest_scale() - 1.0;
        style.line_height = Some(height + (stroke - gap) / em + CLEARANCE + growth / 2.0);
        Layout::new(&text, &style, &self.fonts, placement)
    }

    /// A cue at the full size, with no line breaks but its own.
    pub(super) fn measure(&self, cue: &Cue, style: &Style) -> Result<Layout> {
        let style = Style { max_width: None, max_lines: None, fit: None, balance: false, ..style.clone() };
        Layout::new(&cue.rich_text(style.font_size), &style, &self.fonts, Placement::default())
    }

    /// Px between two pages that are shown together.
    pub(super) fn gap(&self) -> f32 {
        2.0 * rim(&self.look).y + 0.1 * self.look.style.font_size
    }
}

/// The colours before and after the sweep, if the cue is karaoke in a style of its file.
fn karaoke_colors(cue: &Cue) -> Option<[Color; 2]> {
    Some(cue.style.as_ref().filter(|_| cue.is_karaoke)?.karaoke?.map(Color::from_srgb8))
}

fn stroke_width(style: &Style) -> f32 {
    style.stroke_width + style.stroke.iter().map(|stroke| stroke.width).sum::<f32>()
}

/// About how far, in px, the look reaches beyond the letters' cells.
fn rim(look: &Look) -> Vec2 {
    let (style, highlight) = (&look.style, &look.highlight);
    let padding = style.box_padding.as_ref().map_or(Vec2::new(0.4, 0.2) * style.font_size, |padding| padding.0);
    let boxes = [
        style.box_color.map(|_| padding),
        highlight.box_color.map(|_| Vec2::from(highlight.box_padding) * style.font_size),
    ];
    boxes.into_iter().flatten().fold(Vec2::splat(stroke_width(style)), Vec2::max)
}
