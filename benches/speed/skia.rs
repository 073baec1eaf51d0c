//! The second peer: Skia, through `skia_peer.py`.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;
use std::process::Command;

use kurbo::PathEl;
use serde_json::{Value, json};
use skrifa::MetadataProvider;

use crate::process::PeerProcess;
use crate::script::{Font, Script};
use crate::{Result, workload};

/// Starts the peer, or says why it cannot run. It gives the premultiplied pixels of frame `shown` too.
pub fn start(script: &Script, shown: usize, options: &[&OsStr]) -> Result<Option<(PeerProcess, Vec<u8>)>> {
    let probe = Command::new("python3").args(["-c", "import skia"]).output();
    if !probe.is_ok_and(|probe| probe.status.success()) {
        println!("  Skia is left out: it needs `pip install skia-python`");
        return Ok(None);
    }
    let folder = tempfile::tempdir()?;
    write(script, folder.path())?;
    let mut command = Command::new("python3");
    command.arg(workload::file("benches/skia_peer.py")).arg(folder.path()).arg(shown.to_string()).args(options);
    Ok(Some((PeerProcess::start(&mut command)?, fs::read(folder.path().join("shown.rgba"))?)))
}

/// Writes the title and the paragraph for `bindings/web/bench`, each in a folder with its scene.
pub fn write_for_canvaskit(parent: &Path) -> Result {
    for workload in [workload::TITLE, workload::PARAGRAPH] {
        let folder = parent.join(workload.name);
        fs::create_dir_all(&folder)?;
        fs::write(folder.join("scene.json"), workload.spec()?.to_json())?;
        write(&Script::new(&workload.scene()?)?, &folder)?;
    }
    Ok(())
}

fn write(script: &Script, folder: &Path) -> Result {
    let mut json = serde_json::to_value(script)?;
    json["paths"] = script.paths.iter().map(|path| path.iter().map(verb_of).collect::<Value>()).collect();
    for (index, font) in script.fonts.iter().enumerate() {
        fs::write(folder.join(format!("{index}.ttf")), &font.data)?;
        json["fonts"][index]["axes"] = axes_of(font)?;
    }
    for (index, image) in script.images.iter().enumerate() {
        image.save(folder.join(format!("{index}.png")))?;
    }
    fs::write(folder.join("script.json"), json.to_string())?;
    Ok(())
}

/// The name of a method of Skia's path, and its arguments.
fn verb_of(element: PathEl) -> Value {
    match element {
        PathEl::MoveTo(to) => json!(["moveTo", to.x, to.y]),
        PathEl::LineTo(to) => json!(["lineTo", to.x, to.y]),
        PathEl::QuadTo(a, to) => json!(["quadTo", a.x, a.y, to.x, to.y]),
        PathEl::CurveTo(a, b, to) => json!(["cubicTo", a.x, a.y, b.x, b.y, to.x, to.y]),
        PathEl::ClosePath => json!(["close"]),
    }
}

/// Each axis's value in its own units, which Skia wants, found by bisection.
fn axes_of(font: &Font) -> Result<Value> {
    let axes = skrifa::FontRef::new(&font.data)?.axes();
    let value_of = |axis: skrifa::Axis| {
        let is_short = |value: f32| {
            axes.location([(axis.tag(), value)]).coords()[axis.index()].to_bits() < font.coords[axis.index()]
        };
        let narrow = |(low, high): (f32, f32), _| {
            if is_short(low.midpoint(high)) { (low.midpoint(high), high) } else { (low, low.midpoint(high)) }
        };
        (axis.tag().to_string(), json!((0..20).fold((axis.min_value(), axis.max_value()), narrow).1))
    };
    Ok(Value::Object(axes.iter().filter(|axis| axis.index() < font.coords.len()).map(value_of).collect()))
}
