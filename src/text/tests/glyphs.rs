//! Outlines, colour glyphs and substitutes.

use kurbo::{Point, Shape};
use skrifa::MetadataProvider;
use skrifa::color::CompositeMode;
use skrifa::instance::{LocationRef, Size};

use super::*;
use crate::text::{ColorBrush, ColorGlyph, ColorNode, Gradient};
use crate::{Color, Rect};

const RED: Color = Color::linear(1.0, 0.0, 0.0, 1.0);
const BLUE: Color = Color::linear(0.0, 0.0, 1.0, 1.0);
const GREEN: Color = Color::linear(0.0, 1.0, 0.0, 1.0);

#[track_caller]
fn assert_rect(actual: Rect, [left, top, right, bottom]: [f32; 4]) {
    let is_near =
        actual.min.abs_diff_eq(Vec2::new(left, top), 0.01) && actual.max.abs_diff_eq(Vec2::new(right, bottom), 0.01);
    assert!(is_near, "{actual:?}");
}

#[test]
fn static_outlines_have_the_bounds_that_the_font_states() {
    for (name, text) in [("serif.ttf", "Bg%i"), ("cjk.otf", "园東"), ("arabic.ttf", "صباح")] {
        let layout = set(text, json!({ "font": font(name) }));
        let face = &layout.faces[0];
        let tables = skrifa::FontRef::from_index(face.data(), face.index()).unwrap();
        for id in ids(&layout) {
            let stated = tables.glyph_metrics(Size::new(100.0), LocationRef::default()).bounds(id.into()).unwrap();
            let bounds = Rect::of_path(&face.outline(id));
            assert!(bounds.min.abs_diff_eq(Vec2::new(stated.x_min, -stated.y_max), 0.2), "{name} {id}");
            assert!(bounds.max.abs_diff_eq(Vec2::new(stated.x_max, -stated.y_min), 0.2), "{name} {id}");
        }
    }
}

#[test]
fn a_counter_stays_open_also_in_a_made_up_bold() {
    for weight in [400, 700] {
        let layout = set("o", json!({ "font": font("serif.ttf"), "font_weight": weight }));
        let outline = layout.faces[0].outline(ids(&layout)[0]);
        let bounds = outline.bounding_box();
        assert_eq!(outline.winding(bounds.center()), 0);
        assert_ne!(outline.winding(Point::new(bounds.x0 + 3.0, bounds.center().y + 1.0)), 0);
    }
}

#[test]
fn a_missing_bold_or_italic_is_made_up() {
    let hyphen = |options: Value| {
        let layout = set("-", options);
        (Rect::of_path(&layout.faces[0].outline(ids(&layout)[0])), width(&layout))
    };
    let (Rect { min, max }, advance) = hyphen(json!({ "font": font("serif.ttf") }));
    let (bold, bold_advance) = hyphen(json!({ "font": font("serif.ttf"), "font_weight": 700 }));
    let growth = 100.0 / 56.0;
    assert_rect(bold, [min.x, min.y - growth, max.x + 2.0 * growth, max.y + growth]);
    assert_near(bold_advance, advance + 2.0 * growth);
    let lean = 14f32.to_radians().tan();
    let (italic, _) = hyphen(json!({ "font": font("serif.ttf"), "italic": true }));
    assert_rect(italic, [min.x - max.y * lean, min.y, max.x - min.y * lean, max.y]);
}

#[test]
fn a_varied_face_is_the_face_of_that_weight() {
    let (regular, black) = (set("m", json!({})), set("m", json!({ "font_weight": 900 })));
    let (varied, id) = (regular.faces[0].varied(Vec2::new(800.0, 20.0)), ids(&regular)[0]);
    assert_eq!((varied.key(), varied.outline(id)), (black.faces[0].key(), black.faces[0].outline(id)));
    assert!((varied.advance(id) - width(&black)).abs() < 0.05 && width(&black) > width(&regular) + 3.0);
}

fn color_glyph(name: &str, text: &str) -> ColorGlyph {
    let layout = set(text, json!({ "font": font(name) }));
    layout.faces[0].color_glyph(ids(&layout)[0], GREEN).unwrap()
}

fn nodes(name: &str, text: &str) -> Vec<ColorNode> {
    let ColorGlyph::Layers(nodes) = color_glyph(name, text) else { panic!("a picture") };
    nodes
}

