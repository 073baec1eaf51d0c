//! A layer's transform, through all its parents, as the fields of one of our layers.

use glam::{Vec2, Vec4};
use serde_json::{Value, json};

use super::composition::Link;
use super::keys::{KeyWriter, Kind};
use super::losses::Losses;
use super::property::Property;
use crate::{Result, limits};

/// That of one link of the chain.
struct Transform {
    anchor: Property,
    /// For x and for y, since they may be keyed apart. The lane of each that counts is `lanes`.
    position: [Property; 2],
    lanes: [usize; 2],
    /// In per cent, as is `opacity`.
    scale: Property,
    rotation: Property,
    opacity: Property,
}

impl Transform {
    fn read(link: &Link<'_>, losses: &mut Losses) -> Result<Self> {
        let fields = link.layer.get("ks");
        let (position, is_split) = (fields.get("p"), fields.get("p").get("s").is_on());
        let mut read = |field, usual| Property::read(&field, usual, link.clock, losses);
        let mut is_set = |name| Ok(read(fields.get(name), 0.0)?.is_ever(|value| value != Vec4::ZERO));
        let unread = ["sk", "rx", "ry", "or"].map(&mut is_set).into_iter().collect::<Result<Vec<bool>>>()?;
        let mut axis = |name| read(if is_split { position.get(name) } else { position.clone() }, 0.0);
        let transform = Self {
            position: [axis("x")?, axis("y")?],
            lanes: [0, usize::from(!is_split)],
            anchor: read(fields.get("a"), 0.0)?,
            scale: read(fields.get("s"), 100.0)?,
            rotation: read(fields.get(if fields.get("rz").is_given() { "rz" } else { "r" }), 0.0)?,
            opacity: if link.is_parent { Property::fixed(Vec4::splat(100.0)) } else { read(fields.get("o"), 100.0)? },
        };
        let has_depth = !is_split && transform.position[0].is_ever(|value| value.z != 0.0);
        losses.add_if(unread[0], "a layer's skew is left out");
        losses.add_if(unread[1..].contains(&true) || has_depth, "a layer's depth and its turns in 3D are left out");
        losses.add_if(link.layer.get("ao").is_on(), "a layer does not turn to follow its path");
        Ok(transform)
    }

    fn scale(&self, frame: f64) -> Vec2 {
        flat(self.scale.at(frame)) / 100.0
    }

    fn apply(&self, point: Vec2, frame: f64) -> Vec2 {
        let position = Vec2::from_array([0, 1].map(|axis| self.position[axis].at(frame)[self.lanes[axis]]));
        let turn = Vec2::from_angle(self.rotation.at(frame).x.to_radians());
        position + turn.rotate(self.scale(frame) * (point - flat(self.anchor.at(frame))))
    }
}

fn flat(value: Vec4) -> Vec2 {
    Vec2::new(value.x, value.y)
}

fn lanes(value: Vec2, limit: f32) -> Vec4 {
    Vec4::new(value.x, value.y, 0.0, 0.0).clamp(Vec4::splat(-limit), Vec4::splat(limit))
}

/// Sets the fields of `layer` that put its anchor where the `chain` takes the text's `origin`.
pub(super) fn place(
    chain: &[Link<'_>],
    origin: Vec2,
    keys: &KeyWriter<'_>,
    layer: &mut Value,
    losses: &mut Losses,
) -> Result<()> {
    let all = chain.iter().map(|link| Transform::read(link, losses)).collect::<Result<Vec<_>>>()?;
    let each = |property: fn(&Transform) -> &Property| all.iter().map(property).collect::<Vec<_>>();
    let (scales, rotations) = (each(|it| &it.scale), each(|it| &it.rotation));
    let first_turn = rotations.iter().position(|it| it.is_ever(|value| value.x != 0.0));
    let stretches =
        |first: usize| scales[first + 1..].iter().any(|it| it.is_ever(|value| value.x.abs() != value.y.abs()));
    losses.add_if(first_turn.is_some_and(stretches), "the slant that a parent's uneven scale gives it is left out");

    let positions = all.iter().flat_map(|it| [&it.position[0], &it.position[1], &it.anchor]);
    let sources: Vec<_> = positions.chain(scales.iter().chain(&rotations).copied()).collect();
    let point = |frame| all.iter().fold(origin, |point, it| it.apply(point, frame));
    // Its position is where it ends, so that moving that moves the whole path.
    let rest = Some(point(keys.frames.end)).filter(|rest| rest.is_finite()).unwrap_or_default();
    layer["position"] = Kind::Point.write(lanes(rest, limits::LENGTH));

    let turn = |frame: f64| {
        // A mirror turns all that is inside it the other way.
        let add =
            |inner: f32, it: &Transform| inner * it.scale(frame).element_product().signum() + it.rotation.at(frame).x;
        Vec4::splat(all.iter().fold(0.0, add).clamp(-limits::LENGTH, limits::LENGTH))
    };
    let scale = |frame| lanes(all.iter().map(|it| it.scale(frame)).product(), limits::SCALE);
    let opacity = |frame| Vec4::splat(all.iter().map(|it| (it.opacity.at(frame).x / 100.0).clamp(0.0, 1.0)).product());
    let fields = [
        (
            "offset",
            keys.write(Kind::Point, &sources, |frame| lanes(point(frame) - rest, limits::LENGTH))?,
            json!([0, 0]),
        ),
        ("scale", keys.write(Kind::Factors, &scales, scale)?, json!([1, 1])),
        ("rotation", keys.write(Kind::Amount, &[&rotations[..], &scales].concat(), turn)?, json!(0)),
        ("opacity", keys.write(Kind::Factor, &each(|it| &it.opacity), opacity)?, json!(1)),
    ];
    for (name, value, usual) in fields {
        if value != usual {
            layer[name] = value;
        }
    }
    Ok(())
}
