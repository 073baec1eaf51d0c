//! Vertical writing, ruby, and where Japanese lines break.

use image::{GrayImage, RgbaImage, imageops};
use kinetype::glam::{Vec2, Vec3Swizzles};
use kinetype::{Character, Fonts, Layer, RichText, Scene, SceneSpec, Span};
use serde_json::{Value, json};

use crate::command::project_file;

/// A layer of markup in the Japanese test font at 32 px, unless `style` says otherwise.
fn layer(text: &str, style: Value) -> Value {
    let fonts = ["cjk.otf", "serif.ttf"].map(|font| project_file(&format!("tests/fonts/{font}")));
    let mut all = json!({ "font": fonts, "font_size": 32, "align": "start" });
    all.as_object_mut().unwrap().extend(style.as_object().unwrap().clone());
    json!({ "text": text, "markup": true, "style": all })
}

fn column(text: &str, mut style: Value) -> Value {
    style["writing_mode"] = "vertical".into();
    layer(text, style)
}

fn with(mut layer: Value, fields: Value) -> Value {
    layer.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    layer
}

fn try_build(scene: Value) -> kinetype::Result<Scene> {
    SceneSpec::from_value(scene)?.build_with(&Fonts::new().system_fonts(false))
}

fn build(layer: Value) -> Scene {
    try_build(json!({ "size": [320, 320], "layers": [layer] })).unwrap()
}

fn lines(scene: &Scene) -> Vec<String> {
    let lines = scene.characters().chunk_by(|a, b| a.line() == b.line());
    lines.map(|line| line.iter().map(Character::text).collect()).collect()
}

/// The two corners of the box around all cells.
fn cells(scene: &Scene) -> [Vec2; 2] {
    let cells = scene.characters().iter().map(Character::cell);
    cells.fold([Vec2::MAX, Vec2::MIN], |[min, max], cell| [min.min(cell.min), max.max(cell.max)])
}

fn size(layer: Value) -> Vec2 {
    let [min, max] = cells(&build(layer));
    max - min
}

/// For each glyph, its character, the direction in which it would advance, and its origin.
fn glyphs(scene: &Scene, time: f64) -> Vec<(usize, Vec2, Vec2)> {
    let mut renderer = scene.renderer();
    let list = renderer.display_list(time).unwrap();
    let mut all: Vec<_> = list
        .glyphs()
        .map(|it| (it.character().unwrap(), it.transform().x_axis.xy(), it.transform().z_axis.xy()))
        .collect();
    all.sort_by_key(|glyph| glyph.0);
    all
}

/// `u` for each glyph that is upright, and `s` for each on its side.
fn stances(layer: Value) -> String {
    glyphs(&build(layer), 0.0).iter().map(|(_, way, _)| if *way == Vec2::Y { 's' } else { 'u' }).collect()
}

/// The pixels that are well inked in `a`, with no ink within 1 px in `b`.
fn strays(a: &GrayImage, b: &GrayImage) -> Vec<(u32, u32)> {
    let near = |x: u32, y: u32| {
        (0..9).filter_map(move |i| b.get_pixel_checked((x + i % 3).wrapping_sub(1), (y + i / 3).wrapping_sub(1)))
    };
    let inked = a.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 160);
    inked.map(|(x, y, _)| (x, y)).filter(|&(x, y)| near(x, y).all(|pixel| pixel[0] < 48)).collect()
}

fn alpha(image: &RgbaImage) -> GrayImage {
    GrayImage::from_fn(image.width(), image.height(), |x, y| [image[(x, y)][3]].into())
}

