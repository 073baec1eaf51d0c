//! Animated PNG. Each frame holds only the part that has changed.

use super::Writer;
use crate::Result;
use crate::export::Report;
use crate::export::job::Job;
use crate::export::png::{PngEncoder, write_chunk, write_head};
use crate::export::prepass::Prepass;
use crate::export::region::Region;
use crate::export::sink::Sink;

pub(super) struct Apng;

impl Writer for Apng {
    fn name(&self) -> &'static str {
        "apng"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["apng"]
    }

    fn write(&self, job: Job<'_>, report: &mut Report) -> Result<()> {
        const LOOP_FOR_EVER: u32 = 0;
        let mut sink = Sink::create(job.output())?;
        let prepass = Prepass::of(&job)?;
        let mut chunks = Chunks::default();
        write_head(&mut chunks.bytes, job.size().0, job.size().1);
        write_chunk(&mut chunks.bytes, b"acTL", |out| put_words(out, &[job.frame_count() as u32, LOOP_FOR_EVER]));

        job.in_order(
            |scratch: &mut Scratch, rendered| {
                let mut compress = |region: Region, out: &mut Vec<u8>| {
                    out.clear();
                    scratch.encoder.compress(&region.crop(rendered.surface), job.options.compression, out);
                };
                compress(prepass.change_at(rendered.frames.start), &mut scratch.change);
                if rendered.frames.end - rendered.frames.start > 1 {
                    compress(Region::CORNER, &mut scratch.corner);
                }
                Ok(())
            },
            |scratch, rendered, frame| {
                if frame == rendered.frames.start {
                    chunks.add_frame(prepass.change_at(frame), delay_of(&job, frame), &scratch.change);
                } else {
                    chunks.add_frame(Region::CORNER, delay_of(&job, frame), &scratch.corner);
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
    fn add_frame(&mut self, region: Region, delay: [u16; 2], pixels: &[u8]) {
        const KEEP_AND_REPLACE: [u8; 2] = [0, 0];
        let is_first = self.sequence == 0;
        write_chunk(&mut self.bytes, b"fcTL", |out| {
            put_words(out, &[self.sequence, region.size().x, region.size().y, region.min.x, region.min.y]);
            out.extend(delay.map(u16::to_be_bytes).as_flattened());
            out.extend(KEEP_AND_REPLACE);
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
