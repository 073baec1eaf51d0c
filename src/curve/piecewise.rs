//! CSS's `linear()`: a piecewise linear easing.

use std::fmt;

use crate::intern::Interner;
use crate::limits;

/// Two or more control points, in order of their inputs. They are interned, since an easing is `Copy`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Piecewise(&'static Points);

/// The bits of each input and output, which unlike floats have an order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Points(Box<[[u32; 2]]>);

impl Piecewise {
    /// From a call's arguments: each is an output, and up to two inputs as percentages.
    pub(super) fn parse(arguments: &[&str]) -> Option<Self> {
        static ALL: Interner<Points> = Interner::new();
        let number =
            |text: &str, scale: f64| Some((text.parse::<f64>().ok()? / scale) as f32).filter(|it| it.abs() <= 100.0);
        let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
        for argument in arguments {
            let (places, values): (Vec<_>, Vec<_>) = argument.split_whitespace().partition(|word| word.ends_with('%'));
            let ([output], 0..=2) = (&values[..], places.len()) else { return None };
            for place in &places {
                inputs.push(Some(number(place.strip_suffix('%')?, 100.0)?));
            }
            inputs.extend(places.is_empty().then_some(None));
            outputs.resize(inputs.len(), number(output, 1.0)?);
        }
        let points =
            spread_stops(&inputs).into_iter().zip(outputs).map(|point| <[f32; 2]>::from(point).map(f32::to_bits));
        (2..=limits::EASING_POINTS).contains(&inputs.len()).then(|| Self(ALL.intern(Points(points.collect()))))
    }

    /// Beyond the first and last points, their segments go on.
    pub(super) fn at(self, u: f32) -> f32 {
        let points = &self.0.0;
        let next = points.partition_point(|point| f32::from_bits(point[0]) <= u + 1e-6).clamp(1, points.len() - 1);
        let [[x0, y0], [x1, y1]] = [next - 1, next].map(|index| points[index].map(f32::from_bits));
        if x1 - x0 > 1e-6 { y0 + (y1 - y0) * (u - x0) / (x1 - x0) } else { y1 }
    }
}

impl fmt::Display for Piecewise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let point = |bits: &[u32; 2]| {
            let [input, output] = bits.map(f32::from_bits);
            // The shortest decimal of the fraction, with its point moved, reads back as the same fraction.
            let percent: f64 = format!("{input}e2").parse().unwrap_or_default();
            format!("{output} {percent}%")
        };
        write!(f, "linear({})", self.0.0.iter().map(point).collect::<Vec<_>>().join(", "))
    }
}

/// Places a list of stops as CSS does: the ends default to 0 and 1, none lies before an earlier one, and those without
/// a place are spread evenly between their neighbours.
pub(crate) fn spread_stops(places: &[Option<f32>]) -> Vec<f32> {
    let mut spread = Vec::from_iter(places.first().map(|first| first.unwrap_or(0.0)));
    for index in 1..places.len() {
        let (before, last) = (spread[index - 1], places.len() - 1);
        let placed = (index..last).find(|&next| places[next].is_some()).unwrap_or(last);
        let goal = places[placed].unwrap_or(1.0).max(before);
        spread.push(if placed == index { goal } else { before + (goal - before) / (placed - index + 1) as f32 });
    }
    spread
}
