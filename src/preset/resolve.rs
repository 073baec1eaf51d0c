//! Validates a track, and resolves its defaults and shorthands.

use std::fmt::{Debug, Display};
use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::Vec4;

use super::{
    AnyTrack, ApplicationMode, BlendMode, KeyValue, Keyframe, LoopMode, Order, PresetSettings, RangeSelector,
    RangeShape, TimingMode, Track, TrackOptions, TrackType, TrackValue, Unit,
};
use crate::curve::{Curve, Easing, Key};
use crate::expression::{Expression, Reads};
use crate::input::check_range;
use crate::{Error, Result, limits};

/// An enabled track, ready to be bound to a text.
#[derive(Clone, Debug)]
pub(crate) struct ResolvedTrack {
    /// Its place among the preset's tracks.
    pub(crate) index: usize,
    pub(crate) timing: Timing,
    /// With the preset's `defaults` filled in.
    pub(crate) options: TrackOptions,
    /// A custom track has none.
    pub(crate) keys: Option<Arc<ResolvedKeys>>,
}

/// Which units a track selects, and when each runs. Times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Timing {
    pub(crate) unit: Unit,
    pub(crate) order: Order,
    pub(crate) selection: Selection,
    pub(crate) start_time: f64,
    pub(crate) duration: f64,
    pub(crate) delay: Option<f64>,
    /// The time within which all units finish.
    pub(crate) total: Option<f64>,
    /// Whether `duration` and `delay` are for each em of a unit's width.
    pub(crate) is_per_em: bool,
    pub(crate) stagger_easing: Easing,
    pub(crate) loop_mode: LoopMode,
    pub(crate) seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Selection {
    All,
    Interval { first: usize, every: usize },
    Random { share: f64 },
}

#[derive(Debug)]
pub(crate) struct ResolvedKeys {
    pub(crate) track_type: TrackType,
    /// A key whose value is not fixed holds the first of its extremes, or else `neutral`.
    pub(crate) curve: Curve<Vec4>,
    /// The value of each of the curve's keys.
    pub(crate) values: Vec<KeyValue<Vec4>>,
    /// The value that changes nothing, under the track's blend mode.
    pub(crate) neutral: Vec4,
    /// Whether an expression's result is taken from 1. The other values have been already.
    pub(crate) is_inverted: bool,
}

impl ResolvedTrack {
    /// Those of its keys and of its ranges.
    fn expressions(&self) -> impl Iterator<Item = &Expression> {
        let of_keys = self.keys.iter().flat_map(|keys| &keys.values).filter_map(KeyValue::as_expression);
        of_keys.chain(self.options.range.iter().flat_map(RangeSelector::expressions))
    }

    /// What its values and its weights depend on.
    pub(crate) fn reads(&self) -> Reads {
        let ranges = self.options.range.iter().flat_map(RangeSelector::all);
        let circles = ranges.filter(|range| range.shape == RangeShape::Circle).map(|_| Reads::GEOMETRY);
        self.expressions().map(Expression::reads).chain(circles).collect()
    }

    /// About how many plain tracks it is as much work as.
    pub(crate) fn cost(&self) -> usize {
        const OPERATIONS_A_TRACK: usize = 16;
        let ranges = self.options.range.iter().flat_map(RangeSelector::all).count();
        ranges.max(1) + self.expressions().map(Expression::size).sum::<usize>() / OPERATIONS_A_TRACK
    }
}

/// Checks `track`, and resolves it unless it has no effect.
pub(super) fn resolve(index: usize, track: &AnyTrack, preset: &PresetSettings) -> Result<Option<ResolvedTrack>> {
    check_options(track.options())?;
    super::pieces::check_target(track, preset.pieces.as_ref())?;
    let options = track.options().with_defaults(preset.defaults.as_ref().unwrap_or(&TrackOptions::default()));
    let keys = match track {
        AnyTrack::Number(track) => resolve_keys(track, &options)?,
        AnyTrack::Vector(track) => resolve_keys(track, &options)?,
        AnyTrack::Color(track) => resolve_keys(track, &options)?,
        AnyTrack::Custom(_) => None,
    };
    let range = options.range.as_ref();
    let last_key = keys.as_ref().map_or(0.0, |keys| keys.curve.duration());
    let duration = options.duration.unwrap_or(range.map_or(last_key, |range| range.last_key_time().max(last_key)));
    let wiggles = keys.iter().flat_map(|keys| &keys.values).any(|value| matches!(value, KeyValue::Wiggle { .. }));
    if keys.is_some() && duration == 0.0 && (wiggles || range.is_some_and(|range| range.sweeps())) {
        return Err(needs_duration(if wiggles { "a wiggle needs" } else { "a range that moves needs" }));
    }
    let timing = resolve_timing(&options, duration, preset)?;
    let has_effect = options.enabled != Some(false) && track.has_keys();
    Ok(has_effect.then(|| ResolvedTrack { index, timing, options, keys: keys.map(Arc::new) }))
}

