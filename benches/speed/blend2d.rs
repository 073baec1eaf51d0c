//! The third peer: Blend2D, through `blend2d_peer.cpp`, which is compiled on the spot.

use std::fmt::Write;
use std::process::Command;

use kurbo::PathEl;

use crate::process::PeerProcess;
use crate::script::{Brush, Script, Step};
use crate::{Result, workload};

/// Starts the peer if the script has only plain fills, or says why it cannot run.
/// It gives the premultiplied pixels of frame `shown` too.
pub fn start(script: &Script, shown: usize) -> Result<Option<(PeerProcess, Vec<u8>)>> {
    let is_plain = |step: &Step| matches!(step, Step::Fill { brush: Brush::Solid, blur: [0.0, 0.0], .. });
    if script.background[3] > 0 || !script.backdrop.is_empty() || !script.frames.iter().flatten().all(is_plain) {
        return Ok(None);
    }
    let folder = tempfile::tempdir()?;
    let [program, input, pixels] = ["peer", "script.txt", "pixels"].map(|name| folder.path().join(name));
    let mut compiler = Command::new("c++");
    compiler.arg("-O2").arg(workload::file("benches/blend2d_peer.cpp")).arg("-lblend2d").arg("-o").arg(&program);
    if !compiler.output().is_ok_and(|compiled| compiled.status.success()) {
        println!("  Blend2D is left out: it needs a C++ compiler that finds Blend2D 0.12");
        return Ok(None);
    }
    std::fs::write(&input, words_of(script)?)?;
    let peer = PeerProcess::start(Command::new(program).arg(input).arg(shown.to_string()).arg(&pixels))?;
    Ok(Some((peer, std::fs::read(pixels)?)))
}

/// The script, as the peer reads it.
fn words_of(script: &Script) -> Result<String> {
    let mut out = format!("{} {}\n", script.size.0, script.size.1);
    for path in &script.paths {
        out.push_str("P\n");
        for element in path {
            match element {
                PathEl::MoveTo(to) => writeln!(out, "M {} {}", to.x, to.y),
                PathEl::LineTo(to) => writeln!(out, "L {} {}", to.x, to.y),
                PathEl::QuadTo(a, to) => writeln!(out, "Q {} {} {} {}", a.x, a.y, to.x, to.y),
                PathEl::CurveTo(a, b, to) => writeln!(out, "C {} {} {} {} {} {}", a.x, a.y, b.x, b.y, to.x, to.y),
                PathEl::ClosePath => writeln!(out, "Z"),
            }?;
        }
    }
    for draws in &script.frames {
        out.push_str("F\n");
        for step in draws {
            if let Step::Fill { path, transform: [a, b, c, d, e, f], color: [red, green, blue, alpha], .. } = step {
                writeln!(out, "D {path} {a} {b} {c} {d} {e} {f} {red} {green} {blue} {alpha}")?;
            }
        }
    }
    Ok(out)
}
