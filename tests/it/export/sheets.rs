//! Sprite sheets and contact sheets.

use std::fs;

use kinetype::image::{self, GenericImage, GenericImageView, RgbaImage};
use kinetype::{Export, Format, Layer, SceneSpec, Style};
use serde_json::Value;
use tempfile::tempdir;

use super::{ORANGE, frames_of, spec};

#[test]
fn the_atlas_puts_each_frame_back_together() {
    let folder = tempdir().unwrap();
    for scene in [spec(), spec().background("navy".parse().unwrap())].map(|spec| spec.build().unwrap()) {
        Export::new(folder.path().join("hi.png")).format(Format::SPRITES).run(&scene).unwrap();
        let atlas: Value = serde_json::from_slice(&fs::read(folder.path().join("hi.json")).unwrap()).unwrap();
        let sheet = image::open(folder.path().join(atlas["meta"]["image"].as_str().unwrap())).unwrap().into_rgba8();
        let names = atlas["animations"]["hi"].as_array().unwrap();
        let sprites: Vec<&Value> = names.iter().map(|name| &atlas["frames"][name.as_str().unwrap()]).collect();

        let assemble = |sprite: &&Value| {
            let number = |part: &str, field: &str| sprite[part][field].as_u64().unwrap() as u32;
            let [x, y, width, height] = ["x", "y", "w", "h"].map(|field| number("frame", field));
            let mut frame = RgbaImage::new(number("sourceSize", "w"), number("sourceSize", "h"));
            let [left, top] = ["x", "y"].map(|field| number("spriteSourceSize", field));
            frame.copy_from(&*sheet.view(x, y, width, height), left, top).unwrap();
            frame
        };
        assert!(sprites.iter().map(assemble).eq(frames_of(&scene)));
        assert_eq!(sprites.iter().map(|sprite| sprite["duration"].as_u64().unwrap()).sum::<u64>(), 1000);
        assert_eq!(sprites[17]["frame"], sprites[20]["frame"], "a hold is stored once");
    }
}

#[test]
fn a_sprite_sheet_too_large_for_a_texture_is_refused() {
    let (folder, spec) = (tempdir().unwrap(), spec().size(16_384, 200).frame_rate("240".parse().unwrap()));
    let scene = spec.background("navy".parse().unwrap()).build().unwrap();
    let error = Export::new(folder.path().join("hi.png")).format(Format::SPRITES).run(&scene).unwrap_err();
    assert!(error.help().unwrap().contains("16384"), "{error}");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

fn contact_sheet(spec: &SceneSpec) -> (u64, RgbaImage) {
    let folder = tempdir().unwrap();
    let report = Export::new(folder.path().join("a.png")).format(Format::SHEET).run(&spec.build().unwrap()).unwrap();
    (report.frames(), image::open(&report.paths()[0]).unwrap().into_rgba8())
}

#[test]
fn a_contact_sheet_shows_each_change_once_and_crops_the_empty_canvas() {
    // The wait, frames 3 to 15 of the slide (of which the first is as empty as the wait), and the jump.
    let (pictures, sheet) = contact_sheet(&spec().size(1920, 1080));
    assert!(matches!(pictures, 14 | 15), "{pictures}");
    assert!(sheet.width() < 800 && sheet.height() < 800, "{:?}", sheet.dimensions());
    assert!(sheet.pixels().all(|pixel| pixel[3] == 255) && sheet.pixels().any(|pixel| pixel.0[..3] == ORANGE));
}

#[test]
fn a_label_at_the_edge_of_the_page_stays_on_one_line() {
    let bar = serde_json::json!({ "duration": 1, "background": "black", "layers": [{ "rect": [380, 860], "style": { "color": "red" }, "loop": "wave" }] });
    let (_, sheet) = contact_sheet(&SceneSpec::from_value(bar).unwrap());
    let has_label = |y: u32| (0..sheet.width()).any(|x| sheet[(x, y)][1] > 120);
    let rows = Vec::from_iter((0..sheet.height()).map(has_label));
    let heights = Vec::from_iter(rows.chunk_by(|a, b| a == b).filter(|run| run[0]).map(<[_]>::len));
    // One band of digits, which are under 14 px high, for each row of cells.
    assert!(heights.len() == 3 && heights.iter().all(|&height| height < 14), "{heights:?}");
}

#[test]
fn black_text_and_white_text_both_stand_out_on_a_contact_sheet() {
    for (color, level) in [("white", 255u8), ("black", 0)] {
        let style = Style::new().font_size(300.0).color(color.parse().unwrap());
        let (_, sheet) = contact_sheet(&SceneSpec::new().layer(Layer::text("O").style(style)));
        let inside_the_letter = sheet[(sheet.width() / 2, sheet.height() / 2)][1];
        assert!(sheet.pixels().any(|pixel| pixel[1] == level) && inside_the_letter.abs_diff(level) > 150);
    }
}