fn check_given<T: PartialOrd + Display + Debug>(field: &str, value: Option<T>, range: RangeInclusive<T>) -> Result<()> {
    value.map_or(Ok(()), |value| check_range(field, value, range))
}

/// Checks the fields that matter under every mode.
pub(super) fn check_options(options: &TrackOptions) -> Result<()> {
    check_given("start_time", options.start_time, 0.0..=limits::SECONDS)?;
    check_given("duration", options.duration, 0.0..=limits::SECONDS)?;
    check_given("character_delay", options.character_delay, 0.0..=limits::SECONDS)?;
    check_given("character_delay_frames", options.character_delay_frames, 0.0..=limits::SECONDS)?;
    check_given("weight", options.weight, 0.0..=1.0)?;
    check_given("angle", options.angle, -360.0..=360.0)?;
    check_given("softness", options.softness, 0.0..=1.0)?;
    check_given("band_width", options.band_width, 0.01..=100.0)?;
    check_given("radius", options.radius, 0.01..=1000.0)?;
    check_given("wavelength", options.wavelength, 0.02..=1000.0)?;
    check_given("roughness", options.roughness, 0.0..=100.0)?;
    super::pieces::check_origin(options.origin.map(Into::into))?;
    if options.character_delay.is_some() && options.character_delay_frames.is_some() {
        let error = Error::input("`character_delay` and `character_delay_frames` are both given");
        return Err(error
            .with_help("keep one: the first is in seconds, the second in frames")
            .within("character_delay"));
    }
    if options.characters.as_ref().is_some_and(|set| set.chars().count() > limits::SCRAMBLE_SET) {
        let help = format!("use at most {}", limits::SCRAMBLE_SET);
        return Err(Error::input("a scramble cannot have so many characters").with_help(help).within("characters"));
    }
    options.range.as_ref().map_or(Ok(()), |range| range.check().map_err(|error| error.within("range")))
}

/// A field that the chosen modes do not use is not checked, since Unreal's dumps carry every field.
fn resolve_timing(options: &TrackOptions, duration: f64, preset: &PresetSettings) -> Result<Timing> {
    let total = match (options.timing_mode.unwrap_or_default(), options.total_text_duration) {
        (TimingMode::PerCharacterDuration, _) => None,
        (TimingMode::TotalDuration, total @ Some(_)) => total,
        (TimingMode::PerEmDuration, total) if options.loop_mode.unwrap_or_default() == LoopMode::None => total,
        (TimingMode::PerEmDuration, _) => {
            let error = Error::input("a track that loops cannot have `per_em_duration`");
            return Err(error
                .with_help("remove `loop`, and give the preset \"phase\": \"loop\"")
                .within("timing_mode"));
        }
        (TimingMode::TotalDuration, None) => {
            let error = Error::input("`total_duration` needs a `total_text_duration`");
            return Err(error.with_help("add \"total_text_duration\": 2, in seconds").within("timing_mode"));
        }
    };
    check_given("total_text_duration", total, 0.0..=limits::SECONDS)?;
    let in_frames = options.character_delay_frames.map(|frames| frames / preset.frame_rate.unwrap_or(30.0));
    Ok(Timing {
        unit: options.unit.unwrap_or_default(),
        order: options.order.unwrap_or_default(),
        selection: resolve_selection(options)?,
        start_time: options.start_time.unwrap_or(0.0),
        duration,
        // A range does the staggering itself.
        delay: options.character_delay.or(in_frames).or(options.range.as_ref().map(|_| 0.0)),
        total,
        is_per_em: options.timing_mode == Some(TimingMode::PerEmDuration),
        stagger_easing: options.stagger_easing.unwrap_or_default(),
        loop_mode: options.loop_mode.unwrap_or_default(),
        seed: options.seed.or(preset.seed).unwrap_or(0),
    })
}

