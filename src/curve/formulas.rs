//! The table of easings that are written as calls, such as `steps(4)`. A new easing is one more row here.

use super::Bezier;
use crate::input::names;

/// A call's arguments, padded with zeros.
pub(super) type Arguments = [f32; 4];

pub(super) struct Formula {
    /// A valid call, which gives its name and how many numbers it takes. One that takes none has no brackets.
    pub(super) example: &'static str,
    /// Words that may follow the numbers. Each stands for one more number, which is 0 without one.
    pub(super) keywords: &'static [(&'static str, f32)],
    /// The fix for a call that is not valid.
    pub(super) help: &'static str,
    pub(super) accepts: fn(Arguments) -> bool,
    /// Eases each of the factors, which lie between 0 and 1.
    pub(super) ease: fn(Arguments, &mut [f32]),
}

// CSS's step positions.
const JUMP_END: f32 = 0.0;
const JUMP_START: f32 = 1.0;
const JUMP_NONE: f32 = 2.0;
const JUMP_BOTH: f32 = 3.0;

pub(super) const FORMULAS: &[Formula] = &[
    Formula {
        example: "cubic-bezier(0.2, 0, 0, 1)",
        keywords: &[],
        help: "write cubic-bezier(x1, y1, x2, y2), with each x from 0 to 1 and y from -100 to 100",
        accepts: |points| points.chunks(2).all(|point| (0.0..=1.0).contains(&point[0]) && point[1].abs() <= 100.0),
        ease: |points, factors| Bezier(points).at_all(factors),
    },
    Formula {
        example: "steps(4)",
        keywords: &[
            ("jump-end", JUMP_END),
            ("end", JUMP_END),
            ("jump-start", JUMP_START),
            ("start", JUMP_START),
            ("jump-none", JUMP_NONE),
            ("jump-both", JUMP_BOTH),
        ],
        help: "write steps(n) or steps(n, position), with a whole n from 1 to 10000, and start, end, jump-both or \
               jump-none, which needs 2 steps",
        accepts: |[n, position, ..]| {
            (1.0..=10_000.0).contains(&n) && n.fract() == 0.0 && (n, position) != (1.0, JUMP_NONE)
        },
        ease: steps,
    },
    Formula {
        example: "spring(0.4)",
        keywords: &[],
        help: "write spring(bounce), with a bounce from 0 to 0.9",
        accepts: |[bounce, ..]| (0.0..=0.9).contains(&bounce),
        ease: |[bounce, ..], factors| {
            let left = spring_displacement(bounce, 1.0);
            factors.iter_mut().for_each(|u| *u = 1.0 - spring_displacement(bounce, *u) + *u * left);
        },
    },
];

impl Formula {
    pub(super) fn name(&self) -> &'static str {
        self.example.split('(').next().unwrap_or_default()
    }

    /// The arguments of a call, if it is valid.
    pub(super) fn read(&self, words: &[&str]) -> Option<Arguments> {
        let (numbers, rest) = words.split_at_checked(self.number_count())?;
        let mut arguments = Arguments::default();
        for (argument, number) in arguments.iter_mut().zip(numbers) {
            *argument = number.parse().ok()?;
        }
        match rest {
            [] => {}
            [word] => arguments[numbers.len()] = self.keywords.iter().find(|(known, _)| names::same(known, word))?.1,
            _ => return None,
        }
        (self.accepts)(arguments).then_some(arguments)
    }

    /// The call with these `arguments`.
    pub(super) fn write(&self, arguments: Arguments) -> String {
        let (numbers, rest) = arguments.split_at(self.number_count());
        let keyword = self.keywords.iter().find(|(_, value)| *value != 0.0 && rest.first() == Some(value));
        let words: Vec<_> = numbers.iter().map(f32::to_string).chain(keyword.map(|it| it.0.to_owned())).collect();
        if words.is_empty() { self.name().to_owned() } else { format!("{}({})", self.name(), words.join(", ")) }
    }

    fn number_count(&self) -> usize {
        self.example.matches(['(', ',']).count()
    }
}

fn steps([n, position, ..]: Arguments, factors: &mut [f32]) {
    let first = f32::from(position == JUMP_START || position == JUMP_BOTH);
    let jumps = n + f32::from(position == JUMP_BOTH) - f32::from(position == JUMP_NONE);
    // The epsilon keeps a step that falls on a frame from being rounded to just after it.
    factors.iter_mut().for_each(|u| *u = ((((*u + 1e-6) * n).floor() + first) / jumps).min(1.0));
}

/// The displacement of a damped harmonic oscillator that is released at 1.
fn spring_displacement(bounce: f32, u: f32) -> f32 {
    const DECAY: f32 = 7.0;
    let damping = 1.0 - bounce;
    // The minimum frequency approximates critical damping, where the formula is 0 / 0.
    let frequency = (DECAY * (1.0 - damping * damping).sqrt() / damping).max(1e-3);
    let (sine, cosine) = (frequency * u).sin_cos();
    (-DECAY * u).exp() * (cosine + DECAY / frequency * sine)
}
