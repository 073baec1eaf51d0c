//! The chunks that a PNG file is made of.

/// What the data of the `IDAT` chunks starts with.
pub(super) const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];

/// Appends a chunk that holds whatever `write` appends.
pub(crate) fn write_chunk(file: &mut Vec<u8>, kind: &[u8; 4], write: impl FnOnce(&mut Vec<u8>)) {
    let start = file.len();
    file.extend([0; 4]);
    file.extend(kind);
    write(file);
    let length = (file.len() - start - 8) as u32;
    file[start..start + 4].copy_from_slice(&length.to_be_bytes());
    file.extend(crc32fast::hash(&file[start + 4..]).to_be_bytes());
}
