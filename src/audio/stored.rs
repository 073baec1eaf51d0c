//! An analysis as a pack holds it.
//!
//! All is little-endian: the checksum and the count of beats as `u32`, the duration and the beats as `f64`, and then
//! each row's level, ranges and bands as `f32`.

use std::sync::Arc;

use super::levels::{Analysis, BANDS, Levels, ROW_RATE, Row};
use crate::limits;

const ROW_VALUES: usize = 4 + BANDS;

impl Levels {
    /// The whole sound's. Silence has none.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let Some(Analysis { rows, beats, duration, checksum }) = self.analysis() else { return Vec::new() };
        let counts = [*checksum, beats.len() as u32].into_iter().flat_map(u32::to_le_bytes);
        let times = [duration].into_iter().chain(beats).flat_map(|time| time.to_le_bytes());
        let values = rows.iter().flat_map(|row| [row.level].into_iter().chain(row.ranges).chain(row.bands));
        counts.chain(times).chain(values.flat_map(f32::to_le_bytes)).collect()
    }

    /// Nothing, unless `bytes` are what an analysis could have given.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (checksum, bytes) = bytes.split_first_chunk()?;
        let (count, bytes) = bytes.split_first_chunk()?;
        let (duration, bytes) = bytes.split_first_chunk()?;
        let (beats, rows) = bytes.split_at_checked((u32::from_le_bytes(*count) as usize).checked_mul(8)?)?;
        let beats: Vec<f64> = beats.as_chunks().0.iter().map(|&time| f64::from_le_bytes(time)).collect();
        let (rows, []) = rows.as_chunks::<{ 4 * ROW_VALUES }>() else { return None };
        let row = |bytes: &[u8; 4 * ROW_VALUES]| {
            let values: [f32; ROW_VALUES] = std::array::from_fn(|index| f32::from_le_bytes(bytes.as_chunks().0[index]));
            let [level, bass, mid, treble, bands @ ..] = values;
            let is_valid = values.iter().all(|value| (0.0..f32::INFINITY).contains(value));
            is_valid.then_some(Row { level, ranges: [bass, mid, treble], bands })
        };
        let (duration, seconds) = (f64::from_le_bytes(*duration), -1.0..=limits::SOUND_SECONDS + 1.0);
        let is_valid = beats.iter().chain([&duration]).all(|time| seconds.contains(time))
            && beats.is_sorted_by(|before, after| before < after)
            && rows.len() as f64 <= seconds.end() * ROW_RATE as f64;
        let rows = is_valid.then(|| rows.iter().map(row).collect::<Option<_>>())??;
        Some(Self::new(Arc::new(Analysis { rows, beats, duration, checksum: u32::from_le_bytes(*checksum) })))
    }
}
