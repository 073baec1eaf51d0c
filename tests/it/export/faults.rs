//! A full disk, a closed pipe, a kill and a failing ffmpeg each leave whole files and a true exit status.

use std::fs;
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Output, Stdio};
use std::time::Duration;

use crate::command::{Folder, stderr};
use crate::tools;

const KINETYPE: &str = env!("CARGO_BIN_EXE_kinetype");
const RENDER: [&str; 9] = ["render", "Hi", "-p", "wave", "--size", "320x200", "--no-system-fonts", "--threads", "2"];

fn render(folder: &Folder, options: &[&str]) -> Command {
    let mut command = Command::new(KINETYPE);
    command.current_dir(folder.path("")).args(RENDER).args(options);
    command
}

#[track_caller]
fn assert_failed_with(output: &Output, words: &str) {
    let message = stderr(output);
    assert!(output.status.code() == Some(1) && message.contains(words), "{}: {message}", output.status);
}

#[test]
fn a_full_disk_leaves_nothing() {
    for output in ["out/", "out/a.png", "out/a.apng", "out/a.webp", "out/a.gif", "out/a.json", "out/a.rgba"] {
        let folder = Folder::new();
        // Past this limit, a write fails as it does on a full disk.
        let limited = ["-c", "trap '' XFSZ; ulimit -f 1; exec \"$0\" \"$@\"", KINETYPE];
        let run =
            Command::new("sh").current_dir(folder.path("")).args(limited).args(RENDER).args(["-o", output]).output();
        assert_failed_with(&run.unwrap(), "cannot write");
        assert_eq!(folder.list("out"), [""; 0], "{output}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_behind_standard_output_is_a_failure() {
    for args in [&["--version"][..], &["presets"], &["data", "Hi"], &["render", "Hi", "-o", "-"]] {
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        assert_failed_with(&Command::new(KINETYPE).args(args).stdout(full).output().unwrap(), "No space left");
    }
}

#[test]
fn a_request_to_terminate_leaves_the_old_file_and_no_draft() {
    let folder = Folder::new();
    folder.write("a.apng", "old");
    let mut child = render(&folder, &["--duration", "9999", "-o", "a.apng"]).stderr(Stdio::piped()).spawn().unwrap();
    while folder.list("").len() == 1 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    Command::new("sh").args(["-c", &format!("kill -TERM {}", child.id())]).status().unwrap();
    assert_failed_with(&child.wait_with_output().unwrap(), "cancelled");
    assert_eq!((folder.list(""), folder.read("a.apng")), (vec!["a.apng".to_owned()], b"old".to_vec()));
}

#[test]
fn a_closed_pipe_ends_the_render() {
    let folder = Folder::new();
    let mut command = render(&folder, &["--duration", "9999", "-o", "-"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    assert_failed_with(&child.wait_with_output().unwrap(), "standard output");
}

#[test]
fn a_killed_render_resumes_to_the_files_of_a_whole_one() {
    let folder = Folder::new();
    let (killed, whole) = (folder.path("killed"), folder.path("whole"));
    let options = |output| ["--duration", "8", "--quiet", "-o", output];
    let mut child = render(&folder, &options("killed")).spawn().unwrap();
    while !killed.join("frame_0003.png").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();

    assert_eq!(
        render(&folder, &options("killed")).args(["--resume", "--color", "red"]).output().unwrap().status.code(),
        Some(2)
    );
    assert!(render(&folder, &options("killed")).arg("--resume").status().unwrap().success());
    assert!(render(&folder, &options("whole")).status().unwrap().success());
    assert_eq!(folder.list("killed"), folder.list("whole"));
    assert!(
        folder
            .list("whole")
            .iter()
            .all(|name| fs::read(killed.join(name)).unwrap() == fs::read(whole.join(name)).unwrap())
    );
}

#[test]
fn a_missing_or_dying_ffmpeg_is_named_and_leaves_the_old_movie() {
    let flood =
        "i=0; while [ $i -lt 20000 ]; do echo 'a long complaint' >&2; i=$((i+1)); done; echo flooded >&2; exit 1";
    for (script, words) in [
        (None, "PATH"),
        (Some("echo 'Unknown encoder' >&2; exit 1"), "Unknown encoder"),
        (Some("kill -9 $$"), "SIGKILL"),
        (Some("exit 0"), "ffmpeg"),
        (Some(flood), "flooded"),
    ] {
        let (folder, programs) = (Folder::new(), Folder::new());
        if let Some(script) = script {
            programs.write("ffmpeg", format!("#!/bin/sh\n{script}\n"));
            fs::set_permissions(programs.path("ffmpeg"), fs::Permissions::from_mode(0o755)).unwrap();
        }
        folder.write("a.mov", "old");
        let output =
            render(&folder, &["-o", "a.mov", "--encoder", "ffmpeg"]).env("PATH", programs.path("")).output().unwrap();
        assert_failed_with(&output, words);
        assert_eq!(folder.list(""), ["a.mov"]);
        assert_eq!(folder.read("a.mov"), b"old");
    }
}

#[test]
fn paths_that_look_like_options_or_protocols_stay_paths() {
    if !tools::available("ffmpeg") {
        return;
    }
    let folder = Folder::new();
    assert!(
        render(&folder, &["--duration", "0.1", "--quiet", "--background=red", "--output=-y/pipe:1.mp4"])
            .status()
            .unwrap()
            .success()
    );
    let mut over = Command::new(KINETYPE);
    over.current_dir(folder.path("-y")).args(["render", "Hi", "--quiet", "--over=pipe:1.mp4", "--output=-an.mp4"]);
    assert!(over.status().unwrap().success());
    assert_eq!(folder.list("-y"), ["-an.mp4", "pipe:1.mp4"]);
}
