//! Expected values are worked out by hand, or by `std`.

use glam::{Vec2, Vec4};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{BATCH, Expression, Inputs, constant, math};
use crate::audio::Levels;
use crate::limits;

/// For `count` units at 2 s, of which each is 0.1 s further through a run of 1 s.
fn values(text: &str, count: usize) -> Vec<f32> {
    let elapsed: Vec<f64> = (0..count).map(|unit| unit as f64 / 10.0).collect();
    let middles: Vec<Vec2> = (0..count).map(|unit| Vec2::new(unit as f32 / 4.0, 0.5)).collect();
    let (sound, size) = (&Levels::default(), Vec2::new(8.0, 2.0));
    let (elapsed, middles) = (&elapsed[..], &middles[..]);
    let inputs =
        Inputs { time: 2.0, sound, first: 0, count, elapsed, duration: 1.0, middles, size, seed: 1, stream: 2 };
    let (expression, mut values) = (text.parse::<Expression>().unwrap(), vec![Vec4::ZERO; count]);
    expression.evaluate(&inputs, &mut values);
    for (unit, value) in values.iter().enumerate() {
        assert_eq!(expression.first(&inputs.skip(unit)), value.is_finite().then_some(*value), "{text} alone");
    }
    values.iter().map(|value| value.x).collect()
}

#[test]
fn operators_bind_as_in_c() {
    for (text, expected) in [
        ("1 + 2 * 3", 7.0),
        ("8 - 4 - 2", 2.0),
        ("8 / 4 / 2", 1.0),
        ("-2 * -(1 + 2)", 6.0),
        ("-1 % 3", 2.0),
        ("1 + 1 == 2", 1.0),
        ("3 <= 2 || 1 < 2 && !0", 1.0),
        ("1 != 1", 0.0),
        ("0 ? 1 : 0 ? 2 : 3", 3.0),
        ("1 ? 0 ? 4 : 5 : 6", 5.0),
        ("1 ? 2 : 1 / 0", 2.0),
        (".5 + 2. + 1e2 + 25E-2", 102.75),
        (" \n TAU / pi\t", 2.0),
    ] {
        assert_eq!(constant(text), Some(expected), "{text}");
    }
}

#[test]
fn each_function_gives_its_value() {
    for (text, expected) in [
        ("sin(pi / 6)", 0.5),
        ("cos(pi)", -1.0),
        ("tan(pi / 4)", 1.0),
        ("atan2(1, 0) / pi", 0.5),
        ("abs(-3) + sign(-9) + sign(0)", 2.0),
        ("floor(-1.5) * 100 + ceil(1.2) * 10 + round(2.5)", -177.0),
        ("fract(-0.25) + mod(7, 3)", 1.75),
        ("min(3, 2) + max(1, 5, 4)", 7.0),
        ("clamp(7, 0, 5) + clamp(-2) + clamp(9)", 6.0),
        ("mix(10, 20, 0.25)", 12.5),
        ("step(1, 1) + step(1, 0.9)", 1.0),
        ("smoothstep(0, 4, 1)", 0.15625),
        ("smoothstep(4, 0, 1)", 0.84375),
        ("pow(2, 10) + sqrt(9) + hypot(3, 4)", 1032.0),
        ("log(exp(2))", 2.0),
    ] {
        assert!((constant(text).unwrap() - expected).abs() < 1e-8, "{text}");
    }
    assert_eq!(["sin(0)", "sin(pi)", "cos(0)", "cos(tau)"].map(|text| constant(text).unwrap()), [0.0, 0.0, 1.0, 1.0]);
}

#[test]
fn each_name_reads_its_input() {
    assert_eq!(values("time * 100 + count * 10 + index", 3), [230.0, 231.0, 232.0]);
    assert_eq!(values("t", 3), [0.0, 0.1, 0.2]);
    assert_eq!(values("x * width + y * height", 3), [1.0, 3.0, 5.0]);
    assert_eq!(values("level + bass + mid + treble + beat + band(x)", 2), [0.0; 2]);
}

