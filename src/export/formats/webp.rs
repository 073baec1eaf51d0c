//! Animated, lossless WebP. Each frame holds only the part that has changed.

use glam::UVec2;

use super::Writer;
use crate::export::job::Job;
use crate::export::png::is_dense;
use crate::export::region::Region;
use crate::export::sink::Sink;
use crate::export::worker::RenderedFrame;
use crate::export::{Compression, Report, vp8l};
use crate::raster::Pixel;
use crate::{Error, Result};

/// The longest side that libwebp reads, in px.
const LONGEST_SIDE: u32 = 16_383;
/// Browsers slow down a frame of 10 ms or less.
const FASTEST_RATE: u32 = 90;
pub(super) struct Webp;

impl Writer for Webp {
    fn name(&self) -> &'static str {
        "webp"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["webp"]
    }

    fn write(&self, mut job: Job<'_>, report: &mut Report) -> Result<()> {
        let size = UVec2::from(job.size());
        if size.max_element() > LONGEST_SIDE {
            return Err(Error::input(format!("a WebP cannot be {}x{}", size.x, size.y))
                .with_help(format!("keep each side to {LONGEST_SIDE} px")));
        }
        job.limit_rate(FASTEST_RATE, "WebP", report)?;
        let mut sink = Sink::create_seekable(job.output())?;
        job.compares_frames = true;
        sink.put(&head(size))?;
        job.in_order(
            |scratch: &mut Scratch, rendered| {
                scratch.encode(rendered, job.options.compression);
                Ok(())
            },
            |scratch, rendered, frame| {
                let (region, blends, picture) = match frame == rendered.frames.start {
                    true => (region_of(rendered), scratch.blends, &scratch.change),
                    false => (Region::CORNER, false, &scratch.corner),
                };
                sink.put(&frame_chunk(region, job.ticks_of(frame, 1000.0) as u32, blends, picture))
            },
        )?;
        let length = u32::try_from(sink.len() - 8)
            .map_err(|_| Error::input("a WebP cannot hold more than 4 GB").with_help("write a .webm file"))?;
        sink.amend(4, &length.to_le_bytes())?;
        report.frames = job.frame_count();
        sink.finish(report)
    }
}

/// Lossless bitstreams: of the run's first frame, and of those that repeat it.
#[derive(Default)]
struct Scratch {
    change: Vec<u8>,
    corner: Vec<u8>,
    /// Whether `change` is laid over the frame before, and does not replace its part of it.
    blends: bool,
}

impl Scratch {
    fn encode(&mut self, rendered: &RenderedFrame<'_>, compression: Compression) {
        let region = region_of(rendered);
        let encode = |pixels: &[Pixel], compression| vp8l::encode(pixels, region.size().x as usize, compression);
        let pixels = || region.rows(rendered.surface).collect::<Vec<_>>().concat();
        let is_dense = is_dense(rendered.surface);
        let overlay = is_dense.then(|| rendered.overlay(region)).flatten();
        self.blends = overlay.is_some();
        // A first frame is there only once, and over a picture it is most of the file.
        let compression = if is_dense && rendered.before.is_none() { Compression::Small } else { compression };
        self.change = encode(&overlay.unwrap_or_else(pixels), compression);
        self.corner = vp8l::encode(&rendered.surface.row(0)[..1], 1, Compression::Fast);
    }
}

/// A frame's corner is stored in units of 2 px.
fn region_of(rendered: &RenderedFrame<'_>) -> Region {
    let region = rendered.changed.or(Region::CORNER);
    Region { min: region.min & !1, ..region }
}

/// The start of the file, with its length left open.
fn head(size: UVec2) -> Vec<u8> {
    const ANIMATED_WITH_ALPHA: [u8; 4] = [0x12, 0, 0, 0];
    const NO_BACKGROUND_AND_LOOP_FOR_EVER: [u8; 6] = [0; 6];
    let canvas = chunk(b"VP8X", &[&ANIMATED_WITH_ALPHA, &three_bytes(size.x - 1), &three_bytes(size.y - 1)]);
    [b"RIFF\0\0\0\0WEBP".to_vec(), canvas, chunk(b"ANIM", &[&NO_BACKGROUND_AND_LOOP_FOR_EVER])].concat()
}

fn frame_chunk(region: Region, milliseconds: u32, blends: bool, picture: &[u8]) -> Vec<u8> {
    const REPLACE: u8 = 0b10;
    let fields = [region.min.x / 2, region.min.y / 2, region.size().x - 1, region.size().y - 1, milliseconds];
    chunk(
        b"ANMF",
        &[fields.map(three_bytes).as_flattened(), &[if blends { 0 } else { REPLACE }], &chunk(b"VP8L", &[picture])],
    )
}

fn chunk(kind: &[u8; 4], parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [kind, &(body.len() as u32).to_le_bytes(), body.as_slice(), &[0][..body.len() % 2]].concat()
}

fn three_bytes(number: u32) -> [u8; 3] {
    let [low, middle, high, _] = number.to_le_bytes();
    [low, middle, high]
}
