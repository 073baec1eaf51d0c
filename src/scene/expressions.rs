//! Tells a scene's expressions what is known only once it is laid out and scheduled: places, lengths and the sound.

use glam::Vec2;

use super::motion::LayerContext;
use super::schedule::Span;
use super::spec::{FlatLayer, SceneSpec};
use super::timing::Timing;
use super::tree::Tree;
use crate::animation::random::hash;
use crate::audio::Levels;
use crate::expression::Reads;
use crate::message::{Term, message};
use crate::playback::Timeline;
use crate::{Rect, Warning, WarningKind};

/// Gives each layer's own expressions their context.
pub(super) fn bind(
    spec: &SceneSpec,
    layers: &[FlatLayer],
    spans: &[Span],
    timing: Timing,
    sound: &Levels,
    tree: &mut Tree,
) {
    let roots: Vec<usize> = (0..layers.len()).filter(|&index| layers[index].parent.is_none()).collect();
    let all = roots.iter().fold(Rect::EMPTY, |all, &root| all.union(tree.nodes[root].motion.block));
    let canvas = spec.size.fixed().map_or(all, |size| Rect { min: Vec2::ZERO, max: size });
    let groups = layers.iter().zip(&tree.nodes).map(|(layer, node)| (&layer.children, node.motion.block));
    for (members, frame) in groups.chain([(&roots, canvas)]).collect::<Vec<_>>() {
        for (index, &member) in members.iter().enumerate() {
            let (motion, span) = (&mut tree.nodes[member].motion, spans[member]);
            let middle = (motion.block.point(Vec2::splat(0.5)) - frame.min) / frame.size();
            motion.context = LayerContext {
                sound: sound.starting_at(span.start),
                duration: span.duration.unwrap_or(timing.duration - span.start),
                index,
                count: members.len(),
                middle: middle.map(|share| if share.is_finite() { share } else { 0.5 }),
                size: frame.size().max(Vec2::ZERO) / layers[member].spec.style.font_size,
                seed: hash(spec.seed, 0),
                stream: hash(spec.seed, member as u64 + 1),
            };
        }
    }
}

/// An expression has no end, so it cannot give a scene its length as keys do.
pub(super) fn missing_duration(
    spec: &SceneSpec,
    timing: Timing,
    tree: &Tree,
    timelines: &[Timeline],
) -> Option<Warning> {
    let of_presets = timelines.iter().flat_map(Timeline::clips).any(|clip| clip.reads().any(Reads::TIME));
    let of_layers = tree.nodes.iter().any(|node| node.motion.reads().any(Reads::CHANGE));
    (spec.duration.is_none() && timing.frame_count == 1 && (of_presets || of_layers)).then(|| {
        let text = "an expression changes with time, but nothing makes the scene longer than one frame; give it a ";
        Warning::new(WarningKind::LikelyMistake, message![text, Term::Field("duration")])
    })
}
