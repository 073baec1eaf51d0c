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
mod relief;
mod shape;
mod transform;
mod typeface;

pub use self::image::Image;
pub(crate) use composite::GroupId;
pub use composite::{Composite, CompositeMode};
pub(crate) use digest::Digest;
pub use effects::{ClipRect, Wipe};
pub(crate) use effects::{Effects, SIGMAS, blur_reach, clamp_sigma};
pub use figure::{Figure, PlacedShape};
pub(crate) use fill::{CopyTag, Cutouts, Tag};
pub use fill::{Fill, Role};
pub use glyph::{Font, Glyph, PathElement};
pub use gradient::{ColorRamp, Extend, Gradient};
pub(crate) use list::ListStorage;
pub use list::{Command, DisplayList};
pub use paint::{Overlay, Paint, PaintSource};
pub(crate) use relief::{Facets, LitBevel, Relief, SLOPES, finishes};
pub(crate) use shape::{
    Alteration, Clipper, Corner, Geometry, GlyphOutline, Lattice, Polygons, Shape, ShapeBuilder, Stroking, Sweeper,
    TOLERANCE, contour, rounded_rectangle,
};
pub(crate) use transform::{
    NEAR, greatest_scale, is_affine, is_upright, jacobian, linearized, project, transformed, transformed_bounds,
    translated,
};
pub(crate) use typeface::Typeface;
