//! Copies a built scene with its end at a cue. Nothing is laid out or bound again, so nothing can jump.

use std::sync::Arc;

use glam::Vec2;

use crate::animation::Clip;
use crate::curve::INSTANT;
use crate::expression::Reads;
use crate::playback::{Timeline, TimelineSpec};
use crate::scene::built::{Contents, Scene};
use crate::scene::camera::Camera;
use crate::scene::content::LayerContent;
use crate::scene::layer::BoundLayer;
use crate::scene::spec::Background;
use crate::scene::tree::NodeContent;
use crate::{Character, Color, Rect, Result, Style, limits};

/// Keys that end so many seconds before the scene does still count as ending with it.
const SLACK: f64 = 0.1;
/// No frame is taken for the last, which would have no motion blur.
const ENDLESS_FRAMES: u64 = u32::MAX as u64;
/// A scene with a track that repeats after more frames is taken never to rest.
const MOST_FRAMES_COMPARED: u64 = 120;

/// The `written` scene, which holds until `stop` seconds, or for ever if that is infinite. Also gives when its exits end.
pub(super) fn retime(written: &Scene, stop: f64) -> Result<(Scene, f64)> {
    let mut contents = Contents::clone(&written.contents);
    let (last_frame, duration) = (written.last_frame(), written.duration());
    let is_final = |layer: &BoundLayer| layer.end >= duration - INSTANT;
    let has_started = |layer: &BoundLayer| layer.start <= stop.min(last_frame) + INSTANT;
    let exit_start = |layer: &BoundLayer| {
        layer.texts().filter_map(|text| Some(text.start + text.timeline.exit_start()?)).fold(layer.end, f64::min)
    };
    // One that ends earlier, as in a sequence, plays as written unless the cue comes first.
    let awaits_cue = |layer: &BoundLayer| has_started(layer) && (is_final(layer) || stop < exit_start(layer));

    let (mut length, mut end) = (0.0f64, stop);
    for (layer, node) in contents.layers.iter().zip(&mut contents.tree.nodes).filter(|(layer, _)| has_started(layer)) {
        if is_final(layer) {
            end = end.max(stop + node.motion.wait_to_leave(duration - layer.start - SLACK, stop - layer.start));
        }
        if !awaits_cue(layer) {
            end = end.max(layer.end);
        } else if !layer.content.block().is_empty() {
            length = layer.texts().filter_map(|text| text.timeline.exit_length()).fold(length, f64::max);
        }
    }
    for layer in &mut contents.layers {
        if awaits_cue(layer) {
            *layer = Arc::new(cued(layer, stop, stop + length));
        } else if !has_started(layer) {
            *layer = Arc::new(BoundLayer { end: layer.start, ..BoundLayer::clone(layer) });
        }
    }
    contents.timing.frame_count = ENDLESS_FRAMES;
    if written.background().a > 0.0 {
        contents.tree.add_bottom(NodeContent::Background(Arc::new(backdrop(written)?)));
        contents.settings.background = Background::Color(Color::TRANSPARENT);
    }
    Ok((Scene { contents: Arc::new(contents), viewport: written.viewport }, end.max(stop + length)))
}

/// With no end, no change of text that starts after `stop`, and exits that end at `exit_end`.
fn cued(layer: &BoundLayer, stop: f64, exit_end: f64) -> BoundLayer {
    let stop = stop - layer.start;
    let until = layer.sequence_part.as_ref().filter(|_| stop.is_finite()).map_or(stop, |place| place.next_rest(stop));
    let part = |part: &BoundLayer| {
        let timeline = Arc::new(part.timeline.retimed(exit_end - layer.start, until));
        BoundLayer { timeline, end: f64::INFINITY, ..part.clone() }
    };
    let (mut first, later): (_, Vec<_>) = (part(layer), layer.later.iter().map(|text| part(text)).collect());
    let Some(place) = &layer.sequence_part else { return first };
    let place = place.retimed([&first].into_iter().chain(&later).map(|text| text.timeline.clone()).collect(), until);
    let in_sequence = |part: BoundLayer| {
        Arc::new(BoundLayer {
            sequence_part: part.sequence_part.as_ref().map(|own| own.in_sequence_of(&place)),
            ..part
        })
    };
    first.later = later.into_iter().map(in_sequence).collect();
    first.plates = layer.plates.iter().map(|(change, plates)| (*change, in_sequence(part(plates)))).collect();
    BoundLayer { sequence_part: Some(place), ..first }
}

/// The background's colour as a layer, which fades with the rest.
fn backdrop(scene: &Scene) -> Result<BoundLayer> {
    let style = Style::default().color(scene.background());
    let everywhere = Rect { min: Vec2::splat(-limits::LENGTH), max: Vec2::splat(limits::LENGTH) };
    let content = LayerContent::Rect { character: Character::of_box(everywhere, style.font_size), radius: 0.0 };
    let timeline = Timeline::new(content.characters(), &TimelineSpec::default())?;
    BoundLayer::new(content, style, timeline, 0.0..f64::INFINITY, scene.loader())
}

/// The time from which the pictures of a `held` scene are all the same, which may be never.
pub(super) fn rest_time(held: &Scene) -> f64 {
    let of_layer = |(layer, node): (&Arc<BoundLayer>, &crate::scene::tree::Node)| {
        if layer.end.is_finite() {
            return if layer.end > layer.start { layer.end } else { 0.0 };
        }
        let reads = node.motion.reads();
        let cycles = layer.sequence_part.as_ref().is_some_and(|place| place.is_endless());
        if cycles || node.motion.is_ticker() || layer.style.caret.is_some() || reads.any(Reads::TIME | Reads::SOUND) {
            return f64::INFINITY;
        }
        let to_the_end = if layer.spec.scroll.is_some() || reads.any(Reads::PROGRESS) { held.duration() } else { 0.0 };
        let texts = layer.texts().map(|text| text.timeline.rest_time().max(text.marks_end));
        (layer.start + texts.fold(layer.spec.key_times().map_or(0.0, |(_, last)| last), f64::max)).max(to_the_end)
    };
    let layers = held.bound_layers().iter().zip(&held.tree().nodes).map(of_layer);
    let time = layers.fold(held.stage().camera.map_or(0.0, Camera::end), f64::max);
    // The shutter is open for up to a frame on either side.
    let time = time + held.settings().motion_blur.map_or(0.0, |_| held.frame_rate().time_of(1));
    // A track of an entrance may repeat of its own accord, and another may or may not have faded that out.
    let clips = held.bound_layers().iter().flat_map(|layer| layer.texts()).flat_map(|text| text.timeline.clips());
    let frames = (clips.map(Clip::longest_period).fold(0.0, f64::max) * held.frame_rate().as_f64()).ceil() as u64;
    let one_period = (1..=frames).map(|frame| held.frame_rate().time_of(frame));
    let mut recorder = crate::scene::SceneRecorder::new(held.clone());
    let rests = time.is_finite()
        && frames <= MOST_FRAMES_COMPARED
        && one_period.chain([0.137, 0.59, 7.31]).all(|later| recorder.looks_same(time + 1e-3, time + later));
    if rests { time } else { f64::INFINITY }
}
