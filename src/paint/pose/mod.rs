//! One frame of one layer, worked out before anything is recorded.

pub(super) mod batches;
pub(super) mod bounds;
pub(super) mod buffers;
pub(super) mod effects;
pub(super) mod fill_paint;
pub(super) mod highlight;
pub(super) mod marks;
mod pen;
pub(super) mod plate_fit;
pub(super) mod plates;
pub(super) mod posed;
pub(super) mod reshape;
pub(super) mod spacing;
pub(super) mod state;
pub(super) mod transforms;
