//! Loading fonts and choosing among them.

use std::fs;

use super::*;
use crate::WarningKind;

fn families(layout: &Layout) -> Vec<&str> {
    (0..layout.characters.len()).map(|index| face_of(layout, index).family()).collect()
}

fn axis(face: &Face, tag: &[u8; 4]) -> f32 {
    face.axes().iter().find(|axis| &axis.tag == tag).unwrap().value
}

#[test]
fn every_container_gives_the_same_glyphs() {
    let plain = set("AVfy", json!({ "font": font("serif.ttf") }));
    for name in ["serif.woff", "serif.woff2", "serif.ttc", "serif.ttc#0"] {
        let packed = set("AVfy", json!({ "font": font(name) }));
        assert_eq!(packed.glyphs, plain.glyphs, "{name}");
        assert!(ids(&plain).into_iter().all(|id| packed.faces[0].outline(id) == plain.faces[0].outline(id)), "{name}");
    }
}

#[test]
fn a_real_bold_is_found_in_a_collection_or_a_second_file() {
    let bold = set("a", json!({ "font": font("serif-bold.ttf") }));
    for options in [
        json!({ "font": font("serif.ttc"), "font_weight": 700 }),
        json!({ "font": font("serif.ttc#1") }),
        json!({ "font": [font("serif.ttf"), font("serif-bold.ttf")], "font_weight": 600 }),
        json!({ "font": [font("serif-bold.ttf"), font("serif.ttf")] }),
    ] {
        let layout = set("a", options);
        assert_eq!(layout.faces[0].outline(ids(&layout)[0]), bold.faces[0].outline(ids(&bold)[0]));
    }
    assert_eq!(try_set("a", json!({ "font": font("serif.ttc#2") })).unwrap_err().help(), Some("use #0 to #1"));
}

#[test]
fn inter_has_real_weights_and_italics_and_follows_the_size() {
    let layout = set(markup("a<b>a</b><i>a</i><size=20>a</size>").unwrap(), json!({ "font_variation": "wght=300" }));
    let settings: Vec<_> = layout.faces.iter().map(|face| (axis(face, b"wght"), axis(face, b"opsz"))).collect();
    assert_eq!(settings, [(300.0, 32.0), (700.0, 32.0), (300.0, 32.0), (300.0, 20.0)]);
    assert!(layout.faces.iter().all(|face| face.synthetic_bold == 0.0 && face.synthetic_slant == 0.0));
    assert_ne!(layout.faces[2].font.id(), layout.faces[0].font.id());
    assert_eq!(axis(&set("a", json!({ "font_variation": "opsz=14" })).faces[0], b"opsz"), 14.0);
}

#[test]
fn an_axis_that_the_font_lacks_is_warned_of() {
    assert_eq!(
        warnings(&set("a", json!({ "font_variation": "wdth=80" }))),
        ["Inter has no `wdth` axis; it has opsz, wght"]
    );
}

#[test]
fn features_reach_the_shaper() {
    let widths = |options: Value| ["1", "0"].map(|digit| width(&set(digit, options.clone())));
    let ([one, zero], [tabular_one, tabular_zero]) = (widths(json!({})), widths(json!({ "font_feature": "tnum" })));
    assert!(one < zero && tabular_one == tabular_zero);
}

#[test]
fn fallback_goes_through_the_named_fonts_and_then_inter() {
    let layout = set("aש→", json!({ "font": [font("serif.ttf"), font("hebrew.ttf")] }));
    assert_eq!(families(&layout), ["Noto Serif", "Noto Sans Hebrew", "Inter"]);
}

#[test]
fn presentation_decides_between_a_text_font_and_an_emoji_font() {
    for order in [["Inter", "emoji-colr1.ttf"], ["emoji-cbdt.ttf", "Inter"]] {
        let layout = set("❤\u{fe0f}7\u{fe0f}\u{20e3}❤\u{fe0e}❤7 ", json!({ "font": order.map(font) }));
        assert_eq!(families(&layout), ["Noto Color Emoji", "Noto Color Emoji", "Inter", "Inter", "Inter", "Inter"]);
    }
}

