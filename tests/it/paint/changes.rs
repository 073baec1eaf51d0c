//! One text that becomes another, and the caret.

use super::*;

const CHANGES: [&str; 6] = ["rearrange", "morph", "retype", "scroll", "split-flap", "rise"];

/// It stays for 1 s on each text, and each change takes 1 s.
fn changing(texts: &[&str], change: &str, style: Value) -> Value {
    let mut layer = text_layer(texts[0], style);
    (layer["then"], layer["change"]) = (json!(texts[1..]), json!(change));
    (layer["stay"], layer["change_duration"]) = (json!(1), json!(1));
    layer
}

fn read(scene: &Scene, time: f64) -> String {
    scene.texts(time).unwrap().concat()
}

/// Each reading in turn, without repeats.
fn readings(scene: &Scene) -> Vec<String> {
    let mut all: Vec<String> =
        (0..=(scene.duration() * 200.0) as u32).map(|step| read(scene, f64::from(step) / 200.0)).collect();
    all.dedup();
    all
}

#[test]
fn each_text_rests_as_its_still_picture_and_a_change_joins_them_with_no_jump() {
    let plain = json!({ "font_size": 40 });
    let rich = json!({ "font_size": 40, "fill": "linear-gradient(90deg, red, blue)", "stroke_width": 2, "box_color": "#0f08" });
    for (texts, style) in [
        (["listen", "silent night"], plain),
        (["Bob 80", "Cab 1 go"], rich),
        (["سلام العالم", "صباح الخير"], json!({ "font_size": 40, "font": "arabic.ttf" })),
        (["हिन्दी कर्म", "क्षत्रिय"], json!({ "font_size": 40, "font": "devanagari.ttf" })),
    ] {
        let stills = texts.map(|own| text(own, style.clone()).image(0.0).unwrap());
        for change in CHANGES {
            let scene = scene(changing(&texts, change, style.clone()));
            assert_eq!(scene.duration(), 3.0);
            for (time, side) in [(0.0, 0), (1.0, 0), (2.0, 1), (3.0, 1)] {
                assert!(scene.image(time).unwrap() == stills[side], "{change} of {texts:?} at {time} s");
                assert_eq!(read(&scene, time), texts[side]);
            }
            assert!(!stills.contains(&scene.image(1.4).unwrap()), "{change} of {texts:?}");
            for (time, side) in [(1.0002, 0), (1.9998, 1)].into_iter().filter(|_| change != "retype") {
                let near = scene.image(time).unwrap();
                let changed = near
                    .pixels()
                    .zip(stills[side].pixels())
                    .filter(|(a, b)| a.0.iter().zip(b.0).any(|(&a, b)| a.abs_diff(b) > 64) && a[3].max(b[3]) > 64);
                assert!(
                    (changed.count() as f32) < 0.06 * area(&stills[side]),
                    "{change} of {texts:?} jumps at {time} s"
                );
            }
        }
    }
}

#[test]
fn the_characters_are_those_of_all_texts_and_absent_ones_are_transparent() {
    let scene =
        shot(json!([{ "rect": [9, 9] }, changing(&["ab", "cde"], "morph", json!({})), { "group": [{ "text": "f" }] }]));
    assert_eq!(scene.characters().iter().map(|it| it.text()).collect::<String>(), "abcdef");
    assert_eq!((scene.layers().nth(1).unwrap().characters(), scene.layer_of(5).unwrap().index()), (1..6, 1));
    let opacities = |time| scene.frame_data(time).unwrap().iter().map(|it| it.opacity as u8).collect::<Vec<_>>();
    assert_eq!([opacities(0.5), opacities(2.5)], [[1, 1, 1, 0, 0, 0, 1], [1, 0, 0, 1, 1, 1, 1]]);
    assert_eq!(scene.texts(2.5).unwrap(), ["cde", "f"]);
    assert!(
        scene.renderer().render_data(&scene.frame_data(1.5).unwrap()).unwrap().to_image() == scene.image(1.5).unwrap()
    );
}

#[test]
fn shared_letters_travel_to_their_new_places() {
    let scene = scene(changing(&["listen", "silent"], "rearrange", json!({})));
    let (characters, frame) = (scene.characters(), scene.frame_data(1.5).unwrap());
    for (new, old) in [(6, 2), (7, 1), (8, 0), (9, 4), (10, 5), (11, 3)] {
        assert_eq!(
            (characters[new].text(), frame[new].opacity, frame[old].opacity),
            (characters[old].text(), 1.0, 0.0)
        );
        assert_near(
            [frame[new].position_offset.x],
            [(characters[old].origin().x - characters[new].origin().x) / 2.0],
            0.01,
        );
    }
}

