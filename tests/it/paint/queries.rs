//! Bounds, hit tests and places in the source text.

use kinetype::View;

use super::*;

#[test]
fn a_layers_bounds_hold_its_effects_and_its_children_in_the_pictures_px() {
    let mut bar = bar_layer(json!({ "stroke_width": 5, "shadow": "20 0 red" }));
    (bar["id"], bar["start"]) = (json!("bar"), json!(1));
    let scene =
        scene(json!({ "id": "group", "group": [bar], "offset": [10, 0] })).with_view(View::new().scale(2.0)).unwrap();
    let sides = |rect: kinetype::Rect| [rect.min.x, rect.min.y, rect.max.x, rect.max.y];
    for layer in ["bar", "group"].map(|id| scene.layer(id).unwrap()) {
        assert_eq!(layer.bounds(0.5).unwrap(), None);
        assert_near(sides(layer.bounds(1.0).unwrap().unwrap()), [310.0, 230.0, 570.0, 370.0], 0.2);
        assert_eq!(sides(layer.layout_bounds().unwrap()), [320.0, 240.0, 520.0, 360.0]);
    }
    assert_eq!(scene.layer_of(0).and_then(|layer| layer.parent()).map(|group| group.index()), Some(0));
}

#[test]
fn the_character_under_a_point_is_the_one_that_is_drawn_there() {
    let layer =
        json!({ "text": "l l l", "style": { "arc": 120, "font_size": 90 }, "presets": "tracking", "rotation": 20 });
    let scene = scene(layer).with_view(View::new().scale(0.5)).unwrap();
    let mut renderer = scene.renderer();
    let list = renderer.display_list(0.4).unwrap();
    let hit = |point| scene.character_at(point, 0.4).unwrap();
    let stems = list.glyphs().filter(|glyph| !glyph.outline().is_empty()).map(|glyph| glyph.fill().bounds());
    assert_eq!(stems.map(|stem| hit(stem.min.midpoint(stem.max))).collect::<Vec<_>>(), [Some(0), Some(2), Some(4)]);
    assert_eq!(hit(Vec2::ONE), None);
}

#[test]
fn a_hit_takes_the_topmost_that_is_seen() {
    let bar = |fields: Value| json!({ "rect": [100, 60], "start": fields[0], "visible": fields[1] });
    let layers = [json!([0, true]), json!([1, true]), json!([0, false])].map(bar);
    let scene = try_build(json!({ "size": [400, 300], "layers": layers })).unwrap();
    assert_eq!([0.5, 1.5].map(|time| scene.character_at(Vec2::new(200.0, 150.0), time).unwrap()), [Some(0), Some(1)]);
}

#[test]
fn a_character_knows_its_bytes_in_the_written_text() {
    let text = "<b>e\u{301}</b>&lt;{{<br>{ who }}ß&";
    let layer = json!({ "text": text, "markup": true, "style": { "uppercase": true } });
    let scene = try_build(json!({ "variables": { "who": "<i" }, "layers": [{ "rect": [1, 1] }, layer] })).unwrap();
    let sources: Vec<_> = (0..=scene.characters().len())
        .map(|index| scene.source_range(index).map_or("none", |bytes| &text[bytes]))
        .collect();
    assert_eq!(sources, ["none", "e\u{301}", "&lt;", "{{", "{ who }", "{ who }", "}", "ß", "ß", "&", "none"]);
}
