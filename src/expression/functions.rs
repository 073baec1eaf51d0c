//! The table of functions and operators. A new function is one more row here.

use std::f64::consts::FRAC_PI_2;

use super::math::{clamp, floor, modulo, noise, random, sin, smoothstep};

/// Replaces each unit's first argument with its result. It is given a seed, and the further arguments.
#[derive(Clone, Copy, Debug)]
pub(super) enum Kernel {
    Unary(fn(u64, &mut [f64])),
    Binary(fn(u64, &mut [f64], &[f64])),
    Ternary(fn(u64, &mut [f64], &[f64], &[f64])),
}

#[derive(Debug)]
pub(super) struct Function {
    /// A name has a row for each number of arguments that it takes.
    pub(super) name: &'static str,
    /// As they are shown to someone who gave the wrong number.
    pub(super) parameters: &'static [&'static str],
    pub(super) kernel: Kernel,
    /// Whether it depends on the seed, and so is never constant.
    pub(super) is_seeded: bool,
}

macro_rules! kernel {
    ($seed:pat, ($a:ident) $result:expr) => {
        Kernel::Unary(|$seed, values| {
            for value in values {
                let $a = *value;
                *value = $result;
            }
        })
    };
    ($seed:pat, ($a:ident, $b:ident) $result:expr) => {
        Kernel::Binary(|$seed, values, second| {
            for (value, &$b) in values.iter_mut().zip(second) {
                let $a = *value;
                *value = $result;
            }
        })
    };
    ($seed:pat, ($a:ident, $b:ident, $c:ident) $result:expr) => {
        Kernel::Ternary(|$seed, values, second, third| {
            for ((value, &$b), &$c) in values.iter_mut().zip(second).zip(third) {
                let $a = *value;
                *value = $result;
            }
        })
    };
}

macro_rules! functions {
    (
        $($name:literal ($($parameter:ident),+) => $result:expr,)*;
        $($seeded:literal ($($input:ident),+) with $seed:ident => $drawn:expr,)*
    ) => {
        pub(super) static FUNCTIONS: &[Function] = &[
            $(Function {
                name: $name,
                parameters: &[$(stringify!($parameter)),+],
                kernel: kernel!(_, ($($parameter),+) $result),
                is_seeded: false,
            },)*
            $(Function {
                name: $seeded,
                parameters: &[$(stringify!($input)),+],
                kernel: kernel!($seed, ($($input),+) $drawn),
                is_seeded: true,
            },)*
        ];
    };
}

functions! {
    "+" (a, b) => a + b,
    "-" (a, b) => a - b,
    "*" (a, b) => a * b,
    "/" (a, b) => a / b,
    "%" (a, b) => modulo(a, b),
    "-" (a) => -a,
    "!" (a) => f64::from(!is_true(a)),
    "<" (a, b) => f64::from(a < b),
    "<=" (a, b) => f64::from(a <= b),
    ">" (a, b) => f64::from(a > b),
    ">=" (a, b) => f64::from(a >= b),
    "==" (a, b) => f64::from(a == b),
    "!=" (a, b) => f64::from(a != b),
    "&&" (a, b) => f64::from(is_true(a) & is_true(b)),
    "||" (a, b) => f64::from(is_true(a) | is_true(b)),
    "?" (condition, a, b) => if is_true(condition) { a } else { b },
    "sin" (radians) => sin(radians),
    "cos" (radians) => sin(radians + FRAC_PI_2),
    "tan" (radians) => radians.tan(),
    "atan2" (y, x) => y.atan2(x),
    "abs" (x) => x.abs(),
    "sign" (x) => f64::from(x > 0.0) - f64::from(x < 0.0),
    "floor" (x) => floor(x),
    "ceil" (x) => -floor(-x),
    "round" (x) => floor(x + 0.5),
    "fract" (x) => x - floor(x),
    "mod" (x, period) => modulo(x, period),
    "min" (a, b) => a.min(b),
    "min" (a, b, c) => a.min(b).min(c),
    "max" (a, b) => a.max(b),
    "max" (a, b, c) => a.max(b).max(c),
    "clamp" (x) => clamp(x, 0.0, 1.0),
    "clamp" (x, low, high) => clamp(x, low, high),
    "mix" (from, to, share) => from * (1.0 - share) + to * share,
    "step" (edge, x) => f64::from(x >= edge),
    "smoothstep" (from, to, x) => smoothstep(from, to, x),
    "pow" (x, power) => x.powf(power),
    "sqrt" (x) => x.sqrt(),
    "exp" (x) => x.exp(),
    "log" (x) => x.ln(),
    "hypot" (x, y) => (x * x + y * y).sqrt(),
    ;
    "random" (key) with seed => random(seed, key),
    "noise" (x) with seed => noise(seed, [x]),
    "noise" (x, y) with seed => noise(seed, [x, y]),
    "noise" (x, y, z) with seed => noise(seed, [x, y, z]),
}

/// Neither 0 nor NaN.
#[inline]
fn is_true(value: f64) -> bool {
    value.abs() > 0.0
}

pub(super) fn find(name: &str, arguments: usize) -> Option<&'static Function> {
    FUNCTIONS.iter().find(|function| function.name == name && function.parameters.len() == arguments)
}
