//! A first look at every frame, for formats that must know the whole before they write a part.
//!
//! Drawing twice costs far less than these formats' encoders do, and keeps no pictures in memory.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::job::Job;
use super::region::Region;
use crate::lock::lock;
use crate::raster::{Pixel, Surface};
use crate::{Result, limits};

/// Beyond so many frames, neighbours share a note, so that the memory does not grow. A sprite sheet needs one each.
const MOST_NOTES: u64 = limits::SPRITES;

/// Where the ink of each shot is.
pub(super) struct Survey {
    first_frame: u64,
    frames_per_note: u64,
    notes: Vec<Note>,
    /// The first frame of each shot, in order. Of the shots that start within one note, only the first is listed.
    shots: Vec<u64>,
    canvas: Region,
    pub(super) background: Pixel,
}

/// What is known of some neighbouring frames.
#[derive(Clone, Copy)]
struct Note {
    /// Around the ink of them all.
    ink: Region,
    first_shot: Option<u64>,
}

impl Survey {
    pub(super) fn of(job: &Job<'_>) -> Result<Self> {
        Ok(Self::with(job, |_: &mut (), _| {})?.0)
    }

    /// Also shows each shot to `inspect`, and returns what each thread's `Findings` became.
    pub(super) fn with<Findings: Default + Send>(
        job: &Job<'_>,
        inspect: impl Fn(&mut Findings, &Surface) + Sync,
    ) -> Result<(Self, Vec<Findings>)> {
        let frames_per_note = job.frame_count().div_ceil(MOST_NOTES);
        let survey = Mutex::new(Self {
            first_frame: job.frames.start,
            frames_per_note,
            notes: vec![
                Note { ink: Region::EMPTY, first_shot: None };
                job.frame_count().div_ceil(frames_per_note) as usize
            ],
            shots: Vec::new(),
            canvas: Region::of_size(job.size()),
            background: Pixel::default(),
        });
        let findings = job.for_each_shot(|findings: &mut Findings, frames, lens| {
            let surface = lens.draw(frames.start)?;
            let ink = Region::of_ink(surface);
            lock(&survey).note(frames, ink, surface.background());
            inspect(findings, surface);
            Ok(())
        })?;
        let mut survey = survey.into_inner().unwrap_or_else(PoisonError::into_inner);
        survey.shots = survey.notes.iter().filter_map(|note| note.first_shot).collect();
        Ok((survey, findings))
    }

    fn note(&mut self, shot: Range<u64>, ink: Region, background: Pixel) {
        let (first, last) = (self.note_of(shot.start), self.note_of(shot.end - 1));
        self.notes[first..=last].iter_mut().for_each(|note| note.ink = note.ink.union(ink));
        let first_shot = self.notes[first].first_shot.get_or_insert(shot.start);
        *first_shot = shot.start.min(*first_shot);
        self.background = background;
    }

    fn note_of(&self, frame: u64) -> usize {
        ((frame - self.first_frame) / self.frames_per_note) as usize
    }

    pub(super) fn shot_count(&self) -> usize {
        self.shots.len()
    }

    /// The number of the shot that holds `frame`, from 0.
    pub(super) fn shot_of(&self, frame: u64) -> usize {
        self.shots.partition_point(|&first| first <= frame) - 1
    }

    pub(super) fn first_frame_of(&self, shot: usize) -> u64 {
        self.shots[shot]
    }

    /// The ink of the whole animation.
    pub(super) fn all_ink(&self) -> Region {
        self.notes.iter().fold(Region::EMPTY, |all, note| all.union(note.ink))
    }

    /// Around the ink of `frame`.
    pub(super) fn ink_of(&self, frame: u64) -> Region {
        self.notes[self.note_of(frame)].ink
    }

    /// What must be replaced to get the shot that starts at `frame`. It is the canvas for the first, and never empty.
    pub(super) fn change_at(&self, frame: u64) -> Region {
        if frame == self.first_frame {
            return self.canvas;
        }
        self.ink_of(frame - 1).union(self.ink_of(frame)).or(Region::CORNER)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Export, Format, FrameRate, Layer, SceneSpec};

    #[test]
    fn a_long_animation_shares_notes_that_still_cover_each_change() {
        // A dot on the left in frames 4 to 6, and then on the right. Each note has three frames.
        let dot = |x| Layer::rect(2.0, 2.0).position(x, 1.0);
        let layers = [dot(1.0).start(4.0).duration(3.0), dot(15.0).start(7.0)];
        let spec =
            SceneSpec::new().size(16, 2).frame_rate(FrameRate::new(1, 1).unwrap()).duration(2.5 * MOST_NOTES as f64);
        let (export, scene) = (Export::new("-"), layers.into_iter().fold(spec, SceneSpec::layer).build().unwrap());
        let survey = Survey::of(&Job::new(&export, &scene, Format::RAW.writer()).unwrap()).unwrap();
        assert!(survey.notes.len() as u64 <= MOST_NOTES);
        assert_eq!(survey.shots, [0, 4, 7]);
        let columns = |region: Region| region.min.x..region.max.x;
        assert_eq!([4, 7].map(|frame| columns(survey.change_at(frame))), [0..2, 0..16]);
        assert_eq!(columns(survey.ink_of(scene.frame_count() - 1)), 14..16);
    }
}
