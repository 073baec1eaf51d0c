//! The blend ids of some clips that are mixed.

use super::ErasedTrack;
use crate::playback::bound_clip::BoundClip;
use crate::{Error, Result};

/// The first custom track with each blend id.
#[derive(Clone, Debug, Default)]
pub(in crate::playback) struct BlendIds(Vec<ErasedTrack>);

impl BlendIds {
    pub(in crate::playback) fn of<'a>(mut clips: impl Iterator<Item = &'a BoundClip>) -> Result<Self> {
        clips.try_fold(Self::default(), |mut blends, clip| blends.register(clip).map(|()| blends))
    }

    /// Notes the blend ids of `clip`. If it cannot be mixed with the others, nothing changes.
    pub(in crate::playback) fn register(&mut self, clip: &BoundClip) -> Result<()> {
        let clashes = |track: &&ErasedTrack| self.find(track).is_some_and(|known| !known.has_types_of(track));
        if let Some(track) = clip.custom_tracks.iter().find(clashes) {
            return Err(Error::input(format!(
                "another clip uses the blend id `{}` for another type of target or state",
                track.blend_id()
            ))
            .with_help("give tracks that cannot be mixed different blend ids"));
        }
        for track in &clip.custom_tracks {
            if self.find(track).is_none() {
                self.0.push(track.clone());
            }
        }
        Ok(())
    }

    pub(in crate::playback) fn tracks(&self) -> &[ErasedTrack] {
        &self.0
    }

    fn find(&self, track: &ErasedTrack) -> Option<&ErasedTrack> {
        self.0.iter().find(|known| known.blend_id() == track.blend_id())
    }
}
