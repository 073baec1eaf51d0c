//! What is drawn. Expected values come from geometry, mostly that of rectangles and of the `boxes` fonts.

mod boxes;
mod cases;
mod changes;
mod copies;
mod counters;
mod deformers;
mod depth;
mod embedding;
mod emoji;
mod extremes;
mod fills;
mod handwriting;
mod layers;
mod live;
mod marks;
mod motion;
mod pieces;
mod poses;
mod properties;
mod queries;
mod reveals;
mod scrolling;
mod shadows;
mod shapes;
mod stacks;
mod strokes;
mod svg;
mod variables;
mod views;

use kinetype::glam::{DVec2, Vec2};
use kinetype::image::RgbaImage;
use kinetype::{AnimationFrameData, Color, Fonts, Scene, SceneSpec};
use serde_json::{Value, json};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const WHITE: [u8; 4] = [255; 4];
const CLEAR: [u8; 4] = [0; 4];

/// A scene whose paths count from the test fonts.
fn try_build(scene: Value) -> kinetype::Result<Scene> {
    let spec = SceneSpec::from_value(scene)?.folder(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fonts"));
    spec.build_with(&Fonts::new().system_fonts(false))
}

/// One layer in the middle of a canvas of 400 × 300 px.
fn scene(layer: Value) -> Scene {
    try_build(json!({ "size": [400, 300], "layers": [layer] })).unwrap()
}

/// Layers on a canvas of 400 × 300 px.
fn shot(layers: Value) -> Scene {
    try_build(json!({ "size": [400, 300], "layers": layers })).unwrap()
}

/// The left, top, right and bottom of a layer's box at rest.
#[track_caller]
fn box_of(scene: &Scene, id: &str) -> [f32; 4] {
    let bounds = scene.layer(id).unwrap().layout_bounds().unwrap();
    [bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y]
}

/// The field that a scene's error is about, and all that it says.
#[track_caller]
fn refusal(scene: Value) -> (String, String) {
    let error = try_build(scene).unwrap_err();
    assert!(error.help().is_some(), "{error}");
    (error.field().unwrap_or_default(), error.to_string())
}

/// A text layer, at 100 px unless the style says otherwise, on one line unless the text has more.
fn text_layer(text: &str, mut style: Value) -> Value {
    let options = style.as_object_mut().unwrap();
    options.entry("font_size").or_insert(json!(100));
    options.entry("max_width").or_insert(json!(10_000));
    json!({ "text": text, "style": style })
}

fn text(text: &str, style: Value) -> Scene {
    scene(text_layer(text, style))
}

/// A layer from (150, 120) to (250, 180), whose em is 100 px.
fn bar_layer(mut style: Value) -> Value {
    style["font_size"] = json!(100);
    json!({ "rect": [100, 60], "style": style })
}

fn bar(style: Value) -> Scene {
    scene(bar_layer(style))
}

/// The picture of `layer` while `track` holds `value`. A track's settings can come only from a preset.
fn holding(mut layer: Value, mut track: Value, value: Value) -> RgbaImage {
    (track["from"], track["to"]) = (value.clone(), value);
    layer["in"] = json!({ "defaults": { "duration": 1, "character_delay": 0 }, "tracks": [track] });
    scene(layer).image(0.5).unwrap()
}

/// The picture when `pose` has changed each character's frame data, which it gets with the character's index.
fn posed(scene: &Scene, pose: impl Fn(usize, &mut AnimationFrameData)) -> RgbaImage {
    let mut frame = vec![AnimationFrameData::IDENTITY; scene.characters().len()];
    frame.iter_mut().enumerate().for_each(|(index, data)| pose(index, data));
    scene.renderer().render_data(&frame).unwrap().to_image()
}

fn at_rest(scene: &Scene) -> RgbaImage {
    posed(scene, |_, _| {})
}

fn color(css: &str) -> Color {
    css.parse().unwrap()
}

/// Each inked pixel's centre and alpha, from 0 to 1.
fn ink(image: &RgbaImage) -> impl Iterator<Item = (DVec2, f64)> {
    let inked = image.enumerate_pixels().filter(|(_, _, pixel)| pixel[3] > 0);
    inked.map(|(x, y, pixel)| (DVec2::new(x.into(), y.into()) + 0.5, f64::from(pixel[3]) / 255.0))
}

/// In px².
fn area(image: &RgbaImage) -> f32 {
    ink(image).map(|(_, alpha)| alpha).sum::<f64>() as f32
}

fn center(image: &RgbaImage) -> Vec2 {
    ink(image).map(|(point, alpha)| point * alpha).sum::<DVec2>().as_vec2() / area(image)
}

/// The left, top, right and bottom of the pixels that are at least half covered.
fn extent(image: &RgbaImage) -> [f32; 4] {
    let solid = || ink(image).filter(|(_, alpha)| *alpha >= 0.5).map(|(point, _)| point.as_vec2());
    let (min, max) = (solid().reduce(Vec2::min).unwrap() - 0.5, solid().reduce(Vec2::max).unwrap() + 0.5);
    [min.x, min.y, max.x, max.y]
}

fn ink_width(scene: &Scene, time: f64) -> f32 {
    let [left, _, right, _] = extent(&scene.image(time).unwrap());
    right - left
}

/// The greatest difference in any premultiplied channel of any pixel, from 0 to 255.
fn difference(a: &RgbaImage, b: &RgbaImage) -> u32 {
    let premultiplied =
        |[r, g, b, a]: [u8; 4]| [r, g, b, 255].map(|value| (u32::from(value) * u32::from(a) + 127) / 255);
    let pairs = a.pixels().zip(b.pixels()).filter(|(a, b)| a != b);
    pairs
        .flat_map(|(a, b)| premultiplied(a.0).into_iter().zip(premultiplied(b.0)))
        .map(|(a, b)| a.abs_diff(b))
        .max()
        .unwrap_or(0)
}

/// The furthest that any alpha of `faded` is from `share` of that of `whole`.
fn alpha_error(faded: &RgbaImage, whole: &RgbaImage, share: f32) -> f32 {
    faded
        .pixels()
        .zip(whole.pixels())
        .map(|(a, b)| (f32::from(a[3]) - share * f32::from(b[3])).abs())
        .fold(0.0, f32::max)
}

#[track_caller]
fn assert_near<const N: usize>(found: [f32; N], expected: [f32; N], tolerance: f32) {
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance), "{found:?} is not {expected:?}");
}

#[track_caller]
fn assert_pixel(image: &RgbaImage, x: u32, y: u32, expected: [u8; 4]) {
    assert_near(image[(x, y)].0.map(f32::from), expected.map(f32::from), 2.0);
}
