//! Numbers that count, roll and count down.

use super::*;

fn counter(text: &str, preset: &str, style: Value) -> Scene {
    let mut layer = text_layer(text, style);
    layer["presets"] = json!(preset);
    scene(layer)
}

fn read(scene: &Scene, time: f64) -> String {
    scene.texts(time).unwrap().concat()
}

#[test]
fn a_number_keeps_the_form_in_which_it_is_written() {
    // At the start, after a hundredth of the time, and half way.
    for (written, readings) in [
        ("$1,284,500", ["$0", "$12,845", "$642,250"]),
        ("98.6%", ["0.0%", "1.0%", "49.3%"]),
        ("1.284,6 €", ["0,0 €", "12,8 €", "642,3 €"]),
        ("1.284 €", ["0 €", "13 €", "642 €"]),
        ("3.142", ["0.000", "0.031", "1.571"]),
        ("0,250", ["0,000", "0,003", "0,125"]),
        ("1 284 500", ["0", "12 845", "642 250"]),
        ("12,34,500", ["0", "12,345", "6,17,250"]),
        ("10:00", ["00:00", "00:06", "05:00"]),
        ("1:30:00", ["0:00:00", "0:00:54", "0:45:00"]),
        ("0:09.58", ["0:00.00", "0:00.09", "0:04.79"]),
        (".500", [".000", ".005", ".250"]),
        ("Q3 x40", ["Q3 x0", "Q3 x0", "Q3 x20"]),
        ("١٬٢٠٠٫٠", ["٠٫٠", "١٢٫٠", "٦٠٠٫٠"]),
        ("४००", ["०", "४", "२००"]),
        ("0200", ["0000", "0002", "0100"]),
        ("-40 to 200", ["-0 to 0", "-0 to 2", "-20 to 100"]),
        ("16:8", ["0:0", "0:0", "8:4"]),
        ("2.4.6", ["0.0.0", "0.0.0", "1.2.3"]),
        ("200\n400", ["0\n0", "2\n4", "100\n200"]),
    ] {
        let scene = counter(written, "count:duration=100,easing=linear", json!({}));
        let first = if written == "0,250" { 1.1 } else { 1.0 };
        assert_eq!([0.0, first, 50.0].map(|time| read(&scene, time)), readings);
        assert_eq!(read(&scene, 100.0), written);
    }
}

#[test]
fn a_countdown_shows_each_second_for_a_second() {
    for (written, length, readings) in
        [("10", 10.0, ["10", "10", "9", "1", "0"]), ("10:00", 600.0, ["10:00", "10:00", "09:59", "00:01", "00:00"])]
    {
        let scene = counter(written, "countdown", json!({}));
        assert_near([scene.duration() as f32], [length as f32], 1e-3);
        assert_eq!([0.0, 0.97, 1.0, length - 0.03, length].map(|time| read(&scene, time)), readings);
    }
    let scene = counter("10:00", "countdown", json!({}));
    for second in 0..=600 {
        assert_eq!(read(&scene, (600 - second).into()), format!("{:02}:{:02}", second / 60, second % 60));
    }
    assert_eq!(read(&counter("10", "countdown:duration=2", json!({})), 1.0), "5");
}

#[test]
fn what_is_drawn_is_the_still_picture_of_what_is_read() {
    let style = |underline: bool| json!({ "font_size": 50, "font_feature": "tnum", "stroke_width": 2, "shadow": "2px 2px 3px red", "underline": underline });
    let placed = |text: &str, preset: Value| {
        let mut layer = text_layer(text, style(false));
        (layer["anchor"], layer["presets"]) = (json!("right"), preset);
        scene(layer)
    };
    let counting = placed("$1,284,500", json!("count:duration=1,easing=linear"));
    for (time, text) in [(0.0, "$0"), (0.01, "$12,845"), (0.5, "$642,250"), (1.0, "$1,284,500")] {
        let still = placed(text, json!([])).image(0.0).unwrap();
        assert!(difference(&counting.image(time).unwrap(), &still) <= 24, "{text}");
    }
    // A countdown's line closes up, so it stays centred.
    let nine = text("in 9 s", style(false)).image(0.0).unwrap();
    assert!(difference(&counter("in 10 s", "countdown", style(false)).image(1.5).unwrap(), &nine) <= 24);
    for preset in ["count", "odometer"] {
        let scene = counter("$1,284,500", preset, style(true));
        assert!(
            scene.image(scene.duration()).unwrap() == text("$1,284,500", style(true)).image(0.0).unwrap(),
            "{preset}"
        );
    }
}

