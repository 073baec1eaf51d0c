//! Shaping, words and directions in many scripts.

use serde::Deserialize;

use super::*;
use crate::Anchor;

#[derive(Deserialize)]
struct Fixture {
    font_size: f32,
    samples: Vec<Sample>,
}

#[derive(Deserialize)]
struct Sample {
    name: String,
    text: String,
    fonts: Vec<String>,
    width: f32,
    glyphs: Vec<(u32, f32, f32)>,
}

#[test]
fn glyphs_are_where_harfbuzz_puts_them() {
    let fixture: Fixture = serde_json::from_str(include_str!("../../../tests/fonts/harfbuzz.json")).unwrap();
    assert_eq!(fixture.samples.len(), 20);
    for sample in fixture.samples {
        let files: Vec<String> = sample.fonts.iter().map(|name| font(name)).collect();
        let style = style(json!({ "font": files, "font_size": fixture.font_size }));
        let placement = Placement { anchor: Anchor::BaselineLeft, ..Placement::default() };
        let layout = Layout::new(&sample.text.into(), &style, &fonts(), placement).unwrap();
        let from_the_left = layout.lines[0].characters.iter().map(|&index| &layout.characters[index as usize]);
        let glyphs: Vec<_> = from_the_left.flat_map(|character| layout.glyphs_of(character)).collect();
        assert_eq!(glyphs.len(), sample.glyphs.len(), "{}", sample.name);
        for (glyph, (id, x, y)) in glyphs.into_iter().zip(sample.glyphs) {
            let is_same = glyph.id == id && glyph.position.abs_diff_eq(Vec2::new(x, y), 0.01);
            assert!(is_same, "{}: {glyph:?} is not {id} at {x}, {y}", sample.name);
        }
        assert_near(width(&layout), sample.width);
    }
}

fn words(text: &str) -> Vec<String> {
    grouped(&set_any_script(text), |character| character.word)
}

#[test]
fn words_are_runs_between_white_space() {
    assert_eq!(words("  Don't re-run, (please) – ok\nnext"), ["  Don't ", "re-run, ", "(please) ", "– ", "ok", "next"]);
    assert_eq!(words("  "), ["  "]);
}

#[test]
fn unspaced_scripts_have_dictionary_words_that_keep_their_punctuation() {
    assert_eq!(words("สวัสดีโลก"), ["สวัสดี", "โลก"]);
    assert_eq!(words("我们去公园。今天"), ["我们", "去", "公园。", "今天"]);
    assert_eq!(words("東京へ「タワー」へRust"), ["東京", "へ", "「タワー」", "へ", "Rust"]);
    assert_eq!(words("안녕하세요 세계"), ["안녕하세요 ", "세계"]);
}

#[test]
fn unspaced_scripts_wrap_between_words_and_not_before_a_full_stop() {
    let narrow = |text: &str| lines(&set(text, json!({ "font": every_script(), "max_width": 1 })));
    assert_eq!(narrow("สวัสดีโลก"), ["สวัสดี", "โลก"]);
    assert_eq!(narrow("公园。「今」"), ["公", "园。", "「今」"]);
    assert_eq!(narrow("안녕하세요 3세계"), ["안녕하세요 ", "3세계"]);
}

fn shapes(layout: &Layout) -> Vec<String> {
    grouped(layout, |character| character.leader)
}

#[test]
fn conjuncts_that_unicode_splits_move_as_one() {
    assert_eq!(shapes(&set_any_script("ಪಕ್ಷಿ ಕನ್ನಡ ಸ್ವಾ")), ["ಪ", "ಕ್ಷಿ", " ", "ಕ", "ನ್ನ", "ಡ", " ", "ಸ್ವಾ"]);
    assert_eq!(shapes(&set_any_script("ស្រឡា")), ["ស្រ", "ឡា"]);
    assert_eq!(shapes(&set_any_script("ம்மி")), ["ம்", "மி"]);
}

