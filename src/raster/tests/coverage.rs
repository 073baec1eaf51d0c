use glam::{Affine2, Vec3};
use kurbo::{Affine, PathEl, Point, Shape as _};

use super::*;

fn to_mat3(affine: Affine) -> Mat3 {
    Affine2::from_cols_array(&affine.as_coeffs().map(|value| value as f32)).into()
}

/// The non-zero fill of `path`, exact along each of 64 lines through each row of pixels.
fn supersampled(path: &BezPath, side: usize) -> Vec<f64> {
    const LINES: usize = 64;
    let mut flat = BezPath::new();
    kurbo::flatten(path, 0.001, |element: PathEl| flat.push(element));
    let edges: Vec<_> = flat.segments().map(|edge| edge.to_cubic()).map(|edge| (edge.p0, edge.p3)).collect();
    let mut coverage = vec![0.0; side * side];
    for line in 0..side * LINES {
        let y = (line as f64 + 0.5) / LINES as f64;
        let crossing =
            |(a, b): &(Point, Point)| (a.lerp(*b, (y - a.y) / (b.y - a.y)).x, if a.y < b.y { 1 } else { -1 });
        let mut crossings: Vec<_> = edges.iter().filter(|(a, b)| (a.y < y) != (b.y < y)).map(crossing).collect();
        crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut winding = 0;
        for &[(from, turn), (to, _)] in crossings.array_windows() {
            winding += turn;
            for x in (from as usize..(to.ceil() as usize).min(side)).filter(|_| winding != 0) {
                coverage[line / LINES * side + x] += (to.min(x as f64 + 1.0) - from.max(x as f64)) / LINES as f64;
            }
        }
    }
    coverage
}

/// Places for a glyph on a canvas one and a half times its size: moved, turned, and mirrored across the edge.
fn poses(size: f64) -> [Affine; 3] {
    let moved = Affine::translate((0.2 * size + 0.07, 1.1 * size + 0.31));
    [moved, moved * Affine::rotate(-0.3) * Affine::skew(0.2, 0.0), moved * Affine::scale_non_uniform(-1.0, 0.9)]
}

#[test]
fn no_pixel_strays_from_a_supersampled_non_zero_fill() {
    let ascii: String = ('!'..='~').collect();
    for (size, characters) in [(26.0, ascii.as_str()), (90.0, "4A&Øx#")] {
        let side = (size * 1.5) as usize;
        for character in characters.chars() {
            let path = glyph(character, size as f32);
            let shape = Shape::from_path(&path, TOLERANCE);
            for pose in poses(size) {
                let ours = Picture::of_shape(side as u32, &shape, to_mat3(pose)).alphas();
                let error = largest_difference(&ours, &supersampled(&(pose * &path), side));
                assert!(error < 0.1, "{character} at {size} px under {pose:?} is off by {error}");
            }
        }
    }
}

#[test]
fn a_huge_shape_leaves_uncovered_whatever_its_outline_does() {
    let polygon = |corners: &str| Shape::from_path(&BezPath::from_svg(corners).unwrap(), TOLERANCE);
    let turned = Mat3::from_angle(std::f32::consts::FRAC_PI_4);
    let cases = [
        (rect(-900.0, -900.0, 900.0, 900.0), Mat3::IDENTITY, 1600.0),
        (rect(0.0, 0.0, 2000.0, 2000.0), Mat3::IDENTITY, 1600.0),
        (rect(0.0, 0.0, 2000.0, 2000.0), at(0.25, 0.0), 1590.0),
        (rect(0.0, 0.0, 2000.0, 2000.0), turned, 800.0),
        (polygon("M0 0 L2000 2000 L0 3000 L-900 900 Z"), Mat3::IDENTITY, 800.0),
        (polygon("M-900 -900 H900 V900 H-900 Z M10 10 V20 H20 V10 Z"), Mat3::IDENTITY, 1500.0),
    ];
    for (index, (shape, transform, expected)) in cases.into_iter().enumerate() {
        let ink = Picture::of_shape(40, &shape, transform).ink();
        assert!((ink - expected).abs() < 1.0, "case {index} covers {ink} px²");
    }
}

