use super::*;

const SIDE: usize = 96;

/// The direct convolution of a square picture with a Gaussian.
fn gaussian(alphas: &[f64], sigma: Vec2) -> Vec<f64> {
    let along_rows_and_transposed = |alphas: &[f64], sigma: f32| -> Vec<f64> {
        let weight =
            |offset: i32| if offset == 0 { 1.0 } else { (-0.5 * (f64::from(offset) / f64::from(sigma)).powi(2)).exp() };
        let weights: Vec<f64> = (0..500).map(weight).collect();
        let total = 2.0 * weights.iter().sum::<f64>() - 1.0;
        let blurred =
            |x: usize, y: usize| (0..SIDE).map(|i| alphas[y * SIDE + i] * weights[i.abs_diff(x)]).sum::<f64>();
        (0..SIDE * SIDE).map(|index| blurred(index / SIDE, index % SIDE) / total).collect()
    };
    along_rows_and_transposed(&along_rows_and_transposed(alphas, sigma.x), sigma.y)
}

fn blurred(shape: &Shape, blur: Vec2) -> Picture {
    let effects = Effects { blur, ..Effects::NONE };
    Picture::drawn(SIDE as u32, SIDE as u32, |canvas| fill(canvas, shape, at(20.3, 75.6), &WHITE, &effects))
}

#[test]
fn figures_and_groups_blur_as_a_gaussian() {
    let shape = glyph_shape('R', 80.0);
    let sharp = blurred(&shape, Vec2::ZERO).alphas();
    for sigma in [(0.8, 0.8), (2.0, 2.0), (3.7, 3.7), (8.0, 8.0), (30.0, 30.0), (12.0, 0.0), (1.0, 6.0)].map(Vec2::from)
    {
        // A group of one colour takes a shorter way than one whose colours might differ.
        let group = |paint: &Paint<'_>| {
            Picture::drawn(SIDE as u32, SIDE as u32, |canvas| {
                canvas.push_group(shape.bounds().translated(Vec2::new(20.3, 75.6)), sigma);
                fill(canvas, &shape, at(20.3, 75.6), paint, &Effects::NONE);
                canvas.pop_group(&Composite::OVER);
            })
        };
        let expected = gaussian(&sharp, sigma);
        for picture in [
            blurred(&shape, sigma),
            group(&WHITE),
            group(&Paint {
                overlays: [Some(Overlay { source: PaintSource::Solid, tint: Color::WHITE }), None],
                ..WHITE
            }),
        ] {
            let error = largest_difference(&picture.alphas(), &expected);
            assert!(error < 0.015, "sigma {sigma} is off by {error}");
            assert!(picture.pixels.iter().all(|pixel| pixel[..3] == [255; 3] || *pixel == [0; 4]));
        }
    }
}

#[test]
fn a_growing_blur_never_jumps() {
    let shape = glyph_shape('R', 40.0);
    let mut before = blurred(&shape, Vec2::ZERO).alphas();
    // The steps are small enough that a true Gaussian changes by under 1% in each.
    let sigmas = std::iter::successors(Some(0.0), |sigma| Some(sigma + 0.012 * f32::max(*sigma, 1.0)));
    for sigma in sigmas.take_while(|&sigma| sigma < 8.0) {
        let after = blurred(&shape, Vec2::splat(sigma)).alphas();
        let jump = largest_difference(&before, &after);
        assert!(jump < 0.02, "a jump of {jump} at sigma {sigma}");
        before = after;
    }
}

#[test]
fn a_blurred_group_mixes_its_colours_and_gains_alpha() {
    let middle = |right: &str| {
        let picture = Picture::drawn(41, 1, |canvas| {
            canvas.push_group(Rect::new(0.0, 0.0, 41.0, 1.0), Vec2::new(4.0, 0.0));
            for (left, color) in [(0.0, "#ff000040"), (21.0, right)] {
                fill(
                    canvas,
                    &rect(left, 0.0, left + 20.0, 1.0),
                    at(0.0, 0.0),
                    &Paint::solid(css(color)),
                    &Effects::NONE,
                );
            }
            canvas.pop_group(&Composite { gain: 2.0, ..Composite::OVER });
        });
        picture.at(20, 0)
    };
    // The gap of one pixel takes away 1 / (4·√(2π)) of the alpha.
    assert_near(middle("#0000ff40"), [128, 0, 128, 115], 3);
    assert_near(middle("#ff000040"), [255, 0, 0, 115], 1);
}

#[test]
fn absurd_blurs_are_held() {
    let shape = glyph_shape('R', 40.0);
    assert_eq!(blurred(&shape, Vec2::new(f32::NAN, -3.0)), blurred(&shape, Vec2::ZERO));
    assert_eq!(blurred(&shape, Vec2::new(1e30, f32::INFINITY)).ink(), 0.0);
    assert_eq!(blurred(&rect(-1e6, -1e6, 1e6, 1e6), Vec2::splat(1e30)).ink(), (SIDE * SIDE) as f64);
}
