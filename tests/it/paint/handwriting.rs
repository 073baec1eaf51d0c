//! The `write` track.

use kinetype::glam::dvec2;

use super::*;

/// Two bars that are 20 px wide and cross in the middle of the canvas.
const CROSS: &str = "M90 0h20v90h90v20h-90v90h-20v-90h-90v-20h90Z";

/// One pen takes a second over all of `layer`.
fn written(mut layer: Value, softness: f32) -> Scene {
    layer["in"] =
        json!({ "tracks": [{ "type": "write", "from": 0, "duration": 1, "unit": "all", "softness": softness }] });
    scene(layer)
}

fn shape(path: &str) -> Value {
    json!({ "shape": path, "style": { "font_size": 200 } })
}

/// The pictures from the start to the end.
fn film(scene: &Scene, steps: u32) -> Vec<RgbaImage> {
    let mut renderer = scene.renderer();
    (0..=steps).map(|step| renderer.render(f64::from(step) / f64::from(steps)).unwrap().to_image()).collect()
}

/// The pixels that become mostly covered from one picture to the next.
fn new_ink(before: &RgbaImage, after: &RgbaImage) -> Vec<DVec2> {
    let is_new = |point: &DVec2| before[(point.x as u32, point.y as u32)][3] < 64;
    ink(after).filter(|(point, alpha)| *alpha > 0.75 && is_new(point)).map(|(point, _)| point).collect()
}

/// The first picture in which `point` is covered.
fn arrival(film: &[RgbaImage], point: DVec2) -> usize {
    film.iter().position(|image| image[(point.x as u32, point.y as u32)][3] > 128).unwrap()
}

#[test]
fn a_stem_goes_down_before_its_crossbar_shows_at_all() {
    let film = film(&written(shape(CROSS), 0.0), 40);
    let [top, bottom, left, right] =
        [(200, 55), (200, 245), (105, 150), (295, 150)].map(|(x, y)| arrival(&film, dvec2(x.into(), y.into())));
    assert!(top < bottom && bottom < left && left < right, "{top} {bottom} {left} {right}");
    assert!(ink(&film[bottom]).all(|(point, alpha)| (point.x - 200.0).abs() < 10.0 || alpha < 0.25));
    assert_near([area(&film[bottom])], [20.0 * 200.0], 120.0);
}

#[test]
fn a_slanted_crossing_does_not_bleed() {
    // The first bar lies along y = x, and is 20 px wide from side to side.
    let film = film(&written(shape("M0 0h20L220 200h-20ZM160 0h20L60 200h-20Z"), 0.0), 40);
    let stem = &film[arrival(&film, dvec2(295.0, 245.0))];
    let beside = ink(stem).filter(|(point, _)| (point.x - point.y - 50.0).abs() > 11.5);
    assert!(beside.map(|(_, alpha)| alpha).sum::<f64>() < 2.0);
}

#[test]
fn the_pen_slows_down_in_a_curve() {
    // A hairpin whose centre line has legs of 180 px, and a bend of radius 20 about (200, 225).
    let film = film(&written(shape("M0 0h10v180a15 15 0 0 0 30 0v-180h10v180a25 25 0 0 1 -50 0Z"), 0.0), 150);
    let steps = |from, to| arrival(&film, to) as f64 - arrival(&film, from) as f64;
    let straight = steps(dvec2(180.0, 100.0), dvec2(180.0, 190.0)) / 90.0;
    let bend = steps(dvec2(180.0, 228.0), dvec2(220.0, 228.0)) / (20.0 * std::f64::consts::PI);
    assert!(straight > 0.0 && bend > 1.3 * straight, "{straight} and {bend} steps a px");
}

#[test]
fn a_ring_starts_at_the_top_and_goes_anticlockwise() {
    let film = film(&written(text_layer("O", json!({ "font_size": 250 })), 0.0), 16);
    let [left, top, right, bottom] = extent(&film[16]).map(f64::from);
    let (x, y) = ((left + right) / 2.0, (top + bottom) / 2.0);
    let places = [dvec2(x, top + 5.0), dvec2(left + 5.0, y), dvec2(x, bottom - 5.0), dvec2(right - 5.0, y)];
    assert!(places.map(|place| arrival(&film, place)).is_sorted_by(|a, b| a < b));
}

