//! Speakers, keywords, karaoke, and the styles and places that caption files give.

use kinetype::jobs::{Captions, Look};

use super::Desk;
use super::captions::{RED, SMALL, TIMED, WHITE, captions, extent, ink, plain, red_columns, red_third};
use crate::tools;

const BLUE: [u8; 4] = [0, 0, 255, 255];
const LIME: [u8; 4] = [0, 255, 0, 255];

fn cue(text: &str) -> String {
    format!("WEBVTT\n\n00:00.000 --> 00:04.000\n{text}")
}

/// On 400 × 200 px, with a style of 23 px lines: sung text is red, and unsung text blue.
fn ass(events: &[&str]) -> String {
    let events: String = events.iter().map(|text| format!("Dialogue: 0:00:00.00,0:00:04.00,Main,{text}\n")).collect();
    format!(
        "[Script Info]\nPlayResX: 400\nPlayResY: 200\n[V4+ Styles]\n\
         Format: Name, Fontname, Fontsize, PrimaryColour, SecondaryColour, OutlineColour, Outline\n\
         Style: Main,Inter,23,&H000000FF,&H00FF0000,&H0000FF00,3\n[Events]\nFormat: Start, End, Style, Text\n{events}"
    )
}

/// The left, top, right and bottom of what has this colour.
fn edges(captions: &Captions, time: f64, color: [u8; 4]) -> Option<[u32; 4]> {
    let [x, y] = extent(&captions.image(time).unwrap(), |pixel| pixel == color)?;
    Some([*x.start(), *y.start(), *x.end() + 1, *y.end() + 1])
}

#[test]
fn a_named_speaker_has_their_style_and_the_others_take_turns() {
    let cues = (0..)
        .zip(["Bo", "Ada", "Cy", "Di", "Bo"])
        .map(|(i, name)| format!("00:0{i}.000 --> 00:0{i}.900\n<v {name}>H{i}\n\n"));
    let rules = r#""speakers": [{ "color": "blue" }, { "match": "ada", "color": "red", "anchor": "top" }, { "color": "lime" }]"#;
    let captions = plain(&format!("WEBVTT\n\n{}", cues.collect::<String>()), rules);
    for (time, color) in [(0.5, BLUE), (1.5, RED), (2.5, LIME), (3.5, BLUE), (4.5, BLUE)] {
        assert_eq!(edges(&captions, time, color).unwrap()[1] < 100, color == RED, "at {time}");
    }
}

