//! The atoms of a QuickTime movie with one track of ProRes 4444, by Apple's "QuickTime File Format".

use crate::FrameRate;

/// The bytes before the first frame.
pub(super) const HEAD_BYTES: u64 = 36;
/// Editors expect a time scale of at least about this.
const LEAST_TIME_SCALE: u32 = 600;
/// In fixed point.
const ONE: u32 = 1 << 16;
const IDENTITY: [u32; 9] = [ONE, 0, 0, 0, ONE, 0, 0, 0, 1 << 30];

/// What describes the frames, which follow each other in the file.
pub(super) struct Track {
    pub(super) size: (u32, u32),
    pub(super) rate: FrameRate,
    pub(super) has_alpha: bool,
    /// Each frame's bytes.
    pub(super) lengths: Vec<u32>,
}

/// The start of a file whose frames have so many `bytes` in all. `wide` is the room for a size of 64 bits.
pub(super) fn head(bytes: u64) -> Vec<u8> {
    let file_type = atom(b"ftyp", &[b"qt  ", &words([0x2005_0300]), b"qt  "]);
    match u32::try_from(bytes + 8) {
        Ok(size) => [&file_type[..], &atom(b"wide", &[]), &words([size]), b"mdat"].concat(),
        Err(_) => [&file_type[..], &words([1]), b"mdat", &(bytes + 16).to_be_bytes()].concat(),
    }
}

impl Track {
    /// The `moov` atom.
    pub(super) fn movie(&self) -> Vec<u8> {
        const ENABLED_IN_MOVIE_PREVIEW_AND_POSTER: u32 = 0xf;
        const UNSPECIFIED_LANGUAGE: u32 = 0x7fff << 16;
        let factor = LEAST_TIME_SCALE.div_ceil(self.rate.numerator()).min(u32::MAX / self.rate.denominator());
        let (scale, period) = (self.rate.numerator() * factor, self.rate.denominator() * factor);
        let duration = u64::from(period) * self.lengths.len() as u64;
        // Version 1 of a header has times of 64 bits.
        let version = u32::from(duration > i32::MAX as u64);
        let time = |value: u64| value.to_be_bytes()[4 - 4 * version as usize..].to_vec();
        let start = |flags: u32| [words([version << 24 | flags]), time(0), time(0)].concat();
        let (duration, matrix, (width, height)) = (time(duration), words(IDENTITY), self.size);

        let (full_volume, next_track) = (1 << 24, 2);
        let movie = [start(0), words([scale]), duration.clone(), words([ONE, full_volume, 0, 0]), matrix.clone()];
        let movie = atom(b"mvhd", &[&movie.concat(), &words([0; 6]), &words([next_track])]);
        let track =
            [start(ENABLED_IN_MOVIE_PREVIEW_AND_POSTER), words([1, 0]), duration.clone(), words([0; 4]), matrix];
        let track = atom(b"tkhd", &[&track.concat(), &words([width << 16, height << 16])]);
        let edits = atom(b"edts", &[&atom(b"elst", &[&words([version << 24, 1]), &duration, &time(0), &words([ONE])])]);
        let media = atom(b"mdhd", &[&start(0), &words([scale]), &duration, &words([UNSPECIFIED_LANGUAGE])]);
        let media = atom(b"mdia", &[&media, &handler(b"mhlr", b"vide", "Video"), &self.media_information(period)]);
        atom(b"moov", &[&movie, &atom(b"trak", &[&track, &edits, &media])])
    }

