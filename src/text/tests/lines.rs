//! Wrapping, spacing, alignment, fitting and placement.

use super::*;
use crate::{Anchor, Rect, WarningKind};

const SENTENCE: &str = "The quick brown fox jumps over the lazy dog";

/// In this font each of A to E, and the space, is one em wide, and a line is one em high.
fn boxes(text: &str, mut options: Value) -> Layout {
    options["font"] = json!(font("boxes-colr0.ttf"));
    set(text, options)
}

fn lefts(layout: &Layout) -> Vec<f32> {
    layout.characters.iter().map(|character| character.cell.min.x - layout.block.min.x).collect()
}

#[test]
fn a_cell_spans_the_advance_and_the_first_fonts_heights() {
    let layout = set_any_script("a今");
    let han = &layout.characters[1];
    assert_near(han.cell.size().x, 100.0);
    assert_near(han.origin.y - han.cell.min.y, 100.0 * ASCENT);
    assert_near(han.cell.max.y - han.origin.y, 100.0 * DESCENT);
}

#[test]
fn lines_are_filled_and_their_last_spaces_hang() {
    let layout = boxes("AA BB  CC DDD", json!({ "max_width": 500 }));
    assert_eq!(lines(&layout), ["AA BB  ", "CC ", "DDD"]);
    assert_eq!(layout.block, Rect::new(-250.0, -150.0, 250.0, 150.0));
    assert_eq!(layout.lines[1].rect, Rect::new(-100.0, -50.0, 100.0, 50.0));
}

#[test]
fn lines_align_within_the_block() {
    for (align, left, factor) in
        [("left", 0.0, 0.0), ("center", 100.0, 0.5), ("right", 200.0, 1.0), ("end", 200.0, 1.0)]
    {
        let layout = boxes("AAA\nB", json!({ "align": align }));
        assert_eq!((lefts(&layout)[3], layout.lines[1].alignment, layout.block.min.x), (left, factor, -150.0));
    }
}

#[test]
fn spacing_goes_between_letters_and_into_spaces() {
    let layout = boxes("AB C", json!({ "letter_spacing": 10, "word_spacing": 5 }));
    assert_eq!((lefts(&layout), width(&layout)), (vec![0.0, 110.0, 220.0, 335.0], 435.0));
    assert_eq!(width(&boxes("A\u{200b}B", json!({ "letter_spacing": 10 }))), 210.0);
}

#[test]
fn tabs_go_to_the_next_stop() {
    assert_eq!(lefts(&boxes("A\tBBB\tC", json!({ "tab_size": 3 }))), [0.0, 100.0, 300.0, 400.0, 500.0, 600.0, 900.0]);
    assert_eq!(width(&boxes("A\tB", json!({ "tab_size": 0 }))), 200.0);
}

#[test]
fn justified_lines_fill_the_room_but_for_the_last() {
    let layout = boxes("A B C DD E", json!({ "align": "justify", "max_width": 600 }));
    assert_eq!(lefts(&layout), [0.0, 100.0, 250.0, 350.0, 500.0, 600.0, 0.0, 100.0, 200.0, 300.0]);
    let han = set("今天天气", json!({ "font": font("cjk.otf"), "align": "justify", "max_width": 350 }));
    lefts(&han).into_iter().zip([0.0, 125.0, 250.0, 0.0]).for_each(|(left, expected)| assert_near(left, expected));
}

#[test]
fn balancing_evens_the_lines_without_adding_one() {
    assert_eq!(lines(&boxes("AA BB CC DD", json!({ "max_width": 800 }))), ["AA BB CC ", "DD"]);
    assert_eq!(lines(&boxes("AA BB CC DD", json!({ "max_width": 800, "balance": true }))), ["AA BB ", "CC DD"]);
}

#[test]
fn line_height_is_a_multiple_of_the_size() {
    let layout = set("a\n\nb", json!({ "line_height": 1.5 }));
    assert_near(layout.lines[1].baseline - layout.lines[0].baseline, 300.0);
    assert_eq!(layout.characters[1].line, 1);
}

#[test]
fn a_tall_fallback_holds_lines_apart_and_an_emoji_does_not() {
    let pitch = |text: &str| {
        let layout = set_any_script(format!("{text}\n{text}"));
        layout.lines[1].baseline - layout.lines[0].baseline
    };
    assert_near(pitch("a😀"), pitch("a"));
    assert!(pitch("ปู่ที่") >= set_any_script("ปู่ที่").ink().size().y && pitch("ปู่ที่") > pitch("a"));
}

