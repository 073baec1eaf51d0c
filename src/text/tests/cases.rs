//! The layout side of `tests/text-cases.json`.

use super::*;
use crate::Color;

fn all() -> Vec<Value> {
    serde_json::from_str(include_str!("../../../tests/text-cases.json")).unwrap()
}

fn text(name: &str) -> String {
    let case = all().into_iter().find(|case| case["name"].as_str().unwrap().starts_with(name));
    case.unwrap()["text"].as_str().unwrap().to_owned()
}

#[test]
fn every_case_has_its_characters_and_no_missing_glyph() {
    for case in all() {
        let layout = set_any_script(case["text"].as_str().unwrap());
        if let Some(count) = case["characters"].as_u64() {
            assert_eq!(layout.characters.len() as u64, count, "{}", case["name"]);
        }
        assert!(!ids(&layout).contains(&0) && layout.warnings.is_empty(), "{}", case["name"]);
    }
}

#[test]
fn kerning_survives() {
    let [pair, a, v] = ["AV", "A", "V"].map(|text| width(&set(text, json!({}))));
    assert!(pair < a + v - 5.0);
    let whole = set(text("kerning"), json!({}));
    assert_near(whole.characters[0].cell.size().x, pair - v);
}

#[test]
fn optional_ligatures_are_off_until_asked_for() {
    let apart = set(text("a ligature"), json!({ "font": font("serif.ttf") }));
    for (index, character) in apart.characters.iter().enumerate() {
        assert_eq!((character.leader as usize, character.glyphs.len()), (index, 1));
    }
    let bound = set(text("a ligature"), json!({ "font": font("serif.ttf"), "font_feature": "liga=1" }));
    assert_eq!(grouped(&bound, |character| character.leader), ["o", "ffi", "c", "e", " ", "w", "a", "ffl", "e"]);
    let [first, _, last] = &bound.characters[1..4] else { panic!() };
    assert_eq!(first.joint_cell, first.cell.union(last.cell));
    assert_near(last.cell.size().x * 3.0, first.joint_cell.size().x);
}

#[test]
fn arabic_runs_from_the_right_and_spacing_opens_no_join() {
    let layout = set(text("Arabic stays"), json!({ "font": font("arabic.ttf") }));
    assert_eq!(layout.lines[0].characters, [9, 8, 7, 6, 5, 4, 3, 2, 1, 0]);
    // Alef and reh join only the letter before them.
    let joins: Vec<bool> = layout.characters.iter().map(|character| character.joins_right).collect();
    assert_eq!(joins, [false, true, true, false, false, false, false, true, true, true]);

    let spaced = set(text("Arabic stays"), json!({ "font": font("arabic.ttf"), "letter_spacing": 10 }));
    assert_eq!(ids(&spaced), ids(&layout));
    for pair in spaced.characters.windows(2) {
        assert_near(pair[0].cell.min.x - pair[1].cell.max.x, if pair[1].joins_right { 0.0 } else { 10.0 });
    }
}

#[test]
fn lam_alef_is_the_lams() {
    let layout = set_any_script(text("lam-alef"));
    assert_eq!(layout.characters.iter().map(|character| character.leader).collect::<Vec<_>>(), [0, 1, 1, 3]);
    assert!(layout.characters[2].glyphs.is_empty());
    assert_near(layout.characters[2].cell.max.x, layout.characters[1].cell.min.x);
}

#[test]
fn mixed_directions_are_in_visual_order() {
    let layout = set_any_script(text("mixed directions"));
    let expected: Vec<u32> = (0..10).chain((10..17).rev()).chain(17..21).collect();
    assert_eq!(layout.lines[0].characters, expected);
    assert!(expected.is_sorted_by_key(|&index| layout.characters[index as usize].origin.x));
}

#[test]
fn a_conjunct_is_one_character_with_its_vowel_sign() {
    let layout = set_any_script(text("a conjunct"));
    assert_eq!(grouped(&layout, |character| character.leader), ["क्ष", "त्रि", "य"]);
    assert_eq!(layout.characters[1].glyphs.len(), 2);
    assert!(!ids(&layout).contains(&face_of(&layout, 0).glyph('\u{25cc}').unwrap()));
}

#[test]
fn thai_marks_stay_on_their_consonant() {
    let layout = set_any_script(text("Thai marks"));
    assert_eq!(layout.characters.iter().map(|character| character.glyphs.len()).collect::<Vec<_>>(), [3, 3, 2, 4]);
    assert!(layout.characters[3].word > 0);
}

#[test]
fn decomposed_accents_are_composed() {
    assert_ne!(text("decomposed"), "Vi\u{1ec7}t Nam");
    let [decomposed, composed] = [&text("decomposed"), "Vi\u{1ec7}t Nam"].map(|text| set(text, json!({})));
    assert_eq!((decomposed.characters, decomposed.glyphs), (composed.characters, composed.glyphs));
}

#[test]
fn each_flag_and_emoji_sequence_is_one_picture() {
    for name in ["emoji-colr1.ttf", "emoji-cbdt.ttf"] {
        let layout = set(text("flags") + &text("emoji sequences"), json!({ "font": font(name), "letter_spacing": 9 }));
        for character in layout.characters.iter().filter(|character| !character.is_white_space) {
            let glyphs = layout.glyphs_of(character).iter();
            let pictures =
                glyphs.filter_map(|glyph| layout.faces[glyph.face as usize].color_glyph(glyph.id, Color::WHITE));
            assert_eq!(pictures.count(), 1, "{}", character.text);
        }
    }
}

#[test]
fn ink_is_measured_beyond_the_cells() {
    let layout = set(text("ink outside"), json!({}));
    assert!(layout.ink().min.y < layout.block.min.y);
}

#[test]
fn each_line_is_centred() {
    let layout = place(&text("a typewriter"), json!({}), Placement::default());
    assert_eq!(lines(&layout), ["Centred text", "on two lines"]);
    layout.lines.iter().for_each(|line| assert_near(line.rect.min.x + line.rect.max.x, 1000.0));
}

#[test]
fn odd_white_space() {
    let hyphens = |layout: &Layout| ids(layout).iter().filter(|&&id| Some(id) == layout.faces[0].glyph('-')).count();
    let wide = set(text("odd white"), json!({}));
    assert_eq!((wide.lines.len(), hyphens(&wide)), (2, 0));
    assert_near(wide.lines[1].baseline - wide.lines[0].baseline, 200.0 * (ASCENT + DESCENT));

    let narrow = set(text("odd white"), json!({ "max_width": 1 }));
    assert_eq!(lines(&narrow), ["10\u{a0}km\t", "co\u{ad}", "op\u{200b}", "ok", "end"]);
    assert_eq!(hyphens(&narrow), 1);
    assert_near(narrow.lines[1].rect.size().x, narrow.characters[8].cell.max.x - narrow.characters[6].cell.min.x);
}

#[test]
fn syntax_is_drawn_as_typed() {
    assert_eq!(lines(&set(text("text that looks"), json!({}))), [text("text that looks")]);
}
