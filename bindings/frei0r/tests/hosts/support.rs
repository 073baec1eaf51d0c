//! A user who has installed the plug-ins, and ways to compare pictures.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

/// A fifth of the templates' canvas. ffmpeg never pads rows of this width.
pub const SIZE: (usize, usize) = (384, 216);
/// What the filter draws over.
pub const BACKDROP: [u8; 4] = [0x20, 0x40, 0x60, 0xff];
/// Whether a frame has the wrong time shows in every frame of this, since it never rests.
pub const WAVING: &str = r#"{ "duration": 2, "variables": { "word": "Sample" }, "layers": [
    { "text": "{word}", "style": { "font_size": 300 }, "in": "rise", "loop": "wave", "out": "fade-out" }] }"#;

pub struct User(TempDir);

/// Where cargo has put the command and the libraries.
fn built() -> PathBuf {
    std::env::current_exe().unwrap().ancestors().nth(2).unwrap().to_owned()
}

impl User {
    /// None if `host` or a build is missing, which fails with `CI=true`.
    pub fn of(host: &str) -> Option<Self> {
        let builds = ["kinetype", "libkinetype_frei0r.so", "libkinetype_frei0r_source.so"];
        let no_host = Command::new(host).arg("-version").output().is_err().then_some(host);
        if let Some(missing) = no_host.or(builds.into_iter().find(|name| !built().join(name).exists())) {
            assert!(std::env::var("CI").as_deref() != Ok("true"), "CI leaves nothing out, and {missing} is missing");
            // Not `eprintln`, which the harness would hide.
            let _ = writeln!(std::io::stderr(), "left out a test: {missing} is missing");
            return None;
        }
        let user = Self(TempDir::new().unwrap());
        std::fs::write(user.path("waving.json"), WAVING).unwrap();
        user.run(Path::new(env!("CARGO_MANIFEST_DIR")).join("install.sh"), &[built().to_str().unwrap()]);
        Some(user)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn output(&self, program: impl AsRef<Path>, arguments: &[&str]) -> Output {
        let mut command = Command::new(program.as_ref());
        command.args(arguments).current_dir(self.0.path()).env_clear().env("HOME", self.0.path());
        // MLT slices and runs threads by the number of cores, unless it is told.
        command.env("PATH", std::env::var_os("PATH").unwrap()).env("LC_ALL", "C.UTF-8").env("MLT_SLICES_COUNT", "2");
        command.output().unwrap()
    }

    /// Its standard output and its standard error. It must succeed.
    pub fn run(&self, program: impl AsRef<Path>, arguments: &[&str]) -> (Vec<u8>, String) {
        let (program, output) = (program.as_ref(), self.output(&program, arguments));
        let log = String::from_utf8_lossy(&output.stderr).into_owned();
        assert!(output.status.success(), "{program:?} {arguments:?} ended with {}: {log}", output.status);
        (output.stdout, log)
    }

    pub fn kinetype(&self, arguments: &[&str]) -> Vec<u8> {
        self.run(built().join("kinetype"), arguments).0
    }

    /// The frames of `kinetype render`, at a fifth of the canvas's size.
    pub fn render(&self, arguments: &[&str]) -> Vec<u8> {
        self.kinetype(&[&["render", "--scale", "0.2", "-o", "-"], arguments].concat())
    }
}

/// Some frames of the usual size.
pub fn frames(video: &[u8], range: std::ops::Range<usize>) -> &[u8] {
    let frame = SIZE.0 * SIZE.1 * 4;
    &video[range.start * frame..range.end * frame]
}

/// `title` over the backdrop, by the textbook's formula.
pub fn over_backdrop(title: &[u8]) -> Vec<u8> {
    let mut video = BACKDROP.repeat(title.len() / 4);
    let clear = [0; 256];
    for (under, above) in video.chunks_mut(256).zip(title.chunks(256)).filter(|(_, above)| *above != clear) {
        for (under, above) in under.chunks_mut(4).zip(above.chunks(4)) {
            let alpha = f32::from(above[3]) / 255.0;
            (0..3).for_each(|c| {
                under[c] = (f32::from(above[c]) * alpha + f32::from(under[c]) * (1.0 - alpha)).round() as u8
            });
        }
    }
    video
}

/// No byte differs by more than `tolerance`, and there is something to see.
#[track_caller]
pub fn assert_close(actual: &[u8], expected: &[u8], tolerance: u8) {
    assert_eq!(actual.len(), expected.len(), "the lengths differ");
    assert!(expected[4..] != expected[..expected.len() - 4], "the expected pictures are blank");
    for (index, (ours, theirs)) in actual.chunks(256).zip(expected.chunks(256)).enumerate().filter(|(_, (a, b))| a != b)
    {
        let worst = ours.iter().zip(theirs).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
        assert!(
            worst <= tolerance,
            "off by {worst}, {:.3} of the way through",
            (index * 256) as f64 / actual.len() as f64
        );
    }
}

/// Whether a picture has the red plate of a message, and white letters.
pub fn shows_a_message(picture: &[u8]) -> bool {
    let count = |is_it: fn(&[u8]) -> bool| picture.chunks(4).filter(|pixel| is_it(pixel)).count();
    count(|pixel| pixel == [0xb3, 0x26, 0x1e, 0xff]) > 500 && count(|pixel| pixel[1] > 0xc0) > 20
}
