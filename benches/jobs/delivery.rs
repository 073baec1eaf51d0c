//! Movies, burnt-in captions and animated pictures beside ffmpeg, and everyday scenes beside an earlier build.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::measure::{self, Cost, Sink, kinetype, verdict};
use crate::{libass, speech};

const TITLE: &str = "render The_quick_brown_fox_jumps_over -p wave --font-size 96 --font-weight 700";
/// The encoders' options, as Kinetype gives them.
const H264: &str = "-c:v libx264 -crf 17 -preset fast";
const VP9: &str = "-c:v libvpx-vp9 -crf 18 -b:v 0 -row-mt 1 -cpu-used 4 -auto-alt-ref 0";
const PRORES: &str = "-c:v prores_ks -profile:v 4444 -qscale:v 4";

fn copy_inputs(folder: &Path) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let workloads = ["photo.jpg", "photo.json", "title.json", "paragraph.json", "paragraph.txt", "poster.json"];
    for file in workloads
        .map(|name| root.join("benches/workloads").join(name))
        .into_iter()
        .chain([root.join("examples/lower-third.json")])
    {
        fs::copy(&file, folder.join(file.file_name().unwrap_or_default())).expect("copying a workload");
    }
}

fn ffmpeg(folder: &Path, line: &str) -> Command {
    let mut command = Command::new("ffmpeg");
    command.current_dir(folder).args(["-v", "error", "-y"]).args(line.split_whitespace());
    command
}

fn run(command: Command) -> Cost {
    measure::run(command, Sink::Discard)
}

/// The least CPU time of each, which take turns.
fn least_cpu<const N: usize>(rounds: usize, contestants: [&dyn Fn() -> f64; N]) -> [f64; N] {
    (0..rounds).fold([f64::INFINITY; N], |best, _| std::array::from_fn(|index| best[index].min(contestants[index]())))
}

/// The mean of several runs, for one that is too short for the kernel's clock.
fn mean_cpu(runs: u8, command: impl Fn() -> Command) -> f64 {
    (0..runs).map(|_| run(command()).cpu_seconds).sum::<f64>() / f64::from(runs)
}

fn megabytes(path: &Path) -> f64 {
    fs::metadata(path).expect("an output").len() as f64 / 1e6
}

/// Each encoder is fed frames that are already in its own pixel format, from a file.
pub fn movies(folder: &Path) -> bool {
    copy_inputs(folder);
    let mut is_met = true;
    let scenes = [
        ("lower third", "render --scene lower-third.json".to_owned(), 50.0),
        ("title", format!("{TITLE} --duration 4"), 30.0),
    ];
    for (name, scene, least) in scenes {
        println!("\nThe {name}, in seconds of CPU");
        for (extension, pixels, encoder) in
            [("mov", "yuva444p10le", PRORES), ("mp4", "yuv420p", H264), ("webm", "yuva420p", VP9)]
        {
            let alpha = if extension == "mp4" { "premultiplied" } else { "straight" };
            run(kinetype(folder, &format!("{scene} --alpha {alpha} -o frames/")));
            run(ffmpeg(
                folder,
                &format!(
                    "-i frames/frame_%04d.png -vf scale=out_color_matrix=bt709 -pix_fmt {pixels} -f rawvideo ready.yuv"
                ),
            ));
            fs::remove_dir_all(folder.join("frames")).expect("removing the frames");
            let ready =
                format!("-f rawvideo -pix_fmt {pixels} -s 1920x1080 -r 30 -i ready.yuv {encoder} theirs.{extension}");
            let own = || {
                mean_cpu(if extension == "mov" { 10 } else { 1 }, || {
                    kinetype(folder, &format!("{scene} -o ours.{extension}"))
                })
            };
            let [ours, theirs] = least_cpu(3, [&own, &|| run(ffmpeg(folder, &ready)).cpu_seconds]);
            let [size, their_size] =
                ["ours", "theirs"].map(|name| megabytes(&folder.join(format!("{name}.{extension}"))));
            println!("  .{extension}: {ours:.3} s and {size:.2} MB; ffmpeg alone {theirs:.2} s and {their_size:.2} MB");
            is_met &= match extension {
                "mov" => verdict(
                    "as fast",
                    theirs / ours,
                    theirs / ours >= least && size <= 1.1 * their_size,
                    &format!("{least}, in 1.1× the bytes"),
                ),
                _ => verdict("the CPU", ours / theirs, ours / theirs <= 1.1, "at most 1.1"),
            };
        }
    }
    fs::remove_file(folder.join("ready.yuv")).expect("removing the frames");
    is_met
}

pub fn burn_in(folder: &Path) -> bool {
    println!("\nCaptions burnt into 20 s of 1080p, in seconds of CPU");
    copy_inputs(folder);
    libass::write_inputs(folder);
    let pan = "scale=2400:1350:out_color_matrix=bt709,format=yuv420p,loop=-1:1,crop=1920:1080:n*0.8:n*0.4";
    run(ffmpeg(
        folder,
        &format!("-framerate 30 -i photo.jpg -vf {pan} -t 20 -colorspace bt709 -preset ultrafast -crf 20 talk.mp4"),
    ));
    let own = |look: &str| {
        run(kinetype(folder, &format!("captions talk.vtt --look {look} --over talk.mp4 -o ours.mp4"))).cpu_seconds
    };
    let peer = format!("-i talk.mp4 -vf subtitles=talk.ass:fontsdir=fonts {H264} theirs.mp4");
    let [ours, animated, theirs] =
        least_cpu(2, [&|| own("look.json"), &|| own("glide"), &|| run(ffmpeg(folder, &peer)).cpu_seconds]);
    println!("  {ours:.1} s, or {animated:.1} s in the look `glide`; ffmpeg's `subtitles` filter {theirs:.1} s");
    verdict("the CPU", ours / theirs, ours / theirs <= 1.05, "at most 1.05")
}

