//! The third peer: Blend2D, through `blend2d_peer.cpp`, which is compiled on the spot.

use std::fmt::Write;
use std::process::Command;

use kurbo::PathEl;

use crate::process::PeerProcess;
use crate::script::Script;
use crate::{Result, workload};

/// Starts the peer, or says why it cannot run. It gives the alpha of each pixel of frame `shown` too.
pub fn start(script: &Script, shown: usize) -> Result<Option<(PeerProcess, Vec<u8>)>> {
    let folder = tempfile::tempdir()?;
    let [program, input, alphas] = ["peer", "script.txt", "alphas"].map(|name| folder.path().join(name));
    let mut compiler = Command::new("c++");
    compiler.arg("-O2").arg(workload::file("benches/blend2d_peer.cpp")).arg("-lblend2d").arg("-o").arg(&program);
    if !compiler.output().is_ok_and(|compiled| compiled.status.success()) {
        println!("  Blend2D is left out: it needs a C++ compiler that finds Blend2D 0.12");
        return Ok(None);
    }
    std::fs::write(&input, words_of(script)?)?;
    let peer = PeerProcess::start(Command::new(program).arg(input).arg(shown.to_string()).arg(&alphas))?;
    Ok(Some((peer, std::fs::read(alphas)?)))
}

/// The script, as the peer reads it.
fn words_of(script: &Script) -> Result<String> {
    let mut out = format!("{} {}\n", script.size.0, script.size.1);
    for path in script.figures.iter().flat_map(|figure| &figure.paths) {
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
        for draw in draws {
            let path = draw.figure * script.figures[draw.figure].paths.len() + draw.pass as usize;
            let ([a, b, c, d, e, f], color) = (draw.transform.as_coeffs(), draw.color.to_rgba8());
            writeln!(out, "D {path} {a} {b} {c} {d} {e} {f} {} {} {} {}", color.r, color.g, color.b, color.a)?;
        }
    }
    Ok(out)
}
