//! A layer's fields, the command line's flags and the arguments of Python's `Title` stay in step.

use std::fs;

use serde_json::Value;

use crate::command::{Folder, project_file};

/// What a layer shows, and how it stands among others: a lone text has no use for these.
const ONLY_IN_SCENES: &str = "id text text_file rect shape image group stack sequence repeat scroll style clips offset \
    scale rotation rotation_x rotation_y opacity blur blend matte matte_mode visible fixed";
/// A list that no one types.
const NO_FLAG: &str = "word_times";

#[test]
fn each_field_of_a_layer_is_a_flag_and_an_argument_or_is_said_not_to_be() {
    let folder = Folder::new();
    let schema: Value = serde_json::from_slice(&folder.run(&["schema", "scene"]).stdout).unwrap();
    let help = String::from_utf8(folder.run(&["render", "--help"]).stdout).unwrap();
    let flags: Vec<&str> = help.lines().flat_map(|line| line.split_whitespace().take(2)).collect();
    let python = fs::read_to_string(project_file("bindings/python/python/kinetype/_title.py")).unwrap();

    let fields = schema["$defs"]["Layer"]["properties"].as_object().unwrap().keys();
    let options: Vec<_> = fields.filter(|field| !ONLY_IN_SCENES.split(' ').any(|name| name == *field)).collect();
    assert!(options.len() >= 15, "{options:?}");
    for field in options {
        let flag = format!("--{}", field.replace('_', "-").replace("presets", "preset"));
        assert!(field == NO_FLAG || flags.contains(&flag.as_str()), "`{field}` has no flag");
        let argument = match field.as_str() {
            "in" => "entrance",
            "out" => "exit",
            same => same,
        };
        let is_passed_on = |line: &str| line.trim().starts_with(&format!("\"{field}\": ")) && line.contains(argument);
        assert!(
            python.contains(&format!(" {argument}: ")) && python.lines().any(is_passed_on),
            "`Title` lacks `{field}`"
        );
    }
}
