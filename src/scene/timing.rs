//! How long a scene lasts, and how many frames that is.

use super::schedule::Span;
use super::spec::{FlatLayer, SceneSpec};
use crate::curve::INSTANT;
use crate::playback::Extent;
use crate::{Error, FrameRate, Result, Warning, WarningKind, limits};

#[derive(Clone, Copy, Debug)]
pub(super) struct Timing {
    pub(super) frame_rate: FrameRate,
    /// Seconds.
    pub(super) duration: f64,
    pub(super) frame_count: u64,
}

impl Timing {
    /// A camera comes to rest at `camera_end` seconds.
    pub(super) fn of(
        spec: &SceneSpec,
        layers: &[FlatLayer],
        spans: &[Span],
        camera_end: f64,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self> {
        let frame_rate = spec.fps;
        let (flat, layers) = (layers, || spans.iter().map(|span| (span, span.extent)));
        let ends = layers().map(|(layer, extent)| layer.start + layer.duration.unwrap_or(extent.length));
        let duration = spec.duration.unwrap_or_else(|| ends.fold(camera_end, f64::max));
        let only_loops = camera_end == 0.0
            && layers().all(|(layer, extent)| {
                layer.start == 0.0 && layer.duration.is_none() && (extent.is_loop || extent.length == 0.0)
            });
        let frame_count = if spec.duration.is_some() {
            frame_rate.frames_before(duration)
        } else if only_loops {
            warnings.extend(seam_warning(duration, frame_rate, flat, spans));
            (duration * frame_rate.as_f64()).round() as u64
        } else {
            // The one more shows the final state.
            frame_rate.frames_before(duration).saturating_add(1)
        };
        if frame_count > limits::FRAMES {
            return Err(Error::input(format!("{duration} s at {frame_rate} frames a second is too many frames"))
                .with_help(format!("shorten it to at most {} frames", limits::FRAMES)));
        }
        Ok(Self { frame_rate, duration, frame_count: frame_count.max(1) })
    }

    /// In seconds.
    pub(super) fn last_frame(self) -> f64 {
        self.frame_rate.time_of(self.frame_count - 1)
    }

    /// Whether every frame comes before `time` seconds.
    pub(super) fn is_over_before(self, time: f64) -> bool {
        self.last_frame() + INSTANT < time
    }
}

fn seam_warning(length: f64, frame_rate: FrameRate, layers: &[FlatLayer], spans: &[Span]) -> Option<Warning> {
    let is_whole = |count: f64| (count - count.round()).abs() < 1e-4;
    let frames = length * frame_rate.as_f64();
    let jumps = |extent: &Extent| extent.length > 0.0 && !(extent.is_seamless && is_whole(length / extent.length));
    let context = spans.iter().position(|span| jumps(&span.extent)).map(|index| layers[index].context(layers.len()));
    let reason = if context.is_some() {
        format!("not all of its periods divide its length of {length:.3} s; give its tracks periods that do")
    } else if !is_whole(frames) {
        format!("its {length:.3} s are {frames:.2} frames; change its speed or the frame rate to make that whole")
    } else {
        return None;
    };
    let context = context.unwrap_or_default();
    Some(Warning::new(WarningKind::Output, format!("{context}the loop will jump where it repeats: {reason}")))
}
