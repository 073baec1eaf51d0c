//! A pack: it is refused by its name, or a frame depends on its time alone.
//!
//! A checksum would stop nearly every mutation, so an input that is no zip file is a list of entries, which is zipped here.

#![no_main]

use std::io::Write;

use kinetype::SceneSpec;
use kinetype_fuzz::{check_frame_data, check_pictures, enter_scratch, fonts};

/// It stands between an entry's name and its bytes, and between entries.
const SEPARATOR: &[u8] = b"\n--\n";

fn zipped(mut input: &[u8]) -> Option<Vec<u8>> {
    let mut next = || {
        let end = input.windows(SEPARATOR.len()).position(|bytes| bytes == SEPARATOR)?;
        let part = &input[..end];
        input = &input[end + SEPARATOR.len()..];
        Some(part)
    };
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    while let Some((name, bytes)) = next().zip(next()) {
        let (mut entry, config) = archive.new_file(std::str::from_utf8(name).ok()?).start().ok()?;
        let mut writer = config.wrap(&mut entry);
        writer.write_all(bytes).ok()?;
        let (_, descriptor) = writer.finish().ok()?;
        entry.finish(descriptor).ok()?;
    }
    archive.finish().ok()
}

libfuzzer_sys::fuzz_target!(init: enter_scratch(), |input: &[u8]| {
    let Some(bytes) = (if input.starts_with(b"PK") { Some(input.to_vec()) } else { zipped(input) }) else { return };
    match SceneSpec::from_pack("title.kinetype", &bytes).and_then(|spec| spec.build_with(&fonts())) {
        Ok(scene) => {
            check_frame_data(&scene);
            check_pictures(&scene);
        }
        Err(error) => assert!(error.to_string().contains("title.kinetype"), "{error}"),
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    kinetype_fuzz::mutate_numbers(data, size, max_size, seed)
});
