//! A second module, which `lib/woff.js` fetches only for a WOFF or WOFF2 font. Half of it is Brotli's dictionary.

#![cfg(target_family = "wasm")]

use std::cell::RefCell;

thread_local! {
    /// The file, and then its font.
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Gives the buffer this length, and says where it is.
#[no_mangle]
pub extern "C" fn resize(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Replaces the file with its font, and gives the length of that. It is 0 if the file is damaged.
#[no_mangle]
pub extern "C" fn decompress() -> usize {
    BUFFER.with_borrow_mut(|file| {
        let font = if file.starts_with(b"wOF2") { wuff::decompress_woff2(file) } else { wuff::decompress_woff1(file) };
        *file = font.unwrap_or_default();
        file.len()
    })
}
