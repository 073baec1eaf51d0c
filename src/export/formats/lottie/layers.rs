//! Each mark's samples become a group of shapes, and the groups become layers.

use glam::Vec2;
use serde_json::{Value, json};

use super::keys::{Precision, SAMPLES_PER_FRAME, fixed, keyed, keyed_as, number};
use super::mark::{Geometry, Mark, MarkPaint};
use super::shapes::{contours, gradient_stops, polygon};
use super::transform::Parts;
use crate::display::{CompositeMode, transformed};
use crate::{Color, Rect};

/// How far any point may be from its place, in px.
const PLACE_TOLERANCE: f32 = 0.1;
const PRECOMPOSITION: u8 = 0;
const IMAGE_LAYER: u8 = 2;
const SHAPE_LAYER: u8 = 4;
const ROUND: u8 = 2;
const NON_ZERO: u8 = 1;

/// A mark, with the number of each sample in which it is shown, in order. It is never empty.
pub(super) type MarkSamples = Vec<(usize, Mark)>;

/// The canvas and the length of the animation.
#[derive(Clone, Copy)]
pub(super) struct Composition {
    pub(super) size: Vec2,
    pub(super) frames: usize,
}

impl Composition {
    /// The layers for `marks`, both from the top down. Marks share a layer, but for one with a mask or a wipe.
    /// A picture's asset gets its number for its address.
    pub(super) fn layers(self, name: &str, marks: &[MarkSamples], assets: &mut Vec<Value>) -> Vec<Value> {
        let tracks: Vec<MarkTrack<'_>> = marks.iter().map(|samples| MarkTrack::new(samples, self.frames)).collect();
        let layer = |tracks: &[MarkTrack<'_>]| {
            if let MarkPaint::Image { number, size, .. } = tracks[0].marks[0].paint {
                return self.image(name, number, size, tracks[0].samples, assets);
            }
            let mut layer = self.layer(SHAPE_LAYER, name);
            layer["shapes"] = tracks.iter().map(MarkTrack::group).collect();
            self.clipped(name, layer, &tracks[0], assets)
        };
        let is_alone =
            |track: &MarkTrack<'_>| track.has_clips() || matches!(track.marks[0].paint, MarkPaint::Image { .. });
        tracks.chunk_by(|a, b| !is_alone(a) && !is_alone(b)).map(layer).collect()
    }

    /// `layer`, within the clips of `track`. A second mask goes on a precomposition, since lottie-web's canvas renderer
    /// cannot intersect two.
    fn clipped(self, name: &str, mut layer: Value, track: &MarkTrack<'_>, assets: &mut Vec<Value>) -> Value {
        for (index, mask) in track.masks(self.size).enumerate() {
            if index > 0 {
                layer = self.precomposed(name, vec![layer], assets);
            }
            (layer["hasMask"], layer["masksProperties"]) = (json!(true), json!([mask]));
        }
        layer
    }

    fn precomposed(self, name: &str, layers: Vec<Value>, assets: &mut Vec<Value>) -> Value {
        let (id, mut layer) = (format!("group_{}", assets.len()), self.layer(PRECOMPOSITION, name));
        assets.push(json!({ "id": id, "layers": numbered(layers) }));
        (layer["refId"], layer["w"], layer["h"]) = (json!(id), json!(self.size.x as u32), json!(self.size.y as u32));
        layer
    }

    /// `layers` as one, with the opacity and the clips of `states`.
    pub(super) fn faded(self, name: &str, layers: Vec<Value>, states: &MarkSamples, assets: &mut Vec<Value>) -> Value {
        let (track, mut layer) = (MarkTrack::new(states, self.frames), self.precomposed(name, layers, assets));
        if states.iter().any(|(_, state)| state.opacity < 1.0) {
            layer["ks"]["o"] = track.opacity();
        }
        self.clipped(name, layer, &track, assets)
    }

    /// `layers`, through a track matte of that `kind` which is made of `shapes`.
    pub(super) fn matted(
        self,
        name: &str,
        layers: Vec<Value>,
        shapes: Vec<Value>,
        kind: u8,
        assets: &mut Vec<Value>,
    ) -> Value {
        let (mut matte, mut layer) =
            (self.precomposed("matte", shapes, assets), self.precomposed(name, layers, assets));
        (matte["td"], layer["tt"], layer["tp"]) = (json!(1), json!(kind), json!(1));
        self.precomposed(name, vec![matte, layer], assets)
    }

