use std::ops::RangeInclusive;

use kinetype::image::RgbaImage;
use kinetype::jobs::{Captions, Look, Transcript};
use kinetype::{Fonts, SceneSpec};

use super::Desk;
use crate::tools;

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/captions");
pub(super) const SMALL: &str = "--size 192x108 --fps 10 --no-system-fonts";
/// Three words of one width, spoken at 1, 2 and 3 s.
pub(super) const TIMED: &str = "WEBVTT\n\n00:01.000 --> 00:04.000\nHHH <00:02.000>HHH <00:03.000>HHH";
pub(super) const WHITE: [u8; 4] = [255; 4];
pub(super) const RED: [u8; 4] = [255, 0, 0, 255];

pub(super) fn captions(transcript: &str, look: &Look, (width, height): (u32, u32)) -> Captions {
    let (transcript, canvas) = (Transcript::parse("a.srt", transcript).unwrap(), SceneSpec::new().size(width, height));
    Captions::new(&transcript, look, &canvas, &Fonts::new().system_fonts(false)).unwrap()
}

/// On 400 × 200 px, in plain 30 px letters and with these `fields` in the look.
pub(super) fn plain(transcript: &str, fields: &str) -> Captions {
    let look = Look::parse("look", &format!(r#"{{ "style": {{ "font_size": 30 }}, {fields} }}"#)).unwrap();
    captions(transcript, &look, (400, 200))
}

/// The columns and the rows in which there is a pixel of this kind.
pub(super) fn extent(image: &RgbaImage, is_wanted: impl Fn([u8; 4]) -> bool) -> Option<[RangeInclusive<u32>; 2]> {
    let points: Vec<[u32; 2]> =
        image.enumerate_pixels().filter(|it| is_wanted(it.2.0)).map(|it| [it.0, it.1]).collect();
    let range = |axis: usize| Some(points.iter().map(|it| it[axis]).min()?..=points.iter().map(|it| it[axis]).max()?);
    Some([range(0)?, range(1)?])
}

pub(super) fn ink(captions: &Captions, time: f64) -> Option<[RangeInclusive<u32>; 2]> {
    extent(&captions.image(time).unwrap(), |pixel| pixel[3] > 128)
}

pub(super) fn red_columns(captions: &Captions, time: f64) -> RangeInclusive<u32> {
    extent(&captions.image(time).unwrap(), |pixel| pixel == RED).unwrap()[0].clone()
}

/// Which third of the text's width the red is in.
pub(super) fn red_third(captions: &Captions, time: f64) -> u32 {
    let (red, [all, _]) = (red_columns(captions, time), ink(captions, time).unwrap());
    let third = |x: u32| (x - all.start()) * 3 / (all.end() - all.start() + 1);
    assert_eq!(third(*red.start()), third(*red.end()));
    third(*red.start())
}

#[test]
fn files_as_people_have_them_give_the_frames_of_a_clean_one() {
    let desk = Desk::with(&[]);
    let frames = |name: &str| desk.run(&format!("captions {SMALL} -o -"), &[&format!("{CASES}/{name}")]).stdout;
    let clean = frames("clean.srt");
    assert_eq!(clean.len(), 45 * 192 * 108 * 4);
    let is_inked: Vec<bool> = clean.chunks(192 * 108 * 4).map(|frame| frame.chunks(4).any(|it| it[3] > 0)).collect();
    assert_eq!(is_inked, (0..45).map(|frame| (5..15).contains(&frame) || frame >= 20).collect::<Vec<_>>());
    let names = std::fs::read_dir(CASES).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let same: Vec<String> = names.filter(|name| name.starts_with("same-")).collect();
    assert!(same.len() > 10);
    for name in same {
        assert!(frames(&name) == clean, "{name}");
    }
    let broken = desk.try_run(
        &format!("captions {SMALL} -o out.png"),
        &[&format!("{CASES}/warning-line-6-ends-before-it-starts.srt")],
    );
    assert!(broken.status == Some(0) && broken.stderr.contains(".srt:6:1: this cue ends at 00:00:01.000"));
}

#[test]
fn the_spoken_word_takes_the_colour_whatever_file_times_it() {
    let words = [1, 2, 3].map(|start| format!(r#"{{ "word": " HHH", "start": {start}, "end": {} }}"#, start + 1));
    let whisper = format!(r#"{{ "segments": [{{ "words": [{}] }}] }}"#, words.join(","));
    for transcript in [TIMED, &whisper, "00:00:01,000 --> 00:00:04,000\nHHH HHH HHH"] {
        let captions = plain(transcript, r#""highlight": { "color": "red" }"#);
        assert_eq!([1.0, 1.99, 2.1, 2.99, 3.1].map(|time| red_third(&captions, time)), [0, 0, 1, 1, 2], "{transcript}");
    }
}

#[test]
fn karaoke_leaves_its_colour_behind() {
    let captions = plain(TIMED, r#""highlight": { "color": "red", "karaoke": true }"#);
    let (first, second) = (red_columns(&captions, 1.9), red_columns(&captions, 2.9));
    assert!(first.start() == second.start() && second.end() > first.end());
    assert_eq!(extent(&captions.image(3.9).unwrap(), |pixel| pixel == WHITE), None);
}

#[test]
fn a_pop_scales_the_word_and_keeps_the_gaps() {
    let width = |range: RangeInclusive<u32>| f64::from(range.end() - range.start());
    let whole_width = r#""safe_area": { "top": 0.1, "bottom": 0.1, "sides": 0 }"#;
    let [still, popped] = [1.0, 1.5]
        .map(|scale| plain(TIMED, &format!(r#""highlight": {{ "color": "red", "scale": {scale} }}, {whole_width}"#)));
    let word = width(red_columns(&still, 2.9));
    assert!((width(red_columns(&popped, 2.9)) - 1.5 * word).abs() <= 3.0);
    let [line, wider] = [&still, &popped].map(|captions| width(ink(captions, 2.9).unwrap()[0].clone()));
    assert!((0.5 * word..0.5 * word + 6.0).contains(&(wider - line)), "{line} to {wider}");
}

#[test]
fn the_box_glides_from_word_to_word_under_the_letters() {
    let captions = plain(TIMED, r#""highlight": { "box_color": "red", "duration": 0.4 }"#);
    let lefts = [1.99, 2.1, 2.2, 2.3, 2.4, 2.99].map(|time| *red_columns(&captions, time).start());
    assert!(lefts[..5].is_sorted_by(|a, b| a < b) && lefts[4] == lefts[5], "{lefts:?}");
    let (image, middle) = (captions.image(2.5).unwrap(), red_columns(&captions, 2.5));
    assert!((middle.start() + middle.end()).abs_diff(400) <= 2);
    assert!(image.enumerate_pixels().any(|(x, _, pixel)| middle.contains(&x) && pixel.0 == WHITE));
}

#[test]
fn words_can_enter_as_they_are_spoken() {
    let captions = plain(TIMED, r#""reveal": "word""#);
    let ends = [1.0, 1.99, 2.0, 3.0].map(|time| *ink(&captions, time).unwrap()[0].end());
    assert!(ends[0] == ends[1] && ends[1] < ends[2] && ends[2] < ends[3], "{ends:?}");
}

#[test]
fn presets_are_fitted_to_a_short_cue() {
    let fade = |from: u8| {
        format!(r#"{{ "tracks": [{{ "type": "opacity", "from": {from}, "to": {}, "duration": 2 }}] }}"#, 1 - from)
    };
    let cue = "00:00:01,000 --> 00:00:01,200\nHello";
    let animated = plain(cue, &format!(r#""in": {}, "out": {}"#, fade(0), fade(1)));
    assert!(animated.image(1.1).unwrap() == plain(cue, "").image(1.1).unwrap());
    assert_eq!([1.0, 1.1999].map(|time| ink(&animated, time)), [None, None]);
}

#[test]
fn a_long_cue_is_split_to_the_number_of_words() {
    let split = plain("00:00:00,000 --> 00:00:04,000\nab cd\nef gh", r#""max_words": 2"#);
    let written = plain("00:00:00,000 --> 00:00:02,000\nab cd\n\n00:00:02,000 --> 00:00:04,000\nef gh", "");
    for time in [0.0, 1.99, 2.0, 3.99] {
        assert!(split.image(time).unwrap() == written.image(time).unwrap(), "at {time}");
    }
}

#[test]
fn pages_are_split_for_the_narrower_of_max_width_and_fit() {
    let first_page = |widths: &str| {
        let look = Look::parse("look", &format!(r#"{{ "style": {{ "font_size": 30, {widths} }}, "max_lines": 1 }}"#));
        captions("00:00:00,000 --> 00:00:04,000\nHHH HHH HHH HHH", &look.unwrap(), (400, 200)).image(0.0).unwrap()
    };
    assert!(first_page(r#""max_width": 380, "fit": "160x100""#) == first_page(r#""max_width": 160"#));
}

#[test]
fn every_look_keeps_to_the_safe_area_in_both_shapes() {
    let cue = "00:00:00,000 --> 00:00:04,000\nWhen we measured everything twice, the Donaudampfschifffahrtsgesellschaft \
        was somewhat wider than anybody would have wanted";
    for name in Look::builtin_names() {
        for ((width, height), [side, top, bottom]) in [((320, 180), [0.1, 0.1, 0.1]), ((180, 320), [0.08, 0.14, 0.24])]
        {
            let captions = captions(cue, &Look::load(name).unwrap(), (width, height));
            let inks: Vec<_> = (0..20).filter_map(|step| ink(&captions, 0.15 + 0.2 * f64::from(step))).collect();
            assert!(inks.len() > 12 && captions.warnings().is_empty(), "{name}");
            let within = |range: &RangeInclusive<u32>, length: u32, before: f32, after: f32| {
                *range.start() as f32 + 2.0 >= length as f32 * before
                    && *range.end() as f32 - 2.0 <= length as f32 * (1.0 - after)
            };
            for [columns, rows] in inks {
                assert!(
                    within(&columns, width, side, side) && within(&rows, height, top, bottom),
                    "{name}: {columns:?} {rows:?}"
                );
            }
        }
    }
}

#[test]
fn overlapping_cues_stand_clear_of_each_other_and_stay_put() {
    let (first, second) =
        ("00:00:00,000 --> 00:00:02,000\nH\nH\n\n", "00:00:01,000 --> 00:00:03,000\n<font color=red>H");
    let captions = plain(&format!("{first}{second}"), "");
    let rows = |time: f64, color| extent(&captions.image(time).unwrap(), |pixel| pixel == color).unwrap()[1].clone();
    assert!(rows(1.5, RED).end() < rows(1.5, WHITE).start());
    assert_eq!((rows(0.5, WHITE), rows(2.5, RED)), (rows(1.5, WHITE), rows(1.5, RED)));
}

#[test]
fn a_cue_that_overlaps_by_a_moment_is_cut_short_and_one_can_ask_for_the_top() {
    let sloppy = plain("00:00:00,000 --> 00:00:01,100\nH\n\n00:00:01,000 --> 00:00:02,000\nH", "");
    assert_eq!(ink(&sloppy, 1.05), ink(&sloppy, 0.5));
    assert!(*ink(&plain("00:00:00,000 --> 00:00:01,000\n{\\an8}H", ""), 0.5).unwrap()[1].end() < 60);
}

#[test]
fn a_cue_s_text_is_never_a_variable_or_a_preset_s_tag() {
    let text = "{x} <wave> &";
    let look = Look::parse("", r#"{ "style": { "font_size": 30 }, "anchor": "center" }"#).unwrap();
    let shown = captions(&format!("00:00:00,000 --> 00:00:01,000\n{text}"), &look, (400, 200)).image(0.5).unwrap();
    let layer = kinetype::Layer::text(text).style(kinetype::Style::new().font_size(30.0));
    assert!(shown == SceneSpec::new().size(400, 200).layer(layer).build().unwrap().image(0.0).unwrap());
}

#[test]
fn exported_frames_are_those_drawn_alone_whatever_the_threads() {
    let cues = format!("{TIMED}\n\n00:03.000 --> 00:05.000\nand, <i>then</i> - a few more words came after those");
    let desk = Desk::with(&[("a.vtt", &cues)]);
    for name in Look::builtin_names() {
        let captions = captions(&cues, &Look::load(name).unwrap(), (192, 108));
        let alone: Vec<u8> =
            (0..50).flat_map(|frame| captions.image(f64::from(frame) / 10.0).unwrap().into_raw()).collect();
        let exported = desk.run(&format!("captions a.vtt {SMALL} --look {name} --threads 3 -o -"), &[]).stdout;
        assert!(exported == alone, "{name}");
    }
}

#[test]
fn options_take_the_place_of_the_look_s() {
    let look =
        r#"{ "reference_size": 1000, "style": { "font_size": 90, "color": "blue" }, "in": "rise", "in_duration": 9 }"#;
    let wanted = r#"{ "style": { "font_size": 20 }, "in": "fade", "max_words": 1, "highlight": { "color": "red" } }"#;
    let desk = Desk::with(&[("a.vtt", TIMED), ("look.json", look), ("wanted.json", wanted)]);
    let frames = |options: &str| desk.run(&format!("captions a.vtt {SMALL} -o - --look {options}"), &[]).stdout;
    let options = "look.json --font-size 20 --color white -p fade --max-words 1 --highlight-color red";
    assert!(frames(options) == frames("wanted.json"));
}

#[test]
fn a_missing_font_or_picture_is_traced_to_the_look_or_to_the_option_that_names_it() {
    let (font, fill) = (r#"{ "style": { "font": "gone.otf" } }"#, r#"{ "style": { "fill": "url(gone.png)" } }"#);
    let desk = Desk::with(&[("a.vtt", TIMED), ("font.json", font), ("fill.json", fill)]);
    assert!(desk.refusal("check font.json").contains("font.json:1:14"));
    assert!(desk.refusal("captions a.vtt -o - --look fill.json").contains("fill.json:1:14"));
    assert!(desk.refusal("captions a.vtt -o - --look font.json --font lost.otf").contains("--font: "));
}

#[test]
fn a_printed_look_is_a_file_to_start_from_and_its_paths_count_from_its_folder() {
    let desk = Desk::with(&[("a.vtt", TIMED), ("brand/own.json", r#"{ "in": "enter.json" }"#)]);
    let listing = String::from_utf8(desk.run("looks", &[]).stdout).unwrap();
    assert_eq!(listing.lines().count(), 10);
    desk.write("mine.json", desk.run("looks pop", &[]).stdout);
    let frames = |look: &str| desk.run(&format!("captions a.vtt {SMALL} -o - --look {look}"), &[]).stdout;
    assert!(frames("mine.json") == frames("pop") && frames("pop") != frames("soft"));
    assert!(String::from_utf8(desk.run("check mine.json", &[]).stdout).unwrap().contains("a look"));
    assert!(desk.refusal("captions a.vtt -o - --look brand/own.json").contains("own.json:1:3"));
    desk.write("brand/enter.json", desk.run("presets fade", &[]).stdout);
    frames("brand/own.json");
    assert!(desk.refusal("captions a.vtt -o - --look karoke").contains("did you mean `karaoke`"));
}

#[test]
fn a_missing_glyph_is_reported_with_its_cue() {
    let captions = plain("00:00:00,000 --> 00:00:01,000\nfine\n\n00:01:02,500 --> 00:01:03,000\n你好", "");
    let [warning] = captions.warnings() else { panic!("{:?}", captions.warnings()) };
    assert!(warning.to_string().starts_with("in the cue at 00:01:02.500, no font has 你"), "{warning}");
}

#[test]
fn captions_burn_into_a_video() {
    if !tools::available("ffmpeg") {
        return;
    }
    let desk = Desk::with(&[("a.vtt", TIMED)]);
    let ffmpeg =
        |line: &str| desk.command("ffmpeg").args(["-v", "error"]).args(line.split(' ')).output().unwrap().stdout;
    ffmpeg("-f lavfi -i color=black:s=160x288:r=5:d=5 -pix_fmt yuv420p in.mp4");
    desk.run("captions a.vtt --font-size 20 --over in.mp4 -o out.mp4", &[]);
    let frames = ffmpeg("-i out.mp4 -f rawvideo -pix_fmt gray -");
    let is_lit: Vec<bool> = frames.chunks(160 * 288).map(|frame| frame.iter().any(|&gray| gray > 40)).collect();
    assert_eq!(is_lit, (0..25).map(|frame| (5..20).contains(&frame)).collect::<Vec<_>>());
}

#[test]
fn cues_that_all_miss_the_output_get_a_warning() {
    let desk = Desk::with(&[("a.srt", "01:00:00,000 --> 01:00:01,000\nHi")]);
    for (start, warns) in [("0", true), ("-3600", false), ("-3601", true)] {
        let run = desk.try_run(&format!("captions a.srt {SMALL} --duration 0.2 --format null --start {start}"), &[]);
        assert_eq!((run.status, run.stderr.contains("no cue is shown")), (Some(0), warns), "{}", run.stderr);
    }
}

#[test]
fn check_says_how_a_caption_file_was_understood() {
    let roll_up = "WEBVTT\n\n0:0:1.40 --> 0:0:2.500\n<v Ada>Hi\n\n0:0:2.500 --> 0:0:4.0\n<v Ada>Hi\n<v Bo>there\n\n0:0:9.0 --> 0:0:5.0\nx";
    let desk = Desk::with(&[("a.tr.vtt", roll_up), ("b.json", r#"{ "segments": [{ "text": "Hi" }] }"#)]);
    let run = desk.run("check a.tr.vtt", &[]);
    let summary = [
        "a.tr.vtt: ok, captions with 2 cues from 00:00:01.040 to 00:00:04.000",
        "format: WebVTT, with the unpadded times of Teams",
        "encoding: UTF-8",
        "word times: estimated from the words' lengths",
        "language: tr",
        "speakers: Ada, Bo",
        "changes: roll-up shows each line once",
        "first cue: Hi\n",
    ];
    assert_eq!(String::from_utf8(run.stdout).unwrap(), summary.join("\n  "));
    assert!(run.stderr.starts_with("warning: a.tr.vtt:10:1: this cue ends"), "{}", run.stderr);
    assert!(desk.refusal("check b.json").contains("b.json:1:16: this has no times"));
}

#[test]
fn every_look_can_be_read_on_white() {
    for name in Look::builtin_names() {
        let image = captions(TIMED, &Look::load(name).unwrap(), (960, 540)).image(3.5).unwrap();
        let gray_on_white = |[_, green, _, alpha]: [u8; 4]| 255 - u32::from(255 - green) * u32::from(alpha) / 255;
        // The first word, clear of the highlight. White against a gray of 118 is the 4.5 : 1 of WCAG.
        let first_word = image.enumerate_pixels().filter(|(x, ..)| *x < 420);
        assert!(first_word.filter(|it| gray_on_white(it.2.0) <= 118).count() > 200, "{name}");
    }
}
