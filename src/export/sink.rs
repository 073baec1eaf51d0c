//! Where an output of one file goes.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, IoSlice, IsTerminal, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::de::IgnoredAny;

use super::atomic::AtomicFile;
use super::output_path::{is_standard_output, is_stream, names_folder, resolve};
use super::report::Report;
use crate::input::read_text;
use crate::raster::Surface;
use crate::{Error, Result};

/// A file that appears when it is finished, or else standard output, a pipe or a device.
pub(super) struct Sink {
    path: PathBuf,
    target: Target,
    bytes: u64,
}

enum Target {
    File(AtomicFile),
    Stream(File),
}

impl Sink {
    pub(super) fn create(path: &Path) -> Result<Self> {
        let target = if is_standard_output(path) {
            if io::stdout().is_terminal() {
                return Err(Error::input("pictures cannot be written to a terminal")
                    .with_help("pipe the output to another program, or name a file"));
            }
            Target::Stream(standard_output().map_err(|cause| write_error(path, &cause))?)
        } else if is_stream(path) {
            Target::Stream(File::options().write(true).open(path).map_err(|cause| write_error(path, &cause))?)
        } else {
            Target::File(create_file(path)?)
        };
        #[cfg(target_os = "linux")]
        if let Target::Stream(stream) = &target {
            widen_pipe(stream);
        }
        Ok(Self { path: path.to_owned(), target, bytes: 0 })
    }

    /// For JSON, whose likeliest name is that of the scene, preset, look, transcript or table that it comes from.
    pub(super) fn create_json(path: &Path) -> Result<Self> {
        let existing = resolve(path);
        if existing.is_file() && read_text(&existing).is_ok_and(|text| is_other_json(&text)) {
            return Err(Error::input(format!(
                "writing {} would destroy JSON that is no earlier export",
                path.display()
            ))
            .with_help("give the output another name"));
        }
        Self::create(path)
    }

    /// For a format that goes back over what it has written.
    pub(super) fn create_seekable(path: &Path) -> Result<Self> {
        Ok(Self { path: path.to_owned(), target: Target::File(create_file(path)?), bytes: 0 })
    }

    fn file(&self) -> &File {
        match &self.target {
            Target::File(file) => file.file(),
            Target::Stream(stream) => stream,
        }
    }

    /// How many bytes have been put.
    pub(super) fn len(&self) -> u64 {
        self.bytes
    }

    pub(super) fn put(&mut self, bytes: &[u8]) -> Result<()> {
        self.bytes += bytes.len() as u64;
        self.file().write_all(bytes).map_err(|cause| write_error(&self.path, &cause))
    }

    /// Puts the rows of `surface`, with no padding.
    pub(super) fn put_pixels(&mut self, surface: &Surface) -> Result<()> {
        self.bytes += 4 * (surface.width() * surface.height()) as u64;
        write_pixels(&mut self.file(), surface).map_err(|cause| write_error(&self.path, &cause))
    }

    /// Overwrites what was put at `offset`. Nothing may be put afterwards.
    pub(super) fn amend(&mut self, offset: u64, bytes: &[u8]) -> Result<()> {
        let mut file = self.file();
        let amended = file.seek(SeekFrom::Start(offset)).and_then(|_| file.write_all(bytes));
        amended.map_err(|cause| write_error(&self.path, &cause))
    }

    pub(super) fn finish(self, report: &mut Report) -> Result<()> {
        if let Target::File(file) = self.target {
            file.commit()?;
        }
        report.add_file(self.path, self.bytes);
        Ok(())
    }
}

/// Starts the file at `path`, or the one that it links to. Refuses what a file must not replace.
pub(super) fn create_file(path: &Path) -> Result<AtomicFile> {
    if is_standard_output(path) || is_stream(path) {
        return Err(Error::input("this format cannot be written to a pipe or a device").with_help("name a file"));
    }
    if names_folder(path) || path.as_os_str().is_empty() {
        return Err(Error::input(format!("`{}` is a folder, and this format is one file", path.display()))
            .with_help("name a file"));
    }
    match path.is_symlink().then(|| fs::canonicalize(path)) {
        Some(Ok(linked)) => AtomicFile::create(&linked),
        _ => AtomicFile::create(path),
    }
}

fn write_error(path: &Path, cause: &io::Error) -> Error {
    Error::io("write", if is_standard_output(path) { Path::new("to standard output") } else { path }, cause)
}

/// A pipe holds 64 kB unless asked, so the two programs would wake each other over a hundred times for each frame.
#[cfg(target_os = "linux")]
pub(super) fn widen_pipe(stream: impl std::os::fd::AsFd) {
    // It fails where the stream is no pipe, which changes nothing.
    let _ = rustix::pipe::fcntl_setpipe_size(stream, 1 << 18);
}

/// Standard output without the line buffer, which would search every frame for newlines.
fn standard_output() -> io::Result<File> {
    #[cfg(not(windows))]
    let copy = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let copy = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    copy.map(File::from)
}

/// Writes the rows of `surface` from where they lie, many in each call.
pub(super) fn write_pixels(out: &mut impl Write, surface: &Surface) -> io::Result<()> {
    const ROWS: usize = 256;
    for top in (0..surface.height()).step_by(ROWS) {
        let row = |y: usize| if y < surface.height() { surface.row(y).as_flattened() } else { &[] };
        let mut rows = &mut std::array::from_fn::<_, ROWS, _>(|index| IoSlice::new(row(top + index)))[..];
        while !rows.is_empty() {
            match out.write_vectored(rows) {
                Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
                Ok(written) => IoSlice::advance_slices(&mut rows, written),
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                Err(cause) => return Err(cause),
            }
        }
    }
    Ok(())
}

/// Whether `text` looks like JSON, with or without comments, and is neither a Lottie file nor an atlas.
fn is_other_json(text: &str) -> bool {
    let fields: BTreeMap<String, IgnoredAny> = serde_json::from_str(text).unwrap_or_default();
    let has = |names: [&str; 2]| names.iter().all(|&name| fields.contains_key(name));
    text.trim_start().starts_with(['{', '[', '/']) && !has(["fr", "layers"]) && !has(["frames", "meta"])
}
