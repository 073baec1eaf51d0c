//! A layer at rest: its clusters, their shapes, and what its style adds to them.

pub(super) mod bend;
pub(super) mod build;
pub(super) mod cluster;
pub(super) mod contacts;
pub(super) mod excerpt;
pub(super) mod glow;
mod gradient;
pub(super) mod highlight;
pub(super) mod layer;
pub(super) mod marks;
pub(super) mod pattern;
pub(super) mod plates;
pub(super) mod scramble;
pub(super) mod shadows;
pub(super) mod shapes;
pub(super) mod spelling;