#[test]
fn columns_and_ruby_are_within_a_px_of_chromiums() {
    let chromium = image::load_from_memory(include_bytes!("../conformance/vertical.png")).unwrap().into_luma8();
    let style = json!({ "max_width": 290, "line_height": 1.448, "word_break": "character", "lang": "ja" });
    let at =
        |x: u32, text: &str| with(column(text, style.clone()), json!({ "anchor": "top_left", "position": [x, 10] }));
    let layers = [
        at(10, "「東京タワー」へ行きます。今天，很好"),
        at(120, "東京へTower 2026"),
        at(
            230,
            "<ruby=タワーきま>東京</ruby>へ<ruby=きますタワ>今</ruby>へ<ruby=きま>公园天</ruby>\nへ<ruby=き>行</ruby>ます",
        ),
        with(
            layer("<ruby=タワーきま>東京</ruby>へ<ruby=きます>今</ruby>\nへ<ruby=Ten>公园天</ruby>", style.clone()),
            json!({ "anchor": "bottom_left", "position": [390, 150] }),
        ),
    ];
    let ours =
        alpha(&try_build(json!({ "size": chromium.dimensions(), "layers": layers })).unwrap().image(0.0).unwrap());
    assert!(chromium.pixels().filter(|pixel| pixel[0] > 160).count() > 5_000);
    assert_eq!((strays(&ours, &chromium), strays(&chromium, &ours)), (vec![], vec![]));
}

#[test]
fn latin_lies_on_its_side_but_for_a_short_number_among_upright_characters() {
    for (text, expected) in [
        ("東12京7へ", "uuuuuu"),
        ("東 12 京!?", "uuuuuu"),
        ("東123京A4へ3.1", "usssussusss"),
        ("Tower 12へ", "sssssssu"),
        ("「ー」。", "uuuu"),
    ] {
        assert_eq!(stances(column(text, json!({}))), expected, "{text}");
    }
    // Inter has these brackets, and no vertical forms of them.
    assert_eq!(stances(column("(“a”)", json!({ "font": "Inter" }))), "sssss");
    let emoji = json!({ "font": project_file("tests/fonts/emoji-colr1.ttf") });
    assert_eq!(size(column("👩🏽‍🚀🇯🇵7️⃣", emoji.clone())).y, 3.0 * size(column("😀", emoji)).y);
    assert_eq!(stances(layer("Ab 12", json!({ "writing_mode": "upright" }))), "uuuu");
    assert_eq!(size(column("東12京", json!({}))).y, 96.0);
}

#[test]
fn columns_run_from_the_right_and_keep_to_their_room() {
    let long = "東京".repeat(10);
    let wrapped = build(column(&long, json!({})));
    assert_eq!(lines(&wrapped).iter().map(|line| line.chars().count()).collect::<Vec<_>>(), [9, 9, 2]);
    let [first, second, tenth] = [0, 1, 9].map(|index| wrapped.characters()[index].cell().min);
    assert!(
        second.abs_diff_eq(first + Vec2::new(0.0, 32.0), 1e-3)
            && tenth.abs_diff_eq(first - Vec2::new(32.0 * 1.448, 0.0), 1e-2)
    );

    let stacked =
        json!({ "stack": { "direction": "row" }, "style": { "max_width": 200 }, "group": [column(&long, json!({}))] });
    assert_eq!(build(stacked).characters().iter().map(Character::line).max(), Some(2));
    let fitted = size(column(&long, json!({ "fit": "50x200" })));
    assert!(fitted.x <= 50.01 && fitted.y <= 200.01 && fitted.y > 150.0, "{fitted}");
    let placed = with(column("東京", json!({})), json!({ "anchor": "bottom_right", "position": [200, 100] }));
    assert!(cells(&build(placed))[1].abs_diff_eq(Vec2::new(200.0, 100.0), 1e-3));
    assert_eq!(
        try_build(json!({ "layers": [column("a", json!({ "arc": 9 }))] })).unwrap_err().field().unwrap(),
        "layers[0].style.writing_mode"
    );
}

/// Latin in a column is the same line on its side, so its picture must be too.
#[test]
fn presets_that_follow_the_reading_are_turned_with_it() {
    let spacing = json!({ "tracks": [{ "type": "letter_spacing", "value": 9, "duration": 1 }, { "type": "line_spacing", "value": 7, "duration": 1 }] });
    let named = ["wipe", "mask-rise", "line-reveal", "unfold", "spin", "roll", "wave", "shutter", "grow", "typewriter"];
    for preset in named.map(Value::from).into_iter().chain([spacing]) {
        let [line, column] = ["horizontal", "vertical"].map(|mode| {
            let style = json!({ "font": "Inter", "writing_mode": mode, "box_color": "#0008" });
            alpha(&build(with(layer("Two words\nmore", style), json!({ "presets": preset }))).image(0.3).unwrap())
        });
        let worst = imageops::rotate90(&line).pixels().zip(column.pixels()).map(|(a, b)| a[0].abs_diff(b[0])).max();
        assert!(line.pixels().any(|pixel| pixel[0] > 128) && worst < Some(48), "{preset}: {worst:?}");
    }
    for (preset, is_upwards) in [("rise", false), ("smoke", true)] {
        let offset = build(with(column("東", json!({})), json!({ "presets": preset }))).frame_data(0.3).unwrap()[0]
            .position_offset;
        assert!(offset.y.abs() > offset.x.abs() && (offset.y < 0.0) == is_upwards, "{preset}: {offset}");
    }
}

