//! What holds for every scene, tried on random ones that combine all features.

use kinetype::preset::{Phase, Preset};
use kinetype::{Export, View};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

const SIZE: [u32; 2] = [132, 76];
const FRAMES: u64 = 12;

fn merged(parts: impl IntoIterator<Item = Value>) -> Value {
    parts.into_iter().flat_map(|part| part.as_object().unwrap().clone()).collect()
}

/// One of the objects in `choices` in this `share` of cases, and else an empty one.
fn sometimes(share: f64, choices: Value) -> impl Strategy<Value = Value> + use<> {
    proptest::option::weighted(share, select(choices.as_array().unwrap().clone()))
        .prop_map(|it| it.unwrap_or(json!({})))
}

fn presets() -> impl Strategy<Value = Value> {
    let slot = |share, field: &str, phase| {
        let names = Preset::builtin_names().filter(|name| Preset::load(name).unwrap().phase() == phase);
        sometimes(share, names.map(|name| json!({ field: name })).collect())
    };
    let lengths = Just(json!({ "in_duration": 0.9, "out_duration": 0.5 }));
    (slot(0.7, "in", Phase::In), slot(0.5, "loop", Phase::Loop), slot(0.4, "out", Phase::Out), lengths)
        .prop_map(|parts| merged(<[Value; 4]>::from(parts)))
}

/// What any layer may have.
fn placement() -> impl Strategy<Value = Value> {
    let keys = |from: Value, to: Value| json!([{ "time": 0.1, "value": from, "interp": "ease" }, { "time": 1.7, "value": to }]);
    let motion = sometimes(
        0.4,
        json!([
            { "offset": keys(json!(["-20%", 3]), json!([9, 0])) },
            { "scale": keys(json!(0.6), json!([1.4, 1.1])), "rotation": 17 },
            { "rotation": { "expression": "20 * sin(3 * time + index)" } },
            { "rotation_y": keys(json!(50), json!(-20)) },
            { "opacity": keys(json!(0.2), json!(1)), "blur": keys(json!(3), json!(0)) },
            { "scroll": { "direction": "left", "speed": 80 } },
        ]),
    );
    let merging = sometimes(
        0.25,
        json!([
            { "blend": "multiply" }, { "blend": "difference" }, { "opacity": 0.6 },
            { "matte": "matte" }, { "matte": "matte", "matte_mode": "inverted" }, { "matte": "matte", "matte_mode": "luma" },
        ]),
    );
    let place = (30..100, 20..56, select(vec![0.0, 0.0, 0.3]));
    let place = place.prop_map(|(x, y, start)| json!({ "position": [x, y], "start": start }));
    (presets(), motion, merging, place).prop_map(|parts| merged(<[Value; 4]>::from(parts)))
}

fn leaf() -> impl Strategy<Value = Value> + Clone {
    let text = json!([
        { "text": "Ag fi" },
        { "text": "{word}\nto 1,250" },
        { "text": "سلام Hi" },
        { "text": "<mark>so</mark> <circle>on</circle>", "markup": true },
        { "text": "a <swap>b|cd</swap>.", "markup": true, "stay": 0.2, "cycle": true },
        { "text": "one", "then": ["neo"], "stay": 0.1, "change": "rearrange" },
        { "text": "Bo", "then": ["8i."], "stay": 0.1, "change": "morph" },
        { "text": "AB", "then": ["CE"], "stay": 0.1, "change": "split-flap" },
        { "text": "tea", "then": ["two"], "stay": 0.1, "change": "retype" },
    ]);
    let setting = sometimes(
        0.4,
        json!([
            { "writing_mode": "vertical" }, { "caret": true }, { "box_color": "navy", "box_radius": 5 }, { "arc": 60 },
        ]),
    );
    let text = (select(text.as_array().unwrap().clone()), setting);
    let picture = json!([
        { "rect": [50, 21] }, { "shape": { "ellipse": [40, 30] } }, { "shape": "M0 0 L40 5 L20 30 Z" },
        { "image": { "path": "../pictures/badge.svg", "size": [50, 40] } },
    ]);
    let picture = (select(picture.as_array().unwrap().clone()), Just(json!({})));
    let paint = sometimes(
        0.6,
        json!([
            { "color": "{tint}" }, { "fill": "linear-gradient(red, lime)" }, { "stroke_width": 2, "stroke_color": "teal" },
            { "shadow": "2 3 5 #000a" }, { "glow": "6" },
        ]),
    );
    let depth =
        sometimes(0.3, json!([{ "extrude": "6px" }, { "bevel": "2px", "color": "#e63" }, { "long_shadow": "20px" }]));
    let layer = (prop_oneof![3 => text, 1 => picture], paint, depth, placement());
    let layer = layer.prop_map(|((content, setting), paint, depth, placement)| {
        let font = json!({ "font": ["Inter", "arabic.ttf"], "font_size": 26, "font_weight": 700, "margin": 0 });
        merged([content, placement, json!({ "style": merged([font, setting, paint, depth]) })])
    });
    layer.boxed()
}