#[test]
fn fit_wraps_and_then_shrinks_no_more_than_it_must() {
    let wrapped = boxes("AA BB", json!({ "fit": "300x200" }));
    assert_eq!((wrapped.lines.len(), wrapped.font_size), (2, 100.0));
    for (options, size, line_count) in [
        (json!({ "fit": "300x150" }), 75.0, 2),
        (json!({ "fit": "300x100" }), 60.0, 1),
        (json!({ "fit": "100x900" }), 50.0, 2),
        (json!({ "max_width": 400, "max_lines": 1 }), 80.0, 1),
    ] {
        let layout = boxes("AA BB", options);
        assert!((size * 0.997..=size + 0.01).contains(&layout.font_size), "{} is not {size}", layout.font_size);
        assert_eq!((layout.lines.len(), layout.characters[0].font_size), (line_count, layout.font_size));
        assert!(layout.warnings.is_empty());
    }
}

#[test]
fn what_cannot_fit_is_warned_of() {
    let typed = boxes("A\nB\nA", json!({ "max_lines": 2 }));
    assert!(typed.font_size == 100.0 && warnings(&typed)[0].contains("typed as 3 lines"));
    assert!(warnings(&boxes("AAAA", json!({ "fit": "2x2" })))[0].contains("even at 1.0 px"));
    assert!(warnings(&boxes("AAAA", json!({ "max_width": 300 })))[0].contains("400 px wide"));
}

#[test]
fn an_anchor_goes_to_its_position_or_to_the_margins() {
    let block = |anchor, position| {
        let options = json!({ "font": font("boxes-colr0.ttf") });
        place("AB\nC", options, Placement { anchor, position, canvas: None }).block.min.to_array()
    };
    assert_eq!(block(Anchor::Center, None), [400.0, 150.0]);
    assert_eq!(block(Anchor::TopLeft, None), [50.0, 25.0]);
    assert_eq!(block(Anchor::BottomRight, None), [750.0, 275.0]);
    assert_eq!(block(Anchor::Bottom, Some(Vec2::new(300.0, 400.0))), [200.0, 200.0]);
    assert_eq!(block(Anchor::BaselineRight, Some(Vec2::new(300.0, 400.0))), [100.0, 320.0]);
}

#[test]
fn wrapping_respects_the_margins_wherever_the_text_is() {
    for (anchor, x) in [(Anchor::Left, 600.0), (Anchor::Center, 250.0), (Anchor::Center, 800.0), (Anchor::Right, 400.0)]
    {
        let placement = Placement { anchor, position: Some(Vec2::new(x, 250.0)), canvas: None };
        let layout = place(SENTENCE, json!({ "font_size": 40, "margin": "0 100" }), placement);
        assert!(layout.block.min.x >= 100.0 && layout.block.max.x <= 900.0, "{anchor:?} at {x}");
        assert!(width(&layout) > 150.0);
    }
    assert_eq!(set(SENTENCE, json!({})).lines.len(), 1);
}

#[test]
fn only_ink_off_the_canvas_is_cut_off() {
    let kinds = |y: f32| {
        let placement = Placement { anchor: Anchor::Baseline, position: Some(Vec2::new(500.0, y)), canvas: None };
        place("HE", json!({}), placement).warnings.iter().map(crate::Warning::kind).collect::<Vec<_>>()
    };
    // Inter's capitals are 0.73 em high.
    assert_eq!((kinds(74.0), kinds(500.0)), (vec![], vec![]));
    assert_eq!((kinds(70.0), kinds(502.0)), (vec![WarningKind::CutOff], vec![WarningKind::CutOff]));
}

#[test]
fn translating_is_the_same_as_placing_elsewhere() {
    let at = |x, y| {
        let placement = Placement { position: Some(Vec2::new(x, y)), ..Placement::default() };
        let style = style(json!({ "font": font("boxes-colr0.ttf"), "font_size": 90 }));
        Layout::new(&markup("A<u>B</u>\nC").unwrap(), &style, &fonts(), placement).unwrap()
    };
    let (mut moved, placed) = (at(0.0, 0.0), at(64.0, 32.0));
    moved.translate(Vec2::new(64.0, 32.0));
    assert_eq!((moved.characters, moved.glyphs, moved.lines), (placed.characters, placed.glyphs, placed.lines));
    assert_eq!((moved.attributes, moved.block), (placed.attributes, placed.block));
}

#[test]
fn an_empty_text_has_nothing() {
    for text in ["", "\n", "\0"] {
        let layout =
            place(text, json!({ "fit": "900x400", "balance": true, "align": "justify" }), Placement::default());
        assert!(layout.characters.is_empty() && layout.lines.is_empty() && layout.warnings.is_empty());
    }
}