    fn media_information(&self, period: u32) -> Vec<u8> {
        const NO_LEAN_AHEAD: u32 = 1;
        const IN_THIS_FILE: u32 = 1;
        let count = self.lengths.len() as u32;
        let ends =
            self.lengths.iter().scan(HEAD_BYTES, |end, &length| Some(std::mem::replace(end, *end + u64::from(length))));
        let offsets = match ends.clone().map(u32::try_from).collect::<Result<Vec<u32>, _>>() {
            Ok(offsets) => atom(b"stco", &[&words([0, count]), &words(offsets)]),
            Err(_) => atom(b"co64", &[&words([0, count]), &ends.flat_map(u64::to_be_bytes).collect::<Vec<_>>()]),
        };
        let table = [
            atom(b"stsd", &[&words([0, 1]), &self.description()]),
            atom(b"stts", &[&words([0, 1, count, period])]),
            // Each frame is a chunk.
            atom(b"stsc", &[&words([0, 1, 1, 1, 1])]),
            atom(b"stsz", &[&words([0, 0, count]), &words(self.lengths.iter().copied())]),
            offsets,
        ];
        let references = atom(b"dref", &[&words([0, 1]), &atom(b"alis", &[&words([IN_THIS_FILE])])]);
        let header = atom(b"vmhd", &[&words([NO_LEAN_AHEAD, 0, 0])]);
        let data = [handler(b"dhlr", b"alis", "Data"), atom(b"dinf", &[&references])];
        atom(b"minf", &[&header, &data.concat(), &atom(b"stbl", &[&table.concat()])])
    }

    fn description(&self) -> Vec<u8> {
        const NAME: &str = "Apple ProRes 4444";
        const LOSSLESS_QUALITY: u32 = 0x400;
        const NO_COLOR_TABLE: u16 = u16::MAX;
        let shorts = |values: &[u16]| values.iter().flat_map(|value| value.to_be_bytes()).collect::<Vec<_>>();
        let mut name = counted(NAME);
        name.resize(32, 0);
        let fields = [
            shorts(&[0, 0, 0, 1, 0, 0]),
            b"appl".to_vec(),
            words([0, LOSSLESS_QUALITY - 1, self.size.0 << 16 | self.size.1, 72 * ONE, 72 * ONE, 0]),
            shorts(&[1]),
            name,
            // A depth of 32 says that there is alpha.
            shorts(&[if self.has_alpha { 32 } else { 24 }, NO_COLOR_TABLE]),
        ];
        let (bt709, progressive) = (atom(b"colr", &[b"nclc", &shorts(&[1; 3])]), atom(b"fiel", &[&[1, 0]]));
        atom(b"ap4h", &[&fields.concat(), &bt709, &progressive, &atom(b"pasp", &[&words([1, 1])])])
    }
}

fn handler(kind: &[u8; 4], subtype: &[u8; 4], name: &str) -> Vec<u8> {
    atom(b"hdlr", &[&words([0]), kind, subtype, &words([0; 3]), &counted(name)])
}

fn atom(kind: &[u8; 4], parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&words([body.len() as u32 + 8])[..], kind, &body].concat()
}

fn words(values: impl IntoIterator<Item = u32>) -> Vec<u8> {
    values.into_iter().flat_map(u32::to_be_bytes).collect()
}

/// A Pascal string.
fn counted(text: &str) -> Vec<u8> {
    [&[text.len() as u8], text.as_bytes()].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The body of the first atom of this kind.
    fn body<'a>(bytes: &'a [u8], kind: &[u8; 4]) -> Option<&'a [u8]> {
        let at = bytes.windows(4).position(|window| window == kind)?;
        Some(&bytes[at + 4..at - 4 + u32::from_be_bytes(bytes[at - 4..at].try_into().unwrap()) as usize])
    }

    #[test]
    fn beyond_4_gb_sizes_and_offsets_have_64_bits() {
        let track = |frames| Track {
            size: (2, 2),
            rate: FrameRate::default(),
            has_alpha: true,
            lengths: vec![1 << 30; frames],
        };
        assert_eq!(body(&track(4).movie(), b"stco").unwrap()[20..], (36u32 + (3 << 30)).to_be_bytes());
        assert_eq!(body(&track(5).movie(), b"co64").unwrap()[40..], (36u64 + (4 << 30)).to_be_bytes());
        assert_eq!(head(100)[20..], *b"\0\0\0\x08wide\0\0\0\x6cmdat");
        assert_eq!(head(5 << 30)[20..], *b"\0\0\0\x01mdat\0\0\0\x01\x40\0\0\x10");
    }
}
