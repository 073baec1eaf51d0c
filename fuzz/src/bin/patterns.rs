//! An output's name on the first line, and a batch's table below it.

#![no_main]

use kinetype::fuzzing::{check_batch_names, check_sequence_names, decode_text};
use kinetype_fuzz::enter_scratch;

libfuzzer_sys::fuzz_target!(init: enter_scratch(), |bytes: &[u8]| {
    let text = decode_text(bytes);
    let (output, table) = text.split_once('\n').unwrap_or((&text, ""));
    // Planning asks whether an output is a folder, which is to be asked only within the scratch folder.
    if !output.starts_with('/') && !output.split('/').any(|name| name == "..") {
        check_sequence_names(output);
        check_batch_names(output, table);
    }
});
