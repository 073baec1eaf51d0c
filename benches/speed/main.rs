//! `cargo bench` runs every benchmark, and `cargo bench -- NAME…` some. A name may be a scene's file.
//! `docs/performance.md` gives the method.

mod blend2d;
mod changes;
mod credits;
mod expressions;
mod layout;
mod peers;
mod player;
mod presets;
mod process;
mod python;
mod script;
mod skia;
mod small;
mod stops;
mod timing;
mod vello;
mod workload;

use workload::{GLOW, PARAGRAPH, POSTER, TITLE, file};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;
type Benchmark = (&'static str, fn() -> Result);

const BENCHMARKS: [Benchmark; 19] = [
    ("title", || peers::compare(&|| TITLE.scene())),
    ("paragraph", || peers::compare(&|| PARAGRAPH.scene())),
    ("poster", || peers::compare(&|| POSTER.scene())),
    ("glow", || peers::compare(&|| GLOW.scene())),
    ("photo", || peers::compare_file(&file("benches/workloads/photo.json"))),
    ("gradient", || peers::compare_file(&file("benches/workloads/gradient.json"))),
    ("emoji", || peers::compare_file(&file("benches/workloads/emoji.json"))),
    ("opening", || peers::compare_file(&file("examples/opening-title.json"))),
    ("lower-third", || peers::compare_file(&file("templates/lower-third.json"))),
    ("opener-poster", || peers::compare_file(&file("templates/opener-poster.json"))),
    ("credits", || peers::compare_file(&file("templates/credits.json"))),
    ("scrolling", credits::run),
    ("small", small::run),
    ("layout", layout::run),
    ("player", player::run),
    ("expressions", expressions::run),
    ("changes", changes::run),
    ("presets", presets::run),
    ("python", python::run),
];

fn main() -> Result {
    // `cargo test --all-targets` runs this too, unoptimized and without the flag.
    let (flags, wanted): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|argument| argument.starts_with('-'));
    if !flags.iter().any(|flag| flag == "--bench") {
        return Ok(());
    }
    if let Some(folder) = flags.iter().find_map(|flag| flag.strip_prefix("--for-canvaskit=")) {
        return skia::write_for_canvaskit(folder.as_ref());
    }
    let names = BENCHMARKS.map(|(name, _)| name);
    let scenes = wanted.iter().filter(|name| !names.contains(&name.as_str()));
    if let Some(unknown) = scenes.clone().find(|name| !name.ends_with(".json")) {
        return Err(format!("there is no benchmark `{unknown}`; there are {}", names.join(", ")).into());
    }
    for scene in scenes {
        println!("\n{scene}");
        peers::compare_file(scene.as_ref())?;
    }
    for (name, run) in BENCHMARKS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("\n{name}");
            run()?;
        }
    }
    Ok(())
}
