use std::fs;

use serde_json::Value;

use super::Desk;
use crate::tools;

const AWKWARD: &str = "-it's \"$(touch x)\" `y`\n{{Param.Folder}} %é\\";

/// Makes the template for a command, and runs it with `openjd` from another folder. Gives how many tasks it had,
/// once their files have proved to be those of the command itself.
fn tasks_that_equal_one_run(desk: &Desk, line: &str, more: &[&str]) -> usize {
    desk.run(line, more);
    let whole = desk.files("out");
    assert!(!whole.is_empty());
    fs::remove_dir_all(desk.path().join("out")).unwrap();

    let template = desk.run(&format!("job --chunk-size 2 {}", line.trim_start_matches("render ")), more).stdout;
    assert!(!desk.path().join("out").exists());
    let elsewhere = Desk::with(&[]);
    elsewhere.write("job.json", &template);
    for action in ["check", "run"] {
        let output = elsewhere.command("openjd").args([action, "job.json"]).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&[output.stdout, output.stderr].concat()));
    }
    assert!(desk.files("out") == whole && !desk.path().join("x").exists());
    let template: Value = serde_json::from_slice(&template).unwrap();
    template["steps"][0]["parameterSpace"]["taskParameterDefinitions"][0]["range"].as_array().map_or(1, Vec::len)
}

#[test]
fn chunks_of_a_render_equal_one_run_whatever_the_text() {
    if tools::available("openjd") {
        let line = "render --size 320x90 --font-size 20 -p rise -p wave --italic --motion-blur --motion-blur-samples 2 \
            --frames 9-13 --start-number 1001 -o out/{{a}}_####.png";
        assert_eq!(tasks_that_equal_one_run(&Desk::with(&[]), line, &["--shadow", "-2px 2px red", "--", AWKWARD]), 3);
    }
}

#[test]
fn chunks_of_captions_equal_one_run() {
    if tools::available("openjd") {
        let desk = Desk::with(&[("a b.srt", "00:00:00,000 --> 00:00:01,000\nOne two three four")]);
        assert_eq!(
            tasks_that_equal_one_run(&desk, "captions --size 192x108 --fps 6 --look pop -o out/", &["a b.srt"]),
            3
        );
    }
}

#[test]
fn chunks_of_a_batch_equal_one_run() {
    if tools::available("openjd") {
        let desk = Desk::with(&[("t.csv", "name\nAda\n\n$(touch x)\n{{Task.File.Command}}\n")]);
        let line = "batch t.csv {name}{more} --size 480x90 --font-size 14 -o out/{#}-{name}.png";
        assert_eq!(tasks_that_equal_one_run(&desk, line, &["--set", &format!("more={AWKWARD}")]), 2);
    }
}

#[test]
fn one_file_is_one_task() {
    if tools::available("openjd") {
        let line = "render Hi --size 64x64 --font-size 20 -p fade --frames 2-6 -o out/a.gif";
        assert_eq!(tasks_that_equal_one_run(&Desk::with(&[]), line, &[]), 1);
    }
}

#[test]
fn a_job_that_would_fail_on_the_farm_is_refused_here() {
    let desk = Desk::with(&[("t.csv", "name\na\nA\n")]);
    for (line, message) in [
        ("job Hi -p no-such -o out/", "unknown preset"),
        ("job Hi -o -", "standard output"),
        ("job - -o out/", "standard input"),
        ("job Hi -o out.xyz", "xyz"),
        ("job Hi --frames 5-9 -o out/", "cannot be 5"),
        ("job Hi --duration 60 --chunk-size 1 -o out/", "2 or more"),
        ("job batch t.csv {name} -o {name}.png", "would both be written"),
        ("job -p rise captions a.srt -o out/", "straight after"),
    ] {
        let refusal = desk.refusal(line);
        assert!(refusal.contains(message), "{line}: {refusal}");
    }
}
