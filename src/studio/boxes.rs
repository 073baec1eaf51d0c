//! Where the layers are in one frame, for picking them and for their handles.

use glam::{Mat3, Vec2};
use serde::Serialize;
use serde_json::{Value, json};

use super::layer_outline::sides;
use crate::Scene;
use crate::scene::BoundLayer;

/// The further copies of a long list cannot be picked.
const MOST_BOXES: usize = 2000;

#[derive(Serialize)]
pub(super) struct LayerBox {
    /// Its address, which the copies of a repeated layer share.
    layer: Vec<usize>,
    /// In its own space, with any plate.
    bounds: Option<[f32; 4]>,
    pivot: Option<Vec2>,
    /// From its own space to the picture, and from its group's. Each has its columns in turn.
    transform: Mat3,
    outer: Mat3,
    is_seen: bool,
    /// What its keys give, if it has any.
    values: Value,
}

/// In the order of drawing.
pub(super) fn at(scene: &Scene, frame: u64) -> Vec<LayerBox> {
    let time = scene.frame_rate().time_of(frame);
    let boxes = scene.bound_layers().iter().zip(scene.sightings(time)).map(|(layer, sighting)| {
        let geometry = scene.geometry(layer);
        let bounds = sides(geometry.plate);
        LayerBox {
            layer: layer.path.indices().to_vec(),
            bounds,
            pivot: bounds.map(|_| geometry.pivot),
            transform: sighting.transform,
            outer: sighting.outer,
            is_seen: sighting.is_seen,
            values: keyed_values(layer, time),
        }
    });
    boxes.take(MOST_BOXES).collect()
}

fn keyed_values(layer: &BoundLayer, time: f64) -> Value {
    let (spec, time) = (&layer.spec, Some(time - layer.start));
    spec.key_times().map_or(Value::Null, |_| {
        json!({
            "offset": spec.offset.at(time, Vec2::ZERO),
            "scale": spec.scale.at(time, Vec2::ONE),
            "blur": spec.blur.at(time, Vec2::ZERO),
            "rotation": spec.rotation.at(time, 0.0),
            "rotation_x": spec.rotation_x.at(time, 0.0),
            "rotation_y": spec.rotation_y.at(time, 0.0),
            "opacity": spec.opacity.at(time, 1.0),
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::SceneSpec;

    #[test]
    fn a_box_follows_keys_groups_and_the_view_and_is_seen_only_in_its_time() {
        let keys = json!([{ "time": 0, "value": [0, 0] }, { "time": 2, "value": [40, 0] }]);
        let bar = json!({ "rect": [20, 10], "position": [50, 50], "start": 1, "offset": keys });
        let layers = json!([{ "offset": [0, 7], "group": [bar] }]);
        let scene = json!({ "size": [200, 100], "fps": 1, "duration": 4, "view": { "scale": 2 }, "layers": layers });
        let scene = SceneSpec::from_value(scene).unwrap().build().unwrap();
        assert!(!at(&scene, 0)[1].is_seen);
        let bar = &at(&scene, 2)[1];
        assert_eq!((&bar.layer[..], bar.is_seen, bar.bounds), (&[0, 0][..], true, Some([40.0, 45.0, 60.0, 55.0])));
        assert_eq!(bar.transform.transform_point2(Vec2::splat(50.0)), Vec2::new(140.0, 114.0));
        assert_eq!(bar.outer.transform_point2(Vec2::ZERO), Vec2::new(0.0, 14.0));
        assert_eq!(bar.values["offset"], json!([20.0, 0.0]));
    }
}