    /// A picture of `size` px, within its frame unless that is just its edge.
    fn image(self, name: &str, number: usize, size: Vec2, samples: &MarkSamples, assets: &mut Vec<Value>) -> Value {
        let whole = Rect { min: Vec2::ZERO, max: size };
        let placement = |mark: &Mark| {
            if let MarkPaint::Image { transform, .. } = mark.paint { transform } else { glam::Affine2::IDENTITY }
        };
        let changed = |change: &dyn Fn(&Mark) -> Mark| {
            samples.iter().map(|(sample, mark)| (*sample, change(mark))).collect::<MarkSamples>()
        };
        let placed = changed(&|mark| Mark {
            opacity: mark.opacity,
            transform: mark.transform * placement(mark),
            ..Mark::of_rect(whole)
        });
        let (id, mut layer) = (format!("image_{number}"), self.layer(IMAGE_LAYER, name));
        if !assets.iter().any(|asset| asset["id"] == *id) {
            assets.push(json!({ "id": id, "w": size.x as u32, "h": size.y as u32, "u": "", "e": 1, "p": number }));
        }
        (layer["refId"], layer["ks"]) = (json!(id), MarkTrack::new(&placed, self.frames).transform());
        layer["ks"].as_object_mut().and_then(|transform| transform.shift_remove("ty"));
        let is_whole = |(_, mark): &(usize, Mark)| {
            let (frame, own) = (mark.geometry.bounds(), transformed(whole, placement(mark)));
            let is_round = matches!(mark.geometry, Geometry::Rectangle { radius, .. } if radius > 0.0);
            !is_round
                && mark.clips == [None; 2]
                && frame.min.abs_diff_eq(own.min, 0.05)
                && frame.max.abs_diff_eq(own.max, 0.05)
        };
        if samples.iter().all(is_whole) {
            return layer;
        }
        let frame = changed(&|mark| Mark { paint: MarkPaint::Solid(Color::WHITE), opacity: 1.0, ..mark.clone() });
        let shapes = self.layers("frame", &[frame], assets);
        self.matted(name, vec![layer], shapes, 1, assets)
    }

    fn layer(self, kind: u8, name: &str) -> Value {
        let at_rest = json!({
            "a": fixed([0, 0, 0]), "p": fixed([0, 0, 0]), "s": fixed([100, 100, 100]), "r": fixed(0), "o": fixed(100),
        });
        json!({ "ty": kind, "nm": name, "ip": 0, "op": self.frames, "st": 0, "sr": 1, "ks": at_rest })
    }
}

pub(super) fn numbered(mut layers: Vec<Value>) -> Vec<Value> {
    (1..).zip(&mut layers).for_each(|(number, layer)| layer["ind"] = json!(number));
    layers
}

/// A layer's `bm`, if Lottie has that mode.
pub(super) fn blend_number(mode: CompositeMode) -> Option<usize> {
    use CompositeMode::*;
    let modes = [
        SrcOver, Multiply, Screen, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight, SoftLight, Difference,
        Exclusion, Hue, Saturation, Color, Luminosity, Plus,
    ];
    modes.iter().position(|known| *known == mode)
}

/// A mark in each sample from the frame before it is first shown to the frame after it is last.
struct MarkTrack<'a> {
    samples: &'a MarkSamples,
    first_frame: usize,
    /// While it is not shown, the mark as it next is, or else as it last was.
    marks: Vec<&'a Mark>,
    opacities: Vec<[f32; 1]>,
}

impl<'a> MarkTrack<'a> {
    fn new(shown_in: &'a MarkSamples, frames: usize) -> Self {
        let first_frame = shown_in[0].0.saturating_sub(1) / SAMPLES_PER_FRAME;
        let last_frame = (shown_in[shown_in.len() - 1].0 / SAMPLES_PER_FRAME + 1).min(frames);
        let state = |sample: usize| {
            let (shown, mark) =
                &shown_in[shown_in.partition_point(|(shown, _)| *shown < sample).min(shown_in.len() - 1)];
            (mark, [if *shown == sample { mark.opacity * 100.0 } else { 0.0 }])
        };
        let (marks, opacities) = (first_frame * SAMPLES_PER_FRAME..=last_frame * SAMPLES_PER_FRAME).map(state).unzip();
        Self { samples: shown_in, first_frame, marks, opacities }
    }

    fn property<const N: usize>(&self, tolerance: f32, value: impl Fn(&Mark) -> [f32; N]) -> Value {
        let samples: Vec<[f32; N]> = self.marks.iter().map(|mark| value(mark)).collect();
        keyed(self.first_frame, &samples, Precision::within(tolerance))
    }

    /// The point that the shapes are measured from: the pivot while the mark is distorted, if it ever is.
    fn anchor(&self) -> Vec2 {
        let distorted = self.marks.iter().find(|mark| mark.transform.matrix2 != glam::Mat2::IDENTITY);
        distorted.unwrap_or(&self.marks[0]).pivot
    }

    fn group(&self) -> Value {
        let mut items = self.geometry();
        items.push(match self.marks[0].trim {
// Mode 1 trims each contour by its own length.
Some(_) => json!({ "ty": "tm", "m": 1, "s": fixed(0), "o": fixed(0), "e": self.property(0.1, |mark| [100.0 * mark.trim.unwrap_or(1.0)]) }),
None => self.style("fl", "gf", &[("r", json!(NON_ZERO))]),
});
        if self.marks.iter().any(|mark| mark.spread > 0.0) {
            let width = self.property(PLACE_TOLERANCE, |mark| [2.0 * mark.spread]);
            items.push(self.style("st", "gs", &[("w", width), ("lc", json!(ROUND)), ("lj", json!(ROUND))]));
        }
        items.push(self.transform());
        json!({ "ty": "gr", "it": items })
    }

