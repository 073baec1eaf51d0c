//! Animated PNG. Each frame holds only the part that has changed.

use super::Writer;
use crate::export::Report;
use crate::export::job::Job;
use crate::export::png::{PngEncoder, compress_photo, is_dense, write_chunk, write_head};
use crate::export::region::Region;
use crate::export::sink::Sink;
use crate::export::worker::RenderedFrame;
use crate::raster::Surface;
use crate::{Compression, Result};

pub(super) struct Apng;

impl Writer for Apng {
    fn name(&self) -> &'static str {
        "apng"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["apng"]
    }

    fn write(&self, mut job: Job<'_>, report: &mut Report) -> Result<()> {
        const LOOP_FOR_EVER: u32 = 0;
        let mut sink = Sink::create(job.output())?;
        job.compares_frames = true;
        let mut chunks = Chunks::default();
        write_head(&mut chunks.bytes, job.size().0, job.size().1);
        write_chunk(&mut chunks.bytes, b"acTL", |out| put_words(out, &[job.frame_count() as u32, LOOP_FOR_EVER]));

        job.in_order(
            |scratch: &mut Scratch, rendered| {
                scratch.encode(rendered, job.options.compression);
                Ok(())
            },
            |scratch, rendered, frame| {
                if frame == rendered.frames.start {
                    chunks.add_frame(
                        rendered.changed.or(Region::CORNER),
                        delay_of(&job, frame),
                        scratch.blends,
                        &scratch.change,
                    );
                } else {
                    chunks.add_frame(Region::CORNER, delay_of(&job, frame), false, &scratch.corner);
                }
                sink.put(chunks.bytes.drain(..).as_slice())
            },
        )?;

        write_chunk(&mut chunks.bytes, b"IEND", |_| {});
        sink.put(&chunks.bytes)?;
        report.frames = job.frame_count();
        sink.finish(report)
    }
}

#[derive(Default)]
struct Scratch {
    encoder: PngEncoder,
    /// The pixels of the run's first frame, and of those that repeat it.
    change: Vec<u8>,
    corner: Vec<u8>,
    /// Whether `change` is laid over the frame before, and does not replace its part of it.
    blends: bool,
}

impl Scratch {
    fn encode(&mut self, rendered: &RenderedFrame<'_>, compression: Compression) {
        let (surface, region) = (rendered.surface, rendered.changed.or(Region::CORNER));
        let mut compress = |surface: &Surface, compression| {
            let mut out = Vec::new();
            self.encoder.compress(surface, compression, &mut out);
            out
        };
        let is_dense = is_dense(surface);
        let replacing = compress(&region.crop(surface), compression);
        let other = match rendered.before {
            None => is_dense.then(|| compress_photo(surface)),
            // The scattered pixels of an overlay have to be left unfiltered, which only the thorough encoder can do.
            Some(_) => is_dense
                .then(|| rendered.overlay(region))
                .flatten()
                .filter(|pixels| is_sparse(pixels))
                .map(|pixels| compress(&region.surface_of(&pixels), Compression::Small)),
        };
        let other = other.filter(|other| other.len() < replacing.len());
        (self.blends, self.change) = (other.is_some() && rendered.before.is_some(), other.unwrap_or(replacing));
        if rendered.frames.end - rendered.frames.start > 1 {
            self.corner = compress(&Region::CORNER.crop(surface), compression);
        }
    }
}

/// Whether most of an overlay is transparent.
fn is_sparse(pixels: &[[u8; 4]]) -> bool {
    pixels.iter().filter(|pixel| pixel[3] > 0).count() < pixels.len() / 2
}

/// How long `frame` is shown, as a fraction of seconds: the rate's own, if 16 bits can hold it.
fn delay_of(job: &Job<'_>, frame: u64) -> [u16; 2] {
    match (job.rate.denominator().try_into(), job.rate.numerator().try_into()) {
        (Ok(seconds), Ok(frames)) => [seconds, frames],
        _ => {
            let ticks_per_second = (60_000.0 * job.rate.as_f64().min(1.0)).floor();
            [job.ticks_of(frame, ticks_per_second) as u16, ticks_per_second as u16]
        }
    }
}

/// Chunks that are yet to be written, and the number that the next of a frame's chunks gets.
#[derive(Default)]
struct Chunks {
    bytes: Vec<u8>,
    sequence: u32,
}

impl Chunks {
    fn add_frame(&mut self, region: Region, delay: [u16; 2], blends: bool, pixels: &[u8]) {
        const KEEP: u8 = 0;
        let is_first = self.sequence == 0;
        write_chunk(&mut self.bytes, b"fcTL", |out| {
            put_words(out, &[self.sequence, region.size().x, region.size().y, region.min.x, region.min.y]);
            out.extend(delay.map(u16::to_be_bytes).as_flattened());
            out.extend([KEEP, blends.into()]);
        });
        self.sequence += 1;
        write_chunk(&mut self.bytes, if is_first { b"IDAT" } else { b"fdAT" }, |out| {
            if !is_first {
                put_words(out, &[self.sequence]);
                self.sequence += 1;
            }
            out.extend(pixels);
        });
    }
}

fn put_words(out: &mut Vec<u8>, words: &[u32]) {
    out.extend(words.iter().flat_map(|word| word.to_be_bytes()));
}
