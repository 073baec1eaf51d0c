//! Groups, masks, ranges and varied values, with values worked by hand.

use serde_json::json;

use super::*;
use crate::animation::Group;

fn one_track(track: Value, text: &str) -> Clip {
    bind(&json!({ "reveal": false, "tracks": [track] }), text)
}

#[test]
fn each_further_track_drives_its_own_field() {
    // A quarter of the way from the identity, at twice the reference size.
    for (name, to, expected) in [
        ("blur", json!([8, 0]), json!([4.0, 0.0])),
        ("fill_color", json!("red"), json!([1.0, 0.0, 0.0, 0.25])),
        ("stroke_width", json!(4), json!(2.0)),
        ("stroke_color", json!("blue"), json!([0.0, 0.0, 1.0, 0.25])),
        ("shadow_blur", json!(12), json!(6.0)),
        ("line_spacing", json!(-20), json!(-10.0)),
        ("rotation_x", json!(90), json!(22.5)),
        ("rotation_y", json!(-180), json!(-45.0)),
        ("font_variation", json!([400, -20]), json!([100.0, -5.0])),
        ("draw", json!(0), json!(0.75)),
        ("wipe", json!(-7), json!(0.0)),
        ("scramble", json!(10), json!(2.5)),
        ("shine", json!(1), json!(0.25)),
        ("path_offset", json!(100), json!(50.0)),
        ("image_offset", json!([1, 0]), json!([0.25, 0.0])),
    ] {
        let clip = bind(&json!({ "reference_size": 50, "tracks": [{ "type": name, "to": to, "duration": 1 }] }), "a");
        let mut wanted = json!(AnimationFrameData::IDENTITY);
        wanted[name] = expected;
        assert_eq!(json!(frames(&clip, 0.25)[0]), wanted);
    }
}

#[test]
fn a_group_shares_one_pivot_point() {
    let text = "ab c\nd";
    for (settings, expected) in [
        (json!({ "pivot_group": "word" }), [[50, 50], [50, 50], [50, 50], [175, 50], [25, 150]]),
        (
            json!({ "pivot_group": "unit", "defaults": { "unit": "line" } }),
            [[100, 50], [100, 50], [100, 50], [100, 50], [25, 150]],
        ),
        (json!({ "pivot_group": "block", "pivot_on_baseline": true }), [[100, 180]; 5]),
        (json!({ "pivot_on_baseline": true }), [[25, 80], [75, 80], [125, 80], [175, 80], [25, 180]]),
    ] {
        let poses = frames(&bind(&settings, text), 0.0);
        for ((character, pose), expected) in lay_out(text, 100.0).iter().zip(poses).zip(expected) {
            assert_near(&character.cell.point(pose.pivot).to_array(), &expected.map(|px| px as f32));
        }
    }
}

#[test]
fn a_mask_is_on_only_while_the_character_is_moved() {
    let json = json!({ "mask": "line", "tracks": [{ "type": "translation", "from": [0, 99], "duration": 1 }] });
    let masks: Vec<_> = frames(&bind(&json, "ab"), 1.5).iter().map(|frame| frame.settings.mask).collect();
    assert_eq!(masks, [None, Some(Group::Line)]);
}

#[test]
fn settings_come_with_their_field_and_leave_with_it() {
    let clip = bind(
        &json!({ "defaults": { "duration": 1, "unit": "word" }, "tracks": [
            { "type": "wipe", "from": 0, "angle": 90, "softness": 0.5 },
            { "type": "scramble", "from": 6, "characters": "$#%" },
        ]}),
        "a",
    );
    let (settings, set) = (frames(&clip, 0.5)[0].settings, clip.scramble_set().unwrap());
    assert_eq!((settings.wipe.angle, settings.wipe.softness, settings.wipe.group), (90.0, 0.5, Group::Word));
    assert_eq!((settings.scramble.set, set.characters()), (Some(set), "$#%"));
    assert_eq!(settings.scramble.substitute(0, 2.1, 999), settings.scramble.substitute(0, 3.0, 999));
    assert_eq!(frames(&clip, 1.0)[0], AnimationFrameData::IDENTITY);
}

#[test]
fn a_range_weighs_each_unit_by_its_place() {
    // Of five units, the middles of the inner three are 1/6, 1/2 and 5/6 of the way from 0.2 to 0.8.
    let shaped = |shape| json!({ "start": 0.2, "end": 0.8, "shape": shape });
    for (range, expected) in [
        (json!({ "start": 0.7, "end": 0.25 }), [0.0, 0.75, 1.0, 0.5, 0.0]),
        (json!({ "end": 0.2, "offset": 0.2, "invert": true }), [1.0, 0.0, 1.0, 1.0, 1.0]),
        (shaped("ramp_up"), [0.0, 0.1667, 0.5, 0.8333, 1.0]),
        (shaped("ramp_down"), [1.0, 0.8333, 0.5, 0.1667, 0.0]),
        (shaped("triangle"), [0.0, 0.3333, 1.0, 0.3333, 0.0]),
        (shaped("round"), [0.0, 0.7454, 1.0, 0.7454, 0.0]),
        (shaped("smooth"), [0.0, 0.25, 1.0, 0.25, 0.0]),
        // With both at a third, x is the Bézier's parameter, and y is 3x² − 2x³.
        (json!({ "shape": "ramp_up", "ease_low": 0.33333, "ease_high": 0.33333 }), [0.028, 0.216, 0.5, 0.784, 0.972]),
    ] {
        assert_near(
            &rotations(&one_track(json!({ "type": "rotation", "value": 1, "range": range }), "abcde"), 0.0),
            &expected,
        );
    }
}

