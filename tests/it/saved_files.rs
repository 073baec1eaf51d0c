//! Files as people really save them give the same picture as clean ones, or a message.

use image::codecs::png::PngEncoder;
use image::{DynamicImage, ImageEncoder, ImageFormat, Rgba, RgbaImage};

use crate::command::Folder;

fn picture(folder: &Folder, args: &[&str]) -> RgbaImage {
    folder.run(&[args, &["--no-system-fonts", "-o", "out.png"]].concat());
    folder.image("out.png")
}

#[test]
fn a_markdown_fence_round_a_file_changes_nothing() {
    let folder = Folder::new();
    for (text, command) in [
        (r#"{ "tracks": [{ "type": "rotation", "value": 30 }] }"#, &["render", "Hi", "-p"][..]),
        (r#"{ "layers": [{ "text": "Hi" }] }"#, &["render", "--scene"]),
        ("1\n00:00:00,000 --> 00:00:02,000\nHi", &["captions"]),
        (r#"[{ "start": 0, "end": 2, "text": "Hi" }]"#, &["captions"]),
    ] {
        let [clean, fenced] = [text.to_owned(), format!("```json\r\n{text}\r\n```\r\n")]
            .map(|file| picture(folder.write("input", file), &[command, &["input", "--size=160x90"]].concat()));
        assert!(clean == fenced && clean.pixels().any(|pixel| pixel[3] > 0), "{text}");
    }
}

#[test]
fn a_legacy_encoding_is_guessed_or_given_but_refused_in_a_scene() {
    let (folder, text) = (Folder::new(), "a\n00:00.000 --> 00:01.000\nДоброе утро");
    for command in ["render --text-file input", "captions input", "batch input {a} --rows 2"] {
        let run = |bytes: &[u8], options: &str| {
            let output = if command.starts_with("batch") { "{#}.png" } else { "2.png" };
            let line = format!("{command} {options} --size=320x180 --font-size=20 --no-system-fonts -o {output}");
            let output =
                folder.write("input", bytes).command(&line.split_whitespace().collect::<Vec<_>>()).output().unwrap();
            assert!(output.status.success(), "{line}");
            (folder.image("2.png"), String::from_utf8(output.stderr).unwrap())
        };
        let clean = run(text.as_bytes(), "").0;
        let (guessed, message) = run(&encoding_rs::WINDOWS_1251.encode(text).0, "");
        assert!(guessed == clean && message.contains("windows-1251") && message.contains("--encoding"), "{message}");
        let mac = encoding_rs::X_MAC_CYRILLIC.encode(text).0;
        let (given, message) = run(&mac, "--encoding mac-cyrillic");
        assert!(
            given == clean && !message.contains("warning") && run(&mac, "--encoding cp1251").0 != clean,
            "{command}"
        );
    }
    assert!(folder.fail(2, &["render", "--scene", "input", "-o", "out.png"]).contains("input is not in UTF-8"));
}

#[test]
fn a_picture_is_read_in_any_depth_under_any_name_and_turned_upright() {
    let folder = Folder::new();
    let shown = || picture(&folder, &["render", "", "--size=16x8", "--background=input.JPG"]);
    let upright =
        DynamicImage::from(RgbaImage::from_fn(16, 8, |x, _| Rgba(if x < 8 { [51, 51, 51, 255] } else { [255; 4] })));
    let is_upright = |shown: RgbaImage| shown.iter().zip(upright.as_bytes()).all(|(a, b)| a.abs_diff(*b) <= 1);
    for (stored, format) in [
        (DynamicImage::from(upright.to_rgba16()), ImageFormat::Png),
        (upright.to_luma16().into(), ImageFormat::Png),
        (upright.to_luma_alpha8().into(), ImageFormat::Png),
        (upright.to_luma8().into(), ImageFormat::Jpeg),
        (upright.clone(), ImageFormat::WebP),
    ] {
        stored.save_with_format(folder.path("input.JPG"), format).unwrap();
        assert!(is_upright(shown()), "{:?} as {format:?}", stored.color());
    }

    // One entry, the orientation 6: turn it clockwise to show it.
    let exif = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut encoder = PngEncoder::new(std::fs::File::create(folder.path("input.JPG")).unwrap());
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    upright.rotate270().write_with_encoder(encoder).unwrap();
    assert!(is_upright(shown()));
}
