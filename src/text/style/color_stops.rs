//! A CSS gradient's colours: its stops, its hints and the space in which they are interpolated.

use color::{AlphaColor, ColorSpaceTag, DynamicColor, HueDirection, Srgb};

use super::css::words;
use super::dimension::Dimension;
use crate::curve::spread_stops;
use crate::input::names;
use crate::{Color, Error, Result, limits};

const SPACES: [(&str, ColorSpaceTag); 15] = [
    ("srgb", ColorSpaceTag::Srgb),
    ("srgb-linear", ColorSpaceTag::LinearSrgb),
    ("display-p3", ColorSpaceTag::DisplayP3),
    ("a98-rgb", ColorSpaceTag::A98Rgb),
    ("prophoto-rgb", ColorSpaceTag::ProphotoRgb),
    ("rec2020", ColorSpaceTag::Rec2020),
    ("lab", ColorSpaceTag::Lab),
    ("oklab", ColorSpaceTag::Oklab),
    ("xyz", ColorSpaceTag::XyzD65),
    ("xyz-d50", ColorSpaceTag::XyzD50),
    ("xyz-d65", ColorSpaceTag::XyzD65),
    ("hsl", ColorSpaceTag::Hsl),
    ("hwb", ColorSpaceTag::Hwb),
    ("lch", ColorSpaceTag::Lch),
    ("oklch", ColorSpaceTag::Oklch),
];
const HUE_DIRECTIONS: [(&str, HueDirection); 4] = [
    ("shorter", HueDirection::Shorter),
    ("longer", HueDirection::Longer),
    ("increasing", HueDirection::Increasing),
    ("decreasing", HueDirection::Decreasing),
];

/// CSS's `<color-interpolation-method>`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Interpolation(ColorSpaceTag, HueDirection);

impl Interpolation {
    /// Takes an `in oklch longer hue` out of `words`, if they have one.
    pub(super) fn take(words: &mut Vec<&str>) -> Result<Option<Self>> {
        let Some(start) = words.iter().position(|word| *word == "in") else { return Ok(None) };
        let space = names::choose("colour space", words.get(start + 1).unwrap_or(&""), SPACES)?;
        let is_polar =
            matches!(space, ColorSpaceTag::Hsl | ColorSpaceTag::Hwb | ColorSpaceTag::Lch | ColorSpaceTag::Oklch);
        let (direction, length) = match words[start + 2..] {
            [direction, "hue", ..] if is_polar => (names::choose("hue direction", direction, HUE_DIRECTIONS)?, 4),
            [_, "hue", ..] => {
                return Err(
                    Error::input(format!("`{}` has no hue", words[start + 1])).with_help("use hsl, hwb, lch or oklch")
                );
            }
            _ => (HueDirection::Shorter, 2),
        };
        words.drain(start..start + length);
        Ok(Some(Self(space, direction)))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ColorStops {
    /// The first and the last have a colour, and so has one of any two neighbours.
    stops: Vec<Stop>,
    interpolation: Option<Interpolation>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Stop {
    /// A hint has none.
    color: Option<DynamicColor>,
    position: Option<Dimension>,
}

impl ColorStops {
    /// From the `parts` between a gradient's commas. `position` reads a place on its line.
    pub(super) fn parse(
        parts: &[&str],
        interpolation: Option<Interpolation>,
        position: fn(&str) -> Option<Dimension>,
    ) -> Result<Self> {
        let mut stops = Vec::new();
        for words in parts.iter().map(|part| words(part)) {
            let Some((first, places)) = words.split_first() else { continue };
            if let Some(hint) = position(first).filter(|_| places.is_empty()) {
                stops.push(Stop { color: None, position: Some(hint) });
                continue;
            }
            let color = Some(parse_color(first, interpolation)?);
            stops.extend(places.is_empty().then_some(Stop { color, position: None }));
            for place in places {
                let position = position(place).ok_or_else(|| {
                    Error::input(format!("`{place}` is not a place on this gradient"))
                        .with_help("write it like 30%, 12px or 0.5em; in a conic gradient, like 30% or 90deg")
                })?;
                stops.push(Stop { color, position: Some(position) });
            }
        }
        if !(2..=limits::STYLE_LIST).contains(&stops.iter().flat_map(|stop| stop.color).count()) {
            return Err(Error::input(format!("a gradient has 2 to {} colours", limits::STYLE_LIST)));
        }
        let is_hint = |index: usize| stops.get(index).is_none_or(|stop| stop.color.is_none());
        if is_hint(0) || (0..stops.len()).any(|index| is_hint(index) && is_hint(index + 1)) {
            return Err(Error::input("a place without a colour must stand between two colours")
                .with_help("write it like \"linear-gradient(red, 30%, blue)\""));
        }
        Ok(Self { stops, interpolation })
    }

    pub(super) fn positions_mut(&mut self) -> impl Iterator<Item = &mut Dimension> {
        self.stops.iter_mut().flat_map(|stop| &mut stop.position)
    }

    /// Whether its offsets differ between gradient lines of different lengths.
    pub(crate) fn depends_on_length(&self) -> bool {
        self.stops.iter().flat_map(|stop| stop.position).any(|position| !position.is_fraction())
    }

    /// Each stop's fraction of a gradient line of `length` px. They never fall, and may lie outside 0 … 1.
    pub(crate) fn offsets(&self, length: f32, font_size: f32) -> Vec<f32> {
        let offset = |stop: &Stop| stop.position.map(|position| position.fraction_of(length, font_size));
        spread_stops(&self.stops.iter().map(offset).collect::<Vec<_>>())
    }

    /// The colour at `offset`, given the stops' [`offsets`](Self::offsets), in sRGB with straight alpha.
    pub(crate) fn color_at(&self, offsets: &[f32], offset: f32) -> [f32; 4] {
        let (reached, last) = (offsets.partition_point(|stop| *stop <= offset), offsets.len() - 1);
        let colored = |index: usize| Some((index, self.stops[index].color?));
        let before = (0..reached.clamp(1, last)).rev().find_map(colored);
        let after = (reached.clamp(1, last)..=last).find_map(colored);
        let Some(((first, from), (second, to))) = before.zip(after) else { return [0.0; 4] };
        let along = |offset: f32| (offset - offsets[first]) / (offsets[second] - offsets[first]);
        let t = match reached {
            0 => 0.0,
            _ if reached > last => 1.0,
            _ if second == first + 1 => along(offset),
            // A hint is where the colours are half mixed.
            _ => match along(offsets[first + 1]) {
                ..=0.0 => 1.0,
                1.0.. => 0.0,
                hint => along(offset).powf(0.5f32.ln() / hint.ln()),
            },
        };
        let Interpolation(space, hue) =
            self.interpolation.unwrap_or(Interpolation(ColorSpaceTag::Srgb, HueDirection::Shorter));
        let mixed = from.interpolate(to, space, hue).eval(t).to_alpha_color::<Srgb>();
        mixed.components.map(|component| if component > 0.0 { component.min(1.0) } else { 0.0 })
    }
}

/// Where a space is named, a colour keeps its own hue and gamut until it has been mixed.
fn parse_color(word: &str, interpolation: Option<Interpolation>) -> Result<DynamicColor> {
    let clipped = DynamicColor::from_alpha_color(AlphaColor::<Srgb>::new(word.parse::<Color>()?.to_srgb()));
    Ok(interpolation.and_then(|_| color::parse_color(word).ok()).unwrap_or(clipped))
}
