//! A face that is cheap to clone and to compare.

use std::ops::Deref;
use std::sync::Arc;

use crate::text::{Face, FaceKey};

#[derive(Clone)]
pub(crate) struct Typeface(Arc<(Face, FaceKey)>);

impl Typeface {
    pub(crate) fn new(face: &Face) -> Self {
        Self(Arc::new((face.clone(), face.key())))
    }

    pub(crate) fn key(&self) -> &FaceKey {
        &self.0.1
    }

    /// Whether `font_variation` can change it.
    pub(crate) fn varies(&self) -> bool {
        !self.is_color() && self.axes().iter().any(|axis| matches!(&axis.tag, b"wght" | b"wdth"))
    }
}

impl Deref for Typeface {
    type Target = Face;

    fn deref(&self) -> &Face {
        &self.0.0
    }
}

impl PartialEq for Typeface {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.key() == other.key()
    }
}

impl std::fmt::Debug for Typeface {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Typeface").field(&self.family()).field(&self.size).finish()
    }
}
