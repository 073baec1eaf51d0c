//! Real melt, which is how Kdenlive and Shotcut draw.

use std::os::unix::process::ExitStatusExt;

use crate::support::*;

/// What melt draws as RGBA, on so many threads, and the log.
fn melt(user: &User, (numerator, denominator): (u32, u32), threads: u32, timeline: &[&str]) -> (Vec<u8>, String) {
    // melt crashes on a profile that has no description.
    let profile = format!(
        "description=Test\nwidth=384\nheight=216\nframe_rate_num={numerator}\nframe_rate_den={denominator}\n\
         progressive=1\nsample_aspect_num=1\nsample_aspect_den=1\ndisplay_aspect_num=16\ndisplay_aspect_den=9\n"
    );
    std::fs::write(user.path("profile"), profile).unwrap();
    let consumer = ["-consumer", "avformat:out.rgba", "f=rawvideo", "vcodec=rawvideo", "an=1", "pix_fmt=rgba"];
    let options = ["mlt_image_format=rgba", &format!("real_time=-{threads}")];
    user.kinetype(&["render", " ", "--background=#204060", "--size=384x216", "-o", "backdrop.png"]);
    let command = ["--signal=KILL", "30", "melt", "-silent", "-profile", "./profile"];
    let run = |_| {
        std::fs::write(user.path("out.rgba"), []).unwrap();
        let output = user.output("timeout", &[&command, timeline, &consumer, &options].concat());
        let (video, log) = (std::fs::read(user.path("out.rgba")).unwrap(), String::from_utf8_lossy(&output.stderr));
        let was_killed = output.status.signal() == Some(9);
        assert!(output.status.success() || was_killed && video.is_empty(), "melt ended with {}: {log}", output.status);
        (video, log.into_owned())
    };
    // On a busy machine, melt's writer can start before it is marked as running, with or without a plug-in. It then
    // writes no frame, and melt ends or waits for ever.
    (0..6).map(run).find(|(video, _)| !video.is_empty()).expect("melt wrote no frame")
}

/// Not MLT's `color`, whose first frames can be half filled on several threads.
const BACKDROP_CLIP: &str = "pixbuf:backdrop.png";

#[test]
fn the_filter_and_the_source_draw_what_the_command_does_on_any_number_of_threads() {
    let Some(user) = User::of("melt") else { return };
    for (rate, count, threads) in [((25, 1), 50, 1), ((30000, 1001), 60, 4)] {
        let (fps, out) = (format!("{}/{}", rate.0, rate.1), format!("out={}", count - 1));
        let expected = user.render(&["--scene", "waving.json", "--set", "word=Hello", "--fps", &fps]);
        let title = ["scene=waving.json", "variables=word: Hello", &format!("fps={fps}")];
        let source = [&["frei0r.kinetype_source", &out][..], &title].concat();
        assert_close(&melt(&user, rate, threads, &source).0, &expected, 0);
        let filter = [&[BACKDROP_CLIP, &out, "-attach", "frei0r.kinetype"][..], &title].concat();
        assert_close(&melt(&user, rate, threads, &filter).0, &over_backdrop(&expected), 1);
    }
}

#[test]
fn cuts_seek_back_and_forth() {
    let Some(user) = User::of("melt") else { return };
    let whole = user.render(&["--scene", "waving.json", "--fps", "25"]);
    let cut = |first: u32| format!(r#"<entry producer="title" in="{first}" out="{}"/>"#, first + 4);
    let title = r#"<property name="scene">waving.json</property><property name="fps">25</property>"#;
    let service = |name: &str| format!(r#"<property name="mlt_service">{name}</property>"#);
    let backdrop = service("pixbuf") + r#"<property name="resource">backdrop.png</property>"#;
    // A bare source is given the playlist's time. In a tractor, as Kdenlive saves it, it is given its own.
    let source = format!(
        r#"<producer id="source" out="49">{}{title}</producer>
        <tractor id="title" out="49"><track producer="source"/></tractor>"#,
        service("frei0r.kinetype_source")
    );
    let filter = format!(
        r#"<producer id="title" out="49">{backdrop}<filter>{}{title}</filter></producer>"#,
        service("frei0r.kinetype")
    );
    let expected = [40, 3, 22].map(|first| frames(&whole, first..first + 5)).concat();
    for (clip, expected, tolerance) in [(filter, over_backdrop(&expected), 1), (source, expected, 0)] {
        let project = format!("<mlt>{clip}<playlist>{}</playlist></mlt>", [40, 3, 22].map(cut).concat());
        std::fs::write(user.path("cuts.mlt"), project).unwrap();
        assert_close(&melt(&user, (25, 1), 3, &["cuts.mlt"]).0, &expected, tolerance);
    }

    // Editors put a filter on a cut, and its time counts from its own `in`.
    let project = format!(
        r#"<mlt><producer id="clip" out="199">{backdrop}</producer><playlist>
        <entry producer="clip" in="110" out="119"><filter in="100" out="149">{}{title}</filter></entry>
        </playlist></mlt>"#,
        service("frei0r.kinetype")
    );
    std::fs::write(user.path("cuts.mlt"), project).unwrap();
    assert_close(&melt(&user, (25, 1), 3, &["cuts.mlt"]).0, &over_backdrop(frames(&whole, 10..20)), 1);
}

#[test]
fn a_text_stays_text() {
    let Some(user) = User::of("melt") else { return };
    let plain = r#""Hi"; a|b: {x} <b>é</b> \n"#;
    // melt's command line takes one pair of quotes off.
    let cases = [
        (plain, format!(r#"text="{plain}""#)),
        ("E = mc²; 1=1", r#"text=""E = mc²; 1=1"""#.to_owned()),
        ("a=b\nc", r#"variables={"text": "a\u003db\nc"}"#.to_owned()),
    ];
    for (text, property) in cases {
        let source = melt(&user, (25, 1), 1, &["frei0r.kinetype_source", "out=0", &property]).0;
        assert_close(&source, &user.render(&[text]), 0);
    }
}

#[test]
fn keyframes_change_the_text() {
    let Some(user) = User::of("melt") else { return };
    let drawn = melt(&user, (25, 1), 1, &["frei0r.kinetype_source", "out=2", "text=0=One;2=Two"]).0;
    assert_close(&drawn, &["One", "One", "Two"].map(|text| user.render(&[text])).concat(), 0);
}

#[test]
fn what_mlt_spoils_is_explained_in_the_picture() {
    let Some(user) = User::of("melt") else { return };
    for (property, reason) in [("variables=name=Ada", "= cuts off"), ("threads=2", "remove the property `threads`")] {
        let timeline = [BACKDROP_CLIP, "out=2", "-attach", "frei0r.kinetype", "scene=lower-third", property];
        let (video, log) = melt(&user, (25, 1), 1, &timeline);
        assert!(log.contains(reason), "{log}");
        assert!(video.chunks(4).any(|pixel| pixel == [0xb3, 0x26, 0x1e, 0xff]));
    }
}
