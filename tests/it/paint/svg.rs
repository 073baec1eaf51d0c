//! SVG files. The browser tests compare a whole one with Chromium's picture.

use kinetype::MemoryAssets;

use super::*;

fn try_svg(file: impl Into<Vec<u8>>, fields: Value) -> kinetype::Result<Scene> {
    let mut layer = json!({ "image": "a.svg" });
    layer.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    let assets = MemoryAssets::new().with_file("a.svg", file.into());
    SceneSpec::from_value(json!({ "size": [400, 300], "layers": [layer] }))?.assets(assets).build()
}

fn document(content: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 50">{content}</svg>"#)
}

const SQUARES: &str =
    r#"<rect width="40" height="40" fill="red"/><rect x="60" width="80" height="40" fill="currentColor"/>"#;

#[test]
fn each_shape_is_a_character_and_stays_sharp_at_any_size() {
    let scene = try_svg(
        document(SQUARES),
        json!({ "image": { "path": "a.svg", "size": [400, null] }, "style": { "color": "blue" } }),
    )
    .unwrap();
    assert_eq!((scene.characters().len(), scene.warnings().len()), (2, 0));
    let image = at_rest(&scene);
    assert_eq!((extent(&image), area(&image)), ([0.0, 50.0, 400.0, 210.0], 2.0 * 160.0 * 160.0));
    assert_pixel(&image, 159, 50, RED);
    assert_pixel(&image, 240, 50, BLUE);
    assert_eq!(extent(&posed(&scene, |index, data| data.opacity = index as f32))[0], 240.0);
}

#[test]
fn nothing_shows_outside_its_view_box() {
    assert_eq!(extent(&at_rest(&try_svg(document(SQUARES), json!({})).unwrap())), [150.0, 125.0, 250.0, 165.0]);
}

#[test]
fn draw_trims_its_strokes_and_goes_round_its_fills() {
    let line = try_svg(document(r#"<path d="M0 25 H100" stroke="red" stroke-width="10"/>"#), json!({})).unwrap();
    // The pen is done at 0.8.
    assert_eq!(extent(&posed(&line, |_, data| data.draw = 0.4)), [150.0, 145.0, 200.0, 155.0]);
    let square = try_svg(document(r#"<rect x="10" y="5" width="40" height="40" fill="red"/>"#), json!({})).unwrap();
    let traced = posed(&square, |_, data| data.draw = 0.3);
    assert_pixel(&traced, 180, 130, RED);
    assert_pixel(&traced, 180, 150, CLEAR);
}

#[test]
fn it_reads_the_same_however_it_was_saved() {
    let plain = document(SQUARES);
    let mut zipped = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut zipped, plain.as_bytes()).unwrap();
    let utf16 = format!("\u{feff}<?xml version=\"1.0\" encoding=\"UTF-16\"?>\r\n{plain}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let expected = at_rest(&try_svg(plain.clone(), json!({})).unwrap());
    for file in [zipped.finish().unwrap(), utf16, format!("\u{feff}\n <?xml version=\"1.0\"?>{plain}").into_bytes()] {
        assert_eq!(at_rest(&try_svg(file, json!({})).unwrap()), expected);
    }
}

#[test]
fn what_is_left_out_is_named_and_no_other_file_is_opened() {
    let photo = crate::command::project_file("benches/workloads/photo.jpg");
    for (content, words) in [
        (format!(r#"<image href="{photo}" width="100" height="50"/>"#), "pictures"),
        (r#"<use href="other.svg#a"/>"#.to_owned(), "links to other files"),
        ("<text y='20'>Hi</text>".to_owned(), "text"),
        (r##"<filter id="f"><feGaussianBlur stdDeviation="2"/></filter><rect width="1" height="1" filter="url(#f)"/>"##.to_owned(), "filters"),
        (r##"<pattern id="p" width="1" height="1"><rect width="9" height="9"/></pattern><rect width="9" height="9" fill="url(#p)"/>"##.to_owned(), "patterns"),
        (r#"<rect width="1" height="1"><animate attributeName="x" to="9" dur="1s"/></rect>"#.to_owned(), "animation"),
        (String::new(), "no shape"),
    ] {
        let scene = try_svg(document(&content), json!({})).unwrap();
        assert!(scene.warnings().iter().any(|it| it.to_string().contains(words)), "{words}: {:?}", scene.warnings());
        assert!(area(&at_rest(&scene)) <= 1.0);
    }
}

#[test]
fn one_past_a_limit_is_refused_at_once() {
    let doubling = |level| format!(r##"<g id="g{}"><use href="#g{level}"/><use href="#g{level}"/></g>"##, level + 1);
    let entities = r#"<!DOCTYPE svg [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]><svg xmlns="http://www.w3.org/2000/svg">&b;</svg>"#;
    let chain = |level| format!(r##"<use id="u{level}" href="#u{}"/>"##, level + 1);
    for (file, words) in [
        (
            document(&format!(r#"<rect id="g0" width="1" height="1"/>{}"#, (0..28).map(doubling).collect::<String>())),
            "elements",
        ),
        (document(&format!("{}{}", "<g>".repeat(5000), "</g>".repeat(5000))), "nested"),
        (document(&(0..5000).map(chain).collect::<String>()), "nested"),
        (document(r#"<path d="M0 0 C1e20 0 0 1e20 5 5"/>"#), "too far"),
        (entities.to_owned(), "XML"),
        (document("<rect"), "XML"),
        ("<html/>".to_owned(), "not an SVG"),
    ] {
        let error = try_svg(file, json!({})).unwrap_err();
        assert!(
            error.to_string().contains("a.svg") && error.message().contains(words) && error.help().is_some(),
            "{words}: {error}"
        );
    }
}
