//! Characters and their frame data become shapes on a canvas.
