//! The command line that gives the same export from the saved file.

use std::path::Path;

use serde_json::{Map, Value};

use super::draft::Draft;
use super::file::OpenedFile;
use super::shell::Shell;
use crate::input::json::to_value;
use crate::scene::spec::Scope;
use crate::scene::template;
use crate::{Export, Format, Result, SceneSpec};

/// For this system's shell, in the folder in which the studio was started.
pub(super) fn line(draft: &Draft, file: &OpenedFile, format: Format, output: &Path) -> Result<String> {
    line_in(Shell::NATIVE, draft, file, format, output)
}

fn line_in(shell: Shell, draft: &Draft, file: &OpenedFile, format: Format, output: &Path) -> Result<String> {
    let mut words = vec!["kinetype".to_owned(), "render".to_owned()];
    let mut folder = Path::new("");
    let mut text = None;
    match draft.stage()? {
        None => words.extend(shell.option("scene", &file.path().to_string_lossy())),
        Some(stage) => {
            // The paths of a stage's fonts and pictures count from the file's folder.
            folder = file.folder();
            words.extend(shell.option("preset", &format!("./{}", file.name())));
            words.extend(stage_options(shell, &stage));
            let template = stage.layers.first().and_then(|layer| layer.text.as_deref()).unwrap_or_default();
            text = Some(template::expand(template, &Scope::new(&stage.variables)?, false)?);
        }
    }
    words.extend(draft.variant.iter().flat_map(|name| shell.option("variant", name)));
    if Export::new(output).resolved_format().ok() != Some(format) {
        words.extend(shell.option("format", format.name()));
    }
    let (output, prefix) = (output.to_string_lossy(), folder.join("").to_string_lossy().into_owned());
    words.extend(shell.option("output", output.strip_prefix(&prefix).unwrap_or(&output)));
    match text {
        Some(text) if text.starts_with('-') => words.extend(["--".to_owned(), shell.quoted(&text)]),
        Some(text) => words.insert(2, shell.quoted(&text)),
        None => {}
    }
    let change_folder = (!prefix.is_empty()).then(|| shell.change_folder(&prefix));
    Ok(change_folder.unwrap_or_default() + &words.join(" "))
}

/// Each field of a scene, of its layer and of that one's style is an option of the same name.
fn stage_options(shell: Shell, stage: &SceneSpec) -> Vec<String> {
    let object = |value: Value| if let Value::Object(fields) = value { fields } else { Map::new() };
    let (mut fields, usual) = (object(to_value(stage)), to_value(&SceneSpec::new()));
    fields.retain(|name, value| usual[name] != *value);
    let mut layer = object(fields.shift_remove("layers").unwrap_or_default().get(0).cloned().unwrap_or_default());
    let style = object(layer.shift_remove("style").unwrap_or_default());
    let all = style.iter().chain(&layer).chain(&fields);
    all.flat_map(|(name, value)| field_options(shell, &name.replace('_', "-"), value)).collect()
}

fn field_options(shell: Shell, name: &str, value: &Value) -> Vec<String> {
    let option = |name: &str, value: &str| shell.option(name, value);
    let plain = |value: &Value| match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => {
            number.as_f64().filter(|_| number.is_f64()).map_or_else(|| number.to_string(), |n| n.to_string())
        }
        other => other.to_string(),
    };
    let joined = |items: &[Value], separator| items.iter().map(plain).collect::<Vec<_>>().join(separator);
    match (name, value) {
        ("text", _) | (_, Value::Null | Value::Bool(false)) => Vec::new(),
        (_, Value::Bool(true)) => vec![format!("--{name}")],
        ("size", Value::Array(sides)) => option(name, &joined(sides, "x")),
        ("position", Value::Array(point)) => option(name, &joined(point, ",")),
        ("motion-blur", blur) => {
            [option(name, &plain(&blur["shutter"])), option("motion-blur-samples", &plain(&blur["samples"]))].concat()
        }
        (_, Value::Array(items)) => items.iter().flat_map(|item| option(name, &plain(item))).collect(),
        _ => option(name, &plain(value)),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn line_for(stage: Option<Value>, format: Format, output: &str) -> String {
        let draft = json!({ "text": "", "stage": stage.map(|stage| stage.to_string()) });
        let file = OpenedFile::open(Some("my work/a.json".into())).unwrap();
        line_in(Shell::Posix, &serde_json::from_value(draft).unwrap(), &file, format, output.as_ref()).unwrap()
    }

    #[test]
    fn a_scene_is_named_and_so_is_a_format_that_the_ending_does_not_tell() {
        assert_eq!(line_for(None, Format::GIF, "a.gif"), "kinetype render --scene 'my work/a.json' --output a.gif");
        assert!(line_for(None, Format::SPRITES, "a.png").ends_with(" --format sprites --output a.png"));
    }

    #[cfg(unix)]
    #[test]
    fn a_stage_becomes_options_and_its_text_stays_text() {
        let style = json!({ "font_size": 90, "italic": true, "shadow": ["-1 2 red", "0 0 4 blue"] });
        let layer = json!({ "text": "-$(x) {{it's}", "style": style, "position": [10, 20.5] });
        assert_eq!(
            line_for(Some(json!({ "size": [640, 360], "fps": 30, "layers": [layer] })), Format::PNG, "my work/out/"),
            "cd -- 'my work/' && kinetype render --preset ./a.json --font-size 90 --italic --shadow='-1 2 red' \
             --shadow '0 0 4 blue' --position 10,20.5 --size 640x360 --output out/ -- '-$(x) {it'\\''s}'"
        );
    }
}