#[test]
fn glyphs_agree_with_vello() {
    for size in [26.0, 96.0] {
        let side = (size * 1.5) as u16;
        let mut errors = Vec::new();
        for (character, pose) in "The4&Øquick".chars().flat_map(|character| poses(size).map(|pose| (character, pose)))
        {
            let path = glyph(character, size as f32);
            // vello's own flattening is coarser than the error that is measured.
            let mut flat = BezPath::new();
            kurbo::flatten(&path, 0.001, |element| flat.push(element));
            let (mut context, mut pixmap) =
                (vello_cpu::RenderContext::new(side, side), vello_cpu::Pixmap::new(side, side));
            context.set_transform(pose);
            context.fill_path(&flat);
            context.flush();
            context.render(&mut pixmap, &mut vello_cpu::Resources::new());
            let ours = Picture::of_shape(side.into(), &Shape::from_path(&path, TOLERANCE), to_mat3(pose));
            let pairs = ours.pixels.iter().zip(pixmap.data()).map(|(ours, theirs)| (ours[3], theirs.a));
            errors.extend(pairs.filter(|&pair| pair != (0, 0)).map(|(a, b)| f64::from(a.abs_diff(b)) / 255.0));
        }
        let mean = errors.iter().sum::<f64>() / errors.len() as f64;
        assert!(mean < 0.01, "the mean error at {size} px is {mean}");
    }
}

/// The area and centroid of a glyph whose contours do not overlap.
fn area_and_centroid(path: &BezPath) -> (f64, DVec2) {
    let moments = kurbo::ParamCurveMoments::moments(path);
    (path.area().abs(), DVec2::new(moments.moment_x, moments.moment_y) / path.area())
}

#[test]
fn slow_motion_keeps_centre_and_area_true() {
    for (character, size) in [('S', 26.0), ('l', 26.0), ('o', 26.0), ('S', 200.0)] {
        let (path, shape) = (glyph(character, size), glyph_shape(character, size));
        for frame in (0..60).step_by(if size > 100.0 { 7 } else { 1 }) {
            let (start, progress) = (Affine::translate((3.0, f64::from(size))), f64::from(frame) / 60.0);
            let moving = start * Affine::translate((2.0 * progress, 1.3 * progress));
            for pose in [moving, start * Affine::scale(1.0 + 0.02 * progress)] {
                let picture = Picture::of_shape(size as u32 + 6, &shape, to_mat3(pose));
                let (area, centroid) = area_and_centroid(&(pose * &path));
                assert!((picture.ink() / area - 1.0).abs() < 0.01, "{character}: {} for {area}", picture.ink());
                assert!(picture.centroid().distance(centroid) < 0.05, "{character} strays in frame {frame}");
            }
        }
    }
}

/// The distance from `point` to the nearest side of `shape`.
fn distance_to(shape: &Shape, point: Vec2) -> f32 {
    let to_side = |(&from, &to): (&Vec2, &Vec2)| {
        let along = (point - from).dot(to - from) / from.distance_squared(to);
        point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
    };
    let sides = shape.contours().flat_map(|contour| contour.iter().zip(contour.iter().cycle().skip(1)));
    sides.map(to_side).fold(f32::INFINITY, f32::min)
}

#[test]
fn a_thick_stroke_is_all_that_is_within_its_width() {
    let (origin, mut builder, mut trail) = (Vec2::new(10.0, 36.0), ShapeBuilder::default(), Shape::default());
    for (character, width) in
        "WAVYoi%@e8&".chars().flat_map(|character| [1.5, 3.5, 8.0, 13.0].map(|width| (character, width)))
    {
        let shape = glyph_shape(character, 32.0);
        builder.trace(&shape, 1.0, 2.0 * width, TOLERANCE, &mut trail);
        let [filled, dilated, traced] = [&shape, &shape.dilated(width, TOLERANCE), &trail]
            .map(|shape| Picture::of_shape(48, shape, at(origin.x, origin.y)));
        for (x, y) in (0..48).flat_map(|x| (0..48).map(move |y| (x, y))) {
            // No part of a pixel is further than 0.71 px from its centre.
            let beyond = distance_to(&shape, Vec2::new(x as f32, y as f32) + 0.5 - origin) - width;
            if beyond.abs() > 0.85 {
                let expected = if beyond < 0.0 { 255 } else { 0 };
                assert_eq!(traced.at(x, y)[3], expected, "{character}, {width} px, at {x}, {y}");
                assert_eq!(
                    dilated.at(x, y)[3],
                    expected.max(filled.at(x, y)[3]),
                    "{character}, {width} px, at {x}, {y}"
                );
            }
        }
    }
}