fn resolve_selection(options: &TrackOptions) -> Result<Selection> {
    Ok(match options.application_mode.unwrap_or_default() {
        ApplicationMode::PerCharacter => Selection::All,
        ApplicationMode::Interval => {
            let every = options.application_interval.unwrap_or(2);
            check_range("application_interval", every, 1..=i32::MAX.into())?;
            Selection::Interval { first: (options.apply_to_first_char == Some(false)).into(), every: every as usize }
        }
        ApplicationMode::Random => {
            let share = options.random_probability.unwrap_or(0.5);
            check_range("random_probability", share, 0.0..=1.0)?;
            Selection::Random { share }
        }
    })
}

fn needs_duration(subject: &str) -> Error {
    Error::input(format!("{subject} a `duration`"))
        .with_help("add \"duration\": 0.5, in seconds, here or in `defaults`")
}

fn resolve_keys<T: TrackValue>(track: &Track<T>, options: &TrackOptions) -> Result<Option<ResolvedKeys>> {
    let keyframes = expand_shorthands(track, options)?;
    if keyframes.is_empty() {
        return Ok(None);
    }
    let is_inverted = track.track_type == TrackType::Opacity && options.invert_opacity == Some(true);
    let (base, sign) = if is_inverted { (Vec4::X, -1.0) } else { (Vec4::ZERO, 1.0) };
    let (value, slope) = (|value: T| base + value.to_lanes() * sign, |slope: T| slope.to_lanes() * sign);
    let neutral = neutral_value(track.track_type, options);
    // A curve of the keyframes themselves sorts and checks them.
    let sorted = Curve::new(keyframes.iter().map(|keyframe| Key::new(keyframe.time, keyframe)));
    let sorted = sorted.map_err(|error| error.within("keyframes"))?;
    let values: Vec<_> = sorted.keys().iter().map(|key| key.value.value.map(value)).collect();
    let keys = sorted.keys().iter().zip(&values).map(|(&Key { time, value: keyframe, .. }, value)| Key {
        time,
        value: value.extremes().first().copied().unwrap_or(neutral),
        interp: keyframe.interp.or(options.interp).unwrap_or_default(),
        in_tangent: keyframe.in_tangent.map(slope),
        out_tangent: keyframe.out_tangent.map(slope),
    });
    Ok(Some(ResolvedKeys { track_type: track.track_type, curve: Curve::new(keys)?, values, neutral, is_inverted }))
}

fn neutral_value(track_type: TrackType, options: &TrackOptions) -> Vec4 {
    match options.blend_mode.unwrap_or_default() {
        BlendMode::Additive => Vec4::ZERO,
        BlendMode::Multiply => Vec4::ONE,
        BlendMode::Override | BlendMode::CrossFade => track_type.identity(),
    }
}

pub(crate) fn expand_shorthands<T: TrackValue>(track: &Track<T>, options: &TrackOptions) -> Result<Vec<Keyframe<T>>> {
    let keys = &track.keys;
    let key = |time, value: &Option<KeyValue<T>>| {
        let neutral = neutral_value(track.track_type, options);
        Keyframe::new(time, value.clone().unwrap_or(KeyValue::Fixed(T::from_lanes(neutral))))
    };
    match (keys.from.is_some() || keys.to.is_some(), keys.value.is_some(), !keys.keyframes.is_empty()) {
        (false, false, _) => Ok(keys.keyframes.clone()),
        (false, true, false) => Ok(vec![key(0.0, &keys.value)]),
        (true, false, false) => {
            let duration = options.duration.ok_or_else(|| needs_duration("`from` and `to` need"))?;
            Ok(vec![key(0.0, &keys.from), key(duration, &keys.to)])
        }
        (.., has_keyframes) => Err(Error::input("a track has `keyframes`, or `from` and `to`, or a `value`")
            .with_help("keep only one of the three")
            .within(if has_keyframes { "keyframes" } else { "value" })),
    }
}
