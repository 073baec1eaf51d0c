//! Animated, lossless WebP. `image-webp` encodes the part of each frame that has changed, and the container is ours.

use glam::UVec2;
use image_webp::{ColorType, EncoderParams, WebPEncoder};

use super::Writer;
use crate::export::job::Job;
use crate::export::prepass::Prepass;
use crate::export::region::Region;
use crate::export::sink::Sink;
use crate::export::{Compression, Report};
use crate::raster::Surface;
use crate::{Error, Result};

/// The longest side that libwebp reads, in px.
const LONGEST_SIDE: u32 = 16_383;
/// Browsers slow down a frame of 10 ms or less.
const FASTEST_RATE: u32 = 90;
/// "RIFF", a length and "WEBP".
const FILE_HEADER_BYTES: usize = 12;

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
        let prepass = Prepass::of(&job)?;
        // A frame's corner is stored in units of 2 px.
        let change_at = |frame| Region { min: prepass.change_at(frame).min & !1, ..prepass.change_at(frame) };

        sink.put(&head(size))?;
        job.in_order(
            |scratch: &mut Scratch, rendered| {
                scratch.change = encode(rendered.surface, change_at(rendered.frames.start), job.options.compression)?;
                if rendered.frames.end - rendered.frames.start > 1 {
                    scratch.corner = encode(rendered.surface, Region::CORNER, Compression::Fast)?;
                }
                Ok(())
            },
            |scratch, rendered, frame| {
                let is_new = frame == rendered.frames.start;
                let (region, picture) =
                    if is_new { (change_at(frame), &scratch.change) } else { (Region::CORNER, &scratch.corner) };
                sink.put(&frame_chunk(region, job.ticks_of(frame, 1000.0) as u32, &picture[FILE_HEADER_BYTES..]))
            },
        )?;

        let length = u32::try_from(sink.len() - 8)
            .map_err(|_| Error::input("a WebP cannot hold more than 4 GB").with_help("write a .webm file"))?;
        sink.amend(4, &length.to_le_bytes())?;
        report.frames = job.frame_count();
        sink.finish(report)
    }
}

/// Still WebP files: of the run's first frame, and of those that repeat it.
#[derive(Default)]
struct Scratch {
    change: Vec<u8>,
    corner: Vec<u8>,
}

fn encode(surface: &Surface, region: Region, compression: Compression) -> Result<Vec<u8>> {
    let pixels = region.rows(surface).collect::<Vec<_>>().concat();
    let encode_with = |predictor: bool| {
        let (mut file, mut params) = (Vec::new(), EncoderParams::default());
        params.use_predictor_transform = predictor;
        let mut encoder = WebPEncoder::new(&mut file);
        encoder.set_params(params);
        let encoded = encoder.encode(pixels.as_flattened(), region.size().x, region.size().y, ColorType::Rgba8);
        encoded.map(|()| file).map_err(|cause| Error::failure(format!("cannot encode a WebP frame: {cause}")))
    };
    match compression {
        Compression::Fast => encode_with(true),
        Compression::Small => Ok(std::cmp::min_by_key(encode_with(true)?, encode_with(false)?, Vec::len)),
    }
}

/// The start of the file, with its length left open.
fn head(size: UVec2) -> Vec<u8> {
    const ANIMATED_WITH_ALPHA: [u8; 4] = [0x12, 0, 0, 0];
    const NO_BACKGROUND_AND_LOOP_FOR_EVER: [u8; 6] = [0; 6];
    let canvas = chunk(b"VP8X", &[&ANIMATED_WITH_ALPHA, &three_bytes(size.x - 1), &three_bytes(size.y - 1)]);
    [b"RIFF\0\0\0\0WEBP".to_vec(), canvas, chunk(b"ANIM", &[&NO_BACKGROUND_AND_LOOP_FOR_EVER])].concat()
}

fn frame_chunk(region: Region, milliseconds: u32, picture: &[u8]) -> Vec<u8> {
    const REPLACE_AND_KEEP: [u8; 1] = [0b10];
    let fields = [region.min.x / 2, region.min.y / 2, region.size().x - 1, region.size().y - 1, milliseconds];
    chunk(b"ANMF", &[fields.map(three_bytes).as_flattened(), &REPLACE_AND_KEEP, picture])
}

/// `parts` come to an even length, so no padding is due.
fn chunk(kind: &[u8; 4], parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [kind, &(body.len() as u32).to_le_bytes(), body.as_slice()].concat()
}

fn three_bytes(number: u32) -> [u8; 3] {
    let [low, middle, high, _] = number.to_le_bytes();
    [low, middle, high]
}