#[test]
fn parts_that_touch_or_overlap_are_one_shape() {
    let (bar, paint) = (rect(0.0, 1.5, 4.5, 4.0), Paint::solid(css("#ffffff80")));
    for second in [4.5, 2.25] {
        let parts = [0.0, second].map(|x| PlacedShape::new(&bar, Vec2::new(x, 0.0)));
        let picture = Picture::drawn(10, 5, |canvas| {
            canvas.fill(Figure { parts: &parts, transform: at(0.0, 0.0) }, &paint, &Effects::NONE)
        });
        for x in 0..6 {
            assert_eq!([picture.at(x, 1)[3], picture.at(x, 2)[3]], [64, 128], "column {x}");
        }
    }
}

#[test]
fn a_pile_of_marks_is_one_shape() {
    // Forty bars of one character, each a pixel further on, make a bar of 44 px.
    let (bar, whole_bar) = (rect(8.0, 8.5, 13.0, 12.0), rect(8.0, 8.5, 52.0, 12.0));
    let parts: Vec<_> =
        (0..40).map(|x| PlacedShape { character: 0, ..PlacedShape::new(&bar, Vec2::new(x as f32, 0.0)) }).collect();
    for sigma in [0.0, 1.5] {
        let (paint, effects) = (Paint::solid(css("#ffffff80")), Effects { blur: Vec2::splat(sigma), ..Effects::NONE });
        let [pile, expected] = [&parts[..], &whole(&whole_bar)].map(|parts| {
            Picture::drawn(60, 20, |canvas| canvas.fill(Figure { parts, transform: at(0.0, 0.0) }, &paint, &effects))
        });
        assert!((pile.ink() - 44.0 * 3.5 * 128.0 / 255.0).abs() < 1.0, "{}", pile.ink());
        assert_eq!(pile.alphas(), expected.alphas());
    }
}

#[test]
fn a_blur_is_left_out_only_where_it_rounds_to_nothing() {
    // At its middle, a square of 20 px leaves 255 × 400 / (2πσ²).
    let (square, paint) = (rect(0.0, 0.0, 20.0, 20.0), Paint::solid(css("white")));
    for (sigma, alpha) in [(90.0, 2), (150.0, 1), (250.0, 0)] {
        let effects = Effects { blur: Vec2::splat(sigma), ..Effects::NONE };
        let picture = Picture::drawn(20, 20, |canvas| fill(canvas, &square, at(0.0, 0.0), &paint, &effects));
        assert_eq!(picture.at(10, 10)[3], alpha, "a sigma of {sigma}");
    }
}

#[test]
fn a_pen_leaves_a_trail_as_long_as_it_has_gone() {
    let (square, mut builder, mut trail) = (rect(5.0, 5.0, 25.0, 25.0), ShapeBuilder::default(), Shape::default());
    // A band 2 px wide has a round cap at each end, and each turn takes the corner off a 1 px square.
    let (caps, turn) = (std::f64::consts::PI, 1.0 - std::f64::consts::FRAC_PI_4);
    for (fraction, area) in [(0.0, 0.0), (0.125, 20.0 + caps), (0.375, 60.0 + caps - turn), (1.0, 160.0 - 4.0 * turn)] {
        builder.trace(&square, fraction, 2.0, 0.003, &mut trail);
        let ink = Picture::of_shape(30, &trail, Mat3::IDENTITY).ink();
        assert!((ink - area).abs() < 0.1, "{ink} for {area}");
    }
}

