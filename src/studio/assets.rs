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
    "controls/file.js",
    "controls/layer-picker.js",
    "controls/line.js",
    "controls/list.js",
    "controls/number-values.js",
    "controls/number.js",
    "controls/pair.js",
    "controls/text.js",
    "css/base.css",
    "css/canvas.css",
    "css/code-editor.css",
    "css/compact.css",
    "css/controls.css",
    "css/inspector.css",
    "css/layers.css",
    "css/lists.css",
    "css/overlays.css",
    "css/panels.css",
    "css/source.css",
    "css/start.css",
    "css/timeline.css",
    "index.html",
    "inspector/compound.js",
    "inspector/content.js",
    "inspector/css-values.js",
    "inspector/design.js",
    "inspector/effects.js",
    "inspector/fields.js",
    "inspector/hints.js",
    "inspector/inspector.js",
    "inspector/keyed.js",
    "inspector/layer-motion.js",
    "inspector/lists.js",
    "inspector/motion.js",
    "inspector/paint.js",
    "inspector/parameters.js",
    "inspector/place.js",
    "inspector/ranges.js",
    "inspector/reveal.js",
    "inspector/scene-form.js",
    "inspector/scene.js",
    "inspector/text.js",
    "inspector/track.js",
    "inspector/values.js",
    "inspector/variable-controls.js",
    "inspector/variable-menu.js",
    "inspector/variables.js",
    "json/completion.js",
    "json/edit.js",
    "json/format.js",
    "json/parse.js",
    "json/strict.js",
    "json/values.js",
    "logo.svg",
    "main.js",
    "model/api.js",
    "model/arrange.js",
    "model/backup.js",
    "model/boxes.js",
    "model/catalog.js",
    "model/changes.js",
    "model/content.js",
    "model/easings.js",
    "model/export.js",
    "model/file.js",
    "model/format.js",
    "model/geometry.js",
    "model/gestures.js",
    "model/history.js",
    "model/ids.js",
    "model/keys.js",
    "model/layer-keys.js",
    "model/layers.js",
    "model/media.js",
    "model/messages.js",
    "model/own-presets.js",
    "model/placement.js",
    "model/player.js",
    "model/presets.js",
    "model/preview.js",
    "model/project.js",
    "model/reference.js",
    "model/references.js",
    "model/removal.js",
    "model/schema.js",
    "model/selection.js",
    "model/timing.js",
    "model/track-time.js",
    "model/tracks.js",
    "model/tree.js",
    "model/variables.js",
    "model/variants.js",
    "panels/code-editor.js",
    "panels/export.js",
    "panels/form.js",
    "panels/gallery.js",
    "panels/notices.js",
    "panels/panel-switch.js",
    "panels/picture.js",
    "panels/shortcuts.js",
    "panels/source.js",
    "panels/stage.js",
    "panels/start.js",
    "panels/thumbnails.js",
    "panels/top-bar.js",
    "panels/transport.js",
    "stage/drop.js",
    "stage/handles.js",
    "stage/layer-boxes.js",
    "stage/reference-video.js",
    "stage/space.js",
    "stage/steering.js",
    "stage/text-editor.js",
    "stage/toolbar.js",
    "timeline/axis.js",
    "timeline/key-rows.js",
    "timeline/layer-rows.js",
    "timeline/row.js",
    "timeline/timeline.js",
    "timeline/track-rows.js",
    "ui/buttons.js",
    "ui/dialog.js",
    "ui/dom.js",
    "ui/drag.js",
    "ui/focus.js",
    "ui/icons.js",
    "ui/menu.js",
    "ui/plot.js",
    "ui/popover.js",
    "ui/toast.js",
    "ui/view.js",
    "ui/wording.js",
    "vendor/LICENSES.txt",
    "vendor/codemirror.js",
    "vendor/jsonc-parser.js",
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
        Some("txt") => "text/plain; charset=utf-8",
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
            Err(_) => path.extension().is_some_and(|end| end != "ts").into(),
        }
    }

    #[test]
    fn every_file_of_the_page_is_built_in() {
        assert_eq!(ASSETS.len(), count_files(concat!(env!("CARGO_MANIFEST_DIR"), "/src/studio/web").as_ref()));
    }
}
