//! Deformers and ragged wipes. Most bend the bar, which reaches from (150, 120) to (250, 180).

use std::f32::consts::TAU;

use super::*;

fn bent(track: Value, value: Value) -> RgbaImage {
    holding(bar_layer(json!({})), track, value)
}

/// The px of ink in a column, and the y of its middle.
fn column(image: &RgbaImage, x: u32) -> [f32; 2] {
    let alphas = || (0..image.height()).map(|y| (y as f32 + 0.5, f32::from(image[(x, y)][3]) / 255.0));
    let sum: f32 = alphas().map(|(_, alpha)| alpha).sum();
    [sum, alphas().map(|(y, alpha)| y * alpha).sum::<f32>() / sum]
}

/// How many separate patches of ink there are.
fn patches(image: &RgbaImage) -> usize {
    let solid = image.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 100);
    let mut left: std::collections::BTreeSet<_> = solid.map(|(x, y, _)| (x as i32, y as i32)).collect();
    let mut count = 0;
    while let Some(first) = left.pop_first() {
        let mut open = vec![first];
        while let Some((x, y)) = open.pop() {
            open.extend((0..9).map(|near| (x + near % 3 - 1, y + near / 3 - 1)).filter(|near| left.remove(near)));
        }
        count += 1;
    }
    count
}

#[test]
fn a_wave_is_a_sine_with_sharp_edges() {
    let image = bent(json!({ "type": "wave", "wavelength": 0.8 }), json!([0.1, 0.25]));
    for x in 150..250 {
        let y = 150.0 + 10.0 * (TAU * ((x as f32 + 0.5 - 150.0) / 80.0 - 0.25)).sin();
        assert_near(column(&image, x), [60.0, y], 0.12);
        assert!((0..300).filter(|&y| !matches!(image[(x, y)][3], 0 | 255)).count() <= 4);
    }
}

#[test]
fn a_wave_stays_true_at_a_larger_scale() {
    let mut layer = json!({ "rect": [10, 6], "style": { "font_size": 10 } });
    layer["scale"] = json!(10);
    let [small, large] = [layer, bar_layer(json!({}))]
        .map(|layer| holding(layer, json!({ "type": "wave", "wavelength": 0.5 }), json!([0.2, 0])));
    assert!(difference(&small, &large) < 30);
}

#[test]
fn a_bulge_enlarges_and_a_twist_turns_the_middle() {
    let middle = || json!({ "rect": [20, 10], "style": { "font_size": 100 } });
    let bulged = holding(middle(), json!({ "type": "bulge", "radius": 50 }), json!([1, 0]));
    assert_near(extent(&bulged), [180.0, 140.0, 220.0, 160.0], 0.0);
    let twisted = holding(middle(), json!({ "type": "twist", "radius": 50 }), json!(90));
    assert_near(extent(&twisted), [195.0, 140.0, 205.0, 160.0], 0.0);

    // A twist keeps areas, and neither reaches beyond its radius.
    assert_near([area(&bent(json!({ "type": "twist" }), json!(200)))], [6000.0], 10.0);
    let inside = bent(json!({ "type": "bulge", "radius": 0.29 }), json!([1, 0]));
    assert!(difference(&inside, &at_rest(&bar(json!({})))) <= 1);
}

#[test]
fn an_envelope_arches_the_top_and_the_bottom() {
    let image = bent(json!({ "type": "envelope" }), json!([0.4, -0.2]));
    for x in [150, 175, 200, 240] {
        let share = 1.0 - ((x as f32 + 0.5 - 200.0) / 50.0).powi(2);
        assert_near(column(&image, x), [60.0 + 60.0 * share, 150.0 - 10.0 * share], 0.2);
    }
}

#[test]
fn turbulence_stays_within_its_amount_and_repeats_after_a_turn() {
    let [first, other, again] =
        [0.125, 0.5, 1.125].map(|turns| bent(json!({ "type": "turbulence", "wavelength": 0.2 }), json!([0.05, turns])));
    assert!(difference(&first, &again) <= 1 && difference(&first, &other) > 200);
    assert_near(extent(&first), [150.0, 120.0, 250.0, 180.0], 5.0);
    assert!((156..244).all(|x| (126..174).all(|y| first[(x, y)].0 == WHITE)));
}

#[test]
fn drips_hang_from_the_underside_within_their_stroke() {
    let image = holding(bar_layer(json!({ "stroke": "2px red" })), json!({ "type": "drip" }), json!([0.8, 0]));
    let [left, top, right, bottom] = extent(&image);
    assert!([left, top, right] == [148.0, 118.0, 252.0] && (200.0..=262.0).contains(&bottom), "{bottom}");
    assert_eq!(patches(&image), 1);
    let across: Vec<bool> = (140..260).map(|x| image[(x, 187)].0 == WHITE).collect();
    assert!((2..=8).contains(&across.windows(2).filter(|pair| **pair == [false, true]).count()));
    let is_bare = |(x, y, pixel): (u32, u32, &kinetype::image::Rgba<u8>)| {
        pixel.0 == WHITE && [(x - 1, y), (x + 1, y), (x, y + 1)].iter().any(|&near| image[near][3] < 200)
    };
    assert!(!image.enumerate_pixels().any(is_bare));
}

