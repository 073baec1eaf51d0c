//! ProRes 4444 in a QuickTime movie.

use std::path::Path;

use super::encode::{words, write_file};
use super::soundtrack::Soundtrack;
use super::{Writer, movie, movie_sound};
use crate::export::ffmpeg::file_url;
use crate::export::job::Job;
use crate::export::options::{Encoder, Options};
use crate::export::prores::ProResEncoder;
use crate::export::quicktime::{HEAD_BYTES, Track, head};
use crate::export::report::Report;
use crate::export::sink::{Sink, create_file};
use crate::{AlphaMode, Result};

pub(super) struct Mov;

impl Writer for Mov {
    fn name(&self) -> &'static str {
        movie::PRORES.name()
    }

    fn extensions(&self) -> &'static [&'static str] {
        movie::PRORES.extensions()
    }

    fn burns_in(&self, _: &Options) -> bool {
        true
    }

    fn write(&self, job: Job<'_>, report: &mut Report) -> Result<()> {
        if job.options.encoder == Encoder::Ffmpeg || job.options.over.is_some() {
            return movie::PRORES.write(job, report);
        }
        let Some(sound) = Soundtrack::of(&job, report)? else { return write_pictures(&job, job.output(), report) };
        // Our encoder is several times as fast as ffmpeg's, which only has to copy its frames.
        let silent = create_file(job.output())?;
        write_pictures(&job, silent.temp_path(), &mut Report::default())?;
        let options = movie_sound::MOV.soundtrack_options(&job, &sound);
        let output = words(&format!("-map 0:v -c:v copy {options} -fflags +bitexact -f mov"));
        let arguments = [vec!["-i".into(), file_url(silent.temp_path())], sound.input(), output].concat();
        write_file(&job, arguments, report, |_, _| Ok(()))
    }
}

fn write_pictures(job: &Job<'_>, path: &Path, report: &mut Report) -> Result<()> {
    let (mut sink, has_alpha) = (Sink::create_seekable(path)?, job.alpha != AlphaMode::Matte);
    let mut track = Track { size: job.size(), rate: job.rate, has_alpha, lengths: Vec::new() };
    sink.put(&head(0))?;
    job.in_order(
        |(encoder, frame): &mut (ProResEncoder, Vec<u8>), rendered| {
            encoder.encode(rendered.surface, has_alpha, frame);
            Ok(())
        },
        |(_, frame), _, _| {
            track.lengths.push(frame.len() as u32);
            sink.put(frame)
        },
    )?;
    let head = head(sink.len() - HEAD_BYTES);
    sink.put(&track.movie())?;
    sink.amend(0, &head)?;
    report.frames = job.frame_count();
    sink.finish(report)
}
