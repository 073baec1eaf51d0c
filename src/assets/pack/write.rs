//! Writes a pack. Equal contents give equal bytes.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, ZipArchiveWriter};

use super::manifest::{MANIFEST_ENTRY, Manifest, VERSION, key};
use crate::input::json::{pretty, to_value};
use crate::{Error, Result, limits};

/// Of a file's name, so many characters go into its entry's.
const NAME_LENGTH: usize = 60;
/// The start of 2000, in Unix time. Without a date, some programs cannot zip the unpacked files again.
const DATE: i64 = 946_684_800;

#[derive(Default)]
pub(crate) struct PackWriter {
    entries: BTreeMap<String, Vec<u8>>,
    manifest: Manifest,
    size: u64,
}

impl PackWriter {
    pub(crate) fn add_entry(&mut self, entry: &str, bytes: Vec<u8>) -> Result<()> {
        self.size += bytes.len() as u64;
        self.entries.insert(entry.to_owned(), bytes);
        if self.size > limits::PACK_BYTES || self.entries.len() > limits::PACK_FILES {
            let (size, files) = (limits::PACK_BYTES >> 20, limits::PACK_FILES);
            return Err(Error::input(format!(
                "with {entry}, the pack would hold more than {size} MB or {files} files"
            ))
            .with_help("use fewer or smaller files"));
        }
        Ok(())
    }

    /// Adds an entry in `folder`, with a name of its own that recalls `path`. Gives that.
    pub(crate) fn add_named(&mut self, folder: &str, path: &Path, bytes: Vec<u8>) -> Result<String> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let plain = |c: char| if c.is_ascii_alphanumeric() || "-.".contains(c) { c } else { '_' };
        let name: String = name.chars().skip(name.chars().count().saturating_sub(NAME_LENGTH)).map(plain).collect();
        let entry = format!("{folder}/{}-{name}", self.entries.len());
        self.add_entry(&entry, bytes).map(|()| entry)
    }

    /// Adds the file that the scene calls `path`.
    pub(crate) fn add_file(&mut self, path: &Path, bytes: Vec<u8>) -> Result<()> {
        if !self.manifest.files.contains_key(&key(path)) {
            let entry = self.add_named("files", path, bytes)?;
            self.manifest.files.insert(key(path), entry);
        }
        Ok(())
    }

    /// Adds what stands for the file that the scene calls `path`, with an `extension` of its own.
    pub(crate) fn add_resolved(&mut self, path: &Path, extension: &str, bytes: Vec<u8>) -> Result<()> {
        if !self.manifest.resolved.contains_key(&key(path)) {
            let entry = self.add_named("resolved", &path.with_extension(extension), bytes)?;
            self.manifest.resolved.insert(key(path), entry);
        }
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Result<Vec<u8>> {
        self.manifest.version = VERSION;
        self.add_entry(MANIFEST_ENTRY, pretty(&to_value(&self.manifest)).into_bytes())?;
        self.zip().map_err(|cause| Error::failure(format!("the pack cannot be written: {cause}")))
    }

    fn zip(&self) -> Result<Vec<u8>, rawzip::Error> {
        let mut archive = ZipArchiveWriter::new(Vec::new());
        for (name, bytes) in &self.entries {
            let (mut entry, config) = archive
                .new_file(&**name)
                .compression_method(CompressionMethod::DEFLATE)
                .last_modified(UtcDateTime::from_unix(DATE))
                .start()?;
            let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::default()));
            writer.write_all(bytes)?;
            let (encoder, descriptor) = writer.finish()?;
            encoder.finish()?;
            entry.finish(descriptor)?;
        }
        archive.finish()
    }
}
