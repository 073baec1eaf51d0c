//! `--compression small` beside Skia and its own encoder, on one thread.

use kinetype::{Compression, Export};
use tempfile::tempdir;

use crate::peers::{files_in, report_peer, total_size};
use crate::timing::report;
use crate::workload::{PARAGRAPH, POSTER, TITLE};
use crate::{Result, data, skia};

/// Each sequence is written once: Skia takes up to half a minute over one.
pub fn run() -> Result {
    for workload in [TITLE, PARAGRAPH, POSTER] {
        let (scene, our_folder, their_folder) = (workload.scene()?, tempdir()?, tempdir()?);
        let frames = scene.frame_count() as usize;
        let ours = workload.time(&Export::new(our_folder.path()).compression(Compression::Small).threads(1))?;
        let size = total_size(&files_in(our_folder.path())?);
        report(&format!("{}, one thread, a frame", workload.name), ours / frames as f64, &format!("{:14}{size}", ""));
        let (json, options) =
            (data::json(&scene, 0..scene.frame_count())?, ["-o".as_ref(), their_folder.path().as_os_str()]);
        if let Some(mut skia) = skia::start(&json, workload.stroke_width, &options)? {
            let theirs = skia.time()?;
            report_peer("Skia and its encoder", theirs, ours, frames, &total_size(&files_in(their_folder.path())?));
        }
    }
    Ok(())
}
