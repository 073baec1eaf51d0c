//! The glyphs of a frame, for a program that draws text itself.

use std::ffi::{c_char, c_void};

use kinetype::display::{Glyph, PathElement};
use kinetype::glam::Vec2;

use crate::arguments::{check_flags, null, pointer_to};
use crate::draw::KINETYPE_LIVE;
use crate::status::{c_string, KinetypeStatus};
use crate::title::{with_title, KinetypeTitle, Title};

/// Each glyph comes with its outline.
pub const KINETYPE_OUTLINES: u32 = 8;

/// What a step of an outline does.
#[repr(C)]
pub enum KinetypeVerb {
    /// Starts a contour at one point.
    KinetypeMoveTo = 0,
    /// A straight line to one point.
    KinetypeLineTo = 1,
    /// A quadratic curve: its control point and its end.
    KinetypeQuadTo = 2,
    /// A cubic curve: its two control points and its end.
    KinetypeCubicTo = 3,
    /// A line back to the contour's start.
    KinetypeClosePath = 4,
}

/// One step of an outline. It will not grow.
#[repr(C)]
pub struct KinetypePathElement {
    /// What it does.
    pub verb: KinetypeVerb,
    /// The x and y of as many points as that takes.
    pub points: [[f32; 2]; 3],
}

/// One glyph as it is finally drawn. It and all that it points to last until the visitor returns.
#[repr(C)]
pub struct KinetypeGlyph {
    /// The library's `sizeof(KinetypeGlyph)`.
    pub size: usize,
    /// Its character's index among those of the whole scene, or SIZE_MAX if it has none.
    pub character: usize,
    /// Its number in the font. While it is scrambled, that is the substitute's.
    pub id: u32,
    /// The em size, before the transform.
    pub font_size: f32,
    /// From its outline's space to the picture: three columns of three. Items 6 and 7 are the offset, and 2 and 5 give
    /// perspective.
    pub transform: [f32; 9],
    /// Red, green, blue and straight alpha, with the character's opacity, if `is_solid`.
    pub color: [u8; 4],
    /// Whether it is one colour, and not a gradient or a picture.
    pub is_solid: bool,
    /// Whether it has colours of its own, as an emoji has.
    pub is_color: bool,
    /// Whether a mask or a wipe may hide a part of it.
    pub is_clipped: bool,
    /// The font's place in a collection, or 0.
    pub font_index: u32,
    /// The font's family.
    pub font_family: *const c_char,
    /// The bytes of the font's file. Their address can be the key of a cache until variables are set.
    pub font_data: *const u8,
    /// How many.
    pub font_length: usize,
    /// The value of each of the font's axes, normalized, in 2.14 fixed point.
    pub coords: *const i16,
    /// How many.
    pub coord_count: usize,
    /// With `KINETYPE_OUTLINES`, its outline in px from its origin, for the non-zero rule.
    pub outline: *const KinetypePathElement,
    /// How many steps that has.
    pub outline_length: usize,
}

/// Is given each glyph, and returns whether to go on. It must not close the title, throw or jump out.
pub type KinetypeGlyphVisitor = Option<unsafe extern "C" fn(glyph: *const KinetypeGlyph, context: *mut c_void) -> bool>;

/// Calls `visitor` for each glyph at `time`, in the order of drawing. `context` is passed on, and may be null.
///
/// `flags` are any of `KINETYPE_LIVE` and `KINETYPE_OUTLINES`.
#[no_mangle]
pub unsafe extern "C" fn kinetype_walk_glyphs(
    title: *mut KinetypeTitle,
    time: f64,
    flags: u32,
    visitor: KinetypeGlyphVisitor,
    context: *mut c_void,
) -> KinetypeStatus {
    let walk = |Title { live, .. }: &mut Title| {
        check_flags(flags, KINETYPE_LIVE | KINETYPE_OUTLINES)?;
        let visitor = visitor.ok_or_else(|| null("visitor"))?;
        let list =
            if flags & KINETYPE_LIVE != 0 { live.display_list(time) } else { live.renderer().display_list(time) }?;
        for glyph in list.glyphs() {
            // SAFETY: the caller gave this function for this context.
            if !lend(glyph, flags & KINETYPE_OUTLINES != 0, |glyph| unsafe { visitor(glyph, context) }) {
                break;
            }
        }
        Ok(())
    };
    // SAFETY: the header's contract.
    unsafe { with_title(title, walk) }
}

/// Lends `glyph` to `visit` in C's form.
fn lend(glyph: Glyph<'_>, with_outline: bool, visit: impl FnOnce(&KinetypeGlyph) -> bool) -> bool {
    let (font, color) = (glyph.font(), glyph.paint().color());
    let (family, coords) = (c_string(font.family()), font.normalized_coords());
    let outline: Vec<_> = if with_outline { glyph.outline().into_iter().map(element).collect() } else { Vec::new() };
    visit(&KinetypeGlyph {
        size: size_of::<KinetypeGlyph>(),
        character: glyph.character().unwrap_or(usize::MAX),
        id: glyph.id(),
        font_size: font.size(),
        transform: glyph.transform().to_cols_array(),
        color: color.map_or([0; 4], |color| color.to_srgb8()),
        is_solid: color.is_some(),
        is_color: glyph.is_color(),
        is_clipped: glyph.clip().is_some() || glyph.wipe().is_some(),
        font_index: font.index(),
        font_family: family.as_ptr(),
        font_data: font.data().as_ptr(),
        font_length: font.data().len(),
        coords: pointer_to(&coords),
        coord_count: coords.len(),
        outline: pointer_to(&outline),
        outline_length: outline.len(),
    })
}

fn element(element: PathElement) -> KinetypePathElement {
    const NONE: Vec2 = Vec2::ZERO;
    let (verb, points) = match element {
        PathElement::MoveTo(to) => (KinetypeVerb::KinetypeMoveTo, [to, NONE, NONE]),
        PathElement::LineTo(to) => (KinetypeVerb::KinetypeLineTo, [to, NONE, NONE]),
        PathElement::QuadTo(control, to) => (KinetypeVerb::KinetypeQuadTo, [control, to, NONE]),
        PathElement::CubicTo(first, second, to) => (KinetypeVerb::KinetypeCubicTo, [first, second, to]),
        PathElement::Close => (KinetypeVerb::KinetypeClosePath, [NONE; 3]),
    };
    KinetypePathElement { verb, points: points.map(|point| point.to_array()) }
}
