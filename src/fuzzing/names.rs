//! The names of output files. Nothing is written.

use std::path::{Component, Path};

use crate::export::Pattern;
use crate::jobs::{Batch, Table};
use crate::{Export, Layer, SceneSpec};

/// Each frame has a name of its own in the sequence's folder, from which its number is read back.
pub fn check_sequence_names(output: &str) {
    let Ok(Some(pattern)) = Pattern::of(Path::new(output)) else { return };
    for number in [0, 7, 12_345, u64::MAX] {
        let (name, path) = (pattern.name(number), pattern.path(number));
        assert_eq!(pattern.number_in(&name), Some(number));
        assert_eq!(path, pattern.folder().join(path.file_name().unwrap()));
    }
}

/// Whatever the `table` holds, each output is as deep as the `pattern`, and climbs only where the pattern does.
pub fn check_batch_names(pattern: &str, table: &str) {
    let scene = SceneSpec::new().layer(Layer::template("{name}"));
    let Ok(table) = Table::parse("table.csv", table) else { return };
    let Ok(batch) = Batch::new(&table, scene, &[], Export::new(pattern)) else { return };
    fn steps(path: &Path) -> Vec<Option<Component<'_>>> {
        path.components().map(|step| (!matches!(step, Component::Normal(_))).then_some(step)).collect()
    }
    for output in batch.outputs() {
        assert_eq!(steps(output), steps(Path::new(pattern)), "{output:?}");
    }
}
