//! A first look at every frame, for formats that must know the whole before they write a part.
//!
//! Drawing twice costs far less than these formats' encoders do, and keeps no pictures in memory.

use super::area::Area;
use super::job::Job;
use crate::Result;
use crate::raster::{Pixel, Surface};

/// Where the ink of each shot is.
pub(super) struct Survey {
    /// Each shot's first frame and its ink, in order.
    shots: Vec<(u64, Area)>,
    canvas: Area,
    pub background: Pixel,
}

impl Survey {
    pub fn of(job: &Job<'_>) -> Result<Self> {
        Ok(Self::with(job, |_: &mut (), _| {})?.0)
    }

    /// Also shows each shot to `inspect`, and returns what each thread's `Findings` became.
    pub fn with<Findings: Default + Send>(
        job: &Job<'_>,
        inspect: impl Fn(&mut Findings, &Surface) + Sync,
    ) -> Result<(Self, Vec<Findings>)> {
        let threads = job.for_each_shot(|(shots, findings): &mut (Vec<_>, Findings), frames, lens| {
            let surface = lens.draw(frames.start)?;
            shots.push((frames.start, Area::of_ink(surface), surface.background()));
            inspect(findings, surface);
            Ok(())
        })?;
        let (shots, findings): (Vec<_>, Vec<_>) = threads.into_iter().unzip();
        let mut shots = shots.concat();
        shots.sort_unstable_by_key(|&(frame, ..)| frame);
        let background = shots[0].2;
        let shots = shots.into_iter().map(|(frame, ink, _)| (frame, ink)).collect();
        Ok((Self { shots, canvas: Area::of_size(job.size()), background }, findings))
    }

    pub fn shot_count(&self) -> usize {
        self.shots.len()
    }

    /// The number of the shot that holds `frame`, from 0.
    pub fn shot_of(&self, frame: u64) -> usize {
        self.shots.partition_point(|&(first, _)| first <= frame) - 1
    }

    pub fn first_frame_of(&self, shot: usize) -> u64 {
        self.shots[shot].0
    }

    /// The ink of the whole animation.
    pub fn all_ink(&self) -> Area {
        self.shots.iter().fold(Area::EMPTY, |all, &(_, ink)| all.union(ink))
    }

    pub fn ink_of(&self, frame: u64) -> Area {
        self.shots[self.shot_of(frame)].1
    }

    /// What must be replaced in the shot before to get `frame`'s. It is the canvas for the first, and never empty.
    pub fn change_at(&self, frame: u64) -> Area {
        match self.shot_of(frame) {
            0 => self.canvas,
            shot => self.shots[shot - 1].1.union(self.shots[shot].1).or(Area::CORNER),
        }
    }
}
