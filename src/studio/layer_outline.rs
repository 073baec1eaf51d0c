//! A layer as the page's handles, fields and timeline need it. Times are in seconds of the scene.

use glam::{Mat3, Vec2};
use serde::Serialize;
use serde_json::{Value, json};

use crate::input::json::to_value;
use crate::playback::PlacedClip;
use crate::scene::{BoundLayer, SourcedCharacter};
use crate::text::Placement;
use crate::{Rect, Scene};

/// A longer text is edited in the inspector.
const MOST_CELLS: usize = 600;

/// The page has these from the file, or from the selected layer's presets.
const LONG_FIELDS: [&str; 7] = ["group", "presets", "in", "loop", "out", "clips", "change"];

#[derive(Serialize)]
pub(super) struct LayerOutline {
    /// Left, top, right and bottom, at rest, in its group's space.
    bounds: [f32; 4],
    /// The `position` that would leave it where it is.
    position: Vec2,
    /// In its own space, where `transform` leads from: the box that its anchor refers to, and its first baseline.
    block: Option<[f32; 4]>,
    baseline: Option<f32>,
    transform: Mat3,
    start: f64,
    end: f64,
    phases: Vec<Bar>,
    /// Its fields, with variables filled in and percentages in px.
    resolved: Value,
    /// Of a repeated group, the first copies.
    children: Vec<Self>,
    /// How far its groups have moved it.
    #[serde(skip)]
    shift: Option<Vec2>,
}

/// When a preset plays.
#[derive(Serialize)]
pub(super) struct Bar {
    /// A phase, or `clip`.
    slot: Value,
    start: f64,
    end: f64,
}

/// A character in its layer's own space, for the caret. Ranges are in UTF-16 units, as the page counts.
#[derive(Serialize)]
pub(super) struct Cell {
    bounds: [f32; 4],
    is_rtl: bool,
    is_vertical: bool,
    /// In the text as it is written, and with its variables filled in.
    written: [usize; 2],
    expanded: [usize; 2],
}

/// There are none for an empty rectangle.
pub(super) fn sides(rect: Rect) -> Option<[f32; 4]> {
    (!rect.is_empty()).then_some([rect.min.x, rect.min.y, rect.max.x, rect.max.y])
}

impl LayerOutline {
    /// Those of the layers in a `group`, or else in none.
    pub(super) fn all(scene: &Scene, group: Option<usize>) -> Vec<Self> {
        let first_copies =
            scene.layers_in(group).enumerate().take_while(|(place, layer)| layer.path.indices().last() == Some(place));
        first_copies.map(|(_, layer)| Self::of(scene, layer)).collect()
    }

    fn of(scene: &Scene, layer: &BoundLayer) -> Self {
        let (canvas, written, geometry) = (scene.settings().size.fixed(), &*layer.spec, scene.geometry(layer));
        let children = layer.index.map_or(Vec::new(), |index| Self::all(scene, Some(index)));
        // The position of a rect around other layers is an offset from them.
        let surrounds = written.rect.as_ref().is_some_and(|rect| !rect.around.is_empty());
        let placement =
            Placement { canvas: canvas.filter(|_| !surrounds), position: written.point(), anchor: written.anchor };
        let (block, mut position) = (sides(geometry.block), placement.point(&layer.style));
        let mut shift = block.filter(|_| !surrounds).map(|_| geometry.pivot - position);
        // Such a group is wherever its layers are.
        if written.group.is_some() && written.position.is_none() && written.stack.is_none() {
            shift = children.iter().find_map(|child| child.shift);
            position = block.map_or(position, |_| geometry.pivot - shift.unwrap_or_default());
        }
        let mut resolved = to_value(written);
        if let Value::Object(fields) = &mut resolved {
            fields.retain(|name, _| !LONG_FIELDS.contains(&name.as_str()));
        }
        let clips = own_stack(layer).into_iter().chain(layer.timeline.mixed_clips());
        Self {
            bounds: sides(scene.rest_box(layer)).unwrap_or([position.x, position.y, position.x, position.y]),
            position,
            block,
            baseline: geometry.baseline,
            transform: geometry.transform,
            start: layer.start,
            end: if layer.end.is_finite() { layer.end } else { scene.duration().max(layer.start) },
            phases: clips.map(|placed| Bar::of(scene, layer, &placed)).collect(),
            resolved,
            children,
            shift,
        }
    }
}