#[test]
fn one_pen_shares_its_time_by_the_length_of_the_strokes() {
    let film = film(&written(text_layer("lWl", json!({})), 0.0), 60);
    for pair in film.windows(2) {
        let new = new_ink(&pair[0], &pair[1]);
        assert!(new.iter().all(|point| point.distance(new[0]) < 30.0));
    }
    // Six strokes of about one length.
    let [left, _, _, bottom] = extent(&film[60]).map(f64::from);
    assert!((7..=12).contains(&arrival(&film, dvec2(left + 4.0, bottom - 3.0))));
}

#[test]
fn arabic_goes_from_the_right_and_gets_its_dots_after_the_joined_letters() {
    let layer = text_layer("بلل", json!({ "font": "arabic.ttf", "font_size": 150 }));
    let (film, baseline) = (film(&written(layer.clone(), 0.0), 30), scene(layer).characters()[0].origin().y);
    let [left, _, right, _] = extent(&film[30]);
    assert!(center(&film[2]).x > right - 25.0);
    let is_dot = |point: &DVec2| point.x as f32 > right - 40.0 && point.y as f32 > baseline + 12.0;
    let dot = film.iter().position(|image| ink(image).any(|(point, _)| is_dot(&point))).unwrap();
    assert_eq!(extent(&film[dot - 1])[0], left);
}

#[test]
fn ink_only_grows_and_nothing_is_left_to_pop_in_at_the_end() {
    let cases = [
        ("Inter", "Rag&8"),
        ("serif-bold.ttf", "Wfig"),
        ("arabic.ttf", "صَبَاحُ"),
        ("devanagari.ttf", "क्षत्रिय"),
        ("boxes-variable.ttf", "A"),
    ];
    for ((font, text), softness) in cases.into_iter().zip([0.0, 0.0, 0.0, 0.5, 0.0]) {
        let layer = text_layer(text, json!({ "font": font }));
        let (still, scene) = (at_rest(&scene(layer.clone())), written(layer, softness));
        let film = film(&scene, 12);
        assert!(area(&film[0]) == 0.0 && film[12] == still, "{text}");
        for pair in film.windows(2) {
            assert!(pair[0].pixels().zip(pair[1].pixels()).all(|(a, b)| a[3] <= b[3].saturating_add(24)), "{text}");
        }
        assert!(difference(&scene.image(0.9999).unwrap(), &still) <= 24, "{text}");
        assert!(scene.image(0.5).unwrap() == film[6], "{text} depends on the frames before");
    }
}

#[test]
fn soft_ink_starts_as_a_hairline() {
    // Half way, the pen is at the end of the bar, and the ink has spread fully only at its start.
    let image = written(shape("M0 0h300v20h-300Z"), 1.0).image(0.5).unwrap();
    let thickness = |x: u32| (0..300).map(|y| f32::from(image[(x, y)][3]) / 255.0).sum::<f32>();
    assert!(thickness(55) == 20.0 && (1.0..6.0).contains(&thickness(335)) && thickness(200) > thickness(280));
}

#[test]
fn strokes_and_shadows_follow_the_ink() {
    let mut layer = shape(CROSS);
    let plain = extent(&written(layer.clone(), 0.0).image(0.25).unwrap());
    layer["style"] = json!({ "font_size": 200, "stroke_width": 5, "stroke_color": "red", "shadow": "40px 0 blue" });
    let image = written(layer, 0.0).image(0.25).unwrap();
    assert_near(extent(&image), [185.0, 45.0, 255.0, plain[3] + 5.0], 1.0);
    for (x, color) in [(200, WHITE), (212, RED), (240, BLUE)] {
        assert_pixel(&image, x, 80, color);
    }
}

#[test]
fn the_box_is_whole_before_the_pen_reaches_the_second_line() {
    let mut layer = text_layer("ab\ncd", json!({ "box_color": "blue" }));
    let still = at_rest(&scene(layer.clone()));
    layer["in"] = json!("handwrite");
    let image = scene(layer).image(0.3).unwrap();
    assert!(extent(&image) == extent(&still) && image != still);
}

#[test]
fn what_has_no_strokes_to_follow_still_comes_in_gradually() {
    let mut underlined = text_layer("<u>l </u>l", json!({}));
    underlined["markup"] = json!(true);
    let line = json!({ "shape": "M0 0L200 100", "style": { "stroke_width": 6, "stroke_color": "red" } });
    for layer in [text_layer("A", json!({ "font": "boxes-colr0.ttf" })), line, underlined] {
        let areas: Vec<f32> = film(&written(layer.clone(), 0.0), 4).iter().map(area).collect();
        assert!(areas[0] == 0.0 && areas.is_sorted_by(|a, b| a < b), "{layer}: {areas:?}");
    }
}
