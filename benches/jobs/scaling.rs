//! Ten times as much of anything costs at most twelve times the time, and more frames cost no more memory.

use std::fs;
use std::path::Path;

use kinetype::playback::{ClipOptions, Graph};
use kinetype::preset::Preset;
use kinetype::{Layer, SceneSpec};
use serde_json::{Value, json};

use crate::measure::{self, Sink, kinetype, verdict};
use crate::speech;

const MOST_GROWTH: f64 = 12.0;
/// Peak memory differs by this much between two runs of the same command.
const MEMORY_NOISE: f64 = 1.1;
const ATTEMPTS: usize = 3;

/// Gives the contents of the file `input`, and a command line, for so many of something.
type Job = fn(usize) -> (String, String);

/// Each with its smaller count.
const JOBS: [(&str, usize, Job); 21] = [
    ("Latin characters", 50_000, |count| text(speech::words().flat_map(spaced).take(count).collect(), "")),
    ("Arabic characters", 20_000, |count| text(repeated("مرحبا بالعالم ", count), "--font arabic.ttf")),
    ("Thai code points", 20_000, |count| text(repeated("สวัสดีชาวโลก", count), "--font thai.ttf")),
    ("letters in one word", 50_000, |count| text(repeated("kinetype", count), "")),
    ("words with three tags", 3_000, |count| {
        text("<wave><b>so</b></wave> <color=red>far</color> ".repeat(count), "--markup")
    }),
    ("keys in 16 tracks", 1_000, |count| {
        let keys: Value = (0..count).map(|key| json!({ "time": key as f64 / 100.0, "value": key % 7 })).collect();
        let track = json!({ "type": "rotation", "blend_mode": "additive", "interp": "cubic", "keyframes": keys });
        scene(json!([{ "text": "Keys", "in": { "tracks": vec![track; 16] } }]))
    }),
    ("tracks", 25, |count| {
        let track = |index| json!({ "type": "rotation", "blend_mode": "additive", "to": 1, "duration": index + 1, "loop": "repeat" });
        scene(
            json!([{ "text": repeated("tracks ", 10_000), "loop": { "tracks": (0..count).map(track).collect::<Value>() } }]),
        )
    }),
    ("layers", 100, |count| {
        scene(speech::words().take(count).map(|word| json!({ "text": word, "loop": "wave" })).collect())
    }),
    ("clips on a layer", 500, |count| {
        scene(json!([{ "text": "Many clips", "clips": vec![json!({ "preset": "wave" }); count] }]))
    }),
    ("characters in shards", 300, |count| paragraph(count, json!({ "in": "shatter:reverse" }))),
    ("characters written by hand", 3_000, |count| paragraph(count, json!({ "in": "handwrite" }))),
    ("characters with copies", 2_000, |count| paragraph(count, json!({ "in": "echo" }))),
    ("characters that morph", 1_000, |count| {
        paragraph(count, json!({ "then": repeated("other words ", count), "change": "morph", "stay": 0.1 }))
    }),
    ("numbers that roll", 300, |count| paragraph(0, json!({ "text": "1,250 ".repeat(count), "in": "odometer" }))),
    ("readings in columns", 1_000, |count| {
        text("<ruby=ab>cd</ruby> ".repeat(count), "--markup --writing-mode vertical")
    }),
    ("characters of 63 marks", 650, |count| {
        let marks: String = ('\u{300}'..='\u{30c}').cycle().take(63).collect();
        text(format!("a{marks} ").repeat(count), "--stroke-width 2")
    }),
    ("items of a list", 1_000, |count| {
        let names: Value = speech::words().take(count).map(|word| json!({ "name": word })).collect();
        let layer = json!({ "group": [{ "text": "{name}" }], "repeat": "{people}", "stack": {}, "in": "rise" });
        let scene = json!({ "duration": 1, "variables": { "people": { "type": "list", "default": names } }, "layers": [layer] });
        (scene.to_string(), format!("render --scene input --fps 5 {SMALL} {NOWHERE}"))
    }),
    ("cues", 150, |count| {
        (speech::webvtt(&speech::cues(count as u32 / 30)), format!("captions input --fps 1 {SMALL} {NOWHERE}"))
    }),
    ("rows", 1_000, |count| {
        let table = speech::words().take(count).fold("name\n".to_owned(), |table, word| table + &word + "\n");
        (table, format!("batch input {{name}} {SMALL} --format null -o {{#}}"))
    }),
    ("frames", 9_000, |count| (String::new(), format!("{} {NOWHERE}", title(count)))),
    ("frames, with --size auto", 30_000, |count| {
        (String::new(), format!("render Hello -p wave --size auto --duration {} --time 0 {NOWHERE}", count / 30))
    }),
];

