//! Made-up speech at 150 words a minute, as each program's input.

use serde_json::{Value, json};

/// Hundredths of a second, which is all that libass's format holds.
pub struct Word {
    pub text: String,
    pub start: u32,
    pub end: u32,
}

/// Words of two to eight letters that hardly ever repeat, so that no cache of whole words helps.
pub fn words() -> impl Iterator<Item = String> {
    let mut state = 1u64;
    let mut below = move |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % bound
    };
    std::iter::repeat_with(move || {
        let letters: [&[u8]; 2] = [b"tnshrdlcmwfgypbvk", b"aeiou"];
        (0..2 + below(7)).map(|index| char::from(letters[index % 2][below(letters[index % 2].len())])).collect()
    })
}

/// Cues of five words, one every two seconds.
pub fn cues(minutes: u32) -> Vec<Vec<Word>> {
    let mut words = words();
    let mut cue = |start: u32| {
        let word =
            |(index, text): (u32, String)| Word { text, start: start + 38 * index, end: start + 38 * (index + 1) };
        (0..5).zip(words.by_ref()).map(word).collect()
    };
    (0..minutes * 30).map(|index| cue(index * 200)).collect()
}

/// With all the fields that openai-whisper writes.
pub fn whisper(cues: &[Vec<Word>]) -> String {
    let seconds = |time: u32| f64::from(time) / 100.0;
    let text = |cue: &Vec<Word>| cue.iter().flat_map(|word| [" ", &word.text]).collect::<String>();
    let word = |word: &Word| {
        let text = format!(" {}", word.text);
        json!({ "word": text, "start": seconds(word.start), "end": seconds(word.end), "probability": 0.987_654_321_012 })
    };
    let segment = |(id, cue): (usize, &Vec<Word>)| {
        json!({
            "id": id, "seek": 0, "start": seconds(cue[0].start), "end": seconds(cue[4].end), "text": text(cue),
            "tokens": [50364, 2425, 1002, 341, 307, 257, 1500, 50464], "temperature": 0.0,
            "avg_logprob": -0.234_567_890_123, "compression_ratio": 1.456_789_012_345, "no_speech_prob": 0.012_345_678_901,
            "words": cue.iter().map(word).collect::<Value>(),
        })
    };
    let segments: Value = cues.iter().enumerate().map(segment).collect();
    json!({ "text": cues.iter().map(text).collect::<String>(), "segments": segments, "language": "en" }).to_string()
}

pub fn webvtt(cues: &[Vec<Word>]) -> String {
    let cue = |cue: &Vec<Word>| {
        let words: Vec<String> = cue.iter().map(|word| format!("<{}0>{}", clock(word.start), word.text)).collect();
        format!("\n{}0 --> {}0\n{}\n", clock(cue[0].start), clock(cue[4].end), words.join(" "))
    };
    format!("WEBVTT\n{}", cues.iter().map(cue).collect::<String>())
}

/// One event for each word, in which that word is yellow: the way that word highlights are done in this format.
pub fn substation_events(cues: &[Vec<Word>]) -> String {
    let event = |cue: &[Word], spoken: &Word| {
        let text = |word: &Word| match word.start == spoken.start {
            true => format!("{{\\c&H00FFFF&}}{}{{\\c&HFFFFFF&}}", word.text),
            false => word.text.clone(),
        };
        let text = cue.iter().map(text).collect::<Vec<_>>().join(" ");
        format!("Dialogue: 0,{},{},Default,{text}\n", clock(spoken.start), clock(spoken.end))
    };
    cues.iter().flat_map(|cue| cue.iter().map(|spoken| event(cue, spoken))).collect()
}

fn clock(time: u32) -> String {
    format!("{}:{:02}:{:02}.{:02}", time / 360_000, time / 6000 % 60, time / 100 % 60, time % 100)
}
