//! Work that is kept from one frame to the next changes neither pixels nor bytes.

use std::fs::{self, File};
use std::io::BufReader;

use kinetype::image::codecs::{png::PngDecoder, webp::WebPDecoder};
use kinetype::image::{AnimationDecoder, Frames, RgbaImage};
use kinetype::{AlphaMode, Compression, Export, Scene, SceneSpec};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use tempfile::tempdir;

use super::{frames_of, over_photo, photo, spec};
use crate::tools;

/// A layer that is still, moves, or comes and goes.
fn layer() -> impl Strategy<Value = Value> {
    let content = select(vec![
        json!({ "text": "Ag fi", "style": { "font_size": 30, "stroke_width": 2, "shadow": "2 3 5 #000a" } }),
        json!({ "text": "i.", "style": { "font_size": 14, "color": "#f80c", "box_color": "navy" } }),
        json!({ "text": "Oh", "style": { "font_size": 50, "glow": "8", "fill": "linear-gradient(red, lime)" } }),
        json!({ "rect": [150, 90], "style": { "fill": "radial-gradient(#fff8, #008)" } }),
        json!({ "rect": [23, 9] }),
        json!({ "image": "photo.png" }),
    ]);
    let motion = select(vec!["", "", "wave", "typewriter", "fade-out", "flip-3d", "blur-in", "mask-rise", "wipe"]);
    let merging =
        select(vec![json!({}), json!({}), json!({ "blend": "multiply" }), json!({ "opacity": 0.6, "rotation": 20 })]);
    (content, motion, merging, (0..140, 0..80), select(vec![0.0, 0.0, 0.3])).prop_map(
        |(mut layer, motion, merging, (x, y), start)| {
            layer.as_object_mut().unwrap().extend(merging.as_object().unwrap().clone());
            (layer["position"], layer["start"]) = (json!([x, y]), json!(start));
            layer["presets"] = if motion.is_empty() { json!([]) } else { json!(motion) };
            layer
        },
    )
}

fn scene() -> impl Strategy<Value = Scene> {
    let background = select(vec!["transparent", "#246", "photo.png"]);
    (proptest::collection::vec(layer(), 0..5), background, proptest::bool::weighted(0.2)).prop_map(|(layers, background, blurs)| {
        let blur = blurs.then(|| json!({ "samples": 3 }));
        let json = json!({ "size": [141, 83], "duration": 3, "background": background, "motion_blur": blur, "layers": layers });
        SceneSpec::parse("random", &json.to_string()).unwrap().assets(photo((70, 45))).build().unwrap()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_frame_drawn_after_any_others_is_the_one_drawn_from_nothing(
        scenes in [scene(), scene()],
        steps in proptest::collection::vec((proptest::bool::weighted(0.15), 0..12), 8),
    ) {
        let (mut renderer, mut index) = (scenes[0].renderer(), 0);
        for (changes_scene, tenths) in steps {
            if changes_scene {
                index = 1 - index;
                renderer.set_scene(&scenes[index]);
            }
            let time = f64::from(tenths) / 10.0;
            prop_assert!(renderer.render(time).unwrap().to_image() == scenes[index].image(time).unwrap(), "at {}", time);
        }
    }
}

#[test]
fn a_png_over_a_picture_has_its_pixels_and_the_bytes_that_it_has_alone() {
    let (folder, scene) = (tempdir().unwrap(), over_photo((151, 200)));
    let expected = frames_of(&scene);
    for alpha in [AlphaMode::Straight, AlphaMode::Matte] {
        Export::new(folder.path().join("all/")).alpha(alpha).threads(1).run(&scene).unwrap();
        for frame in [0, 5, 9, 25] {
            Export::new(folder.path().join("one.png")).alpha(alpha).frames(frame..=frame).run(&scene).unwrap();
            let bytes = fs::read(folder.path().join(format!("all/frame_{frame:04}.png"))).unwrap();
            assert!(bytes == fs::read(folder.path().join("one.png")).unwrap(), "frame {frame}");
            let image = kinetype::image::load_from_memory(&bytes).unwrap().crop_imm(0, 0, 151, 200);
            assert!(image.into_rgba8() == expected[frame as usize], "frame {frame}");
        }
    }
}

#[test]
fn threads_change_no_byte_of_any_animation() {
    let folder = tempdir().unwrap();
    let names = ["a.mov", "a.apng", "a.webp", "a.gif", "a.mp4", "a.webm"];
    for scene in [spec().build().unwrap(), over_photo((151, 91))] {
        for name in &names[..if tools::available("ffmpeg") { 6 } else { 4 }] {
            let path = folder.path().join(name);
            let write =
                |threads| Export::new(&path).threads(threads).run(&scene).map(|_| fs::read(&path).unwrap()).unwrap();
            assert!(write(1) == write(3), "{name}");
        }
    }
}

fn pictures(frames: Frames<'_>) -> Vec<RgbaImage> {
    frames.map(|frame| frame.unwrap().into_buffer()).collect()
}

#[test]
fn an_animation_holds_its_picture_once() {
    let (folder, scene) = (tempdir().unwrap(), over_photo((300, 200)));
    let expected = frames_of(&scene);
    let written = |name: &str, compression| {
        let export = Export::new(folder.path().join(name)).compression(compression);
        let first = export.clone().frames(0..=0).run(&scene).unwrap().bytes();
        // Eleven frames differ, each in about a twentieth of the picture.
        let all = export.run(&scene).unwrap().bytes();
        assert!(all < 3 * first, "{name}: {all} for {first}");
        BufReader::new(File::open(folder.path().join(name)).unwrap())
    };
    for compression in [Compression::Fast, Compression::Small] {
        assert!(
            pictures(PngDecoder::new(written("a.apng", compression)).unwrap().apng().unwrap().into_frames())
                == expected
        );
        assert!(pictures(WebPDecoder::new(written("a.webp", compression)).unwrap().into_frames()) == expected);
    }
    let (mut options, mut canvas) = (gif::DecodeOptions::new(), RgbaImage::new(300, 200));
    options.set_color_output(gif::ColorOutput::RGBA);
    let paint = |frame: gif::Frame| {
        assert_eq!(frame.dispose, gif::DisposalMethod::Keep);
        let part = RgbaImage::from_raw(frame.width.into(), frame.height.into(), frame.buffer.into_owned()).unwrap();
        kinetype::image::imageops::overlay(&mut canvas, &part, frame.left.into(), frame.top.into());
        canvas.clone()
    };
    let decoder = options.read_info(written("a.gif", Compression::Fast)).unwrap();
    let gif: Vec<RgbaImage> = decoder.into_iter().map(Result::unwrap).map(paint).collect();
    assert_eq!(gif.len(), expected.len());
    for (actual, wanted) in gif.iter().zip(&expected) {
        let errors = actual.iter().zip(wanted.iter()).map(|(a, b)| f64::from(a.abs_diff(*b)));
        assert!(errors.sum::<f64>() / (actual.len() as f64) < 6.0);
        // The dithering of the picture stays still, even where the letters have been.
        let is_picture = |&(x, y, _): &(u32, u32, _)| wanted[(x, y)] == expected[0][(x, y)];
        assert!(actual.enumerate_pixels().filter(is_picture).all(|(x, y, pixel)| *pixel == gif[0][(x, y)]));
    }
}
