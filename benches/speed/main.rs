//! `cargo bench` runs every benchmark, and `cargo bench -- NAME…` some. `docs/performance.md` gives the method.

mod blend2d;
mod data;
mod layout;
#[path = "../../src/path_pen.rs"]
mod path_pen;
mod peers;
mod player;
mod presets;
mod process;
mod python;
mod script;
mod skia;
mod small;
mod timing;
mod vello;
mod workload;

use workload::{GLOW, PARAGRAPH, POSTER, TITLE};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;
type Benchmark = (&'static str, fn() -> Result);

const BENCHMARKS: [Benchmark; 9] = [
    ("title", || peers::compare(&TITLE)),
    ("paragraph", || peers::compare(&PARAGRAPH)),
    ("poster", || peers::compare(&POSTER)),
    ("glow", || peers::compare_with_skia(&GLOW)),
    ("small", small::run),
    ("layout", layout::run),
    ("player", player::run),
    ("presets", presets::run),
    ("python", python::run),
];

fn main() -> Result {
    // `cargo test --all-targets` runs this too, unoptimized and without the flag.
    let (flags, wanted): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|argument| argument.starts_with('-'));
    if !flags.iter().any(|flag| flag == "--bench") {
        return Ok(());
    }
    let names = BENCHMARKS.map(|(name, _)| name);
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        return Err(format!("there is no benchmark `{unknown}`; there are {}", names.join(", ")).into());
    }
    for (name, run) in BENCHMARKS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("\n{name}");
            run()?;
        }
    }
    Ok(())
}