#[test]
fn perspective_shows_only_what_is_in_front() {
    // A floor 10 px wide that starts at the bottom of the canvas, runs to the horizon at y = 0, and behind the camera.
    let floor = rect(-5.0, -1e5, 5.0, 1e5);
    let transform = Mat3::from_cols(Vec3::X, Vec3::new(20.0, 0.0, 1.0), Vec3::new(0.0, 40.0, 0.0));
    let triangle = BezPath::from_svg("M20 0 L25 40 L15 40 Z").unwrap();
    assert!(
        largest_difference(&Picture::of_shape(40, &floor, transform).alphas(), &supersampled(&triangle, 40)) < 0.01
    );
}

#[test]
fn absurd_transforms_draw_what_they_should() {
    let (square, scale) = (rect(-1.0, -1.0, 1.0, 1.0), |factor| Mat3::from_scale(Vec2::splat(factor)));
    let ink = |transform| Picture::of_shape(16, &square, transform).ink();
    for transform in [scale(0.0), scale(f32::NAN), at(1e30, 0.0), at(0.0, -1e30), at(f32::INFINITY, 0.0), Mat3::ZERO] {
        assert_eq!(ink(transform), 0.0, "{transform}");
    }
    for factor in [1e3, 1e6, 1e30] {
        assert_eq!(ink(scale(factor) * Mat3::from_angle(1.0)), 256.0);
    }
    assert_eq!(ink(at(4.0 - 1e6, 0.0) * scale(1e6)), 64.0);
}

#[test]
fn absurd_paths_and_widths_give_shapes() {
    for far in [f64::NAN, f64::INFINITY, 1e30] {
        let path =
            BezPath::from_vec(vec![PathEl::MoveTo(Point::ZERO), PathEl::QuadTo((far, 0.0).into(), (1.0, 1.0).into())]);
        assert!(Shape::from_path(&path, 0.0).is_empty());
    }
    assert!(Shape::from_path(&BezPath::from_svg("M1 1 L1 1 Z").unwrap(), f32::NAN).is_empty());
    let (square, endless, mut union) = (rect(4.0, 4.0, 8.0, 8.0), rect(0.0, 0.0, 1e30, 1.0), Shape::default());
    ShapeBuilder::default().union([(&square, Vec2::ZERO), (&endless, Vec2::ZERO)].into_iter(), &mut union);
    assert!(union.is_empty() && endless.dilated(1.0, TOLERANCE).is_empty());
    for (radius, ink) in [(f32::NAN, 16.0), (-1.0, 16.0), (0.0, 16.0), (1e3, 256.0), (1e30, 256.0)] {
        assert_eq!(Picture::of_shape(16, &square.dilated(radius, 0.0), Mat3::IDENTITY).ink(), ink, "{radius}");
    }
}

#[test]
fn a_clip_and_a_wipe_scale_coverage() {
    let sheet = rect(0.0, 0.0, 20.0, 20.0);
    let drawn = |effects| Picture::drawn(20, 20, |canvas| fill(canvas, &sheet, Mat3::IDENTITY, &WHITE, &effects));
    let clipped = |rect, transform| drawn(Effects { clip: Some(ClipRect { rect, transform }), ..Effects::NONE });
    let upright = clipped(Rect::new(2.25, 3.5, 11.0, 3.75), Affine2::IDENTITY);
    assert_eq!([1, 2, 3, 10, 11].map(|x| upright.at(x, 3)[3]), [0, 48, 64, 64, 0]);
    let turned = clipped(
        Rect::new(-2.0, -3.0, 2.0, 3.0),
        Affine2::from_scale_angle_translation(Vec2::splat(2.0), 0.5, Vec2::splat(10.0)),
    );
    assert!((turned.ink() - 96.0).abs() < 0.5);
    let wipe = Some(Wipe { opaque: Vec2::new(0.0, 4.5), clear: Vec2::new(0.0, 9.5) });
    let wiped = drawn(Effects { wipe, ..Effects::NONE });
    assert_eq!([0, 4, 5, 7, 9, 19].map(|y| wiped.at(13, y)[3]), [255, 255, 204, 102, 0, 0]);
}
