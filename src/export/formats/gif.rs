//! Animated GIF, with one palette for all frames.

use std::ops::Range;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::Writer;
use crate::export::Report;
use crate::export::job::Job;
use crate::export::palette::{Ditherer, Histogram, Palette};
use crate::export::prepass::Prepass;
use crate::export::region::Region;
use crate::export::sink::Sink;
use crate::export::worker::RenderedFrame;
use crate::{Error, Result};

/// Delays are in hundredths of a second, and browsers slow down one of less than two.
const FASTEST_RATE: u32 = 50;

pub(super) struct Gif;

impl Writer for Gif {
    fn name(&self) -> &'static str {
        "gif"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["gif"]
    }

    fn write(&self, mut job: Job<'_>, report: &mut Report) -> Result<()> {
        job.limit_rate(FASTEST_RATE, "GIF", report)?;
        let mut sink = Sink::create(job.output())?;
        job.compares_frames = true;
        let (prepass, histograms) = Prepass::with(&job, Histogram::count)?;
        let histogram = histograms.into_iter().fold(Histogram::default(), Histogram::merged);
        if histogram.has_soft_alpha {
            report
                .warn("GIF has no partial transparency, so edges and fades are hard; set a background, or write .webp");
        }
        let palette = Palette::fit(&histogram, prepass.background);
        job.compares_frames = !histogram.has_transparency;
        let plan =
            Plan { prepass: &prepass, first_frame: job.frames.start, is_transparent: histogram.has_transparency };

        let (width, height) = job.size();
        let mut encoder =
            Encoder::new(Vec::new(), width as u16, height as u16, &palette.to_bytes()).map_err(failure)?;
        encoder.set_repeat(Repeat::Infinite).map_err(failure)?;
        job.in_order(
            |(picture, ditherer): &mut (Frame<'static>, Ditherer), rendered| {
                let region = plan.region_of(rendered);
                let points =
                    (region.min.y..region.max.y).flat_map(|y| (region.min.x..region.max.x).map(move |x| [x, y]));
                let indices = points.zip(rendered.pixels(region)).map(|(point, (now, before))| {
                    let mut index_of = |pixel| ditherer.index_of(&palette, pixel, point);
                    let index = (before != Some(now)).then(|| index_of(now));
                    index.filter(|&index| before.map(index_of) != Some(index)).unwrap_or(Palette::TRANSPARENT)
                });
                *picture = frame_of(region, indices);
                Ok(())
            },
            |(picture, _), rendered, frame| {
                let clears = plan.clears_after(frame, &rendered.frames);
                if frame > rendered.frames.start {
                    // A repeat adds nothing, but the last must cover what is to be cleared.
                    let region = if clears { plan.region_of(rendered) } else { Region::CORNER };
                    let count = region.size().element_product() as usize;
                    *picture = frame_of(region, std::iter::repeat_n(Palette::TRANSPARENT, count));
                }
                picture.dispose = if clears { DisposalMethod::Background } else { DisposalMethod::Keep };
                picture.delay = job.ticks_of(frame, 100.0).try_into().unwrap_or(u16::MAX);
                encoder.write_lzw_pre_encoded_frame(picture).map_err(failure)?;
                sink.put(encoder.get_mut().drain(..).as_slice())
            },
        )?;

        sink.put(&encoder.into_inner().map_err(failure)?)?;
        report.frames = job.frame_count();
        sink.finish(report)
    }
}

/// How each run follows the one before. A frame cannot make a pixel transparent, so if any is, each run is cleared
/// away before the next. Otherwise the next paints the pixels that change.
struct Plan<'a> {
    prepass: &'a Prepass,
    first_frame: u64,
    is_transparent: bool,
}

impl Plan<'_> {
    fn region_of(&self, rendered: &RenderedFrame<'_>) -> Region {
        let is_bounded =
            self.is_transparent && rendered.frames.start > self.first_frame && !Palette::shows(self.prepass.background);
        if is_bounded { self.prepass.bounds_of(rendered.frames.start) } else { rendered.changed }.or(Region::CORNER)
    }

    fn clears_after(&self, frame: u64, run: &Range<u64>) -> bool {
        self.is_transparent && frame + 1 == run.end
    }
}

fn frame_of(region: Region, indices: impl Iterator<Item = u8>) -> Frame<'static> {
    let mut frame = Frame {
        left: region.min.x as u16,
        top: region.min.y as u16,
        width: region.size().x as u16,
        height: region.size().y as u16,
        transparent: Some(Palette::TRANSPARENT),
        buffer: indices.collect(),
        ..Frame::default()
    };
    frame.make_lzw_pre_encoded();
    frame
}

fn failure(cause: EncodingError) -> Error {
    Error::failure(format!("cannot encode the GIF: {cause}"))
}
