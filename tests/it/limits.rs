//! What passes a limit of `docs/limits.md`, or several together, is refused with a message and never runs out of memory.

use std::process::Command;

use serde_json::{Value, json};

use crate::command::{Folder, stderr};

/// Runs a command line, on Linux in at most 1 GB of memory, and gives its exit status and its messages.
fn run_capped(folder: &Folder, line: &str) -> (Option<i32>, String) {
    let capped = ["sh", "-c", "ulimit -v 1000000; exec \"$0\" \"$@\"", env!("CARGO_BIN_EXE_kinetype")];
    let words = if cfg!(target_os = "linux") { &capped[..] } else { &capped[3..] };
    let mut command = Command::new(words[0]);
    command.current_dir(folder.path("")).args(&words[1..]).args(line.split(' ')).arg("--no-system-fonts");
    let output = command.output().unwrap();
    (output.status.code(), stderr(&output))
}

#[track_caller]
fn assert_refused(input: impl AsRef<[u8]>, line: &str, words: &str) {
    let folder = Folder::new();
    let (status, message) = run_capped(folder.write("input", input), line);
    assert!(status == Some(2) && message.contains(words) && message.contains("help: "), "{line}: {message:.500}");
    assert_eq!(folder.list(""), ["input"], "{line}");
}

#[track_caller]
fn assert_scene_refused(scene: Value, words: &str) {
    assert_refused(scene.to_string(), "render --scene input -o a.png", words);
}

/// A PNG whose header claims a size, and which has next to no pixels.
fn hollow_png(width: u32, height: u32) -> Vec<u8> {
    let mut file = Vec::new();
    let mut writer = png::Encoder::new(&mut file, width, height).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0x78, 0x9c]).unwrap();
    drop(writer);
    file
}

#[test]
fn an_option_just_past_its_limit_is_refused() {
    for (options, words) in [
        ("--duration 10000.001 --fps 1000", "10000000 frames"),
        ("--duration 1000001 --fps 1", "0 to 1000000"),
        ("--motion-blur --motion-blur-samples 257", "1 to 256"),
        ("--font-size 10001", "to 10000"),
        ("--stroke-width 1001", "0 to 1000"),
        ("--glow 1001px", "0 to 1000"),
        ("--letter-spacing 100001", "to 100000"),
        ("--start-number 1000000000001", "--start-number"),
        ("--format lottie --duration 250.001 --fps 1000", "500000"),
        ("--format sprites --duration 16.385 --fps 1000", "16384 frames"),
        ("--size auto --duration 1000.001 --fps 1000", "too many to measure"),
        ("--size auto --motion-blur --duration 2000", "too many to measure"),
    ] {
        assert_refused("", &format!("render Hi -o a.png {options}"), words);
    }
}

#[test]
fn a_file_that_is_endless_or_holds_too_much_is_refused() {
    if cfg!(unix) {
        assert_refused("", "render --text-file /dev/zero -o a.png", "larger than 64 MB");
    }
    assert_refused(format!("[{}0]", "0,".repeat(1_000_000)), "render Hi -p input -o a.png", "1000000 values");
    assert_refused("0:0.0 --> 0:1.0\n".repeat(100_001), "captions input -o a.png", "100000 cues");
    assert_refused(format!("a{}\nb", ",".repeat(16_384)), "batch input {a} -o {#}.png", "16384 columns");
    assert_refused(
        format!("{}\nb", "x".repeat(1 << 20)),
        "batch input {a} -o {#}.png",
        &format!(" {}. Add", "x".repeat(60)),
    );
    for (width, height) in [(16_385, 1), (16_000, 8_001)] {
        assert_refused(hollow_png(width, height), "render Hi --background url(input) -o a.png", "128 megapixels");
    }
}

#[test]
fn things_that_are_each_within_their_limit_are_refused_together() {
    let megabyte = "a".repeat(1 << 20);
    let blurred = json!({ "motion_blur": { "samples": 256 }, "layers": vec![json!({ "text": "a".repeat(1_000) }); 4] });
    assert_scene_refused(blurred, "4000 characters are too many for 256 samples");
    assert_scene_refused(
        json!({ "variables": { "a": megabyte }, "layers": [{ "text": "{a}".repeat(9) }] }),
        "8 MB of text",
    );

    let heavy = json!({ "tracks": vec![json!({ "type": "rotation", "value": 1 }); 256] });
    // Each tag counts as 257 tracks on 32 characters.
    let tagged = json!({ "text": "<heavy>a</heavy>".repeat(20_000_000 / (257 * 32) + 1), "markup": true });
    assert_scene_refused(json!({ "tags": { "heavy": heavy }, "layers": [tagged] }), "too many tracks");
    let presets = String::from_iter((0..8).map(|dots| format!(" -p {}input", "./".repeat(dots))));
    assert_refused(
        json!({ "description": megabyte }).to_string(),
        &format!("render Hi -o a.png{presets}"),
        "8 MB together",
    );
    let variables: Value = (0..1_001).map(|index| (format!("v{index}"), "")).collect();
    assert_scene_refused(json!({ "variables": variables, "layers": [] }), "1001 variables");
}

#[cfg(target_os = "linux")]
#[test]
fn a_want_of_memory_costs_threads_and_then_is_an_error() {
    let folder = Folder::new();
    // Each thread's canvas takes 144 MB.
    let (status, message) =
        run_capped(&folder, "render Hi -p wave --size 6000x6000 --threads 8 --frames 0-7 --format null");
    assert_eq!(status, Some(0), "{message}");
    folder.write("large.png", hollow_png(16_000, 8_000));
    folder.write("long.txt", "a".repeat(1_000));
    for options in [
        "Hi --size 16384x16384",
        "Hi --size 7680x4320 --glow 2px --motion-blur",
        "Hi --background large.png",
        "--text-file long.txt -p write-on --motion-blur --motion-blur-samples 256",
    ] {
        let (status, message) = run_capped(&folder, &format!("render -o a.png {options}"));
        assert!(status == Some(1) && message.contains("MB of memory"), "{options}: {message}");
    }
}