#[test]
fn arrows_made_by_contextual_alternates_move_as_one() {
    assert_eq!(shapes(&set("a->b?!", json!({}))), ["a", "->", "b", "?", "!"]);
    assert_eq!(shapes(&set("a=>b", json!({ "font": font("code.ttf") }))), ["a", "=>", "b"]);
    assert_eq!(shapes(&set("a->b", json!({ "font_feature": "calt=0" }))), ["a", "-", ">", "b"]);
}

#[test]
fn brackets_match_around_a_word_of_another_script() {
    let alone = ids(&set("(B)", json!({})));
    for text in ["Где (B)", "今 (B)", "a שקט (B)"] {
        assert!(ids(&set_any_script(text)).ends_with(&alone), "{text}");
    }
}

#[test]
fn a_non_joiner_parts_persian_letters() {
    let layout = set_any_script("می\u{200c}خو");
    assert_eq!(layout.characters.iter().map(|c| c.joins_right).collect::<Vec<_>>(), [false, true, false, true]);
}

#[test]
fn each_paragraph_has_its_own_direction_unless_the_style_says() {
    let order = |direction: &str| {
        let layout = set("שקט!\nok!", json!({ "font": every_script(), "direction": direction }));
        layout.lines.into_iter().map(|line| line.characters).collect::<Vec<_>>()
    };
    assert_eq!(order("auto"), [vec![3, 2, 1, 0], vec![4, 5, 6]]);
    assert_eq!(order("ltr"), [vec![2, 1, 0, 3], vec![4, 5, 6]]);
    assert_eq!(order("rtl"), [vec![3, 2, 1, 0], vec![6, 4, 5]]);
}

#[test]
fn a_wrapped_right_to_left_line_hangs_its_space_on_the_left() {
    let layout = set("שלום עולם שקט", json!({ "font": font("hebrew.ttf"), "max_width": 550, "align": "start" }));
    assert_eq!(lines(&layout), ["שלום עולם ", "שקט"]);
    assert_near(layout.characters[9].cell.max.x, layout.lines[0].rect.min.x);
    layout.lines.iter().for_each(|line| assert_near(line.rect.max.x, layout.block.max.x));
}

#[test]
fn the_language_chooses_local_forms_and_capitals() {
    let in_language = |lang: &str| ids(&set("今天", json!({ "font": font("cjk.otf"), "lang": lang })));
    assert_ne!(in_language("ja"), in_language("zh_CN.UTF-8"));
    let capitals = |text: &str, lang: &str| lines(&set(text, json!({ "uppercase": true, "lang": lang }))).concat();
    assert_eq!(capitals("straße école izmir Ωμέγα", "en"), "STRASSE ÉCOLE IZMIR ΩΜΕΓΑ");
    assert_eq!(capitals("izmir ı", "tr"), "İZMİR I");
    assert_eq!(try_set("a", json!({ "lang": "japanese!" })).unwrap_err().field().as_deref(), Some("lang"));
}

#[test]
#[cfg(feature = "cli")]
fn a_text_as_people_save_it_reads_as_a_clean_one() {
    let clean = set("Café\nopens", json!({}));
    for saved in [
        "\u{feff}Cafe\u{301}\r\nopens\r\n",
        "Ca\0fe\u{7}\u{301}\ropens \n\n\u{1a}",
        "Café\u{2028}op\u{1b}ens",
        "\u{1b}[1;31mCafé\u{1b}[0m \t\nopens",
    ] {
        let layout = set(crate::text::trim_text_file(saved), json!({}));
        assert_eq!((&layout.characters, &layout.glyphs), (&clean.characters, &clean.glyphs), "{saved:?}");
        assert_eq!(layout.block, clean.block);
    }
}

#[test]
fn a_very_long_unspaced_stretch_keeps_its_clusters_and_its_direction() {
    let layout = set(format!("ש {}", "ที่นี่".repeat(1000)), json!({ "font": every_script() }));
    assert_eq!((layout.characters.len(), layout.glyphs.len()), (2002, 6002));
    assert!(layout.lines[0].is_rtl && layout.lines[0].characters[..2000].iter().copied().eq(2..2002));
}
