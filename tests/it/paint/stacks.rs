//! Stacks, a group's plate, lock-ups and tab stops.

use super::*;

fn block(id: &str, width: u32, height: u32) -> Value {
    json!({ "id": id, "rect": [width, height] })
}

fn words(id: &str, text: &str) -> Value {
    json!({ "id": id, "text": text, "style": { "font_size": 20 } })
}

fn stacked(stack: Value, style: Value, group: Value) -> Scene {
    shot(
        json!([{ "id": "all", "stack": stack, "style": style, "anchor": "top_left", "position": [10, 20], "group": group }]),
    )
}

#[test]
fn a_column_and_a_row_set_boxes_with_a_gap_whatever_their_positions() {
    let group = json!([block("a", 100, 30), { "id": "b", "rect": [20, 10], "scale": 2, "position": [999, -5] }]);
    for (direction, align, second) in [
        ("column", "start", [10.0, 58.0, 50.0, 78.0]),
        ("column", "center", [40.0, 58.0, 80.0, 78.0]),
        ("column", "end", [70.0, 58.0, 110.0, 78.0]),
        ("row", "start", [118.0, 20.0, 158.0, 40.0]),
        ("row", "end", [118.0, 30.0, 158.0, 50.0]),
    ] {
        let scene = stacked(json!({ "direction": direction, "gap": 8, "align": align }), json!({}), group.clone());
        assert_eq!(
            (box_of(&scene, "a"), box_of(&scene, "b")),
            ([10.0, 20.0, 110.0, 50.0], second),
            "{direction} {align}"
        );
    }
}

#[test]
fn what_is_empty_or_hidden_takes_no_room_and_a_plate_around_nothing_is_not_drawn() {
    let hidden = json!({ "rect": [300, 300], "visible": false });
    let plate = json!({ "box_color": "red", "box_padding": 5, "box_radius": 0 });
    let scene = stacked(
        json!({ "gap": 8 }),
        plate.clone(),
        json!([block("a", 50, 10), words("b", ""), hidden, block("c", 50, 10)]),
    );
    assert_eq!(box_of(&scene, "c"), [15.0, 43.0, 65.0, 53.0]);
    assert_eq!(extent(&scene.image(0.0).unwrap()), [10.0, 20.0, 70.0, 58.0]);
    assert_pixel(&scene.image(0.0).unwrap(), 12, 22, RED);
    assert_eq!(area(&stacked(json!({}), plate, json!([words("b", ""), hidden])).image(0.0).unwrap()), 0.0);
}

#[test]
fn texts_wrap_at_the_groups_width_and_share_a_row() {
    let long = "one two three four five six seven eight nine ten";
    let column = stacked(json!({}), json!({ "max_width": 150 }), json!([words("a", long)]));
    let [left, _, right, _] = box_of(&column, "a");
    assert!(left == 10.0 && (110.0..=160.0).contains(&right), "{right}");
    assert!(
        column.characters().iter().filter(|it| it.cell().min.x == 10.0).count() >= 3,
        "each line starts on the left"
    );

    let group = json!([block("bar", 50, 10), words("a", long), words("b", "short")]);
    let row = stacked(json!({ "direction": "row", "gap": 10 }), json!({ "max_width": 300 }), group);
    let ([_, top, right, bottom], [_, _, _, one_line]) = (box_of(&row, "all"), box_of(&row, "b"));
    assert!(right <= 310.0 && bottom - top > 2.5 * (one_line - top), "{right} {bottom}");
}

#[test]
fn a_rect_with_an_open_side_reaches_across_and_a_right_to_left_text_mirrors_the_row() {
    for (text, is_mirrored) in [("abc", false), ("مرحبا", true)] {
        let text = json!({ "id": "text", "text": text, "style": { "font": "arabic.ttf", "font_size": 40 } });
        let scene = stacked(
            json!({ "direction": "row", "gap": 4 }),
            json!({}),
            json!([{ "id": "bar", "rect": [6, null] }, text]),
        );
        let (bar, text) = (box_of(&scene, "bar"), box_of(&scene, "text"));
        assert_near(
            bar,
            if is_mirrored {
                [text[2] + 4.0, text[1], text[2] + 10.0, text[3]]
            } else {
                [10.0, text[1], 16.0, text[3]]
            },
            1e-3,
        );
    }
}

#[test]
fn a_group_shrinks_to_its_fit_and_one_that_leaves_the_canvas_is_reported() {
    let scene = stacked(json!({}), json!({ "fit": "300x100" }), json!([block("a", 100, 150), block("b", 100, 50)]));
    assert_eq!(box_of(&scene, "all"), [10.0, 20.0, 60.0, 120.0]);
    let scene = stacked(json!({}), json!({}), json!([block("a", 100, 275), words("b", "Low")]));
    assert_eq!(scene.warnings()[0].kind(), kinetype::WarningKind::CutOff);
}

#[test]
fn a_lock_up_gives_the_ink_of_every_line_one_width() {
    let image =
        text("HI\nHIGHLIGHT", json!({ "font_size": 30, "fit_lines": true, "max_width": 200 })).image(0.0).unwrap();
    let [_, top, _, bottom] = extent(&image).map(|it| it as u32);
    let is_inked = |y: &u32| (0..400).any(|x| image[(x, *y)][3] > 127);
    let gap = (top..bottom).find(|y| !is_inked(y)).unwrap();
    for (y, height) in [(top, gap - top), (gap, bottom - gap)] {
        let [left, _, right, _] = extent(&kinetype::image::imageops::crop_imm(&image, 0, y, 400, height).to_image());
        assert_near([left, right], [100.0, 300.0], 1.0);
    }
}

#[test]
fn tab_stops_align_starts_middles_ends_and_decimal_points() {
    let style = json!({ "font_size": 12, "tab_stops": "50px, 120px center, 220px right, 75% decimal" });
    let scene = shot(
        json!([{ "text": "a\tb\tMM\txyz\t1.25\naaa\tbbbb\tMMMM\tz\t1000.5", "style": style, "anchor": "left", "position": [0, 150] }]),
    );
    for line in scene.characters().chunk_by(|a, b| a.line() == b.line()) {
        let cells: Vec<_> = line.split(|it| it.text() == "\t").collect();
        let ends = |index: usize| (cells[index][0].cell().min.x, cells[index].last().unwrap().cell().max.x);
        let point = cells[4].iter().find(|it| it.text() == ".").unwrap().cell().min.x;
        assert_near([ends(1).0, (ends(2).0 + ends(2).1) / 2.0, ends(3).1, point], [50.0, 120.0, 220.0, 300.0], 0.01);
    }
}

#[test]
fn rows_within_rows_cannot_take_for_ever() {
    let mut layer = words("deep", "many words that never fit");
    for _ in 0..15 {
        layer = json!({ "stack": { "direction": "row" }, "group": [layer, { "text": "unbreakable", "style": { "font_size": 200 } }] });
    }
    assert!(refusal(json!({ "layers": [layer] })).1.contains("too often"));
}
