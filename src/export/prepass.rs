//! A first pass over every frame, for formats that must know the whole before they write a part.
//!
//! Drawing twice costs far less than these formats' encoders do, and keeps no pictures in memory.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::job::Job;
use super::region::Region;
use super::worker::RenderedFrame;
use crate::lock::lock;
use crate::raster::Pixel;
use crate::{Result, limits};

/// Beyond so many frames, neighbours share a bucket, so that the memory does not grow. A sprite sheet needs one each.
const MOST_BUCKETS: u64 = limits::SPRITES;

/// The bounding box of what each run of identical frames draws.
pub(super) struct Prepass {
    first_frame: u64,
    frames_per_bucket: u64,
    buckets: Vec<Bucket>,
    /// The first frame of each run, in order. Of the runs that start within one bucket, only the first is listed.
    runs: Vec<u64>,
    pub(super) background: Pixel,
}

/// What is known of some neighbouring frames.
#[derive(Clone, Copy)]
struct Bucket {
    /// Of what they all draw.
    bounds: Region,
    first_run: Option<u64>,
}

impl Prepass {
    pub(super) fn of(job: &Job<'_>) -> Result<Self> {
        Ok(Self::with(job, |_: &mut (), _| {})?.0)
    }

    /// Also shows each run to `inspect`, and returns what each thread's `State` became.
    pub(super) fn with<State: Default + Send>(
        job: &Job<'_>,
        inspect: impl Fn(&mut State, &RenderedFrame<'_>) + Sync,
    ) -> Result<(Self, Vec<State>)> {
        let frames_per_bucket = job.frame_count().div_ceil(MOST_BUCKETS);
        let prepass = Mutex::new(Self {
            first_frame: job.frames.start,
            frames_per_bucket,
            buckets: vec![
                Bucket { bounds: Region::EMPTY, first_run: None };
                job.frame_count().div_ceil(frames_per_bucket) as usize
            ],
            runs: Vec::new(),
            background: Pixel::default(),
        });
        let states = job.for_each_run(|state: &mut State, frames, worker| {
            let rendered = worker.draw_run(frames.clone())?;
            let bounds = Region::bounding(rendered.surface);
            lock(&prepass).add(frames, bounds, rendered.surface.background());
            inspect(state, &rendered);
            Ok(())
        })?;
        let mut prepass = prepass.into_inner().unwrap_or_else(PoisonError::into_inner);
        prepass.runs = prepass.buckets.iter().filter_map(|bucket| bucket.first_run).collect();
        Ok((prepass, states))
    }

    fn add(&mut self, run: Range<u64>, bounds: Region, background: Pixel) {
        let (first, last) = (self.bucket_of(run.start), self.bucket_of(run.end - 1));
        self.buckets[first..=last].iter_mut().for_each(|bucket| bucket.bounds = bucket.bounds.union(bounds));
        let first_run = self.buckets[first].first_run.get_or_insert(run.start);
        *first_run = run.start.min(*first_run);
        self.background = background;
    }

    fn bucket_of(&self, frame: u64) -> usize {
        ((frame - self.first_frame) / self.frames_per_bucket) as usize
    }

    pub(super) fn run_count(&self) -> usize {
        self.runs.len()
    }

    /// The number of the run that holds `frame`, from 0.
    pub(super) fn run_of(&self, frame: u64) -> usize {
        self.runs.partition_point(|&first| first <= frame) - 1
    }

    pub(super) fn first_frame_of(&self, run: usize) -> u64 {
        self.runs[run]
    }

    /// The bounding box of the whole animation.
    pub(super) fn total_bounds(&self) -> Region {
        self.buckets.iter().fold(Region::EMPTY, |all, bucket| all.union(bucket.bounds))
    }

    /// The bounding box of `frame`.
    pub(super) fn bounds_of(&self, frame: u64) -> Region {
        self.buckets[self.bucket_of(frame)].bounds
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Export, FrameRate, Layer, SceneSpec};

    #[test]
    fn a_long_animation_shares_buckets_that_still_cover_each_change() {
        // A dot on the left in frames 4 to 6, and then on the right. Each bucket has three frames.
        let dot = |x| Layer::rect(2.0, 2.0).position(x, 1.0);
        let layers = [dot(1.0).start(4.0).duration(3.0), dot(15.0).start(7.0)];
        let spec =
            SceneSpec::new().size(16, 2).frame_rate(FrameRate::new(1, 1).unwrap()).duration(2.5 * MOST_BUCKETS as f64);
        let (export, scene) = (Export::new("-"), layers.into_iter().fold(spec, SceneSpec::layer).build().unwrap());
        let prepass = Prepass::of(&Job::new(&export.options, &scene).unwrap()).unwrap();
        assert!(prepass.buckets.len() as u64 <= MOST_BUCKETS);
        assert_eq!(prepass.runs, [0, 4, 7]);
        let columns = |region: Region| region.min.x..region.max.x;
        assert_eq!([4, 7].map(|frame| columns(prepass.bounds_of(frame))), [0..2, 0..16]);
        assert_eq!(columns(prepass.bounds_of(scene.frame_count() - 1)), 14..16);
    }
}