#[test]
fn an_outline_flows_with_its_hole() {
    let style = json!({ "font_size": 200, "color": "#ffffff80", "font_weight": 700 });
    let (ring, bar) =
        (scene(changing(&["O", "0"], "morph", style.clone())), scene(changing(&["I", "O"], "morph", style)));
    for time in [1.2, 1.5, 1.8] {
        let image = ring.image(time).unwrap();
        assert_eq!((image[(200, 150)][3], image.pixels().map(|it| it[3]).max()), (0, Some(0x80)), "at {time} s");
    }
    let width = |time| ink_width(&bar, time);
    assert_near([width(1.5)], [width(1.0).midpoint(width(2.0))], 3.0);
    assert_eq!([1.0, 1.5].map(|time| bar.image(time).unwrap()[(200, 150)][3]), [0x80, 0]);
}

#[test]
fn letters_do_not_cross_between_texts_of_opposite_directions() {
    let style = json!({ "font_size": 50, "font": crate::command::project_file("tests/fonts/arabic.ttf") });
    for change in ["morph", "split-flap"] {
        for texts in [["سلام على العالم", "Hello, world"], ["Hello, world", "سلام على العالم"]]
        {
            let scene = scene(changing(&texts, change, style.clone()));
            let width = |time| ink_width(&scene, time);
            let least = 0.8 * width(1.0).min(width(2.0));
            assert!((1..20).all(|step| width(1.0 + f64::from(step) / 20.0) > least), "{change} {texts:?}");
        }
    }
}

#[test]
fn lines_scroll_in_shared_windows_and_stay_on_their_plate() {
    for texts in [["HHHH\nHHHH", "H\nH\nH"], ["H\nH\nH", "HHHH\nHHHH"]] {
        let on_plate = scene(changing(&texts, "scroll", json!({ "font_size": 50, "box_color": "blue" })));
        let plate =
            scene(changing(&texts, "scroll", json!({ "font_size": 50, "box_color": "blue", "color": "#fff0" })));
        for time in [1.3, 1.4, 1.5, 1.6, 1.7] {
            assert_near(extent(&on_plate.image(time).unwrap()), extent(&plate.image(time).unwrap()), 1.0);
        }
        // The new text's first line keeps 115% of an em below the old one's, as it does with equal numbers of lines.
        let (first_new, frame) = (texts[0].replace('\n', "").len(), on_plate.frame_data(1.5).unwrap());
        let top = |at: usize| on_plate.characters()[at].cell().min.y + frame[at].position_offset.y;
        assert_near([top(first_new) - top(0)], [57.5], 0.1);
    }
}

#[test]
fn a_retyping_goes_back_to_the_common_start() {
    let scene = scene(changing(&["a cat", "a cow"], "retype", json!({})));
    assert_eq!(readings(&scene), ["a cat", "a ca", "a c", "a co", "a cow"]);
    let time = (100..200).map(|step| f64::from(step) / 100.0).find(|&time| read(&scene, time) == "a c").unwrap();
    assert_near(extent(&scene.image(time).unwrap()), extent(&text("a c", json!({})).image(0.0).unwrap()), 1.0);
}

#[test]
fn a_board_steps_through_its_alphabet() {
    for (texts, expected) in
        [(["A", "E"], "A B C D E"), (["8", "1"], "8 9 0 1"), (["XA", "XC"], "XA XB XC"), (["α", "δ"], "α β γ δ")]
    {
        assert_eq!(readings(&scene(changing(&texts, "split-flap", json!({})))).join(" "), expected);
    }
    // A quarter of the way down, the old letter's top half is foreshortened and its bottom half is whole.
    let style = json!({ "font_size": 200, "character_width": 160 });
    let (flipping, old) =
        (scene(changing(&["H", "I"], "split-flap", style.clone())), text("H", style).image(0.0).unwrap());
    let image = flipping.image(1.07).unwrap();
    let rows =
        |image: &RgbaImage, rows: std::ops::Range<usize>| image.as_raw()[rows.start * 1600..rows.end * 1600].to_vec();
    assert!(rows(&image, 160..300).iter().zip(rows(&old, 160..300)).all(|(a, b)| a.abs_diff(b) <= 1));
    assert!(rows(&image, 0..140) != rows(&old, 0..140));
}

