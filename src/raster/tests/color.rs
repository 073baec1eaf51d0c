use glam::DVec4;
use image::{Rgba, RgbaImage};
use proptest::prelude::*;

use super::*;

fn premultiplied(pixel: Pixel) -> DVec4 {
    let color = DVec4::from_array(pixel.map(f64::from)) / 255.0;
    color.with_w(1.0) * color.w
}

fn over(above: DVec4, below: DVec4) -> DVec4 {
    above + below * (1.0 - above.w)
}

fn color_of(pixel: Pixel) -> Color {
    Color::from_srgb(pixel.map(|channel| f32::from(channel) / 255.0))
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn blending_is_premultiplied_source_over(background: Pixel, first: Pixel, second: Pixel, eighths in 0..=8u8) {
        let (mut canvas, coverage) = (Canvas::new(1, 1, background), f32::from(eighths) / 8.0);
        let mut expected = premultiplied(background);
        for (pixel, coverage) in [(first, 1.0), (second, coverage)] {
            fill(&mut canvas, &rect(0.0, 0.0, coverage, 1.0), at(0.0, 0.0), &Paint::solid(color_of(pixel)), &Effects::NONE);
            expected = over(premultiplied(pixel) * f64::from(coverage), expected);
        }
        let ours = Picture::of(&mut canvas).at(0, 0);
        prop_assert!(premultiplied(ours).abs_diff_eq(expected, 2.0 / 255.0), "{ours:?} for {}", expected * 255.0);
        prop_assert!(ours[3] > 0 || ours == [0; 4]);
    }

    #[test]
    fn a_surface_is_copied_in_each_way(background: Pixel, ink: Pixel, under: Pixel, transparent: bool) {
        let mut surface = Surface::new(19, 2, if transparent { [0; 4] } else { background });
        surface.ink(1, 9..10)[0] = ink;
        let as_stored = |pixel: Pixel| DVec4::from_array(pixel.map(f64::from)) / 255.0;
        let under_premultiplied = (premultiplied(under) * 255.0).round().to_array().map(|channel| channel as u8);
        for (transfer, under, read, kept) in [
            (Transfer::Straight, under, premultiplied as fn(Pixel) -> DVec4, 0.0),
            (Transfer::Premultiplied, under, as_stored, 0.0),
            (Transfer::OverStraight, under, premultiplied, 1.0),
            (Transfer::OverPremultiplied, under_premultiplied, as_stored, 1.0),
        ] {
            let mut buffer = [under; 21 + 19];
            surface.copy_to(buffer.as_flattened_mut(), 21 * 4, transfer);
            prop_assert_eq!(&buffer[19..21], [under; 2]);
            for (x, y) in [(0, 0), (18, 0), (0, 1), (8, 1), (9, 1), (18, 1)] {
                let expected = over(premultiplied(surface.row(y)[x]), read(under) * kept);
                prop_assert!(read(buffer[y * 21 + x]).abs_diff_eq(expected, 1.01 / 255.0), "{transfer:?} at {x}, {y}");
            }
        }
    }
}

#[test]
fn faint_edges_keep_their_colour() {
    let (shape, paint) = (glyph_shape('W', 30.0), Paint::solid(css("#fa801330")));
    let picture = Picture::drawn(40, 40, |canvas| {
        for x in [2.0, 2.4] {
            fill(canvas, &shape, at(x, 30.0), &paint, &Effects::NONE);
        }
    });
    assert!(picture.pixels.iter().any(|pixel| pixel[3] == 1));
    assert!(picture.pixels.iter().all(|pixel| pixel[..3] == [0xfa, 0x80, 0x13] || *pixel == [0; 4]));
}

#[test]
fn a_stroke_neither_shows_through_its_fill_nor_leaves_a_seam() {
    let (inner, outer) = (rect(4.5, 0.0, 30.0, 1.0), rect(1.0, 0.0, 33.0, 1.0));
    for (fill_color, edge, inside) in [("#fff", [128, 128, 128, 255], 255), ("#fff8", [89, 89, 89, 196], 136)] {
        let picture = Picture::drawn(34, 1, |canvas| {
            let (stroke, color) = (Figure { parts: &whole(&outer), transform: at(0.0, 0.0) }, css(fill_color));
            canvas.fill_under(stroke, &whole(&inner), color.a, &Paint::solid(Color::BLACK), &Effects::NONE);
            fill(canvas, &inner, at(0.0, 0.0), &Paint::solid(color), &Effects::NONE);
        });
        assert_near(picture.at(4, 0), edge, 1);
        assert!((5..30).all(|x| picture.at(x, 0) == [255, 255, 255, inside]));
        assert_eq!([3, 30, 32].map(|x| picture.at(x, 0)), [[0, 0, 0, 255]; 3]);
    }
}

/// A 16 px square filled with `paint`.
fn painted(paint: &Paint<'_>) -> Picture {
    Picture::drawn(16, 16, |canvas| fill(canvas, &rect(0.0, 0.0, 16.0, 16.0), Mat3::IDENTITY, paint, &Effects::NONE))
}

