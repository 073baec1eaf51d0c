use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::peniko::{BlendMode, Compose, Mix};

use super::*;

const EVERYWHERE: Rect = Rect { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY };

fn bar(canvas: &mut Canvas, left: f32, right: f32, color: &str) {
    fill(canvas, &rect(left, 0.0, right, 1.0), Mat3::IDENTITY, &Paint::solid(css(color)), &Effects::NONE);
}

/// Pixels 10, 12, 14 and 16 after a red bar and a blue one that overlaps it are composited as a group.
fn two_bars(how: &Composite<'_>) -> [Pixel; 4] {
    let picture = Picture::drawn(20, 1, |canvas| {
        canvas.push_group(Rect::new(10.0, 0.0, 15.0, 1.0), Vec2::ZERO);
        bar(canvas, 10.0, 13.0, "red");
        bar(canvas, 12.0, 15.0, "blue");
        canvas.pop_group(how);
    });
    [10, 12, 14, 16].map(|x| picture.at(x, 0))
}

#[test]
fn a_group_fades_casts_a_shadow_and_is_clipped_as_one_picture() {
    let faded = Composite { opacity: 0.2, ..Composite::OVER };
    assert_eq!(two_bars(&faded), [[255, 0, 0, 51], [0, 0, 255, 51], [0, 0, 255, 51], [0; 4]]);
    let shadow = Composite { silhouette: Some(css("#01020380")), ..Composite::OVER };
    assert_eq!(two_bars(&shadow), [[1, 2, 3, 128], [1, 2, 3, 128], [1, 2, 3, 128], [0; 4]]);
    let window = rect(0.0, 0.0, 12.5, 1.0);
    let clipped =
        Composite { shape: Some(Figure { parts: &whole(&window), transform: at(0.0, 0.0) }), ..Composite::OVER };
    assert_eq!(two_bars(&clipped), [[255, 0, 0, 255], [0, 0, 255, 128], [0; 4], [0; 4]]);
}

#[test]
fn samples_are_averaged() {
    let mut canvas = Canvas::new(8, 1, [0; 4]);
    for _frame in 0..2 {
        canvas.clear();
        canvas.push_group(EVERYWHERE, Vec2::ZERO);
        for (left, color) in [(0.0, "red"), (1.0, "red"), (2.0, "red"), (3.0, "blue")] {
            bar(&mut canvas, left, left + 4.0, color);
            canvas.end_sample();
        }
        canvas.pop_group(&Composite::OVER);
        let picture = Picture::of(&mut canvas);
        assert_eq!(
            [0, 3, 5, 7].map(|x| picture.at(x, 0)),
            [[255, 0, 0, 64], [191, 0, 64, 255], [128, 0, 128, 128], [0; 4]]
        );
    }
}

/// The premultiplied pixels where there is only a backdrop, both, and only a source.
fn by_vello(mode: BlendMode, backdrop: &str, source: &str) -> Vec<Pixel> {
    let (mut context, mut pixmap) = (vello_cpu::RenderContext::new(3, 1), vello_cpu::Pixmap::new(3, 1));
    let bar = |context: &mut vello_cpu::RenderContext, left: f64, color: &str| {
        context.set_paint(AlphaColor::<Srgb>::new(css(color).to_srgb()));
        context.fill_rect(&kurbo::Rect::new(left, 0.0, left + 2.0, 1.0));
    };
    bar(&mut context, 0.0, backdrop);
    context.push_blend_layer(mode);
    bar(&mut context, 1.0, source);
    context.pop_layer();
    context.flush();
    context.render(&mut pixmap, &mut vello_cpu::Resources::new());
    pixmap.data().iter().map(|pixel| pixel.to_u8_array()).collect()
}

#[test]
fn composite_modes_agree_with_vello() {
    use Compose::*;
    use Mix::*;
    // In the order of the COLR table's numbers.
    let operators =
        [Clear, Copy, Dest, SrcOver, DestOver, SrcIn, DestIn, SrcOut, DestOut, SrcAtop, DestAtop, Xor, Plus];
    let separable = [Screen, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight, SoftLight, Difference];
    let others = [Exclusion, Multiply, Hue, Saturation, Color, Luminosity];
    let mixes = separable.into_iter().chain(others).map(BlendMode::from);
    for (number, theirs) in operators.into_iter().map(BlendMode::from).chain(mixes).enumerate() {
        for (backdrop, source) in [("#e08030c0", "#2070b0a0"), ("#203890", "#f0e010")] {
            let mut canvas = Canvas::new(3, 1, [0; 4]);
            bar(&mut canvas, 0.0, 2.0, backdrop);
            canvas.push_group(Rect::new(1.0, 0.0, 3.0, 1.0), Vec2::ZERO);
            bar(&mut canvas, 1.0, 3.0, source);
            canvas.pop_group(&Composite { mode: CompositeMode::from_colr(number as u8), ..Composite::OVER });
            let mut ours = [[0; 4]; 3];
            canvas.finish().copy_to(ours.as_flattened_mut(), 12, Transfer::Premultiplied);
            for (ours, expected) in ours.into_iter().zip(by_vello(theirs, backdrop, source)) {
                assert!(
                    ours.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 3),
                    "{theirs:?}: {ours:?}, {expected:?}"
                );
            }
        }
    }
}
