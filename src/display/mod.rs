#![doc = include_str!("../../docs/embedding.md")]

mod command_digest;
mod composite;
mod digest;
mod effects;
mod figure;
mod fill;
mod glyph;
mod gradient;
mod image;
mod list;
mod paint;
pub(crate) mod pixel;
mod shape;
mod transform;
mod typeface;

pub use self::image::Image;
pub(crate) use composite::GroupId;
pub use composite::{Composite, CompositeMode};
pub use effects::{ClipRect, Wipe};
pub(crate) use effects::{Effects, SIGMAS, blur_reach, clamp_sigma};
pub use figure::{Figure, PlacedShape};
pub(crate) use fill::{Cutouts, Tag};
pub use fill::{Fill, Role};
pub use glyph::{Font, Glyph, PathElement};
pub use gradient::{ColorRamp, Extend, Gradient};
pub(crate) use list::ListStorage;
pub use list::{Command, DisplayList};
pub use paint::{Overlay, Paint, PaintSource};
pub(crate) use shape::{Geometry, GlyphOutline, Shape, ShapeBuilder, Stroking, TOLERANCE, rounded_rectangle};
pub(crate) use transform::{
    NEAR, greatest_scale, is_affine, jacobian, linearized, project, transformed, transformed_bounds, translated,
};
pub(crate) use typeface::Typeface;
