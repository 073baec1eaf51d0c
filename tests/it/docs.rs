//! The manual's commands run, its JSON is accepted, and its links lead somewhere. Its Rust runs with the doctests.

use std::fs;
use std::path::{Path, PathBuf};

use crate::command::{Folder, project_file};

/// Each page's path and text.
fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(project_file("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths =
        docs.chain([project_file("README.md").into()]).filter(|path| path.extension().is_some_and(|it| it == "md"));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// The prose of a page, and the words after each opening fence with the code under them.
fn parts(page: &str) -> (String, Vec<(&str, &str)>) {
    let blocks = page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap());
    (page.split("```").step_by(2).collect(), blocks.collect())
}

fn anchors(page: &str) -> Vec<String> {
    let prose = parts(page).0.to_lowercase();
    let headings = prose.lines().filter(|line| line.starts_with('#')).map(|line| line.trim_start_matches(['#', ' ']));
    headings.map(|it| it.replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")).collect()
}

#[test]
fn every_link_leads_somewhere_and_the_index_has_every_page() {
    let index = fs::read_to_string(project_file("docs/README.md")).unwrap();
    let mut broken = Vec::new();
    for (path, page) in pages() {
        let (prose, name) = (parts(&page).0, path.file_name().unwrap().to_str().unwrap());
        assert!(name == "README.md" || index.contains(&format!("]({name})")), "{name}");
        let links = prose.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name("").join(file) };
            let has_anchor = || anchors(&fs::read_to_string(&target).unwrap()).iter().any(|it| it == anchor);
            // A packaged crate has no pictures.
            let is_left_out = file.contains("images/") && !Path::new(&project_file("docs/images")).exists();
            if !(is_left_out || target.exists() && (anchor.is_empty() || has_anchor())) {
                broken.push(format!("{name}: {link}"));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}

#[test]
fn every_whole_preset_and_scene_is_accepted() {
    let (folder, mut count) = (Folder::new(), 0);
    folder.write("song.mp3", crate::sound::clicks(8000, 2.0, &[0.0, 0.5, 1.0, 1.5]));
    for (_, page) in pages() {
        let is_whole = |code: &str| {
            let value = kinetype::serde_json::from_str::<serde_json::Value>(code).unwrap_or_default();
            ["tracks", "layers", "copies"].iter().any(|field| value[field].is_array())
        };
        for (_, code) in parts(&page).1.into_iter().filter(|(info, code)| info.starts_with("json") && is_whole(code)) {
            folder.write("example.json", code).run(&["check", "example.json"]);
            count += 1;
        }
    }
    assert!(count > 12, "{count}");
}

/// Runs in the reader's shell, with files that stand in for the reader's own.
#[cfg(unix)]
mod commands {
    use std::process::Command;

    use super::*;
    use crate::command::stderr;
    use crate::tools::available;

    /// Only the first frame is drawn, unless a command chooses its own.
    const WRAPPER: &str = r#"set -eo pipefail
        kinetype() {
          case " $* " in
            *" --time "* | *" --frames "*) "$KINETYPE" "$@" ;;
            " render "* | " captions "* | " batch "*) "$KINETYPE" "$@" --frames 0 ;;
            *) "$KINETYPE" "$@" ;;
          esac
        }
    "#;
    /// Not every machine has these.
    const FONTS: [(&str, &str); 4] = [
        ("\"Noto Naskh Arabic\"", "arabic.ttf"),
        ("\"Noto Serif CJK JP\"", "cjk.otf"),
        ("\"Noto Serif\"", "brand.woff2"),
        ("Sacramento", "brand.woff2"),
    ];
    const COPIES: [(&str, &str); 12] = [
        ("arabic.ttf", "tests/fonts/arabic.ttf"),
        ("cjk.otf", "tests/fonts/cjk.otf"),
        ("brand.woff2", "tests/fonts/serif.woff2"),
        ("talk.srt", "tests/captions/clean.srt"),
        ("talk.vtt", "tests/captions/same-with-notes.vtt"),
        ("talk.json", "tests/captions/same-whisper-cpp.json"),
        ("titles.json", "tests/lottie/titles.json"),
        ("examples/lower-third.json", "examples/lower-third.json"),
        ("examples/opening-title.json", "examples/opening-title.json"),
        ("lower-third.json", "examples/lower-third.json"),
        ("card.json", "examples/lower-third.json"),
        ("intro.json", "examples/lower-third.json"),
    ];

    /// Those in blocks for the shell, and then those in the cells of tables. The studio would wait for its user.
    fn lines(page: &str) -> Vec<String> {
        let (prose, blocks) = parts(page);
        let scripts = blocks.iter().filter(|(info, _)| *info == "sh").map(|(_, code)| code.replace("\\\n", ""));
        let cells = prose.split(" | `").skip(1).filter_map(|rest| Some(rest.split_once('`')?.0.to_owned()));
        let texts: Vec<String> = scripts.chain(cells.filter(|cell| cell.contains(" -o "))).collect();
        let all = texts.iter().flat_map(|text| text.lines());
        let commands = all.filter(|line| line.starts_with("kinetype ") && !line.starts_with("kinetype studio"));
        commands.map(|line| FONTS.iter().fold(line.to_owned(), |line, (name, file)| line.replace(name, file))).collect()
    }

    #[test]
    fn every_one_succeeds() {
        if !available("ffmpeg") || !available("bash") {
            return;
        }
        let media = Folder::new();
        let source = "-v error -f lavfi -i color=teal:s=160x90:r=2:d=14 -pix_fmt yuv420p".split(' ');
        assert!(Command::new("ffmpeg").args(source).arg(media.path("clip.mp4")).status().unwrap().success());
        let song = crate::sound::clicks(8000, 80.0, &Vec::from_iter((0..160).map(|beat| f64::from(beat) / 2.0)));
        let (mut count, mut failures) = (0, Vec::new());
        for (path, page) in pages() {
            let folder = Folder::new();
            COPIES.iter().for_each(|(name, file)| _ = folder.write(name, fs::read(project_file(file)).unwrap()));
            folder.write("clip.mp4", media.read("clip.mp4")).write("talk.mp4", media.read("clip.mp4"));
            folder.write("song.mp3", &song).write("names.csv", "name,role\nAda,Analyst\n");
            folder.write("brand.json", r#"{ "brand": "teal" }"#);
            // A block such as ```json lift.json is a file that the reader is told to save.
            for (info, code) in parts(&page).1 {
                info.strip_prefix("json ").into_iter().for_each(|name| _ = folder.write(name, code));
            }
            for line in lines(&page) {
                let mut shell = Command::new("bash");
                shell.current_dir(folder.path("")).env("KINETYPE", env!("CARGO_BIN_EXE_kinetype"));
                let output = shell.args(["-c", &format!("{WRAPPER}{line}")]).output().unwrap();
                failures.extend(
                    (!output.status.success()).then(|| format!("{}: {line}\n{}", path.display(), stderr(&output))),
                );
                count += 1;
            }
        }
        assert!(failures.is_empty() && count > 60, "of {count}:\n{}", failures.join("\n"));
    }
}
