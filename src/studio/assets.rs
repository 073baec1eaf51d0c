//! The page's files, which are built into the binary.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

macro_rules! assets {
    ($($name:literal,)*) => {
        /// Each one's path in `web/`, and its text.
        const ASSETS: &[(&str, &str)] = &[$(($name, include_str!(concat!("web/", $name)))),*];
    };
}

assets! {
    "controls/choice.js",
    "controls/color-values.js",
    "controls/color.js",
    "controls/easing.js",
    "controls/number.js",
    "controls/pair.js",
    "controls/text.js",
    "css/base.css",
    "css/controls.css",
    "css/inspector.css",
    "css/overlays.css",
    "css/panels.css",
    "css/source.css",
    "css/timeline.css",
    "index.html",
    "inspector/css-values.js",
    "inspector/design.js",
    "inspector/fields.js",
    "inspector/hints.js",
    "inspector/inspector.js",
    "inspector/motion.js",
    "inspector/paint.js",
    "inspector/scene.js",
    "inspector/track.js",
    "json/edit.js",
    "json/format.js",
    "json/parse.js",
    "json/tokens.js",
    "json/values.js",
    "logo.svg",
    "main.js",
    "model/api.js",
    "model/catalog.js",
    "model/changes.js",
    "model/easings.js",
    "model/file.js",
    "model/gestures.js",
    "model/history.js",
    "model/layers.js",
    "model/player.js",
    "model/presets.js",
    "model/preview.js",
    "model/project.js",
    "model/schema.js",
    "model/selection.js",
    "model/tracks.js",
    "panels/export.js",
    "panels/gallery.js",
    "panels/notices.js",
    "panels/picture.js",
    "panels/shortcuts.js",
    "panels/source.js",
    "panels/stage.js",
    "panels/thumbnails.js",
    "panels/top-bar.js",
    "panels/transport.js",
    "timeline/axis.js",
    "timeline/layer-rows.js",
    "timeline/row.js",
    "timeline/timeline.js",
    "timeline/track-rows.js",
    "ui/buttons.js",
    "ui/dialog.js",
    "ui/dom.js",
    "ui/drag.js",
    "ui/icons.js",
    "ui/menu.js",
    "ui/plot.js",
    "ui/popover.js",
    "ui/toast.js",
    "ui/view.js",
    "ui/wording.js",
}

/// No name reaches the disk.
pub(super) fn serve(name: &str) -> Response {
    let Some(&(_, text)) = ASSETS.iter().find(|(known, _)| *known == name) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let media_type = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("html") => "text/html; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, media_type)], text).into_response()
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    fn count_files(path: &Path) -> usize {
        match std::fs::read_dir(path) {
            Ok(entries) => entries.map(|entry| count_files(&entry.unwrap().path())).sum(),
            Err(_) => path.extension().is_some_and(|end| ["css", "html", "js", "svg"].iter().any(|e| end == *e)).into(),
        }
    }

    #[test]
    fn every_file_of_the_page_is_built_in() {
        assert_eq!(ASSETS.len(), count_files(concat!(env!("CARGO_MANIFEST_DIR"), "/src/studio/web").as_ref()));
    }
}
