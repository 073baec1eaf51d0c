//! The built-in family, which is embedded.

use std::sync::{Arc, LazyLock};

use fontique::Blob;

use super::{Font, FontFamily};

pub(super) fn inter() -> FontFamily {
    static INTER: LazyLock<FontFamily> = LazyLock::new(|| {
        let files: [&'static [u8]; 2] = [
            include_bytes!("../../../fonts/InterVariable.ttf"),
            include_bytes!("../../../fonts/InterVariable-Italic.ttf"),
        ];
        let fonts = files.map(|bytes| {
            let mut font = Font::new(Blob::new(Arc::new(bytes)), 0, None).expect("the embedded font is whole");
            font.family = "Inter".to_owned();
            Arc::new(font)
        });
        FontFamily::new("Inter", fonts).expect("it has two fonts")
    });
    INTER.clone()
}
