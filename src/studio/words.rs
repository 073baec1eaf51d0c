//! The page's words for what the library's messages name.

use crate::{Term, Warning};

/// Controls, by their labels.
pub(super) fn as_controls(term: &Term) -> Option<String> {
    Some(match term {
        Term::Field("out_duration") => "“Exit”".into(),
        Term::Field(name) => {
            let label = name.replace('_', " ").replace("color", "colour");
            let (first, rest) = label.split_at_checked(1)?;
            format!("“{}{rest}”", first.to_uppercase())
        }
        Term::AutoSize => "the size “Fit the animation”".into(),
        Term::PresetList => "the preset gallery".into(),
        Term::FontList => "the “Font” menu".into(),
        Term::AsScene | Term::AsPreset => "to the studio as a file of its own".into(),
        _ => return None,
    })
}

pub(super) fn warnings(warnings: &[Warning]) -> Vec<String> {
    warnings.iter().map(|warning| warning.reworded(as_controls).to_string()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Layer, SceneSpec};

    #[test]
    fn a_warning_names_the_controls() {
        let scene = SceneSpec::new().size(40, 40).layer(Layer::text("Too wide")).build().unwrap();
        assert!(
            warnings(scene.warnings())[0].ends_with("lower “Font size”, or use “Fit” or the size “Fit the animation”")
        );
    }
}
