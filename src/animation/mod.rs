//! Units, selection, timing and blending: a preset and a text give frame data.
