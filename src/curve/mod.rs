//! Values that mix, easings and keyframes.