#[test]
fn missing_characters_get_one_warning_that_names_them() {
    let layout = set("今a今ש", json!({}));
    assert_eq!(layout.warnings.iter().map(crate::Warning::kind).collect::<Vec<_>>(), [WarningKind::MissingGlyph]);
    assert!(
        warnings(&layout)[0].starts_with("no font has 今 (U+4ECA), ש (U+05E9); add a font that has them with \"font\"")
    );
    assert!(warnings(&set(('一'..).take(50).collect::<String>(), json!({})))[0].contains("and 42 more"));
}

#[test]
fn an_unknown_family_suggests_a_near_one() {
    let error = try_set("a", json!({ "font": ["Inter", "Intre"] })).unwrap_err();
    assert_eq!(error.to_string(), "font[1]: unknown font family `Intre`; did you mean `Inter`?");
}

#[test]
fn fonts_from_bytes_are_families_and_fallbacks_of_that_value_alone() {
    let before = fonts();
    let mut after = before.clone();
    assert_eq!(after.add(fs::read(font("serif.ttc")).unwrap()).unwrap(), "Noto Serif");
    after.add(fs::read(font("hebrew.ttf")).unwrap()).unwrap();
    let lay_out =
        |fonts| Layout::new(&"aש".into(), &style(json!({ "font": "noto-serif" })), fonts, Placement::default());
    assert_eq!(families(&lay_out(&after).unwrap()), ["Noto Serif", "Noto Sans Hebrew"]);
    assert!(lay_out(&before).is_err());

    let listed: Vec<_> = after.families().iter().map(|family| (family.weights(), family.has_italic())).collect();
    assert_eq!(listed, [(vec![[100, 900]], true), (vec![[400, 400], [700, 700]], false), (vec![[400, 400]], false)]);
}

#[test]
fn a_file_is_read_once_and_leaks_into_no_other_layout() {
    let shared = fonts();
    let lay_out = |options| Layout::new(&"ש".into(), &style(options), &shared.clone(), Placement::default());
    let key = || lay_out(json!({ "font": font("hebrew.ttf") })).unwrap().faces[0].key();
    std::thread::scope(|scope| {
        let [first, second] = [scope.spawn(key), scope.spawn(key)].map(|thread| thread.join().unwrap());
        assert_eq!(first, second);
    });
    assert_eq!(ids(&lay_out(json!({})).unwrap()), [0]);
    assert!(lay_out(json!({ "font": "Noto Sans Hebrew" })).is_err());
}

#[test]
fn a_file_that_changes_is_read_again() {
    let (folder, shared) = (tempfile::tempdir().unwrap(), fonts());
    let path = folder.path().join("brand.ttf");
    for (source, family) in [("serif.ttf", "Noto Serif"), ("hebrew.ttf", "Noto Sans Hebrew")] {
        fs::copy(font(source), &path).unwrap();
        assert_eq!(shared.find(path.to_str().unwrap()).unwrap().family.name(), family);
    }
}

fn key(text: &str, options: Value) -> crate::text::FaceKey {
    set(markup(text).unwrap(), options).faces[0].key()
}

#[test]
fn the_embedded_font_goes_by_the_names_of_its_instances() {
    for (name, same) in [
        ("Inter Bold", json!({ "font_weight": 700 })),
        ("Inter Semi Bold Italic", json!({ "font_weight": 600, "italic": true })),
        ("InterVariable-Thin", json!({ "font_weight": 100 })),
        ("Inter-Italic", json!({ "italic": true })),
        ("Inter Display Black", json!({ "font_weight": 900, "font_variation": "opsz=32" })),
        ("Inter Text Light Italic", json!({ "font_weight": 300, "italic": true, "font_variation": "opsz=14" })),
    ] {
        assert_eq!(key("a", json!({ "font": name })), key("a", same), "{name}");
    }
    let error = try_set("a", json!({ "font": "Inter Blak" })).unwrap_err();
    assert!(error.help().unwrap().contains("`Inter Black`"), "{error}");
    assert!(try_set("a", json!({ "font": "Inter Bold Thin" })).is_err());
}

#[test]
fn a_named_weight_counts_before_the_styles_and_markup_adds_to_it() {
    let weight = |weight: u32, italic: bool| key("a", json!({ "font_weight": weight, "italic": italic }));
    assert_eq!(key("a", json!({ "font": "Inter Light", "font_weight": 800 })), weight(300, false));
    assert_eq!(key("a", json!({ "font": "Inter Regular", "font_weight": 800 })), weight(400, false));
    assert_eq!(key("a", json!({ "font": "Inter Italic", "font_weight": 800 })), weight(800, true));
    assert_eq!(key("a", json!({ "font": "Inter Light", "font_variation": "wght=350" })), weight(350, false));
    assert_eq!(key("<b><i>a</i></b>", json!({ "font": "Inter Light" })), weight(700, true));
    assert_eq!(key("<font=Inter Thin>a</font>", json!({ "font": "Inter Black" })), weight(100, false));
}

