//! A text layer's animators, as the tracks of one preset.

use glam::{Vec2, Vec4};
use palette::{FromColor, Hsv, Srgb};
use serde_json::{Map, Value, json};

use super::field::Field;
use super::keys::{KeyWriter, Kind, is_keyed};
use super::losses::Losses;
use super::property::{Clock, Property};
use super::selector;
use super::text::Text;
use crate::animation::Group;
use crate::{Character, Rect, Result};

/// The sigma for each px of After Effects' Blur, as Skottie has it.
const SIGMA: f32 = 0.3;

/// The properties that are a track's value times a factor: the name there and here, the kind, the value at rest, the
/// factor, and how animators combine. Depth runs away from the viewer there, so turns in it change their sign.
const PLAIN: [(&str, &str, Kind, f32, f32, &str); 9] = [
    ("p", "translation", Kind::Point, 0.0, 1.0, "additive"),
    ("s", "scale", Kind::Factors, 100.0, 0.01, "multiply"),
    ("r", "rotation", Kind::Amount, 0.0, 1.0, "additive"),
    ("rx", "rotation_x", Kind::Amount, 0.0, -1.0, "additive"),
    ("ry", "rotation_y", Kind::Amount, 0.0, -1.0, "additive"),
    ("o", "opacity", Kind::Factor, 100.0, 0.01, "cross_fade"),
    ("t", "letter_spacing", Kind::Amount, 0.0, 1.0, "additive"),
    ("sw", "stroke_width", Kind::Amount, 0.0, 0.5, "additive"),
    ("bl", "blur", Kind::Point, 0.0, SIGMA, "additive"),
];
const OTHERS: [&str; 14] = ["a", "sk", "sa", "ls", "fo", "so", "fc", "fh", "fs", "fb", "sc", "sh", "ss", "sb"];

/// By the number of the Anchor Point Grouping, from 1.
const GROUPS: [(&str, Group); 4] =
    [("character", Group::Character), ("word", Group::Word), ("line", Group::Line), ("block", Group::Block)];

pub(super) struct Converter<'a> {
    pub(super) text: &'a Text,
    /// The text as we lay it out. Pivots are in fractions of its boxes.
    pub(super) characters: &'a [Character],
    pub(super) clock: Clock,
    pub(super) keys: &'a KeyWriter<'a>,
    pub(super) losses: &'a mut Losses,
}

/// One animator's tracks so far, and the options that they share.
struct Tracks {
    options: Map<String, Value>,
    tracks: Vec<Value>,
}

impl Tracks {
    /// One that adds nothing is left out.
    fn push(&mut self, track_type: &str, blend_mode: &str, value: Value) {
        if blend_mode == "additive" && (value == json!(0) || value == json!([0, 0])) {
            return;
        }
        let mut track = json!({ "type": track_type, "blend_mode": blend_mode });
        if track_type.ends_with("color") {
            track["color_space"] = "srgb".into();
        }
        let field = if is_keyed(&value) { "keyframes" } else { "value" };
        track[field] = value;
        self.options.iter().for_each(|(name, option)| track[name] = option.clone());
        self.tracks.push(track);
    }
}

