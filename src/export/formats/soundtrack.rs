//! A scene's own sound, as an input of ffmpeg.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use crate::export::Report;
use crate::export::atomic::AtomicFile;
use crate::export::ffmpeg::{SoundTrack, file_url};
use crate::export::job::Job;
use crate::export::sink::create_file;
use crate::{Error, Result};

pub(super) struct Soundtrack {
    file: PathBuf,
    pub(super) track: SoundTrack,
    /// The second of the file that plays with the job's first frame.
    pub(super) start: f64,
    /// The file, for a sound that is only in memory. Dropping it deletes it.
    _copy: Option<AtomicFile>,
}

impl Soundtrack {
    /// There is none if the sound is that of the video under the frames, whose tracks are then carried as they are.
    pub(super) fn of(job: &Job<'_>, report: &mut Report) -> Result<Option<Self>> {
        let Some((scene, path)) = job.source.sound_scene().and_then(|it| Some((it, it.settings().audio_path()?)))
        else {
            return Ok(None);
        };
        if scene.loader().pack().is_some() && !scene.loader().has_file(&path) {
            report.warn(format!("the movie is without {}, since the pack holds only its levels", path.display()));
            return Ok(None);
        }
        let (on_disk, skipped) = (scene.loader().file(&path), scene.settings().audio_start);
        if let Some(video) = &job.options.over {
            let real = on_disk.as_ref().and_then(|file| file.canonicalize().ok());
            if skipped == 0.0 && real.is_some() && real == video.path.canonicalize().ok() {
                return Ok(None);
            }
            if !video.sound.is_empty() {
                report.warn(format!("{} takes the place of the sound of {}", path.display(), video.path.display()));
            }
        }
        let (file, copy) = match on_disk {
            Some(file) if file.is_file() => (file, None),
            Some(_) => {
                return Err(Error::input(format!(
                    "{} is not a file, so its sound cannot be read again",
                    path.display()
                ))
                .with_help("save the sound, and name that file"));
            }
            None => {
                let (mut copy, bytes) = (create_file(job.output())?, scene.loader().unlisted_bytes(&path)?);
                copy.write_all(&bytes).map_err(|cause| Error::io("write", job.output(), &cause))?;
                (copy.temp_path().to_owned(), Some(copy))
            }
        };
        let (track, start) = (SoundTrack::first_of(&file)?, skipped + job.time_of(job.frames.start));
        Ok(Some(Self { file, track, start, _copy: copy }))
    }

    pub(super) fn input(&self) -> Vec<OsString> {
        vec!["-i".into(), file_url(&self.file)]
    }
}
