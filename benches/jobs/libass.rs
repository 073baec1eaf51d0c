//! The same captions from us and from libass, through ffmpeg's `ass` filter.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::measure::{self, Sink, kinetype, verdict};
use crate::speech;

const MINUTES: u32 = 10;
/// Through a pipe, all of it would be 149 GB.
const PIPED_SECONDS: u32 = 20;

/// White 64 px Inter with a 5 px outline, and the spoken word in yellow.
const LOOK: &str = r##"{
    "style": { "font_size": 64, "stroke_width": 5, "font_variation": "opsz=14" },
    "highlight": { "color": "#ff0", "duration": 0 } }"##;

/// The same. This format's font size is the line's height, which for Inter is 1.21 em.
const HEADER: &str = "[Script Info]
ScriptType: v4.00+
PlayResX: 1920
PlayResY: 1080
ScaledBorderAndShadow: yes
Kerning: yes
YCbCr Matrix: None

[V4+ Styles]
Format: Name, Fontname, Fontsize, PrimaryColour, OutlineColour, BorderStyle, Outline, Shadow, Alignment, MarginV
Style: Default,Inter Variable,77.44,&H00FFFFFF,&H00000000,1,5,0,2,113

[Events]
Format: Layer, Start, End, Style, Text
";

const ASS: &str = ",ass=talk.ass:fontsdir=fonts:alpha=1";

fn ffmpeg(folder: &Path, seconds: u32, filter: &str, format: &str) -> Command {
    let mut command = Command::new("ffmpeg");
    let source = format!("color=black@0:s=1920x1080:r=30:d={seconds},format=rgba{filter}");
    command.current_dir(folder).args(["-v", "error", "-filter_complex", &source, "-f", format, "-"]);
    command
}

fn ours(folder: &Path, seconds: u32, look: &str) -> Command {
    kinetype(folder, &format!("captions talk.vtt --look {look} --duration {seconds} -o -"))
}

pub fn compare(folder: &Path) -> bool {
    write_inputs(folder);
    check_same_picture(folder);
    println!("\n{MINUTES} minutes of 1080p captions with word highlights, as raw RGBA frames to /dev/null");
    let time = |name: &str, command: Command, sink: Sink| {
        let cost = measure::run(command, sink);
        println!("  {name:<52}{cost}");
        cost.seconds
    };
    let seconds = MINUTES * 60;
    let own = time("Kinetype", ours(folder, seconds, "look.json"), Sink::Discard);
    let peer = time("libass", ffmpeg(folder, seconds, ASS, "rawvideo"), Sink::Discard);
    let unwritten = time("libass, with no frame written at all", ffmpeg(folder, seconds, ASS, "null"), Sink::Discard);
    let no_cues = ASS.replace("talk", "empty");
    time("the same with no cues: ffmpeg's own share", ffmpeg(folder, seconds, &no_cues, "null"), Sink::Discard);
    for look in kinetype::jobs::Look::builtin_names() {
        time(&format!("Kinetype, animated in the look `{look}`"), ours(folder, seconds, look), Sink::Discard);
    }
    println!("The first {PIPED_SECONDS} s, through a pipe to a reader");
    time("Kinetype", ours(folder, PIPED_SECONDS, "look.json"), Sink::Pipe);
    time("libass", ffmpeg(folder, PIPED_SECONDS, ASS, "rawvideo"), Sink::Pipe);
    let ratio = peer.min(unwritten) / own;
    verdict("our speed against libass's better time", ratio, ratio >= 2.0, "at least 2")
}

pub fn write_inputs(folder: &Path) {
    let cues = speech::cues(MINUTES);
    let font = fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/fonts/InterVariable.ttf")).expect("the embedded font");
    fs::create_dir_all(folder.join("fonts")).expect("making a folder");
    for (name, bytes) in [
        ("talk.vtt", speech::webvtt(&cues).into_bytes()),
        ("talk.ass", (HEADER.to_owned() + &speech::substation_events(&cues)).into_bytes()),
        ("empty.ass", HEADER.into()),
        ("look.json", LOOK.into()),
        ("fonts/inter.ttf", font),
    ] {
        fs::write(folder.join(name), bytes).expect("writing an input");
    }
}

/// Both must draw about as many white, yellow and black pixels, or they are not doing the same work.
fn check_same_picture(folder: &Path) {
    let [own, peer] = [ours(folder, 1, "look.json"), ffmpeg(folder, 1, ASS, "rawvideo")].map(|mut command| {
        let frames = command.output().expect("ffmpeg, with libass").stdout;
        let frame = frames.chunks(1920 * 1080 * 4).nth(15).expect("a second of frames");
        let is_near = |pixel: &[u8], color: [u8; 4]| pixel.iter().zip(color).all(|(a, b)| a.abs_diff(b) < 64);
        let count = |color| frame.chunks(4).filter(|pixel| is_near(pixel, color)).count() as f64;
        [[255, 255, 255, 255], [255, 255, 0, 255], [0, 0, 0, 255]].map(count)
    });
    let is_alike = own.iter().zip(peer).all(|(own, peer)| (0.9..1.1).contains(&(own / peer)));
    assert!(is_alike, "white, yellow and black pixels: we draw {own:?}, and libass {peer:?}");
}