const SMALL: &str = "--size 320x180 --font-size 24 --threads 1";
const NOWHERE: &str = "--format null -o nothing";

fn spaced(word: String) -> Vec<char> {
    word.chars().chain([' ']).collect()
}

fn repeated(text: &str, count: usize) -> String {
    text.chars().cycle().take(count).collect()
}

fn text(text: String, options: &str) -> (String, String) {
    (text, format!("render --text-file input -p wave --frames 0-2 {SMALL} {NOWHERE} {options}"))
}

fn scene(layers: Value) -> (String, String) {
    (json!({ "duration": 1, "layers": layers }).to_string(), format!("render --scene input {SMALL} {NOWHERE}"))
}

/// Five frames of a text of `count` characters, with further `fields` of its layer.
fn paragraph(count: usize, fields: Value) -> (String, String) {
    let mut layer = json!({ "text": speech::words().flat_map(spaced).take(count).collect::<String>() });
    fields.as_object().into_iter().flatten().for_each(|(name, value)| layer[name] = value.clone());
    let (input, line) = scene(json!([layer]));
    (input, line + " --fps 5")
}

fn title(frames: usize) -> String {
    format!("render Hello -p wave --duration {} {SMALL}", frames / 30)
}

pub fn time(folder: &Path) -> bool {
    println!("\nThe CPU time of ten times as much, the best of {ATTEMPTS}");
    for font in ["arabic.ttf", "thai.ttf"] {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fonts").join(font);
        fs::copy(source, folder.join(font)).expect("copying a font");
    }
    let mut are_all_met = true;
    for (what, count, job) in JOBS {
        are_all_met &= compare(what, count, |count, runs| {
            let (input, line) = job(count);
            fs::write(folder.join("input"), input).expect("writing the input");
            (0..runs).map(|_| measure::run(kinetype(folder, &line), Sink::Discard).cpu_seconds).sum()
        });
    }
    are_all_met
        & compare("clips and mixers on spans of their own", 1_000, |count, runs| mix(count, runs).expect("mixing"))
}

/// `cost` gives the seconds of so many runs of so much. The clock is coarse, so the small job runs ten times.
fn compare(what: &str, count: usize, cost: impl Fn(usize, usize) -> f64) -> bool {
    let [mut small, mut large] = [f64::INFINITY; 2];
    for _ in 0..ATTEMPTS {
        (small, large) = (small.min(cost(count, 10) / 10.0), large.min(cost(10 * count, 1)));
    }
    let what = format!("{what}, {count} in {small:.3} s and {} in {large:.2} s", 10 * count);
    verdict(&what, large / small, large / small <= MOST_GROWTH, "at most 12")
}

/// The seconds in which a graph with a clip for each of `count` words is built and plays 30 frames, `runs` times.
fn mix(count: usize, runs: usize) -> kinetype::Result<f64> {
    let (scene, wave) = (SceneSpec::new().layer(Layer::text(&"word ".repeat(count))).build()?, Preset::load("wave")?);
    let before = measure::own_cpu_seconds();
    for _ in 0..runs {
        let mut graph = Graph::new(scene.characters());
        let output = graph.add_mixer();
        graph.set_output(output)?;
        for word in 0..count {
            let clip = graph.add_clip_with(&wave, &ClipOptions::default().span(5 * word..5 * word + 4))?;
            let mixer = graph.add_mixer();
            graph.connect(mixer, clip, 1.0)?;
            graph.connect(output, mixer, 1.0)?;
        }
        for _ in 0..30 {
            graph.update(1.0 / 30.0)?;
            std::hint::black_box(graph.evaluate());
        }
    }
    Ok(measure::own_cpu_seconds() - before)
}

/// A sprite sheet and a Lottie file hold all their frames at once, and have limits of their own.
pub fn memory(folder: &Path) -> bool {
    println!("\nPeak memory of 900 and of 9,000 frames");
    let mut are_all_met = true;
    for format in ["png", "apng", "webp", "gif", "mov", "webm", "mp4", "sheet", "raw"] {
        let [short, long] = [900, 9_000].map(|frames| {
            let output = match format {
                "png" => "frames/".to_owned(),
                "raw" => "-".to_owned(),
                _ => format!("title.{format}"),
            };
            let line = format!("{} --background black --format {format} -o {output}", title(frames));
            measure::run(kinetype(folder, &line), Sink::Pipe).peak_megabytes
        });
        let what = format!("{format}, {short:.1} MB and {long:.1} MB");
        are_all_met &= verdict(&what, long / short, long / short <= MEMORY_NOISE, "at most 1.1");
    }
    are_all_met
}
