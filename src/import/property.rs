//! A Lottie property, which stays or follows keys.

use glam::{Vec2, Vec4};

use super::field::Field;
use super::losses::Losses;
use crate::curve::Bezier;
use crate::{Error, Result, limits};

/// Straight pieces along which the length of a curved path is measured.
const PATH_STEPS: usize = 32;

/// Takes the frames of a composition to those of the outermost one.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    pub(super) origin: f64,
    /// Above 0.
    pub(super) stretch: f64,
}

impl Clock {
    pub(super) const OUTERMOST: Self = Self { origin: 0.0, stretch: 1.0 };

    pub(super) fn outer(self, frame: f64) -> f64 {
        self.origin + frame * self.stretch
    }
}

pub(super) struct PropertyKey {
    /// Of the outermost composition.
    pub(super) frame: f64,
    value: Vec4,
    /// What the segment leads to, if not the next key's value. Older files have it.
    end: Option<Vec4>,
    /// For each lane. A key that holds has none.
    pub(super) easings: Option<[Bezier; 4]>,
    /// Of a position's path: the handles that leave this key and that reach the next.
    handles: [Vec2; 2],
}

pub(super) struct Property {
    /// In order of time, and never empty.
    pub(super) keys: Vec<PropertyKey>,
}

impl Property {
    pub(super) fn fixed(value: Vec4) -> Self {
        Self { keys: vec![PropertyKey { frame: 0.0, value, end: None, easings: None, handles: [Vec2::ZERO; 2] }] }
    }

    /// A lane that it does not give is `usual`.
    pub(super) fn read(field: &Field<'_>, usual: f32, clock: Clock, losses: &mut Losses) -> Result<Self> {
        let (keys, usual) = (field.get("k"), Vec4::splat(usual));
        losses.add_if(!field.get("x").text().is_empty(), "expressions are not run; convert them to keyframes first");
        if !field.value.is_object() {
            return field.vector_or(usual).map(Self::fixed);
        }
        if !keys.value[0].is_object() {
            return keys.vector_or(usual).map(Self::fixed);
        }
        let written = keys.items()?;
        if written.len() > limits::KEYS {
            let error = Error::input(format!("a property cannot have {} keys", written.len()));
            return Err(keys.locate(error.with_help(format!("use at most {}", limits::KEYS))));
        }
        let mut keys: Vec<PropertyKey> = Vec::new();
        for key in written {
            let before = keys.last();
            let handle = |name| key.get(name).vector_or(Vec4::ZERO).map(|it| Vec2::new(it.x, it.y));
            keys.push(PropertyKey {
                frame: clock.outer(key.get("t").number()?).max(before.map_or(f64::MIN, |it| it.frame)),
                value: key.get("s").vector_or(before.map_or(usual, |it| it.end.unwrap_or(it.value)))?,
                end: key.get("e").is_given().then(|| key.get("e").vector_or(usual)).transpose()?,
                easings: (!key.get("h").is_on()).then(|| easings(&key)).transpose()?,
                handles: [handle("to")?, handle("ti")?],
            });
        }
        Ok(Self { keys })
    }

    pub(super) fn is_animated(&self) -> bool {
        self.keys.iter().any(|key| key.value != self.keys[0].value || key.end.is_some_and(|end| end != key.value))
    }

    pub(super) fn first(&self) -> Vec4 {
        self.keys[0].value
    }

    /// Whether any of its keys has a value that `is_so`.
    pub(super) fn is_ever(&self, is_so: impl Fn(Vec4) -> bool) -> bool {
        self.keys.iter().any(|key| is_so(key.value))
    }

    pub(super) fn at(&self, frame: f64) -> Vec4 {
        let index = self.keys.partition_point(|key| key.frame <= frame);
        let key = &self.keys[index.saturating_sub(1)];
        let Some((next, easings)) = self.keys.get(index).zip(key.easings).filter(|_| index > 0) else {
            return key.value;
        };
        let (share, end) = (((frame - key.frame) / (next.frame - key.frame)) as f32, key.end.unwrap_or(next.value));
        let straight = key.value + (end - key.value) * Vec4::from_array(easings.map(|easing| easing.at(share)));
        if key.handles == [Vec2::ZERO; 2] {
            return straight;
        }
        let [from, to] = [key.value, end].map(|it| Vec2::new(it.x, it.y));
        let point = along([from, from + key.handles[0], to + key.handles[1], to], easings[0].at(share));
        Vec4::new(point.x, point.y, straight.z, straight.w)
    }
}

/// Each handle's `x` and `y` is one number for all lanes, or a list.
fn easings(key: &Field<'_>) -> Result<[Bezier; 4]> {
    let read = |handle: &str, axis: &str, usual: f64| {
        let field = key.get(handle).get(axis);
        field.vector_or(Vec4::splat(field.number_or(usual)? as f32))
    };
    let [x1, x2] = [read("o", "x", 0.0)?, read("i", "x", 1.0)?].map(|x| x.clamp(Vec4::ZERO, Vec4::ONE));
    let [y1, y2] =
        [read("o", "y", 0.0)?, read("i", "y", 1.0)?].map(|y| y.clamp(Vec4::splat(-100.0), Vec4::splat(100.0)));
    Ok([0, 1, 2, 3].map(|lane| Bezier([x1[lane], y1[lane], x2[lane], y2[lane]])))
}

/// The point at a `share` of a cubic Bézier's length.
fn along([a, b, c, d]: [Vec2; 4], share: f32) -> Vec2 {
    let points: [Vec2; PATH_STEPS + 1] = std::array::from_fn(|step| {
        let (u, v) = (step as f32 / PATH_STEPS as f32, 1.0 - step as f32 / PATH_STEPS as f32);
        a * v * v * v + 3.0 * u * v * (b * v + c * u) + d * u * u * u
    });
    let mut left = share.max(0.0) * points.array_windows().map(|[from, to]| from.distance(*to)).sum::<f32>();
    for [from, to] in points.array_windows() {
        let length = from.distance(*to);
        if left < length {
            return from.lerp(*to, left / length);
        }
        left -= length;
    }
    d
}