#[test]
fn a_mosaic_keeps_the_cells_that_are_mostly_inked() {
    // Columns of 30 px from the left, where the fourth is a third full, and rows from the bottom.
    assert_near(extent(&bent(json!({ "type": "mosaic" }), json!(0.3))), [150.0, 120.0, 240.0, 180.0], 0.0);
    let image = holding(text_layer("Sg", json!({})), json!({ "type": "mosaic" }), json!(0.1));
    assert!(area(&image) > 1000.0);
    assert_near([(area(&image) / 100.0 + 0.5).fract()], [0.5], 0.05);
}

#[test]
fn a_joined_word_bends_as_one() {
    let layer = || text_layer("سعمسع", json!({ "font": "arabic.ttf", "font_size": 80 }));
    let whole = patches(&scene(layer()).image(0.0).unwrap());
    for (track_type, values) in [
        ("wave", json!([[0.3, 0], [-0.3, 0.5]])),
        ("turbulence", json!([[0.1, 0], [0.1, 1]])),
        ("bulge", json!([[0.9, 0], [0.3, 0]])),
        ("twist", json!([40, 20])),
        ("envelope", json!([[0.5, 0.5], [-0.5, -0.5]])),
    ] {
        // Each letter has another value, and its own box.
        let track = json!({ "type": track_type, "group": "character", "wavelength": 1.3 });
        assert_eq!(patches(&holding(layer(), track, json!({ "spread": values }))), whole, "{track_type}");
    }
}

#[test]
fn a_ragged_wipe_goes_from_nothing_to_all() {
    let track =
        || json!({ "type": "wipe", "roughness": 0.3, "band_color": "red", "band_width": 0.1, "wavelength": 0.2 });
    assert_eq!(area(&bent(track(), json!(0.001))), 0.0);
    assert!(bent(track(), json!(0.999)) == at_rest(&bar(json!({}))));

    // The front is half way over 102 px of box, 1 px of edge, the roughness and the band: at 220.5.
    let image = bent(track(), json!(0.5));
    let mut ends = Vec::new();
    for y in 120..180 {
        let row = || (150..250).map(|x| image[(x, y)].0.map(|channel| f32::from(channel) / 255.0));
        ends.push(150.0 + row().map(|[.., alpha]| alpha).sum::<f32>());
        assert_near([row().map(|[_, green, _, alpha]| (1.0 - green) * alpha).sum()], [10.0], 0.5);
    }
    ends.sort_by(f32::total_cmp);
    assert!(ends[0] >= 189.5 && ends[59] <= 219.5 && ends[59] - ends[0] > 5.0, "{ends:?}");
}

#[test]
fn an_automatic_size_holds_a_deformed_outline() {
    let mut layer = bar_layer(json!({}));
    layer["in"] = json!({ "tracks": [{ "type": "envelope", "from": [0.5, 0], "duration": 1 }] });
    let scene = try_build(json!({ "size": "auto", "layers": [layer] })).unwrap();
    assert_near([scene.size().0 as f32, scene.size().1 as f32], [100.0, 110.0], 1.0);
    assert_near([area(&scene.image(0.0).unwrap())], [6000.0 + 2.0 / 3.0 * 5000.0], 15.0);
}

#[test]
fn extreme_values_are_drawn_without_a_panic() {
    for track_type in ["wave", "bulge", "twist", "turbulence", "drip", "envelope", "mosaic", "radial"] {
        for value in [-1e6f64, 1e-6, 1e6] {
            let track = json!({ "type": track_type, "wavelength": 0.02, "radius": 0.01, "origin": [100, -100] });
            let image = holding(json!({ "rect": [2, 3], "style": { "font_size": 8 } }), track, json!(value));
            assert!(value.abs() > 1.0 || area(&image) > 1.0, "{track_type}");
        }
    }
}

#[test]
fn a_photo_goes_with_its_deformed_frame() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.png");
    RgbaImage::from_fn(100, 60, |_, y| if y < 30 { RED } else { BLUE }.into()).save(&path).unwrap();
    // So long a wave is at its crest all over the photo.
    let track = json!({ "type": "wave", "wavelength": 1000 });
    let image = holding(json!({ "image": path, "style": { "font_size": 100 } }), track, json!([0.4, -0.25]));
    assert_eq!([155, 165, 185, 195, 215].map(|y| image[(200, y)].0), [CLEAR, RED, RED, BLUE, BLUE]);
}

#[test]
fn an_envelope_turns_with_a_column() {
    let arched = |is_turned: bool| {
        let mut layer = text_layer("東京", json!({ "font": "cjk.otf", "writing_mode": "vertical" }));
        let track = json!({ "type": "envelope", "value": 0.5, "duration": 1, "unit": "all" });
        layer["in"] = json!({ "turn_vertical": is_turned, "tracks": [track] });
        let scene = scene(layer);
        center(&scene.image(0.5).unwrap()) - center(&at_rest(&scene))
    };
    let [up, right] = [false, true].map(arched);
    assert!(up.x.abs() < 0.5 && (-50.0..-25.0).contains(&up.y), "{up}");
    assert!(right.y.abs() < 0.5 && (25.0..50.0).contains(&right.x), "{right}");
}