#[test]
fn added_fonts_go_by_every_name_and_their_fallbacks_follow() {
    let mut fonts = fonts();
    for name in ["serif.ttc", "boxes-variable.ttf"] {
        fonts.add(fs::read(font(name)).unwrap()).unwrap();
    }
    let lay_out = |name| Layout::new(&"A→".into(), &style(json!({ "font": name })), &fonts, Placement::default());
    for name in ["Noto Serif Bold", "NotoSerif-Bold"] {
        let faces = lay_out(name).unwrap().faces;
        assert_eq!((faces[0].index(), faces[0].synthetic_bold, axis(&faces[1], b"wght")), (1, 0.0, 700.0), "{name}");
    }
    for (name, values) in [
        ("箱", [400.0, 100.0, 0.0]),
        ("Boxes Variable Narrow", [400.0, 75.0, 0.0]),
        ("BoxVF-MltHv", [800.0, 100.0, 1.0]),
    ] {
        let face = &lay_out(name).unwrap().faces[0];
        assert_eq!([b"wght", b"wdth", b"M1  "].map(|tag| axis(face, tag)), values, "{name}");
    }
    assert_eq!(fonts.families()[2].styles(), ["Regular", "Melted Heavy", "Narrow"]);
}

#[test]
fn a_style_within_a_file_is_named_after_a_hash_or_by_a_span() {
    assert_eq!(set("a", json!({ "font": font("serif.ttc#Bold") })).faces[0].index(), 1);
    let heavy = set("A", json!({ "font": font("boxes-variable.ttf#Melted Heavy") }));
    assert_eq!(axis(&heavy.faces[0], b"M1  "), 1.0);
    let span = set(markup("<font=Noto Serif Bold>a</font>").unwrap(), json!({ "font": font("serif.ttc") }));
    assert_eq!(span.faces[0].index(), 1);
    let error = try_set("a", json!({ "font": font("serif.ttc#Thin") })).unwrap_err();
    assert_eq!(error.help(), Some("it has Noto Serif Regular, Noto Serif Bold"));
}

#[test]
fn a_tag_may_be_shorter_than_four_letters() {
    for setting in ["M1=0.5", "\"M1  \" 0.5", "'M1' 0.5", "M1 = 0.5"] {
        let layout = set("A", json!({ "font": font("boxes-variable.ttf"), "font_variation": setting }));
        assert_eq!((axis(&layout.faces[0], b"M1  "), layout.warnings.len()), (0.5, 0), "{setting}");
    }
    assert_eq!(warnings(&set("a", json!({ "font_variation": "M1=1" }))), ["Inter has no `M1` axis; it has opsz, wght"]);
    assert!(warnings(&set("a", json!({ "font_feature": "lig" })))[0].starts_with("Inter has no `lig` feature"));
    for wrong in ["=1", "weight=1", "wght=", "é=1"] {
        assert!(serde_json::from_value::<Style>(json!({ "font_variation": wrong })).is_err(), "{wrong}");
    }
}

#[test]
fn a_glyph_that_is_left_blank_is_warned_of() {
    for (name, text, start) in [
        ("boxes-kinds.ttf", "ABC DD", "Boxes Kinds leaves D (U+0044) blank: the glyph is a bitmap"),
        ("boxes-kinds.ttf", "E", "Boxes Kinds leaves E (U+0045) blank: the glyph is only in an SVG table"),
        ("boxes-variable.ttf", "AB", "Boxes Variable leaves B (U+0042) blank: the glyph is empty"),
    ] {
        let layout = set(text, json!({ "font": font(name) }));
        assert!(layout.warnings.len() == 1 && warnings(&layout)[0].starts_with(start), "{:?}", layout.warnings);
    }
    for (name, text) in [("code.ttf", "a => b"), ("emoji-cbdt.ttf", "❤️👨‍👩‍👧"), ("Inter", "a\u{200d}\u{2060} ->\u{fe0f}")]
    {
        assert_eq!(set(text, json!({ "font": font(name) })).warnings, [], "{name}");
    }
}
