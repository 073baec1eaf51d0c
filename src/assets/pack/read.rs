//! Reads a pack into memory, within its limits.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive};

use super::manifest::{MANIFEST_ENTRY, Manifest, VERSION, key};
use crate::assets::stores::Assets;
use crate::input::json::Document;
use crate::message::{Term, message};
use crate::{Error, Result, limits};

/// The entries of a pack. Their names are only keys: nothing is ever written or opened by one.
pub(crate) struct Pack {
    /// What errors call it.
    name: String,
    entries: BTreeMap<String, Arc<Vec<u8>>>,
    manifest: Manifest,
}

impl Pack {
    /// Whether `bytes` start as a zip file does.
    pub(crate) fn is_start_of(bytes: &[u8]) -> bool {
        bytes.starts_with(b"PK\x03\x04")
    }

    /// Whether the file at `path` has a pack's extension.
    pub(crate) fn is_named(path: &Path) -> bool {
        path.extension().is_some_and(|end| end.eq_ignore_ascii_case("kinetype"))
    }

    pub(crate) fn read(name: &str, bytes: &[u8]) -> Result<Self> {
        let no_pack = || {
            Error::input(format!("{name} is not a pack")).with_help_message(message!["make one with ", Term::Packing])
        };
        let mut pack = Self { name: name.to_owned(), entries: BTreeMap::new(), manifest: Manifest::default() };
        if !Self::is_start_of(bytes) {
            return Err(no_pack());
        }
        let entries = pack.inflate(bytes)?;
        // One that was unzipped and zipped again has its entries in a folder.
        let folders = entries.iter().filter_map(|(entry, _)| entry.strip_suffix(MANIFEST_ENTRY));
        let folder = folders.filter(|it| it.is_empty() || it.ends_with('/')).min_by_key(|it| it.len());
        let folder = folder.ok_or_else(no_pack)?.to_owned();
        let inner = |(entry, bytes): (String, _)| Some((entry.strip_prefix(&folder)?.to_owned(), Arc::new(bytes)));
        pack.entries = entries.into_iter().filter_map(inner).collect();

        let manifest = pack.document(MANIFEST_ENTRY)?;
        manifest.check_version("pack", VERSION)?;
        pack.manifest = serde_json::from_value(manifest.value().clone()).map_err(|cause| pack.damaged(cause))?;
        for entry in pack.manifest.files.values().chain(pack.manifest.resolved.values()) {
            pack.entry(entry)?;
        }
        Ok(pack)
    }

    fn inflate(&self, bytes: &[u8]) -> Result<Vec<(String, Vec<u8>)>> {
        let too_large = |what: String| {
            Error::input(format!("{} holds more than {what}", self.name)).with_help("pack fewer or smaller files")
        };
        let archive = ZipArchive::from_slice(bytes).map_err(|_| self.damaged("it is cut short"))?;
        let (mut headers, mut listed, mut size) = (archive.entries(), Vec::new(), 0u64);
        while let Some(header) = headers.next_entry().map_err(|cause| self.damaged(cause))? {
            size = size.saturating_add(header.uncompressed_size_hint());
            listed.push(header);
            if listed.len() > limits::PACK_FILES {
                return Err(too_large(format!("{} files", limits::PACK_FILES)));
            }
            if size > limits::PACK_BYTES {
                return Err(too_large(format!("{} MB", limits::PACK_BYTES >> 20)));
            }
        }
        // Entries that overlap could make a small file take long to read.
        let stored = listed.iter().fold(0u64, |sum, header| sum.saturating_add(header.compressed_size_hint()));
        if stored > bytes.len() as u64 {
            return Err(self.damaged("its entries overlap"));
        }
        let mut entries = Vec::new();
        for header in listed.iter().filter(|header| !header.is_dir()) {
            let name = String::from_utf8_lossy(header.file_path().as_bytes()).replace('\\', "/");
            let data = archive.get_entry(header.wayfinder()).map_err(|cause| self.damaged(cause))?.data();
            let (size, mut contents) = (header.uncompressed_size_hint(), Vec::new());
            let read = match header.compression_method() {
                CompressionMethod::STORE => data.take(size + 1).read_to_end(&mut contents),
                CompressionMethod::DEFLATE => DeflateDecoder::new(data).take(size + 1).read_to_end(&mut contents),
                _ => return Err(self.damaged(format_args!("{name} is not compressed with deflate"))),
            };
            if read.is_err() || contents.len() as u64 != size || crc32fast::hash(&contents) != header.crc32() {
                return Err(self.damaged(format_args!("{name} does not match its checksum")));
            }
            entries.push((name, contents));
        }
        Ok(entries)
    }

    pub(crate) fn damaged(&self, reason: impl fmt::Display) -> Error {
        Error::input(format!("{} is a damaged pack: {reason}", self.name))
            .with_help_message(message!["copy it again, or make it again with ", Term::Packing])
    }

    pub(crate) fn entry(&self, entry: &str) -> Result<&Arc<Vec<u8>>> {
        self.entries.get(entry).ok_or_else(|| self.damaged(format_args!("it has no {entry}")))
    }

    /// An entry that is JSON.
    pub(crate) fn document(&self, entry: &str) -> Result<Document> {
        let bytes = self.entry(entry)?;
        if bytes.len() as u64 > limits::TEXT_FILE_BYTES {
            return Err(self.damaged(format_args!("{entry} is larger than {} MB", limits::TEXT_FILE_BYTES >> 20)));
        }
        Document::decode(format!("{}/{entry}", self.name).as_ref(), bytes)
    }

    /// The paths of its files, and then those of what it holds in resolved form.
    pub(crate) fn paths(&self) -> [impl Iterator<Item = &Path>; 2] {
        [&self.manifest.files, &self.manifest.resolved].map(|entries| entries.keys().map(Path::new))
    }

    /// What stands for the SVG or the sound that the scene calls `path`.
    pub(crate) fn resolved(&self, path: &Path) -> Option<&[u8]> {
        Some(self.entries.get(self.manifest.resolved.get(&key(path))?)?)
    }

    /// The error for a file that it does not hold.
    pub(in crate::assets) fn lacks(&self, path: &Path) -> Error {
        Error::input(format!("{} has no file {}", self.name, path.display())).with_help_message(message![
            "a pack opens nothing outside it; add the file with ",
            Term::PackOption("include")
        ])
    }
}

impl Assets for Pack {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        let bytes = self.manifest.files.get(&key(path)).and_then(|entry| self.entries.get(entry));
        Ok(Box::new(&bytes.ok_or(io::ErrorKind::NotFound)?[..]))
    }
}
