//! A layer at rest: its clusters, their shapes, and what its style adds to them.

pub(super) mod bend;
pub(super) mod build;
pub(super) mod caret;
pub(super) mod cells;
pub(super) mod cluster;
pub(super) mod contacts;
pub(super) mod counter;
pub(super) mod counterpart;
pub(super) mod cut;
pub(super) mod depth;
pub(super) mod derived;
pub(super) mod excerpt;
mod flap;
pub(super) mod glow;
mod gradient;
pub(super) mod highlight;
pub(super) mod layer;
pub(super) mod link;
pub(super) mod marks;
mod morph;
pub(super) mod pattern;
pub(super) mod plates;
pub(super) mod scramble;
pub(super) mod shadows;
pub(super) mod shapes;
pub(super) mod spelling;
mod tween;