pub fn animations(folder: &Path) -> bool {
    println!("\n30 frames of 960x540 over a picture");
    copy_inputs(folder);
    let scene = "render --scene photo.json --scale 0.5 --duration 1";
    run(kinetype(folder, &format!("{scene} -o small/")));
    let palette = "-filter_complex split[a][b];[a]palettegen[p];[b][p]paletteuse";
    let compare = |(extension, options): (&str, &str)| {
        run(kinetype(folder, &format!("{scene} -o ours.{extension}")));
        run(ffmpeg(folder, &format!("-framerate 30 -i small/frame_%04d.png {options} theirs.{extension}")));
        let [ours, theirs] = ["ours", "theirs"].map(|name| megabytes(&folder.join(format!("{name}.{extension}"))));
        verdict(&format!(".{extension}, {ours:.3} MB against {theirs:.3}"), ours / theirs, ours <= theirs, "at most 1")
    };
    [("webp", "-lossless 1"), ("apng", "-pred paeth"), ("gif", palette)].map(compare) == [true; 3]
}

/// The other side gives every row a picture of its own, so that each card is drawn and encoded whole.
pub fn cards(folder: &Path) -> bool {
    println!("\n1,000 still cards on one photo, in seconds of CPU");
    copy_inputs(folder);
    let rows: String = speech::words().zip(0..1000).map(|(name, row)| format!("{name},{}\n", row % 3)).collect();
    fs::write(folder.join("names.csv"), format!("name,turn\n{rows}")).expect("writing the table");
    let cpu = |photo: &str| {
        let scene = format!(r#"{{ "layers": [{{ "image": "{photo}" }}, {{ "text": "{{name}}" }}] }}"#);
        fs::write(folder.join("card.json"), scene).expect("writing the scene");
        let seconds = run(kinetype(folder, "batch names.csv --scene card.json -o cards/{#}.png")).cpu_seconds;
        fs::remove_dir_all(folder.join("cards")).expect("removing the cards");
        seconds
    };
    let photo = fs::read(folder.join("photo.jpg")).expect("reading the photo");
    (0..3).for_each(|turn| {
        fs::write(folder.join(format!("{turn}.jpg")), [&photo[..], &[turn]].concat()).expect("copying it")
    });
    let [ours, whole] = least_cpu(3, [&|| cpu("photo.jpg"), &|| cpu("{turn}.jpg")]);
    println!("  {ours:.1} s; drawing each whole {whole:.1} s");
    verdict("as fast", whole / ours, whole / ours >= 5.0, "at least 5")
}

pub fn memory(folder: &Path) -> bool {
    println!("\nPeak memory of a 1080p title over a photo, on two threads");
    copy_inputs(folder);
    let peak = |output: &str| {
        let megabytes =
            run(kinetype(folder, &format!("render --scene photo.json --threads 2 -o {output}"))).peak_megabytes;
        println!("  {output}: {megabytes:.0} MB");
        megabytes < 150.0
    };
    ["frames/", "a.mov", "a.mp4", "a.webm", "a.apng", "a.webp", "a.gif"].map(peak) == [true; 7]
}

/// `KINETYPE_EARLIER` names the other build of the command.
pub fn earlier_build(folder: &Path) -> bool {
    let Some(earlier) = std::env::var_os("KINETYPE_EARLIER") else {
        println!("\nNo earlier build is compared, since KINETYPE_EARLIER names none");
        return true;
    };
    println!("\nDrawing on one thread, beside an earlier build");
    copy_inputs(folder);
    let compare = |(name, line, least): (&str, &str, f64)| {
        let ours = || kinetype(folder, &format!("{line} --threads 1 --format null"));
        let theirs = || {
            let mut command = Command::new(&earlier);
            command.current_dir(folder).args(ours().get_args());
            command
        };
        let [ours, theirs] = least_cpu(7, [&|| run(ours()).seconds, &|| run(theirs()).seconds]);
        verdict(&format!("{name}, as fast"), theirs / ours, theirs / ours >= least, &format!("at least {least}"))
    };
    [
        ("title", "render The_quick_brown_fox_jumps_over -p title.json --font-size 96 --font-weight 700 --duration 40", 0.95),
        ("paragraph", "render --text-file paragraph.txt -p paragraph.json --font-size 26 --font-weight 700 --duration 20", 0.95),
        ("poster", "render Grand_Opening_Friday_at_8 -p poster.json --size 3840x2160 --font-size 360 --font-weight 700 --stroke-width 10 --duration 10", 0.95),
        ("a glow with 16 samples of motion blur", &format!("{TITLE} --glow 40 --motion-blur --duration 2"), 4.0),
    ]
    .map(compare)
        == [true; 4]
}
