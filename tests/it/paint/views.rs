//! Pictures at any scale, and of any region.

use kinetype::View;
use kinetype::image::imageops::crop_imm;

use super::*;

/// Each block of `factor` × `factor` pixels as their mean, in premultiplied values.
fn shrunk(image: &RgbaImage, factor: u32) -> Vec<f32> {
    let width = image.width() / factor;
    let mut sums = vec![0.0; (width * image.height() / factor * 4) as usize];
    for (x, y, pixel) in image.enumerate_pixels() {
        let [r, g, b, a] = pixel.0.map(f32::from);
        let at = ((y / factor * width + x / factor) * 4) as usize;
        (sums[at..].iter_mut().zip([r, g, b, 255.0]))
            .for_each(|(sum, value)| *sum += value * a / 255.0 / (factor * factor) as f32);
    }
    sums
}

#[test]
fn a_scaled_picture_is_the_same_picture() {
    let style = json!({
        "font_size": 50, "stroke_width": 2, "shadow": "5 5 8 red", "glow": "12 cyan", "box_color": "#123",
        "fill": "linear-gradient(gold, blue)"
    });
    for preset in ["mask-rise", "wipe", "blur-in", "flip-3d", "write-on", "shine"] {
        let layer = json!({ "text": "Same", "style": style, "presets": preset });
        let scene = try_build(json!({ "size": [200, 120], "layers": [layer] })).unwrap();
        let large = scene.with_view(View::new().scale(3.0)).unwrap().image(0.4).unwrap();
        let (small, large) = (shrunk(&scene.image(0.4).unwrap(), 1), shrunk(&large, 3));
        let error = small.iter().zip(&large).map(|(a, b)| (a - b).abs()).sum::<f32>() / small.iter().sum::<f32>();
        assert!(error < 0.02, "{preset} is off by {error}");
    }
}

#[test]
fn curves_stay_round_at_any_scale() {
    // A px of the canvas on the rim of a circle of radius 30 about (200, 150), at 45°.
    let (scale, corner) = (200.0, Vec2::new(200.0, 150.0) + 30.0 * std::f32::consts::FRAC_1_SQRT_2 - 0.5);
    let disc = scene(json!({ "rect": { "size": [60, 60], "radius": 30 } }));
    let image =
        disc.with_view(View::new().region(corner.x, corner.y, 1.0, 1.0).scale(scale)).unwrap().image(0.0).unwrap();
    for (x, y, pixel) in image.enumerate_pixels() {
        let depth =
            (30.0 - (corner + (Vec2::new(x as f32, y as f32) + 0.5) / scale).distance(Vec2::new(200.0, 150.0))) * scale;
        assert!(depth.abs() < 1.0 || pixel[3] == if depth > 0.0 { 255 } else { 0 }, "at {x}, {y}");
    }
}

#[test]
fn a_hard_wipe_stays_one_px_wide() {
    let track = json!({ "type": "wipe", "from": 0.5, "to": 0.5, "duration": 1, "softness": 0 });
    let scene = scene(json!({ "rect": [100, 60], "in": { "tracks": [track] } }));
    let image = scene.with_view(View::new().scale(4.0)).unwrap().image(0.1).unwrap();
    assert_eq!([798, 801].map(|x| image[(x, 600)][3]), [255, 0]);
}

#[test]
fn a_region_is_a_part_of_the_whole_picture() {
    let scene = text("Part", json!({ "shadow": "6 6 10 red", "stroke_width": 3, "box_color": "navy" }));
    let part = scene.with_view(View::new().region(130.0, 110.0, 90.0, 70.0)).unwrap().image(0.0).unwrap();
    assert!(difference(&part, &crop_imm(&scene.image(0.0).unwrap(), 130, 110, 90, 70).to_image()) <= 3);
}

#[test]
fn a_view_out_of_range_is_refused() {
    let scene = bar(json!({}));
    for view in [0.0, -1.0, f32::NAN, 50.0].map(|scale| View::new().scale(scale)) {
        assert_eq!(scene.with_view(view).unwrap_err().field().as_deref(), Some("scale"));
    }
    assert_eq!(scene.with_view(View::new().region(0.0, 0.0, 0.0, 9.0)).unwrap_err().field().as_deref(), Some("region"));
}

#[test]
fn another_size_warns_only_if_it_spoils_the_layers_places() {
    let warns = |layers: Value, width, height| {
        let spec = SceneSpec::from_value(json!({ "size": [400, 300], "layers": layers })).unwrap();
        spec.size(width, height)
            .build()
            .unwrap()
            .warnings()
            .iter()
            .any(|warning| warning.to_string().contains(r#""scale""#))
    };
    let (centered, placed) = (json!({ "rect": [100, 60] }), json!({ "rect": [9, 9], "position": [200, 150] }));
    assert!(!warns(json!([centered, centered]), 800, 600));
    assert!(!warns(json!([placed]), 400, 300));
    assert!(warns(json!([placed]), 800, 600));
    assert!(warns(json!([centered, { "rect": [9, 9], "anchor": "top" }]), 800, 600));
    assert!(warns(json!([centered]), 80, 60));
}