#[test]
fn ruby_is_no_character_and_moves_with_the_one_under_it() {
    let apart = json!({ "tracks": [{ "type": "translation", "from": [0, 0], "to": [10, 20], "duration": 1, "character_delay": 1 }] });
    for mode in ["horizontal", "vertical"] {
        let text = layer("<ruby=タワーき>東京</ruby>へ", json!({ "writing_mode": mode }));
        let scene = build(with(text, json!({ "loop": apart })));
        assert_eq!(lines(&scene), ["東京へ"]);
        let (before, after) = (glyphs(&scene, 0.0), glyphs(&scene, 1.0));
        assert_eq!(before.iter().map(|glyph| glyph.0).collect::<Vec<_>>(), [0, 0, 0, 1, 1, 1, 2]);
        for (before, after) in before.iter().zip(after) {
            assert!(
                (after.2 - before.2).abs_diff_eq(if before.0 == 0 { Vec2::new(10.0, 20.0) } else { Vec2::ZERO }, 1e-3)
            );
        }
    }
    let narrow = json!({ "max_width": 100, "word_break": "character" });
    assert_eq!(lines(&build(layer("今天<ruby=き>東京</ruby>", narrow))), ["今天", "東京"]);
}

#[test]
fn ruby_is_written_as_markup_and_its_faults_are_named() {
    let text = RichText::from(Span::new("a").ruby("b<c"));
    assert_eq!(json!(Layer::rich(&text))["text"], "<ruby=b&lt;c>a</ruby>");
    for (text, sign) in [
        ("<ruby=a><ruby=b>c</ruby></ruby>", "inside another"),
        ("<ruby=a>b\nc</ruby>", "line end"),
        ("<ruby>a<rt>b</rt></ruby>", "<ruby="),
    ] {
        let error = try_build(json!({ "layers": [layer(text, json!({}))] })).unwrap_err();
        assert!(error.to_string().contains(sign) && error.place().is_some(), "{error}");
    }
    assert!(build(layer("<ruby=ぬ>東</ruby>", json!({}))).warnings()[0].to_string().contains("U+306C"));
    assert_eq!(glyphs(&build(layer("<ruby=>東</ruby><ruby=き></ruby>", json!({}))), 0.0).len(), 1);
    let own = json!({ "tags": { "ruby": "rise" }, "layers": [layer("<ruby:distance=9>東</ruby>", json!({}))] });
    assert_eq!(glyphs(&try_build(own).unwrap(), 0.3).len(), 1, "a scene's own tag wins");
}

#[test]
fn a_japanese_title_wraps_between_words() {
    let wrapped = |text: &str, ems: u32, mut style: Value| {
        style["max_width"] = (32 * ems).into();
        lines(&build(layer(text, style))).join("|")
    };
    for (ems, expected) in [
        (6, "東京タワーへ|行きます"),
        (8, "東京タワーへ|行きます"),
        (5, "東京|タワーへ|行きます"),
        (3, "東京|タワー|へ行き|ます"),
    ] {
        for mode in ["horizontal", "vertical"] {
            assert_eq!(wrapped("東京タワーへ行きます", ems, json!({ "writing_mode": mode })), expected);
        }
    }
    assert_eq!(wrapped("東京タワーへ行きます", 8, json!({ "word_break": "character" })), "東京タワーへ行き|ます");
    assert_eq!(wrapped("我们去公园", 4, json!({})), "我们去公|园");
    assert_eq!(wrapped("我们去公园", 4, json!({ "word_break": "word", "lang": "zh" })), "我们去|公园");
    assert!(wrapped(&"東京タワーへ行きます".repeat(5), 8, json!({})).starts_with("東京タワーへ行き|ます"), "body text");
}
