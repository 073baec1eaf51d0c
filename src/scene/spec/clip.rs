//! A preset that is mixed with others, as a scene file gives it.

use super::PresetSource;

pub(crate) type ClipSpec = crate::playback::ClipSpec<PresetSource>;
