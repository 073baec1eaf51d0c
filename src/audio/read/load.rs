//! From a sound's name to its levels.

use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use symphonia::core::io::MediaSource;

use super::fault::Fault;
use super::{decode, ffmpeg};
use crate::Result;
use crate::assets::{FileVersion, Loader};
use crate::audio::levels::{Analysis, Levels};
use crate::lock::lock;

/// Analyses the sound at `path`, or a video's first sound track.
pub(crate) fn load(loader: &Loader, path: &Path) -> Result<Levels> {
    type Key = (PathBuf, Option<PathBuf>, FileVersion);
    /// A batch builds its scene for each row, and the studio for each edit.
    static LAST: Mutex<Option<(Key, Arc<Analysis>)>> = Mutex::new(None);

    let key = (path.to_owned(), loader.file(path), loader.version(path));
    // Held throughout, so that rows wait for one analysis instead of each making its own.
    let mut last = lock(&LAST);
    let analysis = match last.take().filter(|(known, _)| *known == key) {
        Some((_, analysis)) => analysis,
        None => Arc::new(analyze(loader, path)?),
    };
    *last = Some((key, analysis.clone()));
    Ok(Levels::new(analysis))
}

fn analyze(loader: &Loader, path: &Path) -> Result<Analysis> {
    let (source, file): (Box<dyn MediaSource>, _) = match loader.seekable(path) {
        Some(file) => (Box::new(file), loader.file(path)),
        None => (Box::new(Cursor::new(loader.unlisted_bytes(path)?)), None),
    };
    // symphonia has panicked on damaged files.
    let decoded = catch_unwind(AssertUnwindSafe(|| decode::decode(source)));
    let analyzer = match (decoded.unwrap_or_else(|_| Err(Fault::Damaged("it cannot be decoded".into()))), file) {
        (Err(Fault::Unsupported), Some(file)) => ffmpeg::decode(&file),
        (decoded, _) => decoded,
    };
    Ok(analyzer.map_err(|fault| fault.to_error(path))?.finish())
}