#[test]
fn a_keyword_is_larger_and_keeps_its_colour_while_it_is_spoken() {
    let (text, rule) = (TIMED.replace("00>HHH <", "00>EEE <"), r#"{ "match": "eee", "color": "blue", "size": 2 }"#);
    for karaoke in [false, true] {
        let captions =
            plain(&text, &format!(r#""keywords": [{rule}], "highlight": {{ "color": "red", "karaoke": {karaoke} }}"#));
        let [_, top, _, bottom] = edges(&captions, 1.5, BLUE).unwrap();
        // Inter's capitals are 0.727 em high.
        assert!((bottom - top).abs_diff(43) <= 1);
        assert_eq!(edges(&captions, 2.9, BLUE), edges(&captions, 1.5, BLUE));
    }
}

#[test]
fn a_keyword_s_entrance_plays_when_it_is_spoken() {
    let captions = plain(
        &TIMED.replace("00>HHH <", "00>EEE <"),
        r#""keywords": [{ "match": "EEE", "color": "blue", "preset": "fade" }]"#,
    );
    assert_eq!([1.0, 1.99, 3.3].map(|time| edges(&captions, time, BLUE).is_some()), [false, false, true]);
    assert_eq!(edges(&captions, 1.0, WHITE), edges(&captions, 3.9, WHITE));
}

#[test]
fn an_emoji_follows_its_keyword_and_is_spoken_with_it() {
    // Inter has this sign, so the test needs no emoji font.
    let with_rule = plain(
        &cue("a <00:01.000>win, <00:02.000>b"),
        r#""max_words": 1, "keywords": [{ "match": "win", "emoji": "★" }]"#,
    );
    assert!(with_rule.image(1.9).unwrap() == plain(&cue("win\u{202f}★,"), "").image(0.0).unwrap());
}

#[test]
fn a_bad_rule_is_refused_with_its_place() {
    let desk = Desk::with(&[]);
    for (rules, words) in [
        (r#""keywords": [{ "size": 0 }]"#, "`size`"),
        (r#""keywords": [{ "preset": "fade-out" }]"#, "an exit"),
        (r#""speakers": [{ "emoji": "★" }]"#, "only a keyword"),
        (r#""speakers": [{ "font": "gone.otf" }]"#, "gone.otf"),
    ] {
        desk.write("look.json", format!("{{{rules}}}"));
        let message = desk.refusal("check look.json");
        assert!(message.contains("look.json:1:17") && message.contains(words), "{message}");
    }
}

#[test]
fn options_add_keywords_and_speakers() {
    let wanted = r#"{ "keywords": [{ "match": "b", "color": "red", "emoji": "★" }], "speakers": [{ "match": "Ada", "color": "blue" }] }"#;
    let look = r#"{ "keywords": [{ "color": "red" }] }"#;
    let desk = Desk::with(&[("a.vtt", &cue("<v Ada>a b")), ("look.json", look), ("wanted.json", wanted)]);
    let frame = |options: &str| desk.run(&format!("captions a.vtt {SMALL} --time 1 -o - --look {options}"), &[]).stdout;
    assert!(
        frame("look.json --keyword b=★ --speaker Ada=blue") == frame("wanted.json")
            && frame("look.json") != frame("wanted.json")
    );
}

#[test]
fn karaoke_waits_for_each_syllable() {
    let captions = plain(&cue("HHH<00:03.000>HHH"), r#""highlight": { "color": "red", "karaoke": true }"#);
    assert!((194..200).contains(red_columns(&captions, 2.9).end()));
    assert_eq!(edges(&captions, 3.9, WHITE), None);
}

#[test]
fn a_smooth_sweep_crosses_the_letters_at_an_even_speed() {
    // Dashes leave hardly a gap, so the edge is seen wherever it is.
    let captions = plain(&cue("a————————"), r#""highlight": { "color": "red", "karaoke": true, "smooth": true }"#);
    let [all, _] = ink(&captions, 0.0).unwrap();
    for time in [0.7, 0.8, 1.9, 3.3] {
        let front = f64::from(*all.start()) + f64::from(all.end() - all.start()) * time / 4.0;
        assert!((f64::from(*red_columns(&captions, time).end()) - front).abs() < 5.0, "at {time}");
    }
}

#[test]
fn the_next_line_waits_under_the_one_that_is_sung() {
    let cues = "00:00:00,000 --> 00:00:01,000\nH\n\n00:00:02,000 --> 00:00:03,000\n<font color=red>H</font>\n\n\
        00:00:30,000 --> 00:00:31,000\n<font color=blue>H";
    let captions = plain(cues, r#""max_lines": 1, "next_line": { "opacity": 1, "size": 0.8 }"#);
    let (sung, next) = (edges(&captions, 0.5, WHITE).unwrap(), edges(&captions, 0.5, RED).unwrap());
    assert!(next[1] > sung[3] && next[3] <= 180 && next[3] - next[1] < sung[3] - sung[1]);
    assert_eq!([1.5, 2.5].map(|time| edges(&captions, time, RED)), [Some(next), Some(sung)]);
    assert_eq!(edges(&captions, 2.5, BLUE), None);
}

#[test]
fn a_file_s_style_is_drawn_only_if_the_look_allows() {
    let height = |[_, top, _, bottom]: [u32; 4]| bottom - top;
    let [own, of_file] = [false, true].map(|allows| plain(&ass(&["H"]), &format!(r#""file_styles": {allows}"#)));
    // Capitals of 30 px and of 23 / 1.15 px, and an outline of 3 px.
    let [large, small] = [&own, &of_file].map(|it| height(edges(it, 1.0, RED).unwrap()));
    assert!((20..=21).contains(&large) && (13..=14).contains(&small), "{large} {small}");
    assert_eq!([&own, &of_file].map(|it| edges(it, 1.0, LIME).map(height)), [None, Some(20)]);
    let sung = plain(&ass(&[r"{\kf200}HHH {\kf200}HHH"]), r#""file_styles": true"#);
    assert!(edges(&sung, 2.0, RED).unwrap()[2] < 200 && edges(&sung, 2.0, BLUE).unwrap()[0] > 200);
    let lacking = plain(&ass(&["H"]).replace("Inter", "../Gone.ttf"), r#""file_styles": true"#);
    assert!(lacking.warnings()[0].to_string().ends_with("the look's is used: ../Gone.ttf"));
}

#[test]
fn cues_stand_where_their_file_puts_them() {
    let [left, top, right, bottom] = edges(&plain(&ass(&[r"{\an5\pos(100,50)}H"]), ""), 1.0, RED).unwrap();
    assert!((left + right).abs_diff(200) <= 1 && (top + bottom).abs_diff(100) <= 1);
    let corners = plain(&ass(&[r"{\an7}H", r"{\an9\c&HFF0000&}E"]), "");
    let (red, blue) = (edges(&corners, 1.0, RED).unwrap(), edges(&corners, 1.0, BLUE).unwrap());
    assert!(red[0].abs_diff(43) <= 2 && blue[2].abs_diff(358) <= 2 && red[1] == blue[1] && red[1] < 32);
    let set = plain("WEBVTT\n\n00:00.000 --> 00:04.000 line:40% position:25% align:left\nH", "");
    let [left, top, ..] = edges(&set, 1.0, WHITE).unwrap();
    assert!(left.abs_diff(103) <= 2 && top.abs_diff(87) <= 2, "{left} {top}");
}

#[test]
fn the_highlight_is_in_one_cue_at_a_time() {
    let cues = "00:00:00,000 --> 00:00:03,000\nHHH\n\n00:00:02,000 --> 00:00:04,000\nEEE";
    let captions = plain(cues, r#""highlight": { "color": "red" }"#);
    assert_eq!(edges(&captions, 2.5, WHITE), edges(&captions, 1.0, RED));
}

#[test]
fn cues_that_share_their_times_are_read_from_the_top() {
    let cues = "00:00:00,000 --> 00:00:02,000\n<font color=red>H\n\n00:00:00,000 --> 00:00:02,000\nE";
    for anchor in ["top", "center", "bottom"] {
        let captions = plain(cues, &format!(r#""anchor": "{anchor}""#));
        assert!(edges(&captions, 1.0, RED).unwrap()[3] < edges(&captions, 1.0, WHITE).unwrap()[1], "{anchor}");
    }
}

#[test]
fn a_file_s_language_decides_its_capitals() {
    let look = Look::parse("", r#"{ "style": { "font_size": 30, "uppercase": true } }"#).unwrap();
    let picture = |text: &str| captions(&cue(text), &look, (400, 200)).image(0.0).unwrap();
    assert!(picture("<lang tr>iyi") == picture("İYİ") && picture("iyi") == picture("IYI"));
}

#[test]
fn stacked_accents_stay_clear_of_the_line_above() {
    let look = Look::parse("", r#"{ "style": { "font_size": 50, "line_height": 1 } }"#).unwrap();
    let rows = |lower: &str| {
        let captions = captions(&cue(&format!("<c.red>HHH</c>\n{lower}")), &look, (400, 200));
        (edges(&captions, 0.0, RED).unwrap()[3], edges(&captions, 0.0, WHITE).unwrap())
    };
    let ((above, accented), (plain_above, plain)) = (rows("ỄẪỖ"), rows("EAO"));
    assert!(accented[1] >= above + 4 && (plain[3] - plain_above).abs_diff(50) <= 1);
}

#[test]
fn tibetan_is_spoken_syllable_by_syllable() {
    // With no font for it, each letter is a box of one width.
    let captions = plain(&cue("ཀཁ་ཀཁ་ཀཁ་"), r#""highlight": { "color": "red" }"#);
    assert_eq!([0.5, 2.0, 3.5].map(|time| red_third(&captions, time)), [0, 1, 2]);
}

#[test]
fn a_contact_sheet_shows_the_video_at_each_picture_s_time() {
    if !tools::available("ffmpeg") {
        return;
    }
    let desk = Desk::with(&[("a.vtt", &cue("Hi"))]);
    let video = "-v error -f lavfi -i color=black:s=160x90:r=2:d=2,geq=16+50*N:128:128 -pix_fmt yuv420p -qp 0 in.mp4";
    assert!(desk.command("ffmpeg").args(video.split(' ')).status().unwrap().success());
    desk.run("captions a.vtt --over in.mp4 --format sheet -o sheet.png", &[]);
    let sheet = kinetype::image::open(desk.path().join("sheet.png")).unwrap().into_rgba8();
    // Two by two cells of 170 × 124 px.
    for (frame, (x, y)) in (0..).zip([(20, 20), (190, 20), (20, 144), (190, 144)]) {
        assert!(u32::from(sheet[(x, y)][1]).abs_diff(50 * frame * 255 / 219) <= 2, "frame {frame}");
    }
}