impl Converter<'_> {
    /// The preset for a layer's text `data`, unless its animators do nothing.
    pub(super) fn preset(&mut self, name: &str, data: &Field<'_>) -> Result<Option<Value>> {
        let (grouping, group) = GROUPS[data.get("m").get("g").choice().clamp(1, 4) - 1];
        let (bounds, baseline) = self.usual_box(group);
        let animators = data.get("a").items()?;
        let has = |names: &[&str]| animators.iter().any(|it| names.iter().any(|name| it.get("a").get(name).is_given()));
        let mut preset = json!({ "version": 1, "name": name, "reveal": false });
        preset["reference_size"] = Kind::Amount.write(Vec4::splat(self.text.size));

        let mut pivot = Tracks { options: Map::new(), tracks: Vec::new() };
        let turns = has(&["s", "r", "rx", "ry", "sk"]);
        if turns {
            // At 100% it is at the end of the advance, or an ascent below the baseline.
            let alignment = self.property(&data.get("m").get("a"), 0.0)?;
            let is_on_baseline = !alignment.is_ever(|value| value.y != 0.0) && !has(&["a"]);
            let ascent = self.characters.first().map_or(0.0, |it| it.origin.y - it.cell.min.y);
            let point = |frame| {
                let shift = alignment.at(frame) / 100.0;
                let y = if is_on_baseline { 0.5 } else { (baseline + shift.y * ascent) / bounds.y };
                Vec4::new(0.5 + shift.x / 2.0, y, 0.0, 0.0)
            };
            let point = self.keys.write(Kind::Factors, &[&alignment], point)?;
            (preset["pivot_group"], preset["pivot_on_baseline"]) = (grouping.into(), is_on_baseline.into());
            if point != json!([0.5, 0.5]) {
                pivot.push("pivot", "override", point);
            }
        }

        let mut all = Vec::new();
        for animator in &animators {
            let Some(options) = selector::read(&animator.get("s"), self.clock, self.keys, self.losses)? else {
                continue;
            };
            let mut own = Tracks { options, tracks: Vec::new() };
            self.add_tracks(&animator.get("a"), turns.then_some(bounds), &mut own)?;
            all.extend((!own.tracks.is_empty()).then_some(own));
        }
        preset["defaults"] = json!({ "character_delay": 0 });
        // A lone animator's selector is written once.
        if let ([lone], []) = (&mut all[..], &pivot.tracks[..]) {
            for (name, option) in &lone.options {
                preset["defaults"][name] = option.clone();
                for track in lone.tracks.iter_mut().filter_map(Value::as_object_mut) {
                    track.retain(|field, own| field != name || own != option);
                }
            }
        }
        let has_tracks = !all.is_empty();
        preset["tracks"] = [pivot].into_iter().chain(all).flat_map(|it| it.tracks).collect();
        Ok(has_tracks.then_some(preset))
    }

    /// The mean size of the boxes of `group`, and how far its baseline is below its top.
    fn usual_box(&self, group: Group) -> (Vec2, f32) {
        let mut boxes: Vec<Rect> = group.boxes(self.characters);
        boxes.dedup();
        let size = boxes.iter().map(|it| it.size()).sum::<Vec2>() / boxes.len().max(1) as f32;
        let descent = self.characters.first().map_or(0.0, |it| it.cell.max.y - it.origin.y);
        (size.max(Vec2::splat(1e-3)), size.y - descent)
    }

    fn property(&mut self, field: &Field<'_>, usual: f32) -> Result<Property> {
        Property::read(field, usual, self.clock, self.losses)
    }

    /// `pivot_box` is the size of the box that the pivot is measured in, if anything turns about it.
    fn add_tracks(&mut self, properties: &Field<'_>, pivot_box: Option<Vec2>, tracks: &mut Tracks) -> Result<()> {
        let (keys, has) = (self.keys, |name: &str| properties.get(name).is_given());
        for name in properties.value.as_object().into_iter().flat_map(Map::keys).take(64) {
            let is_known = OTHERS.contains(&name.as_str()) || PLAIN.iter().any(|(known, ..)| known == name);
            let is_property = properties.get(name).get("k").is_given();
            self.losses.add_if(
                is_property && !is_known,
                &format!("the animator property `{name:.20}` is unknown, and is left out"),
            );
        }
        let mut turns = 0;
        for (name, track_type, kind, usual, factor, blend_mode) in PLAIN.into_iter().filter(|(name, ..)| has(name)) {
            let property = self.property(&properties.get(name), usual)?;
            self.losses.add_if(
                name == "p" && property.is_ever(|it| it.z != 0.0),
                "the Z of an animator's Position is left out",
            );
            turns += usize::from(name.starts_with('r') && property.is_ever(|it| it.x != 0.0));
            if name != "sw" || self.text.stroke.is_some() {
                tracks.push(
                    track_type,
                    blend_mode,
                    keys.write(kind, &[&property], |frame| property.at(frame) * factor)?,
                );
            }
        }
        self.losses.add_if(turns > 1, "turns about several axes are made in another order");

        // Moving the anchor point moves the text the other way, and it still turns about the old place.
        let anchor = self.property(&properties.get("a"), 0.0)?;
        tracks.push("translation", "additive", keys.write(Kind::Point, &[&anchor], |frame| -anchor.at(frame))?);
        if let Some(size) = pivot_box {
            let share = |frame| anchor.at(frame) / Vec4::new(size.x, size.y, 1.0, 1.0);
            tracks.push("pivot", "additive", keys.write(Kind::Factors, &[&anchor], share)?);
            self.losses.add_if(
                anchor.is_ever(|it| it.x != 0.0),
                "the X of an Anchor Point is exact only for units of the mean width",
            );
        }

        let (skew, axis) = (self.property(&properties.get("sk"), 0.0)?, self.property(&properties.get("sa"), 0.0)?);
        let shear = |frame| {
            let along = Vec2::from_angle(axis.at(frame).x.to_radians());
            Vec4::new(-along.x * along.x, along.y * along.y, 0.0, 0.0) * skew.at(frame).x
        };
        tracks.push("shear", "additive", keys.write(Kind::Point, &[&skew, &axis], shear)?);
        let is_oblique = axis.is_animated() || axis.first().x % 90.0 != 0.0;
        self.losses
            .add_if(has("sk") && is_oblique, "a Skew Axis between the horizontal and the vertical is approximated");

        self.add_line_spacing(&properties.get("ls"), tracks)?;

        // With only one paint, its opacity is the character's.
        for (name, paint, other) in [("fo", self.text.fill, self.text.stroke), ("so", self.text.stroke, self.text.fill)]
        {
            if has(name) && paint.is_some() && other.is_none() {
                let opacity = self.property(&properties.get(name), 100.0)?;
                tracks.push(
                    "opacity",
                    "multiply",
                    keys.write(Kind::Factor, &[&opacity], |frame| opacity.at(frame) / 100.0)?,
                );
            }
            self.losses.add_if(
                has(name) && paint.and(other).is_some(),
                "the fill and the stroke cannot fade apart, so Fill Opacity and Stroke Opacity are left out",
            );
        }
        self.add_color("fill_color", ["fc", "fh", "fs", "fb"], self.text.fill, properties, tracks)?;
        self.add_color("stroke_color", ["sc", "sh", "ss", "sb"], self.text.stroke, properties, tracks)
    }

    /// It adds to each line's distance from the one above, so that the first stays in place.
    fn add_line_spacing(&mut self, field: &Field<'_>, tracks: &mut Tracks) -> Result<()> {
        let spacing = self.property(field, 0.0)?;
        if !spacing.is_ever(|it| it != Vec4::ZERO) {
            return Ok(());
        }
        if tracks.options.contains_key("range") {
            self.losses.add("Line Spacing under a selector opens from the middle of the text, and has no X");
            let down = self.keys.write(Kind::Amount, &[&spacing], |frame| Vec4::splat(spacing.at(frame).y))?;
            tracks.push("line_spacing", "additive", down);
            return Ok(());
        }
        let by_line =
            |step: &mut Value| *step = json!({ "expression": ([0, 1].map(|axis| format!("index * {}", step[axis]))) });
        let mut step = self.keys.write(Kind::Point, &[&spacing], |frame| spacing.at(frame))?;
        match is_keyed(&step) {
            true => step.as_array_mut().into_iter().flatten().for_each(|key| by_line(&mut key["value"])),
            false => by_line(&mut step),
        }
        tracks.push("translation", "additive", step);
        tracks.tracks.last_mut().into_iter().for_each(|track| track["unit"] = "line".into());
        Ok(())
    }

    /// `names` are those of the colour, and of the changes to its hue, saturation and brightness.
    fn add_color(
        &mut self,
        track_type: &str,
        names: [&str; 4],
        own: Option<Vec4>,
        properties: &Field<'_>,
        tracks: &mut Tracks,
    ) -> Result<()> {
        let fields = names.map(|name| properties.get(name));
        let Some(own) = own.filter(|_| fields.iter().any(Field::is_given)) else { return Ok(()) };
        let color = if fields[0].is_given() { self.property(&fields[0], 1.0)? } else { Property::fixed(own) };
        let [hue, saturation, brightness] =
            [self.property(&fields[1], 0.0)?, self.property(&fields[2], 0.0)?, self.property(&fields[3], 0.0)?];
        let is_shifted = fields[1..].iter().any(Field::is_given);
        let shifted = |frame| {
            let rgb = color.at(frame);
            if !is_shifted {
                return rgb;
            }
            let mut hsv = Hsv::from_color(Srgb::new(rgb.x, rgb.y, rgb.z));
            hsv.hue += hue.at(frame).x;
            hsv.saturation = (hsv.saturation + saturation.at(frame).x / 100.0).clamp(0.0, 1.0);
            hsv.value = (hsv.value + brightness.at(frame).x / 100.0).clamp(0.0, 1.0);
            let rgb = Srgb::from_color(hsv);
            Vec4::new(rgb.red, rgb.green, rgb.blue, 1.0)
        };
        tracks.push(
            track_type,
            "cross_fade",
            self.keys.write(Kind::Color, &[&color, &hue, &saturation, &brightness], shifted)?,
        );
        let loss = "a character that is partly selected mixes towards its new Hue, and does not pass the hues between";
        self.losses.add_if(hue.is_ever(|it| it.x != 0.0) && tracks.options.contains_key("range"), loss);
        Ok(())
    }
}
