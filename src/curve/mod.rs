//! Values that mix, easings and keyframes.

mod color_space;

pub(crate) use color_space::mix_colors;
