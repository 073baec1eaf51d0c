//! Whole jobs: captions, movies and animated pictures beside ffmpeg, batches, memory, and how costs grow.
//!
//! `cargo bench --bench jobs [-- NAME…]`. It needs Linux, and ffmpeg with libass.
//! `KINETYPE` may name another build of the command to measure.

mod delivery;
mod libass;
mod measure;
mod scaling;
mod speech;

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::ExitCode;

use measure::{Sink, kinetype, verdict};

type Section = fn(&Path) -> bool;

const SECTIONS: [(&str, Section); 10] = [
    ("libass", libass::compare),
    ("movies", delivery::movies),
    ("burn-in", delivery::burn_in),
    ("animations", delivery::animations),
    ("cards", delivery::cards),
    ("earlier", delivery::earlier_build),
    ("peak", delivery::memory),
    ("memory", memory),
    ("batch", batch),
    ("scaling", |folder| scaling::time(folder) & scaling::memory(folder)),
];

fn main() -> ExitCode {
    let chosen: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let folder = tempfile::tempdir().expect("a temporary folder");
    let mut are_all_met = true;
    for (name, section) in SECTIONS {
        if chosen.is_empty() || chosen.iter().any(|chosen| chosen == name) {
            are_all_met &= section(folder.path());
        }
    }
    if are_all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Whisper's JSON is the largest of the formats, and the default look moves the most.
fn memory(folder: &Path) -> bool {
    println!("\nPeak memory of 1080p captions, from Whisper's JSON in the default look to raw frames");
    let [minute, hour] = [1, 60].map(|minutes| {
        fs::write(folder.join("talk.json"), speech::whisper(&speech::cues(minutes))).expect("writing the cues");
        let cost = measure::run(kinetype(folder, "captions talk.json -o -"), Sink::Discard);
        println!("  {minutes:>2} min: {:.1} MB, in {cost}", cost.peak_megabytes);
        cost.peak_megabytes
    });
    verdict("an hour against a minute", hour / minute, hour / minute <= 1.2, "at most 1.2")
}

fn batch(folder: &Path) -> bool {
    println!("\nStill name cards at 1080p, the best of three");
    let scene = r##"{ "layers": [
        { "rect": { "around": ["name", "role"], "padding": [48, 32], "radius": 24 }, "style": { "color": "#16213e" } },
        { "id": "name", "text": "{name}", "position": [960, 540], "anchor": "bottom", "style": { "font_size": 96, "font_weight": 700 } },
        { "id": "role", "text": "{role}", "position": [960, 550], "anchor": "top", "style": { "font_size": 48 } } ] }"##;
    fs::write(folder.join("card.json"), scene).expect("writing the scene");
    let [hundred, thousand] = [100, 1000].map(|rows| {
        let (mut table, mut words) = (String::from("name,role\n"), speech::words());
        for _ in 0..rows {
            let [first, last, role] = [(); 3].map(|()| words.next().unwrap_or_default());
            writeln!(table, "{first} {last},{role}").expect("writing to a string");
        }
        fs::write(folder.join("names.csv"), table).expect("writing the table");
        let run = |attempt| {
            let line = format!("batch names.csv --scene card.json -o {rows}-{attempt}/{{#}}.png");
            measure::run(kinetype(folder, &line), Sink::Discard)
        };
        let best = (0..3).map(run).min_by(|a, b| a.seconds.total_cmp(&b.seconds)).expect("three runs");
        println!("  {rows:>4} rows: {best}");
        best.seconds
    });
    verdict("1,000 against 100", thousand / hundred, thousand / hundred <= 12.0, "at most 12")
}
