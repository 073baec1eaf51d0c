//! Whether a picture has only one colour, so that its alpha can stand for it.

/// The colours that have been drawn in a group, whatever their alphas.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::raster) enum Colors {
    None,
    One([u8; 3]),
    Many,
}

impl Colors {
    #[inline]
    pub(in crate::raster) fn with(self, other: Self) -> Self {
        match (self, other) {
            (Self::None, only) | (only, Self::None) => only,
            _ if self == other => self,
            _ => Self::Many,
        }
    }
}