#[test]
fn gradients_place_each_pixel_on_their_ramp() {
    let ramp = &ColorRamp::new(&[(0.0, Color::BLACK), (1.0, Color::WHITE)]);
    let linear = Gradient::Linear { start: Vec2::X * 4.0, end: Vec2::X * 8.0 };
    let circles = |x, start_radius, end_radius| Gradient::Radial {
        start: Vec2::ZERO,
        start_radius,
        end: Vec2::X * x,
        end_radius,
    };
    let sweep = Gradient::Sweep { center: Vec2::splat(8.0), start_angle: 0.0, end_angle: 360.0 };
    for (geometry, extend, (x, y), place) in [
        (linear, Extend::Pad, (5, 9), Some(0.25)),
        (linear, Extend::Pad, (1, 0), Some(0.0)),
        (linear, Extend::Pad, (9, 0), Some(1.0)),
        (linear, Extend::Repeat, (9, 0), Some(0.25)),
        (linear, Extend::Repeat, (3, 0), Some(0.75)),
        (linear, Extend::Reflect, (9, 0), Some(0.75)),
        (linear, Extend::Reflect, (3, 0), Some(0.25)),
        (circles(0.0, 0.0, 10.0), Extend::Pad, (3, 4), Some(0.5)),
        (circles(0.0, 0.0, 10.0), Extend::Pad, (0, 0), Some(0.0)),
        (circles(8.0, 0.0, 8.0), Extend::Pad, (4, 0), Some(0.25)),
        (circles(10.0, 2.0, 2.0), Extend::Pad, (3, 0), Some(0.5)),
        (circles(10.0, 2.0, 2.0), Extend::Pad, (3, 3), None),
        (sweep, Extend::Pad, (8, 12), Some(0.25)),
        (sweep, Extend::Pad, (8, 2), Some(0.75)),
    ] {
        let pixel =
            painted(&Paint::new(PaintSource::Gradient { ramp, geometry, extend, transform: at(0.5, 0.5) })).at(x, y);
        let grey = place.map(|place: f32| (place * 255.0) as u8);
        assert_near(pixel, grey.map_or([0; 4], |grey| [grey, grey, grey, 255]), 1);
    }
}

#[test]
fn a_ramp_fades_out_without_going_grey() {
    let ramp = &ColorRamp::new(&[(0.0, css("red")), (1.0, Color::TRANSPARENT)]);
    let geometry = Gradient::Linear { start: Vec2::ZERO, end: Vec2::X * 7.0 };
    let paint = Paint::new(PaintSource::Gradient { ramp, geometry, extend: Extend::Pad, transform: Mat3::IDENTITY });
    assert_near(painted(&paint).at(3, 0), [255, 0, 0, 127], 1);
}

#[test]
fn a_tint_multiplies_light_and_an_overlay_keeps_alpha() {
    let image = &Image::new(RgbaImage::from_pixel(1, 1, Rgba([255, 188, 0, 200])));
    let (extend, transform) = (Extend::Pad, Mat3::IDENTITY);
    let paint = Paint::new(PaintSource::Image { image, extend, transform });
    // sRGB 188 is half of full light, and 137 is a quarter.
    assert_near(painted(&Paint { tint: Color::linear(0.5, 0.5, 1.0, 0.5), ..paint }).at(3, 3), [188, 137, 0, 100], 1);
    assert_near(
        painted(&Paint {
            overlays: [Some(Overlay { source: PaintSource::Solid, tint: css("#0000ff80") }), None],
            ..paint
        })
        .at(3, 3),
        [127, 94, 128, 200],
        1,
    );
    let shadow = Paint { tint: css("#10203080"), ..Paint::new(PaintSource::ImageAlpha { image, extend, transform }) };
    assert_eq!(painted(&shadow).at(3, 3), [0x10, 0x20, 0x30, 100]);
}

#[test]
fn images_are_interpolated_extended_and_averaged_when_small() {
    let stripes = |x: u32, _| Rgba(if x.is_multiple_of(2) { [255, 0, 0, 255] } else { [0; 4] });
    let image = &Image::new(RgbaImage::from_fn(8, 8, stripes));
    let pixel = |extend, transform, x| painted(&Paint::new(PaintSource::Image { image, extend, transform })).at(x, 0);
    assert_eq!(pixel(Extend::Pad, at(0.25, 0.0), 2), [255, 0, 0, 191]);
    assert_eq!(
        [Extend::Pad, Extend::Repeat, Extend::Reflect].map(|extend| pixel(extend, at(0.0, 0.0), 10)[3]),
        [0, 255, 0]
    );
    assert_eq!(pixel(Extend::Reflect, at(0.0, 0.0), 9)[3], 255);
    for x in 0..16 {
        assert_near(pixel(Extend::Repeat, Mat3::from_scale(Vec2::splat(1.0 / 3.0)), x), [255, 0, 0, 128], 1);
    }
}
