//! Real ffmpeg.

use crate::support::*;

/// `frames` pictures of a filter graph as RGBA, and the log.
fn ffmpeg(user: &User, graph: &str, frames: usize) -> (Vec<u8>, String) {
    let count = frames.to_string();
    user.run(
        "ffmpeg",
        &["-v", "error", "-filter_complex", graph, "-frames:v", &count, "-f", "rawvideo", "-pix_fmt", "rgba", "-"],
    )
}

fn backdrop(size: &str, rate: &str) -> String {
    format!("color=0x204060:s={size}:r={rate},format=rgba")
}

/// ffmpeg takes one backslash off in the graph, one in the options and one in the parameters.
fn escaped(text: &str) -> String {
    let escape = |text: String, _| {
        text.chars().flat_map(|c| c.is_ascii_punctuation().then_some('\\').into_iter().chain([c])).collect()
    };
    (0..3).fold(text.to_owned(), escape)
}

#[test]
fn the_filter_and_the_source_draw_what_the_command_does() {
    let Some(user) = User::of("ffmpeg") else { return };
    for (rate, count) in [("25", 50), ("30000/1001", 60)] {
        let expected = user.render(&["--scene", "waving.json", "--set", "word=Hello", "--fps", rate]);
        let parameters = format!("waving.json|Hello|||||||||{rate}");
        let source =
            format!("frei0r_src=size=384x216:framerate={rate}:filter_name=kinetype_source:filter_params={parameters}");
        assert_close(&ffmpeg(&user, &source, count).0, &expected, 0);
        let filter = format!("{},frei0r=kinetype:{parameters}", backdrop("384x216", rate));
        assert_close(&ffmpeg(&user, &filter, count).0, &over_backdrop(&expected), 1);
    }
}

#[test]
fn a_title_keeps_its_time_after_a_seek_on_any_number_of_threads() {
    let Some(user) = User::of("ffmpeg") else { return };
    let expected = over_backdrop(&user.render(&["--scene", "waving.json", "--fps", "29.97", "--frames", "30-39"]));
    // Matroska rounds each time to a millisecond.
    let video = backdrop("384x216", "30000/1001");
    user.run("ffmpeg", &["-filter_complex", &video, "-frames:v", "45", "-c:v", "png", "in.mkv"]);
    for threads in ["1", "4"] {
        let input =
            ["-filter_threads", threads, "-ss", "1", "-copyts", "-i", "in.mkv", "-frames:v", "10", "-vsync", "0"];
        let output = ["-vf", "frei0r=kinetype:waving.json||||||||||29.97", "-f", "rawvideo", "-pix_fmt", "rgba", "-"];
        assert_close(&user.run("ffmpeg", &[&input[..], &output].concat()).0, &expected, 1);
    }
}

#[test]
fn a_template_and_its_pack_take_variables_a_start_and_a_duration() {
    let Some(user) = User::of("ffmpeg") else { return };
    let set = ["--set", "name=Grace", "--set", "role=Admiral", "--set", "brand=teal", "--set", "duration=3"];
    let title = over_backdrop(&user.render(&[&["--scene", "lower-third", "--fps", "5"][..], &set].concat()));
    let nothing = BACKDROP.repeat(SIZE.0 * SIZE.1 * 2);
    user.kinetype(&["pack", "lower-third", "-o", "title.kinetype"]);
    for scene in ["lower-third", "title.kinetype"] {
        let filter = format!("frei0r='kinetype:{scene}|Grace||role=Admiral;brand=teal|0.4|3|||||5'");
        let drawn = ffmpeg(&user, &format!("{},{filter}", backdrop("384x216", "5")), 19).0;
        assert_close(&drawn, &[&nothing[..], &title, &nothing].concat(), 1);
    }
}

#[test]
fn a_text_stays_text() {
    let Some(user) = User::of("ffmpeg") else { return };
    let text = r#"a|b=c:d;e,'f' "g" \n [h] {name} <b>é</b> %{pts}"#;
    let style = ["--font-size", "70", "--color", "gold", "--anchor", "bottom_left", "--position", "192,900"];
    let expected = user.render(
        &[&[text, "-p", "rise:distance=80", "-p", "wave", "--fps", "25", "--frames", "0-9"][..], &style].concat(),
    );
    let (text, presets) = (escaped(text), escaped("rise:distance=80 wave"));
    let parameters = format!("|{text}|{presets}|||||{}|bottom_left|10% 900", escaped("font_size: 70; color: gold"));
    let source = format!("frei0r_src=size=384x216:filter_name=kinetype_source:filter_params={parameters}");
    assert_close(&ffmpeg(&user, &source, 10).0, &expected, 0);
}

#[test]
fn any_size_is_right_though_ffmpeg_pads_its_rows() {
    let Some(user) = User::of("ffmpeg") else { return };
    for (width, height) in [(270, 480), (333, 201), (1080, 40)] {
        let scene = format!(
            r#"{{ "size": [{width}, {height}], "layers": [{{ "text": "Odd", "style": {{ "font_size": 30 }} }}] }}"#
        );
        std::fs::write(user.path("odd.json"), scene).unwrap();
        let (expected, size) =
            (user.kinetype(&["render", "--scene", "odd.json", "-o", "-"]), format!("{width}x{height}"));
        let source = format!("frei0r_src=size={size}:filter_name=kinetype_source:filter_params=odd.json");
        assert_close(&ffmpeg(&user, &source, 1).0, &expected, 0);
        let filter = format!("{},frei0r=kinetype:odd.json", backdrop(&size, "25"));
        assert_close(&ffmpeg(&user, &filter, 1).0, &over_backdrop(&expected), 1);
    }
}

#[test]
fn frames_are_counted_where_ffmpeg_loses_their_times() {
    let Some(user) = User::of("ffmpeg") else { return };
    let expected = over_backdrop(&user.render(&["--scene", "waving.json", "--fps", "29.97", "--frames", "0-9"]));
    // A cropped picture keeps its longer rows, so ffmpeg copies it. A file's time base is finer than its frames.
    let cropped = format!("{},crop=384:216,settb=1/30000", backdrop("512x216", "30000/1001"));
    let draw = |filters: &str| ffmpeg(&user, &format!("{cropped},{filters}"), 10);
    assert_close(&draw("frei0r=kinetype:waving.json||||||||||29.97").0, &expected, 1);
    assert_close(&draw("fps=30000/1001,frei0r=kinetype:waving.json").0, &expected, 1);
    // An ffmpeg that keeps the times needs neither.
    match draw("frei0r=kinetype:waving.json") {
        (video, log) if log.is_empty() => assert_close(&video, &expected, 1),
        (video, log) => assert!(shows_a_message(frames(&video, 9..10)) && log.contains("fps=30,frei0r"), "{log}"),
    }
}

#[test]
fn a_bad_parameter_is_shown_and_logged_once() {
    let Some(user) = User::of("ffmpeg") else { return };
    let (video, log) = ffmpeg(&user, &format!("{},frei0r=kinetype:lower-thrid", backdrop("384x216", "25")), 3);
    assert!(shows_a_message(frames(&video, 0..1)) && shows_a_message(frames(&video, 2..3)));
    assert_eq!(video[..4], BACKDROP);
    assert!(
        log.lines().count() == 1 && log.starts_with("kinetype: error: scene: ") && log.contains("lower-third"),
        "{log}"
    );
}
