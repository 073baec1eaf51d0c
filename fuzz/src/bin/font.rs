//! A font file: it is refused by its name, or else it sets a text without losing a character.

#![no_main]

use std::{fs, panic, process};

use kinetype::{Color, Layer, SceneSpec, Style};
use kinetype_fuzz::{accepted, enter_scratch, fonts};

/// Something of each font in `tests/fonts`.
const TEXT: &str = "ABCDE<b>fi</b><i>a=></i>今 سلام שָׁ क्षि সৌ ஸ்ரீ ಕ್ಷಿ น้ำ ខ្ញុំ 🇧🇷😀";

fn start() {
    enter_scratch();
    // The fuzzer's own hook would stop even at a panic that the library catches. Any other still ends the run.
    drop(panic::take_hook());
}

libfuzzer_sys::fuzz_target!(init: start(), |bytes: &[u8]| {
    let file = format!("damaged-{}.ttf", process::id());
    fs::write(&file, bytes).unwrap();
    let style = Style::new().font(&file).font_size(12.0).stroke((bytes.len() % 2) as f32, Color::BLACK);
    let built = SceneSpec::new().size(128, 64).layer(Layer::markup(TEXT).style(style)).build_with(&fonts());
    fs::remove_file(&file).unwrap();
    let Some(scene) = accepted(&file, built) else { return };
    let kept: String = scene.characters().iter().map(|character| character.text()).collect();
    assert_eq!(kept, ["<b>", "</b>", "<i>", "</i>"].iter().fold(TEXT.to_owned(), |text, tag| text.replace(tag, "")));
    scene.image(0.0).unwrap();
});
