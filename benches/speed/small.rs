//! `--compression small` beside Skia and its own encoder, on one thread.

use kinetype::{Compression, Export};
use tempfile::tempdir;

use crate::peers::{files_in, report_peer, time_export, total_size};
use crate::script::Script;
use crate::timing::report;
use crate::workload::{PARAGRAPH, POSTER, TITLE};
use crate::{Result, skia};

/// Each sequence is written once: Skia takes up to half a minute over one.
pub fn run() -> Result {
    for workload in [TITLE, PARAGRAPH, POSTER] {
        let (scene, our_folder, their_folder) = (workload.scene()?, tempdir()?, tempdir()?);
        let frames = scene.frame_count() as usize;
        let ours = time_export(
            &|| workload.scene(),
            &Export::new(our_folder.path()).compression(Compression::Small).threads(1),
        )?;
        let size = total_size(&files_in(our_folder.path())?);
        report(&format!("{}, one thread, a frame", workload.name), ours / frames as f64, &format!("{:14}{size}", ""));
        let options = ["-o".as_ref(), their_folder.path().as_os_str()];
        if let Some((mut skia, _)) = skia::start(&Script::new(&scene)?, 0, &options)? {
            let theirs = skia.time(true)?;
            report_peer("Skia and its encoder", theirs, ours, frames, &total_size(&files_in(their_folder.path())?));
        }
    }
    Ok(())
}