    fn geometry(&self) -> Vec<Value> {
        let anchor = self.anchor();
        if let Geometry::Outline(outline) = &self.marks[0].geometry {
            return contours(outline, anchor);
        }
        let radius = |mark: &Mark| if let Geometry::Rectangle { radius, .. } = mark.geometry { radius } else { 0.0 };
        vec![json!({
            "ty": "rc",
            "d": 1,
            "p": self.property(PLACE_TOLERANCE, |mark| (mark.geometry.bounds().point(Vec2::splat(0.5)) - anchor).into()),
            "s": self.property(PLACE_TOLERANCE, |mark| mark.geometry.bounds().size().into()),
            "r": self.property(PLACE_TOLERANCE, |mark| [radius(mark)]),
        })]
    }

    /// A fill or a stroke with these `fields`, whose type is `solid` or `gradient` as the paint is.
    fn style(&self, solid: &str, gradient: &str, fields: &[(&str, Value)]) -> Value {
        // Players that parse as they read skip whatever comes before the type.
        let mut style = match &self.marks[0].paint {
            MarkPaint::Solid(_) | MarkPaint::Image { .. } => {
                let color = |mark: &Mark| match mark.paint {
                    MarkPaint::Solid(color) => Color { a: 1.0, ..color }.to_srgb(),
                    _ => [1.0; 4],
                };
                json!({ "ty": solid, "o": fixed(100), "c": self.property(1.0 / 255.0, color) })
            }
            MarkPaint::Gradient { ramp, is_radial, start, end } => {
                let point = |point: Vec2| fixed((point - self.anchor()).to_array().map(|value| number(value, 1)));
                let (kind, stops) = (if *is_radial { 2 } else { 1 }, gradient_stops(ramp));
                json!({ "ty": gradient, "o": fixed(100), "t": kind, "s": point(*start), "e": point(*end), "g": stops })
            }
        };
        fields.iter().for_each(|(name, value)| style[name] = value.clone());
        style
    }

    fn transform(&self) -> Value {
        let anchor = self.anchor();
        let split = |before: &mut Parts, mark: &&Mark| {
            *before = Parts::of(mark.transform, anchor, before);
            Some(*before)
        };
        let mut parts: Vec<Parts> = self.marks.iter().scan(Parts::default(), split).collect();
        // What fades in was moving before it could be seen. Standing still there would cost a key.
        let unseen = self.opacities.iter().take_while(|opacity| **opacity == [0.0]).count();
        for sample in (0..unseen).rev().filter(|_| unseen + 1 < self.marks.len()) {
            parts[sample] = Parts::leading_to(parts[sample + 1], parts[sample + 2]);
        }
        // An angle or a scale is as precise as the point furthest from the anchor needs.
        let reach = self.marks[0]
            .geometry
            .bounds()
            .corners()
            .map(|corner| corner.distance(anchor))
            .into_iter()
            .fold(1.0, f32::max);
        let (degrees, percent) = ((PLACE_TOLERANCE / reach).to_degrees(), PLACE_TOLERANCE / reach * 100.0);
        let pairs = |tolerance: f32, value: fn(&Parts) -> Vec2| {
            let samples: Vec<[f32; 2]> = parts.iter().map(|parts| value(parts).into()).collect();
            keyed(self.first_frame, &samples, Precision::within(tolerance))
        };
        let angles = |value: fn(&Parts) -> f32| {
            let samples: Vec<[f32; 1]> = parts.iter().map(|parts| [value(parts).to_degrees()]).collect();
            keyed(self.first_frame, &samples, Precision::within(degrees))
        };
        json!({
            "ty": "tr",
            "a": fixed([0, 0]),
            "p": pairs(PLACE_TOLERANCE * 0.9, |parts| parts.position),
            "s": pairs(percent, |parts| parts.scale * 100.0),
            "r": angles(|parts| parts.rotation),
            "sk": angles(|parts| parts.skew),
            "sa": fixed(0),
            "o": self.opacity(),
        })
    }

    fn opacity(&self) -> Value {
        keyed(self.first_frame, &self.opacities, Precision::within(0.5))
    }

    fn has_clips(&self) -> bool {
        self.marks.iter().any(|mark| mark.clips != [None; 2])
    }

    /// A mask for each clip that the mark ever has. While it has none, that is the whole canvas.
    fn masks(&self, canvas: Vec2) -> impl Iterator<Item = Value> {
        let open = Rect { min: Vec2::ZERO, max: canvas }.corners();
        let used = (0..2).filter(|&clip| self.marks.iter().any(|mark| mark.clips[clip].is_some()));
        let mask = move |clip: usize| {
            let corners = |mark: &&Mark| bytemuck::cast::<_, [f32; 8]>(mark.clips[clip].unwrap_or(open));
            let samples: Vec<[f32; 8]> = self.marks.iter().map(corners).collect();
            let path =
                keyed_as(self.first_frame, &samples, Precision::within(PLACE_TOLERANCE), |sample| polygon(sample));
            json!({ "mode": "a", "inv": false, "pt": path, "o": fixed(100), "x": fixed(0) })
        };
        used.map(mask)
    }
}