#[test]
fn a_range_moves_and_follows_the_order() {
    let keyed = json!({ "start": [{ "time": 0, "value": 0 }, { "time": 2, "value": 1 }] });
    let clip = one_track(json!({ "type": "opacity", "value": 0, "range": keyed }), "abcd");
    assert_eq!((clip.length(), opacities(&clip, 0.75)), (2.0, vec![1.0, 0.5, 0.0, 0.0]));
    let swept = json!({ "end": { "from": 0, "to": 1 } });
    let clip =
        one_track(json!({ "type": "rotation", "value": 8, "duration": 1, "order": "reverse", "range": swept }), "abcd");
    assert_near(&rotations(&clip, 0.375), &[0.0, 0.0, 4.0, 8.0]);
}

#[test]
fn an_eased_stagger_keeps_its_total() {
    let track = json!({ "type": "opacity", "value": 1, "character_delay": 1, "stagger_easing": "ease_in_quad" });
    let clip = bind(&json!({ "tracks": [track] }), "abcde");
    assert_eq!([0, 1, 2, 3, 4].map(|character| clip.reveal_time(character).unwrap()), [0.0, 0.25, 1.0, 2.25, 4.0]);
}

#[test]
fn a_spread_runs_from_the_first_unit_to_the_last() {
    let track = json!({ "type": "rotation", "from": { "spread": [-20, 0, 100] }, "duration": 1, "character_delay": 0 });
    assert_near(&rotations(&one_track(track, "abcde"), 0.5), &[-10.0, -5.0, 0.0, 25.0, 50.0]);
    let track = json!({ "type": "color", "value": { "spread": ["black", "white"] }, "color_space": "oklab" });
    assert_near(&[frames(&one_track(track, "abc"), 0.0)[1].color.g], &[0.125]);
}

#[test]
fn random_values_fill_their_range_evenly() {
    let json = json!({ "tracks": [
        { "type": "translation", "value": { "random": [[-200, -200], [200, 200]] } },
        { "type": "scale", "value": { "random": [0.5, 2] } },
    ]});
    let text = "x".repeat(4000);
    let poses = frames(&bind(&json, &text), 0.0);
    let mut quadrants = [0; 4];
    for pose in &poses {
        assert!(pose.position_offset.abs().max_element() <= 200.0 && pose.scale.x == pose.scale.y);
        quadrants[pose.position_offset.is_negative_bitmask() as usize] += 1;
    }
    // 1000 each, with a standard deviation of 27.
    assert!(quadrants.iter().all(|count| (900..1100).contains(count)), "{quadrants:?}");
    let reseeded = Clip::new(&preset(&json), &lay_out(&text, 100.0), &Binding { seed: 1, ..Binding::default() });
    assert_ne!(frames(&reseeded, 0.0)[0], poses[0]);
}

#[test]
fn random_keys_agree_when_they_share_a_seed_or_close_a_loop() {
    let (free, seeded) = (json!({ "random": [0, 100] }), json!({ "random": [0, 100], "seed": 3 }));
    let jump = |value: &Value, loop_mode| {
        let track = json!({ "type": "rotation", "from": value, "to": value, "duration": 1, "loop": loop_mode });
        let clip = one_track(track, "a");
        (rotations(&clip, 0.0)[0] - rotations(&clip, 0.999)[0]).abs()
    };
    assert!(jump(&free, "none") > 0.0 && jump(&free, "repeat") == 0.0 && jump(&seeded, "none") == 0.0);
}

#[test]
fn a_wiggle_is_smooth_across_its_seam_and_stays_in_range() {
    let wiggle = |hold| {
        let value = json!({ "wiggle": [-10, 10], "frequency": 4, "hold": hold });
        let clip = one_track(json!({ "type": "rotation", "value": value, "duration": 2, "loop": "repeat" }), "a");
        (0..=3000).map(|step| rotations(&clip, f64::from(step) / 1000.0)[0]).collect::<Vec<_>>()
    };
    let smooth = wiggle(false);
    // No slope is above 1.5 times the range in a quarter of a second, which is 0.12 a step.
    assert!(smooth.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.12 && pair[0].abs() <= 10.0));
    assert!(smooth.iter().any(|angle| (angle - smooth[0]).abs() > 2.0));
    assert_eq!(wiggle(true).windows(2).filter(|pair| pair[0] != pair[1]).count(), 12);
}
