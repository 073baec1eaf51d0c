//! Which part of a track an MP4 or a QuickTime file plays, and when. symphonia does not apply this, and it is how
//! such a file hides its encoder's delay.

use std::io::{self, Read, Seek, SeekFrom};

use crate::limits;

/// The body of the file's `moov` atom.
pub(super) struct Movie(Vec<u8>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Edit {
    /// Seconds of silence before the track.
    pub(super) delay: f64,
    /// What is skipped of the track, in its own ticks.
    pub(super) skip: u64,
    /// Seconds that are played.
    pub(super) length: f64,
}

impl Edit {
    pub(super) const WHOLE: Self = Self { delay: 0.0, skip: 0, length: f64::INFINITY };
}

impl Movie {
    /// It is empty for a file of another kind.
    pub(super) fn read(file: &mut (impl Read + Seek)) -> io::Result<Self> {
        let (mut position, mut body) = (0u64, Vec::new());
        for _ in 0..limits::TOP_ATOMS {
            let mut head = Vec::new();
            file.seek(SeekFrom::Start(position))?;
            file.take(16).read_to_end(&mut head)?;
            let Some((kind, start, size)) = header(&head).filter(|it| position > 0 || it.0 == b"ftyp") else { break };
            if kind == b"moov" {
                file.seek(SeekFrom::Start(position + start))?;
                file.take((size - start).min(limits::BINARY_FILE_BYTES)).read_to_end(&mut body)?;
                break;
            }
            let Some(next) = position.checked_add(size).filter(|&next| next < 1 << 40) else { break };
            position = next;
        }
        file.rewind()?;
        Ok(Self(body))
    }

    /// `None` if the track is cut into several parts.
    pub(super) fn edit(&self, track: u32) -> Option<Edit> {
        // Version 1 of an atom has times of 8 bytes.
        let width = |atom: &[u8]| if atom.first() == Some(&1) { 8 } else { 4 };
        let after_dates = |atom: &[u8]| number(atom, 4 + 2 * width(atom), 4);
        let is_wanted = |trak: &&[u8]| atoms(trak, b"tkhd").next().and_then(after_dates) == Some(track.into());
        let trak = atoms(&self.0, b"trak").find(is_wanted).unwrap_or_default();
        let list = atoms(trak, b"edts").flat_map(|edits| atoms(edits, b"elst")).next();
        let scale = atoms(&self.0, b"mvhd").next().and_then(after_dates).filter(|&scale| scale > 0);
        let (Some(list), Some(scale)) = (list, scale) else {
            return Some(Edit { skip: self.priming().unwrap_or(0), ..Edit::WHOLE });
        };
        let (width, mut edit) = (width(list), Edit::WHOLE);
        let mut entries = list.get(8..)?.chunks_exact(2 * width + 4);
        for entry in entries.by_ref() {
            let seconds = number(entry, 0, width)? as f64 / scale as f64;
            let is_empty = entry[width] >= 0x80;
            if !is_empty {
                // A file that is written in fragments does not know its length.
                let length = if seconds > 0.0 { seconds } else { f64::INFINITY };
                edit = Edit { skip: number(entry, width, width)?, length, ..edit };
                break;
            }
            edit.delay += seconds;
        }
        entries.all(|entry| entry[width] >= 0x80).then_some(edit)
    }

    /// The samples of delay that iTunes notes in place of an edit list: the second of some hexadecimal numbers.
    fn priming(&self) -> Option<u64> {
        let name = self.0.windows(8).position(|bytes| bytes == b"iTunSMPB")?;
        let text = atoms(&self.0[name + 8..], b"data").next()?.get(8..)?;
        u64::from_str_radix(str::from_utf8(text).ok()?.split_whitespace().nth(1)?, 16).ok()
    }
}

fn number(bytes: &[u8], at: usize, width: usize) -> Option<u64> {
    Some(bytes.get(at..at + width)?.iter().fold(0, |number, &byte| number << 8 | u64::from(byte)))
}

/// The kind of the atom that `bytes` begin with, and where its body starts and ends.
fn header(bytes: &[u8]) -> Option<(&[u8], u64, u64)> {
    let (start, size) = match number(bytes, 0, 4)? {
        0 => (8, u64::MAX),
        1 => (16, number(bytes, 8, 8)?),
        size => (8, size),
    };
    (size >= start).then_some((bytes.get(4..8)?, start, size))
}

/// The bodies of the atoms of one kind.
fn atoms<'a>(mut bytes: &'a [u8], wanted: &'static [u8; 4]) -> impl Iterator<Item = &'a [u8]> {
    let all = std::iter::from_fn(move || {
        let (kind, start, size) = header(bytes)?;
        let atom = bytes.split_off(..size.min(bytes.len() as u64) as usize)?;
        Some((kind, atom.get(start as usize..)?))
    });
    all.filter(move |(kind, _)| kind == wanted).map(|(_, body)| body)
}