impl Bar {
    pub(super) fn of(scene: &Scene, layer: &BoundLayer, placed: &PlacedClip) -> Self {
        let slot = placed.slot.map_or(json!("clip"), |slot| json!(slot));
        let end = if placed.end.is_finite() { layer.start + placed.end } else { layer.end.min(scene.duration()) };
        Self { slot, start: layer.start + placed.start, end }
    }
}

/// The layer's stack, without the clips of its markup, which lie on top.
pub(super) fn own_stack(layer: &BoundLayer) -> Vec<PlacedClip<'_>> {
    let mut stack: Vec<_> = layer.timeline.stacked_clips().collect();
    stack.truncate(stack.len().saturating_sub(layer.tag_clips));
    stack
}

impl Cell {
    /// There are none for what is no text, or is too long a one.
    pub(super) fn all(layer: &BoundLayer) -> Option<Vec<Self>> {
        let text = layer.spec.text.as_deref().filter(|_| layer.characters.len() <= MOST_CELLS)?;
        let (filled, characters) = layer.sourced_characters()?;
        let units = |text: &str, bytes: &std::ops::Range<usize>| {
            [bytes.start, bytes.end].map(|end| text.get(..end).unwrap_or(text).encode_utf16().count())
        };
        let cell = |SourcedCharacter { character, written, expanded }: &SourcedCharacter| Self {
            bounds: [character.cell.min.x, character.cell.min.y, character.cell.max.x, character.cell.max.y],
            is_rtl: character.is_in_rtl_paragraph,
            is_vertical: character.is_vertical,
            written: units(text, written),
            expanded: units(&filled, expanded),
        };
        Some(characters.iter().map(cell).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::SceneSpec;

    fn scene(layers: &Value) -> Scene {
        let variables = json!({ "who": "é😀", "items": { "type": "list", "default": ["a", "b", "c"] } });
        let scene = json!({ "size": [400, 200], "variables": variables, "layers": layers });
        SceneSpec::from_value(scene).unwrap().build().unwrap()
    }

    #[test]
    fn a_plain_group_s_position_is_counted_before_its_groups_move_it() {
        let inner = json!({ "anchor": "top_left", "group": [{ "rect": [40, 20], "position": [100, 50] }] });
        let all = LayerOutline::all(&scene(&json!([{ "position": ["75%", 150], "group": [inner] }])), None);
        assert_eq!(all[0].resolved["position"], json!([300.0, 150.0]));
        assert_eq!(all[0].children[0].bounds, [280.0, 140.0, 320.0, 160.0]);
        assert_eq!(all[0].children[0].position, Vec2::new(80.0, 40.0));
    }

    #[test]
    fn a_repeated_layer_is_listed_once() {
        let layers = json!([{ "repeat": "{items}", "stack": {}, "group": [{ "text": "{item}" }, { "rect": [9, 9] }] }]);
        assert_eq!(LayerOutline::all(&scene(&layers), None)[0].children.len(), 2);
    }

    #[test]
    fn cells_know_their_place_in_the_text_and_in_its_variable() {
        let scene = scene(&json!([{ "text": "a{who}" }]));
        let cells = Cell::all(&scene.bound_layers()[0]).unwrap();
        let ranges: Vec<_> = cells.iter().map(|cell| (cell.written, cell.expanded)).collect();
        assert_eq!(ranges, [([0, 1], [0, 1]), ([1, 6], [1, 2]), ([1, 6], [2, 4])]);
    }
}