fn layer() -> impl Strategy<Value = Value> {
    leaf().prop_recursive(2, 4, 2, |inner| {
        let arrangement = sometimes(
            0.6,
            json!([
                { "stack": { "gap": 2 } }, { "stack": { "direction": "row", "align": "center" } },
                { "sequence": { "overlap": 1, "keep": true } },
            ]),
        );
        let plate = select(vec!["transparent", "#0608"]);
        (vec(inner, 1..3), arrangement, plate, placement()).prop_map(|(layers, arrangement, plate, placement)| {
            let style = json!({ "font_size": 26, "box_color": plate, "margin": 0 });
            merged([json!({ "group": layers, "style": style }), arrangement, placement])
        })
    })
}

fn scene_file() -> impl Strategy<Value = Value> {
    let settings = sometimes(
        0.5,
        json!([
            { "background": "#246" }, { "background": "../pictures/noise.jpg" }, { "motion_blur": { "samples": 3 } },
            { "camera": [{ "time": 0 }, { "time": 1.5, "frame": "matte", "padding": 4, "rotation": 10 }] },
        ]),
    );
    let file = (vec(layer(), 1..3), settings, 0..4).prop_map(|(mut layers, settings, seed)| {
        layers.push(json!({
            "id": "matte", "shape": { "ellipse": [100, 60] }, "visible": false, "loop": "wave",
            "style": { "font_size": 26, "fill": "linear-gradient(white, gray)" },
        }));
        let variables = json!({ "word": "Up", "tint": { "type": "color", "default": "#f80c" } });
        let time = json!({ "fps": 4, "duration": FRAMES / 4, "seed": seed });
        merged([json!({ "size": SIZE, "variables": variables, "layers": layers }), time, settings])
    });
    file.prop_filter("a sequence may leave an exit no time", |file| {
        !try_build(file.clone()).is_err_and(|error| error.message().starts_with("the exit takes"))
    })
}

/// Half as wide and high, where each pixel is the mean of four, weighted by their alpha.
fn halved(image: &RgbaImage) -> RgbaImage {
    RgbaImage::from_fn(image.width() / 2, image.height() / 2, |x, y| {
        let four = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| image[(2 * x + dx, 2 * y + dy)].0.map(u32::from));
        let alpha: u32 = four.iter().map(|pixel| pixel[3]).sum();
        let channel = |index: usize| (four.iter().map(|it| it[index] * it[3]).sum::<u32>() + alpha / 2) / alpha.max(1);
        [channel(0), channel(1), channel(2), (alpha + 2) / 4].map(|value| value as u8).into()
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("SCENES").map_or(24, |count| count.parse().unwrap()),
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn pixels_depend_on_no_thread_order_of_frames_or_cache(
        file in scene_file(),
        order in Just(Vec::from_iter(0..FRAMES as usize)).prop_shuffle(),
    ) {
        let (scene, folder) = (try_build(file.clone()).unwrap(), tempfile::tempdir().unwrap());
        let time = |frame: usize| frame as f64 / 4.0;
        // One thread draws each frame from the one before, and three from one further back.
        let [one, three] = [1, 3].map(|threads| {
            Export::new(folder.path().join("a.rgba")).threads(threads).run(&scene).unwrap();
            std::fs::read(folder.path().join("a.rgba")).unwrap()
        });
        prop_assert!(one == three, "threads: {}", file);
        let (frames, mut renderer) = (Vec::from_iter(one.chunks(one.len() / FRAMES as usize)), scene.renderer());
        for &frame in &order {
            prop_assert!(*renderer.render(time(frame)).unwrap().to_image() == *frames[frame], "frame {}: {}", frame, file);
        }
        let fresh = try_build(file.clone()).unwrap().image(time(order[0])).unwrap();
        prop_assert!(*fresh == *frames[order[0]], "frame {} from nothing: {}", order[0], file);
    }

    #[test]
    fn twice_the_scale_halved_is_the_same_picture(file in scene_file(), time in 0.2..2.8) {
        let scene = try_build(file.clone()).unwrap();
        let large = scene.with_view(View::new().scale(2.0)).unwrap().image(time).unwrap();
        // Edges that share a pixel mix by their coverage, which is not exact, so means of 4 × 4 px are compared.
        let [small, large] = [scene.image(time).unwrap(), halved(&large)].map(|image| halved(&halved(&image)));
        prop_assert!(difference(&small, &large) <= 24, "{} at {}: {}", difference(&small, &large), time, file);
    }

    #[test]
    fn saving_and_packing_lose_nothing(file in scene_file(), time in 0.2..2.8) {
        let (fonts, folder) = (Fonts::new().system_fonts(false), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fonts"));
        let spec = SceneSpec::from_value(file.clone()).unwrap().folder(folder);
        let saved = SceneSpec::parse("saved", &spec.to_json()).unwrap().folder(folder);
        let packed = SceneSpec::from_pack("packed", &spec.to_pack(&fonts).unwrap()).unwrap();
        let expected = spec.build_with(&fonts).unwrap();
        for copy in [saved, packed] {
            prop_assert_eq!(copy.to_json(), spec.to_json());
            let copy = copy.build_with(&fonts).unwrap();
            prop_assert!(copy.frame_data(time).unwrap() == expected.frame_data(time).unwrap(), "at {}: {}", time, file);
            prop_assert!(copy.image(time).unwrap() == expected.image(time).unwrap(), "at {}: {}", time, file);
        }
    }
}
