//! Draws artworks: the order of the passes, and motion blur.

use glam::{Mat3, Vec2};

use super::artwork::Artwork;
use super::brush::{Brush, Parts};
use super::clusters::Clusters;
use super::pose::pose_all;
use super::stage::Stage;
use crate::raster::{Canvas, Composite, ShapeBuilder};
use crate::{AnimationFrameData, Rect};

/// One thread's working storage. It serves any artwork.
#[derive(Default)]
pub(crate) struct Painter {
    /// One for each sample of a frame.
    samples: Vec<Sample>,
    still: Clusters,
    /// For each piece, whether it differs between the samples.
    is_moving: Vec<bool>,
    builder: ShapeBuilder,
    parts: Parts<'static>,
}

#[derive(Default)]
struct Sample {
    stage: Stage,
    moving: Clusters,
}

impl Painter {
    /// Draws `frames`: one frame data for each character, or several such frames whose mean is the motion blur.
    pub(crate) fn draw(&mut self, artwork: &Artwork, frames: &[AnimationFrameData], canvas: &mut Canvas) {
        self.draw_around(artwork, frames, canvas, |_| {});
    }

    /// As [`draw`](Self::draw), with what `between` draws over the style's boxes and under the letters.
    pub(crate) fn draw_around(
        &mut self,
        artwork: &Artwork,
        frames: &[AnimationFrameData],
        canvas: &mut Canvas,
        between: impl FnOnce(&mut Canvas),
    ) {
        let mut frames = frames.chunks_exact(artwork.character_count().max(1));
        let Some(first) = frames.clone().next() else { return between(canvas) };
        if frames.clone().skip(1).all(|frame| frame == first) {
            frames = first.chunks_exact(first.len());
        }
        let smear = self.set_samples(artwork, frames.clone());
        let samples = || self.samples.iter().zip(frames.clone());
        let mut parts = std::mem::take(&mut self.parts).recycle();

        if artwork.plates.is_some() {
            let bounds = samples().map(|(sample, _)| sample.stage.plates.bounds()).fold(Rect::EMPTY, Rect::union);
            average(canvas, bounds, samples(), |canvas, (sample, _)| {
                sample.stage.plates.draw(canvas, &mut parts.outer)
            });
        }
        between(canvas);
        // Moving strokes and fills are averaged together, since neither may show through the other. They lie over
        // the still strokes and under the still fills, which keeps the order of the passes.
        let (tableau, still) = (self.samples[0].stage.tableau(artwork, first), self.still.iter());
        Brush { tableau, canvas, parts: &mut parts }.shadows(still.clone());
        if !smear.is_empty() && frames.clone().flatten().any(|data| artwork.shadows.casts(data).next().is_some()) {
            average(canvas, smear, samples(), |canvas, (sample, frame)| {
                Brush { tableau: sample.stage.tableau(artwork, frame), canvas, parts: &mut parts }
                    .shadows(sample.moving.iter());
            });
        }
        Brush { tableau, canvas, parts: &mut parts }.strokes(still.clone());
        if !smear.is_empty() {
            average(canvas, smear, samples(), |canvas, (sample, frame)| {
                let mut brush = Brush { tableau: sample.stage.tableau(artwork, frame), canvas, parts: &mut parts };
                brush.strokes(sample.moving.iter());
                brush.fills(sample.moving.iter());
            });
        }
        Brush { tableau, canvas, parts: &mut parts }.fills(still);
        self.parts = parts.recycle();
    }

    /// Each character's transform from rest to the canvas. It is affine unless `rotation_x` or `rotation_y` tips it.
    pub(crate) fn transforms<'a>(
        &'a mut self,
        artwork: &'a Artwork,
        frame: &[AnimationFrameData],
    ) -> impl Iterator<Item = Mat3> + use<'a> {
        self.samples.resize_with(self.samples.len().max(1), Sample::default);
        let poses = &mut self.samples[0].stage.poses;
        pose_all(artwork, frame, poses);
        artwork.piece_of.iter().map(|&piece| poses[piece as usize].transform)
    }

    /// Around all that [`draw`](Self::draw) inks for one frame, in canvas px.
    pub(crate) fn bounds(&mut self, artwork: &Artwork, frame: &[AnimationFrameData]) -> Rect {
        self.samples.resize_with(self.samples.len().max(1), Sample::default);
        let stage = &mut self.samples[0].stage;
        stage.set(artwork, frame, &mut self.builder);
        stage.tableau(artwork, frame).bounds().union(stage.plates.bounds())
    }

    /// Sets a stage for each of `frames`, sorts the still pieces from the moving, and returns the bounds of those.
    fn set_samples<'a>(
        &mut self,
        artwork: &Artwork,
        frames: impl ExactSizeIterator<Item = &'a [AnimationFrameData]> + Clone,
    ) -> Rect {
        self.samples.resize_with(self.samples.len().max(frames.len()), Sample::default);
        for (sample, frame) in self.samples.iter_mut().zip(frames.clone()) {
            sample.stage.set(artwork, frame, &mut self.builder);
        }
        let mut tableaux =
            self.samples.iter().zip(frames.clone()).map(|(sample, frame)| sample.stage.tableau(artwork, frame));
        let Some(first) = tableaux.next() else { return Rect::EMPTY };
        if frames.len() == 1 {
            first.gather(&mut self.still, |_| true);
            return Rect::EMPTY;
        }
        self.is_moving.clear();
        self.is_moving.extend((0..artwork.pieces.len() as u32).map(|piece| {
            tableaux
                .clone()
                .any(|other| other.pose(piece) != first.pose(piece) || other.data(piece) != first.data(piece))
        }));
        first.gather(&mut self.still, |piece| !self.is_moving[piece]);
        let mut smear = Rect::EMPTY;
        for (Sample { stage, moving }, frame) in self.samples.iter_mut().zip(frames) {
            let tableau = stage.tableau(artwork, frame);
            tableau.gather(moving, |piece| self.is_moving[piece]);
            smear = moving.iter().flatten().map(|&piece| tableau.rough_bounds(piece)).fold(smear, Rect::union);
        }
        smear
    }
}

/// Lays on `canvas` the mean of what `draw` makes of each of `samples`, all within `bounds`.
fn average<T>(
    canvas: &mut Canvas,
    bounds: Rect,
    samples: impl ExactSizeIterator<Item = T>,
    mut draw: impl FnMut(&mut Canvas, T),
) {
    if samples.len() == 1 {
        return samples.for_each(|sample| draw(canvas, sample));
    }
    canvas.push_group(bounds, Vec2::ZERO);
    for sample in samples {
        draw(canvas, sample);
        canvas.end_sample();
    }
    canvas.pop_group(&Composite::OVER);
}