#[test]
fn the_words_and_the_plate_around_a_number_stay_still() {
    for preset in ["count", "odometer"] {
        let scene = counter("H $8,171 H", preset, json!({ "font_size": 60 }));
        let plate = counter("$8,171", preset, json!({ "box_color": "red" }));
        let ends =
            |scene: &Scene, time| Some(extent(&scene.image(time).unwrap())).map(|[left, _, right, _]| [left, right]);
        for time in [0.0, 0.02, 0.3, 1.0] {
            assert_eq!(
                (ends(&scene, time), ends(&plate, time)),
                (ends(&scene, 9.0), ends(&plate, 9.0)),
                "{preset} at {time} s"
            );
        }
    }
}

#[test]
fn a_tag_counts_its_own_span_and_a_variable_may_hold_the_number() {
    let layer = json!({ "text": "2024: <count:duration=2,easing=linear>{total}</count>", "markup": true, "style": { "font_size": 30 } });
    let scene = try_build(json!({ "variables": { "total": "1,000" }, "layers": [layer] })).unwrap();
    assert_eq!(read(&scene, 1.0), "2024: 500");
    let group = shot(json!([{ "group": [{ "text": "80" }], "presets": "count:duration=2,easing=linear" }]));
    assert_eq!(read(&group, 1.0), "40");
    assert!(
        difference(
            &group.image(1.0).unwrap(),
            &text("40", json!({ "font_size": 120, "font_feature": "tnum" })).image(0.0).unwrap()
        ) <= 1
    );
}

#[test]
fn an_odometer_rolls_within_its_window_and_leaves_alpha_single() {
    let scene = counter("9", "odometer:duration=9,easing=linear", json!({ "color": "#ffffff80" }));
    let [_, top, _, bottom] = extent(&text("0", json!({})).image(0.0).unwrap());
    let rolling = scene.image(2.5).unwrap();
    let rows = || ink(&rolling).map(|(point, _)| point.y as f32);
    // The window reaches 0.13 em beyond the digits, and both digits are cut by it.
    assert_near([rows().fold(f32::MAX, f32::min), rows().fold(0.0, f32::max)], [top - 13.0, bottom + 13.0], 1.5);
    assert_eq!(rolling.pixels().map(|pixel| pixel[3]).max(), Some(0x80));
    let three = text("3", json!({ "color": "#ffffff80", "font_feature": "tnum" })).image(0.0).unwrap();
    assert!(difference(&scene.image(3.0).unwrap(), &three) <= 1);
}

#[test]
fn motion_blur_does_not_mix_two_values() {
    let mut layer = text_layer("9", json!({}));
    layer["in"] = json!("countdown");
    let blurred =
        try_build(json!({ "size": [400, 300], "motion_blur": { "shutter": 360 }, "layers": [layer] })).unwrap();
    assert!(blurred.image(1.0).unwrap() == scene(layer).image(1.5).unwrap());
}

#[test]
fn a_text_with_no_number_gets_a_warning() {
    assert!(counter("none", "count", json!({})).warnings()[0].to_string().contains("no number to count"));
    assert_eq!(counter("1", "count", json!({})).warnings(), []);
}

#[test]
fn a_character_width_gives_each_character_one_cell() {
    let scene = text("iW 1", json!({ "character_width": 70 }));
    let edges: Vec<f32> = scene.characters().iter().map(|it| it.cell().min.x).collect();
    assert_near(edges.try_into().unwrap(), [60.0, 130.0, 200.0, 270.0], 0.01);
}