#[test]
fn a_swap_changes_one_span_while_its_line_makes_room() {
    let swapping = |text: &str, cycle: bool| {
        let mut layer = changing(&[text], "scroll", json!({ "font_size": 40 }));
        (layer["markup"], layer["cycle"]) = (json!(true), json!(cycle));
        try_build(json!({ "size": [400, 300], "variables": { "word": "a|b" }, "layers": [layer] })).unwrap()
    };
    let scene = swapping("It is <swap>so|very|</swap> cold", false);
    assert_eq!(readings(&scene), ["It is so cold", "It is very cold", "It is  cold"]);
    let lefts = [1.0, 1.3, 1.4, 2.0].map(|time| extent(&scene.image(time).unwrap())[0]);
    assert!(lefts.is_sorted_by(|a, b| a > b), "{lefts:?}");
    assert_eq!(readings(&swapping("<swap>{word}|c</swap>", false)), ["a|b", "c"]);

    let cycling = swapping("<swap>a|b</swap>", true);
    assert_eq!((cycling.frame_count(), cycling.warnings()), (120, &[][..]));
    assert_eq!([0.5, 2.5, 4.5, 402.5].map(|time| read(&cycling, time)), ["a", "b", "a", "b"]);
    assert!(difference(&cycling.image(3.4).unwrap(), &cycling.image(43.4).unwrap()) <= 1);
}

#[test]
fn a_list_gives_a_text_for_each_item() {
    for layer in [
        json!({ "text": "a", "then": "{words}" }),
        json!({ "text": "<swap>a|{words}</swap>", "markup": true }),
        json!({ "text": "<Swap>a|{words}</SWAP>", "markup": true }),
    ] {
        let words = json!({ "type": "list", "default": ["b|c", "<d>"] });
        let scene = try_build(json!({ "variables": { "words": words }, "layers": [layer] })).unwrap();
        assert_eq!(readings(&scene), ["a", "b|c", "<d>"]);
    }
}

#[test]
fn a_later_text_stays_once_its_tags_have_played() {
    let mut layer = changing(&["a", "<count:duration=2>900</count>"], "scroll", json!({}));
    layer["markup"] = json!(true);
    let scene = scene(layer);
    assert_eq!((scene.duration(), read(&scene, 2.0), read(&scene, 4.0)), (5.0, "0".into(), "900".into()));
}

#[test]
fn a_loop_is_fitted_to_a_cycle() {
    let mut layer = changing(&["a", "b"], "scroll", json!({}));
    (layer["loop"], layer["cycle"], layer["stay"]) = (json!("wave"), json!(true), json!(0.7));
    let scene = scene(layer);
    assert_eq!((scene.frame_count(), scene.warnings()), (102, &[][..]));
    assert!(difference(&scene.image(0.3).unwrap(), &scene.image(3.7).unwrap()) <= 1);
}

#[test]
fn a_plate_stays_while_all_is_retyped() {
    let scene = scene(changing(&["ab", "cd"], "retype", json!({ "box_color": "red" })));
    assert!(readings(&scene).contains(&String::new()));
    for time in (0..=20).map(|step| 1.0 + f64::from(step) / 20.0) {
        assert_pixel(&scene.image(time).unwrap(), 200, 85, RED);
    }
}

#[test]
fn loops_and_plates_carry_on_through_a_change() {
    let mut layer = changing(&["ab", "xyz ab"], "rearrange", json!({ "font_size": 60, "box_color": "#ff000080" }));
    let plate = scene(layer.clone());
    let width = |time| ink_width(&plate, time);
    assert_near([width(1.5)], [width(1.0).midpoint(width(2.0))], 1.0);
    assert_pixel(&plate.image(1.5).unwrap(), 200, extent(&plate.image(1.0).unwrap())[1] as u32 + 2, [255, 0, 0, 0x80]);

    layer["loop"] = json!("wave");
    let waving = scene(layer);
    let height = |time, character: usize| waving.frame_data(time).unwrap()[character].position_offset.y;
    assert!(height(1.0, 0).abs() > 0.5);
    assert_near([height(1.001, 6), height(1.999, 6)], [height(1.0, 0), height(2.0, 6)], 0.2);
}