#[track_caller]
fn assert_solid(node: &ColorNode, expected: Color, bounds: [f32; 4]) {
    let ColorNode::Fill { shape, brush: ColorBrush::Solid(color), .. } = node else { panic!("{node:?}") };
    assert_eq!(color.to_srgb8(), expected.to_srgb8());
    assert_rect(Rect::of_path(shape), bounds);
}

#[test]
fn colr0_layers_take_the_palette_or_the_texts_colour() {
    for (letter, right) in [("A", BLUE), ("B", GREEN)] {
        let [first, second] = &nodes("boxes-colr0.ttf", letter)[..] else { panic!() };
        assert_solid(first, RED, [10.0, -80.0, 50.0, 0.0]);
        assert_solid(second, right, [50.0, -80.0, 90.0, 0.0]);
    }
}

#[test]
fn colr1_has_gradients_composites_and_transforms() {
    let [ColorNode::Fill { brush: ColorBrush::Gradient { gradient, stops, transform, .. }, .. }] =
        &nodes("boxes-colr1.ttf", "B")[..]
    else {
        panic!()
    };
    let Gradient::Radial { end, end_radius, .. } = *gradient else { panic!() };
    assert!((*transform * (end + (0.0, f64::from(end_radius)))).distance(Point::new(50.0, -80.0)) < 0.01);
    assert_eq!(stops.iter().map(|stop| stop.color.to_srgb8()).collect::<Vec<_>>(), [RED, BLUE].map(Color::to_srgb8));

    let [ColorNode::Group { mode: CompositeMode::SrcOver, children }] = &nodes("boxes-colr1.ttf", "D")[..] else {
        panic!()
    };
    let [backdrop, ColorNode::Group { mode: CompositeMode::DestOut, children: source }] = &children[..] else {
        panic!()
    };
    assert_solid(backdrop, RED, [10.0, -80.0, 90.0, 0.0]);
    assert_solid(&source[0], BLUE, [10.0, -80.0, 50.0, 0.0]);

    assert_solid(&nodes("boxes-colr1.ttf", "E")[0], BLUE, [50.0, -90.0, 90.0, -10.0]);
}

#[test]
fn bitmaps_stand_where_the_font_puts_them() {
    let ColorGlyph::Picture { image, rect } = color_glyph("boxes-sbix.ttf", "A") else { panic!() };
    assert_rect(rect, [10.0, -80.0, 90.0, 0.0]);
    assert_eq!([image[(0, 0)].0, image[(0, 79)].0], [RED, BLUE].map(Color::to_srgb8));

    let [bitmap, drawn] = ["emoji-cbdt.ttf", "emoji-colr1.ttf"].map(|name| color_glyph(name, "😀").bounds());
    assert!(bitmap.point(Vec2::splat(0.5)).distance(drawn.point(Vec2::splat(0.5))) < 3.0, "{bitmap:?} {drawn:?}");
}

#[test]
fn an_sbix_glyph_may_be_a_jpeg_or_another_glyph() {
    for (letter, left) in [("A", RED), ("B", RED), ("C", BLUE)] {
        let ColorGlyph::Picture { image, rect } = color_glyph("boxes-kinds.ttf", letter) else { panic!() };
        assert_rect(rect, [10.0, -80.0, 90.0, 0.0]);
        assert!(image[(0, 0)].0.iter().zip(left.to_srgb8()).all(|(a, b)| a.abs_diff(b) < 4), "{letter}");
    }
}

#[test]
fn substitutes_are_set_like_the_character_and_fall_back() {
    let layout = set(markup("a<b><size=50>b</size></b>").unwrap(), json!({ "font": every_script() }));
    let substitutes = crate::text::SubstituteShaper::new(&layout)
        .shape(layout.attributes[1].format, layout.characters[1].font_size, "Wタ\u{10ffff}")
        .unwrap();
    let families: Vec<_> = substitutes.iter().map(|substitute| substitute.face.family()).collect();
    assert_eq!(families, ["Inter", "Noto Sans CJK JP"]);
    let alone = set("W", json!({ "font_size": 50, "font_weight": 700 }));
    assert_eq!(
        (substitutes[0].face.key(), &substitutes[0].glyphs[..]),
        (alone.faces[0].key(), &[(ids(&alone)[0], Vec2::ZERO)][..])
    );
}
