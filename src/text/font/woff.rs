//! Web fonts become plain ones.

/// The font in a WOFF or WOFF2 file, unless that is damaged.
pub(super) fn decompress(file: &[u8]) -> Option<Vec<u8>> {
    if file.starts_with(b"wOF2") { wuff::decompress_woff2(file) } else { wuff::decompress_woff1(file) }.ok()
}