#[test]
fn the_entrance_is_the_first_texts_and_the_exit_is_the_last_ones() {
    for cycle in [false, true] {
        let mut layer = changing(&["a", "b"], "morph", json!({}));
        (layer["in"], layer["out"], layer["cycle"]) = (json!("fade"), json!("fade-out"), json!(cycle));
        (layer["in_duration"], layer["out_duration"]) = (json!(0.5), json!(0.5));
        let scene = scene(layer);
        assert_eq!((scene.duration(), read(&scene, 3.9)), (4.0, "b".into()));
        assert_eq!([0.0, 4.0].map(|time| area(&scene.image(time).unwrap())), [0.0; 2]);
        assert!(scene.image(3.5).unwrap() == text("b", json!({})).image(0.0).unwrap());
    }
}

#[test]
fn an_automatic_size_and_motion_blur_hold_every_change() {
    for change in CHANGES {
        let layer = changing(&["ab", "ba ba"], change, json!({ "font_size": 30, "box_color": "red" }));
        let sized = try_build(json!({ "size": "auto", "layers": [layer] })).unwrap();
        let blurred =
            try_build(json!({ "size": [400, 300], "motion_blur": { "shutter": 180 }, "layers": [layer] })).unwrap();
        let roomy = scene(layer);
        for time in [0.5, 1.5, 2.5] {
            assert_near([area(&sized.image(time).unwrap())], [area(&roomy.image(time).unwrap())], 30.0);
        }
        assert!(
            [1.0, 2.0]
                .into_iter()
                .all(|time| difference(&blurred.image(time).unwrap(), &roomy.image(time).unwrap()) <= 2),
            "{change}"
        );
    }
}

#[test]
fn a_wrong_change_is_refused() {
    let refused = |layer: Value| refusal(json!({ "layers": [layer] }));
    for (layer, field, words) in [
        (json!({ "text": "a", "then": "b", "change": "morf" }), "layers[0].change", "`morph`"),
        (json!({ "text": "a", "then": "b", "change": "wave" }), "layers[0].change", "a loop"),
        (json!({ "text": "a", "then": "b", "change": ["morph", "rise"] }), "layers[0].change[0]", "alone"),
        (json!({ "text": "a", "then": ["b", "{c}"] }), "layers[0].then[1]", "c"),
        (json!({ "text": "a", "then": vec!["b"; 1000] }), "layers[0].then[999]", "1000 texts"),
        (json!({ "text": "a", "then": "b", "stay": -1 }), "layers[0].stay", "-1"),
        (
            json!({ "text": "a", "then": "b", "stay": 0, "change_duration": 0, "cycle": true }),
            "layers[0].cycle",
            "no time",
        ),
        (json!({ "rect": [1, 1], "then": "b" }), "layers[0].then", "only a text"),
        (json!({ "text": "<swap>a|<swap>b</swap></swap>", "markup": true }), "layers[0].text", "inside another"),
    ] {
        let (found, message) = refused(layer);
        assert!(found == field && message.contains(words), "{found}: {message}");
    }
}

/// The left and the right of a red caret, if it is lit.
fn caret_at(scene: &Scene, time: f64) -> Option<[f32; 2]> {
    let image = scene.image(time).unwrap();
    let columns = || image.enumerate_pixels().filter(|(.., it)| it[3] > 127 && it[1] == 0).map(|(x, ..)| x as f32);
    Some([columns().reduce(f32::min)?, columns().reduce(f32::max)? + 1.0])
}

#[test]
fn a_caret_follows_typing_and_deleting_and_blinks_at_rest() {
    for (word, font, sign) in [("abc", "Inter", 1.0), ("שלם", "hebrew.ttf", -1.0)] {
        let mut layer = text_layer(word, json!({ "caret": "10px red", "font": font }));
        (layer["in"], layer["out"], layer["duration"]) =
            (json!("typewriter:rate=5"), json!("backspace:stagger=0.3"), json!(5));
        let scene = scene(layer);
        // It stands 0.04 em after the cell.
        let after = |character: usize| {
            let cell = scene.characters()[character].cell();
            if sign > 0.0 { [cell.max.x + 4.0, cell.max.x + 14.0] } else { [cell.min.x - 14.0, cell.min.x - 4.0] }
        };
        for (time, character) in [(0.1, 0), (0.3, 1), (0.8, 2), (1.5, 2), (4.5, 1)] {
            assert_near(caret_at(&scene, time).unwrap(), after(character), 1.0);
        }
        assert_eq!([1.0, 2.0, 5.0].map(|time| caret_at(&scene, time)), [None; 3]);
    }
    let plain = text("a", json!({})).image(0.0).unwrap();
    assert!(
        text("a", json!({ "caret": false })).image(0.0).unwrap() == plain
            && text("a", json!({ "caret": true })).image(0.0).unwrap() != plain
    );
}