#[test]
fn a_result_is_held_within_a_key_or_is_nan() {
    let found = values("1e30 / (index - 1)", 3);
    assert!(found[0] == -limits::KEY_VALUE && found[1].is_nan() && found[2] == limits::KEY_VALUE);
    for text in ["sqrt(-time)", "sin(time / 0)", "noise(time / 0)", "random(time / 0)", "index % 0"] {
        assert!(values(text, 2)[1].is_nan(), "{text}");
    }
}

#[test]
fn each_draw_is_its_own_and_a_key_gives_one_number() {
    let drawn = values("random(10, 20)", BATCH);
    let mean = drawn.iter().sum::<f32>() / BATCH as f32;
    assert!(drawn.iter().all(|value| (10.0..=20.0).contains(value)) && (mean - 15.0).abs() < 1.2, "{drawn:?}");
    assert!(values("random() - random()", BATCH).iter().all(|difference| *difference != 0.0));
    assert_eq!(values("random(index) - random(index)", 3), [0.0; 3]);
    let pairs = values("random(floor(index / 2))", 4);
    assert!(pairs[0] == pairs[1] && pairs[1] != pairs[2] && pairs[2] == pairs[3]);
}

#[test]
fn noise_is_smooth_and_fills_its_range() {
    let line: Vec<f64> = (-4000..4000).map(|step| math::noise(7, [f64::from(step) / 100.0, 0.3, -2.6])).collect();
    // It changes by at most 2 across a cell, and smoothstep's steepest slope is 1.5.
    assert!(line.array_windows().all(|[a, b]| (a - b).abs() <= 0.03 && a.abs() <= 1.0));
    assert!(line.iter().any(|value| *value > 0.4) && line.iter().any(|value| *value < -0.4));
}

#[test]
fn an_error_names_its_column_and_the_fix() {
    for (text, column, help) in [
        ("20 * sin(tme)", 10, "`time`"),
        ("20 * sine(t)", 6, "`sin`"),
        ("Math.sin(t)", 1, "leave out"),
        ("2 ^ t", 3, "pow("),
        ("2 ** t", 3, "pow("),
        ("2 t", 3, "`*`"),
        ("1 + (t * 2", 5, "missing `)`"),
        ("t * 2)", 6, "`(`"),
        ("t +", 3, "a number"),
        ("", 1, "a number"),
        ("t > 1 ? 2", 7, "? a : b"),
        ("t = 1", 3, "`==`"),
        ("1 + mix(1, 2)", 5, "`mix(from, to, share)`"),
        ("random", 1, "`random()`"),
        ("1.2.3", 1, "0.5"),
        ("0,5", 2, "point"),
        ("[0, t]", 1, "list of two"),
        ("$size", 1, "{size}"),
        ("t × é", 3, "+ - * /"),
    ] {
        let error = text.parse::<Expression>().unwrap_err();
        assert!(error.message().contains(&format!("column {column} ")), "{text}: {error}");
        assert!(error.help().unwrap().contains(help), "{text}: {error}");
    }
}

#[test]
fn length_and_depth_are_limited() {
    let depth = limits::EXPRESSION_DEPTH;
    assert_eq!(values(&("t+".repeat(depth - 1) + "1"), 2)[0], 1.0);
    for text in
        ["(".repeat(1500), "-".repeat(1500) + "t", "t+".repeat(depth) + "t", "t?t:".repeat(400), "1".repeat(3000)]
    {
        assert!(text.parse::<Expression>().unwrap_err().help().unwrap().contains("several tracks"));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn sine_and_floor_agree_with_std(x in -1e5..1e5f64, any in any::<f64>()) {
        prop_assert!((math::sin(x) - x.sin()).abs() < 1e-9);
        prop_assert_eq!([math::floor(x), math::floor(any)], [x.floor(), any.floor()]);
    }

    #[test]
    fn any_text_is_refused_or_evaluated(text in r"(t|x|index|1|0\.5|1e|é|[-+*/%(),?:!<$ ]|sin\(|random\(|noise\(|band\(){0,9}") {
        if text.parse::<Expression>().is_ok() {
            prop_assert!(values(&text, 3).iter().all(|value| value.is_nan() || value.abs() <= limits::KEY_VALUE));
        }
    }
}
