//! The bytes of a transcript or of a look: the encoding makes no difference, and pages can be set and drawn.
//! The library's own assertions check that the pages keep every word.

#![no_main]

use kinetype::SceneSpec;
use kinetype::fuzzing::decode_text;
use kinetype::jobs::{Captions, Look, Transcript};
use kinetype_fuzz::{accepted, enter_scratch, fonts};

const TALK: &str = "00:00:00,000 --> 00:00:02,000\nSo, <i>good</i> day.\n\n00:00:01,000 --> 00:00:03,000\nYes";

libfuzzer_sys::fuzz_target!(init: enter_scratch(), |bytes: &[u8]| {
    let text = decode_text(bytes);
    let from_windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(decode_text(&from_windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), text);

    if let Some(transcript) = accepted("talk.srt", Transcript::from_bytes("talk.srt", bytes, None)) {
assert!(transcript.to_string().contains("format: "));
        // Most lengths choose no look, since drawing is far slower than reading.
        if let Some(look) = Look::builtin_names().nth(bytes.len() % 16) {
            show(&transcript, &Look::load(look).unwrap());
        }
    } else if let Some(look) = accepted("look.json", Look::parse("look.json", &text)) {
        show(&Transcript::parse("talk.srt", TALK).unwrap(), &look);
    }
});

fn show(transcript: &Transcript, look: &Look) {
    let Ok(captions) = Captions::new(transcript, look, &SceneSpec::new().size(96, 128), &fonts()) else { return };
    // Whatever is wrong has to be refused at the start, and not in the middle of a render.
    for time in [1.1, captions.frame_count() as f64 / 30.0 * 0.9] {
        captions.image(time).unwrap();
    }
}

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    kinetype_fuzz::mutate_numbers(data, size, max_size, seed)
});
