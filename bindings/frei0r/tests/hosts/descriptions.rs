//! What Kdenlive is told matches the plug-ins and the library.

use kinetype::SceneSpec;
use kinetype::preset::Preset;
use roxmltree::{Document, ParsingOptions};

#[test]
fn kdenlive_is_offered_real_parameters_all_templates_and_real_presets() {
    let files = [
        include_str!("../../kdenlive/effects/frei0r_kinetype.xml"),
        include_str!("../../kdenlive/generators/frei0r_kinetype_source.xml"),
    ];
    let (names, mut lists) = (crate::calls::parameter_names(), 0);
    for file in files {
        let document =
            Document::parse_with_options(file, ParsingOptions { allow_dtd: true, ..Default::default() }).unwrap();
        for parameter in document.descendants().filter(|node| node.has_tag_name("parameter")) {
            let name = parameter.attribute("name").unwrap();
            assert!(names.iter().any(|known| known == name), "{name}");
            match (name, parameter.attribute("paramlist").map(|list| list.split(';'))) {
                ("scene", Some(list)) => assert_eq!(Vec::from_iter(list), Vec::from_iter(SceneSpec::builtin_names())),
                ("presets", Some(list)) => list.for_each(|preset| drop(Preset::load(preset.trim()).unwrap())),
                _ => continue,
            }
            lists += 1;
        }
    }
    assert_eq!(lists, 3);
}
