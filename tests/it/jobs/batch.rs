use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use kinetype::jobs::{Batch, Table};
use kinetype::{ErrorKind, Export, Fonts, SceneSpec};

use super::Desk;

const CARD: &str = r#"{ "size": [240, 80], "variables": { "name": "Sample", "role": "sample" }, "layers": [
    { "text": "<b>{name}</b>\n{role}", "markup": true, "style": { "font_size": 20 } } ] }"#;
const NAMES: &str = "name,role\nZoë,\"poet, <i>and</i> {name}\"\nAlan,007\n";
const BATCH: &str = "batch t.csv --scene card.json --no-system-fonts";

fn desk(table: &str) -> Desk {
    Desk::with(&[("card.json", CARD), ("t.csv", table)])
}

#[test]
fn each_row_is_a_render_of_its_literal_values() {
    let desk = desk(NAMES);
    desk.run(&format!("{BATCH} -o out/{{##}}-{{Name}}.png"), &[]);
    assert_eq!(desk.names("out"), ["01-Zoë.png", "02-Alan.png"]);
    let literal = "<b>Zoë</b>\npoet, &lt;i&gt;and&lt;/i&gt; {name}";
    desk.run("render --markup --size 240x80 --font-size 20 -o one/zoe.png", &[literal]);
    assert!(desk.files("out")["01-Zoë.png"] == desk.files("one")["zoe.png"]);
}

#[test]
fn excel_s_exports_and_json_lines_give_the_same_files() {
    let desk = desk(NAMES);
    desk.run(&format!("{BATCH} -o clean/{{name}}.png"), &[]);
    let tabs = "\u{feff}Speakers\t\r\n\t\r\nROLE\tName\r\npoet, <i>and</i> {name}\tZoë\r\n\t\r\n007\tAlan\r\n";
    let json = "{\"name\": \"Zoë\", \"role\": \"poet, <i>and</i> {name}\"}\n{\"name\": \" Alan \", \"role\": \"007\"}";
    let saved: [Vec<u8>; 3] = [
        tabs.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        b"Name;Role;\r\nZo\xeb;poet, <i>and</i> {name};\r\nAlan;007;\r\n;;\r\n".to_vec(),
        json.into(),
    ];
    for (index, bytes) in saved.into_iter().enumerate() {
        desk.write("t.csv", bytes);
        desk.run(&format!("{BATCH} -o {index}/{{name}}.png"), &[]);
        assert!(desk.files(&index.to_string()) == desk.files("clean"), "{index}");
    }
}

#[test]
fn a_variable_with_no_column_stops_everything_until_it_is_set() {
    let desk = desk("name,rol\nAda,x\n");
    let message = desk.refusal(&format!("{BATCH} -o out/{{name}}.png"));
    assert!(message.contains("no column for {role}") && message.contains("`rol`"), "{message}");
    assert!(desk.refusal(&format!("{BATCH} --set role=x -o out/{{id}}.png")).contains("{id}"));
    assert!(!desk.path().join("out").exists());
    desk.run(&format!("{BATCH} --set role=x -o out/{{name}}.png"), &[]);
}

#[test]
fn two_rows_with_one_output_stop_everything() {
    for (first, second) in [("Ada", "ADA"), ("a/b", "a:b"), ("é", "e\u{301}")] {
        let desk = desk(&format!("name,role\n{first},x\nAlan,x\n{second},x\n"));
        let message = desk.refusal(&format!("{BATCH} -o out/{{name}}.png"));
        assert!(message.contains("t.csv:4:1: rows 1 (line 2) and 3") && message.contains("{#}"), "{message}");
        assert!(!desk.path().join("out").exists());
        desk.run(&format!("{BATCH} -o out/{{#}}.png"), &[]);
    }
}

#[test]
fn a_value_changes_neither_where_nor_how_files_are_written() {
    let desk = desk("name,role\n../up,x\n/abs,x\n..,x\nv%d,x\nv##,x\nAux,x\na.gif,x\n");
    desk.run(&format!("{BATCH} -o in/out/{{name}}.png"), &[]);
    let names = ["_Aux", "__", "___up", "_abs", "a.gif", "v__", "v_d"].map(|name| format!("out/{name}.png"));
    let mut written = desk.files("in");
    written.remove("out/.kinetype-rows");
    assert!(written.keys().eq(&names), "{:?}", written.keys());
    desk.run(&format!("{BATCH} --rows 7 -o frames/{{name}}"), &[]);
    assert_eq!(desk.names("frames"), ["a.gif/frame_0000.png"]);
}

#[test]
fn bad_rows_are_reported_and_the_others_finish() {
    let desk = desk(&format!("name,role\nA,x\nB,x,extra\nC,你\nD,{}\n,x\nF,x\n", "word ".repeat(60)));
    let message = desk.refusal(&format!("{BATCH} -o out/{{name}}.png"));
    for part in [
        "t.csv:3:1: row 2: it has 3 cells",
        "row 3: no font has 你",
        "row 4: the text",
        "row 5: {name} is empty",
        "4 of 6",
    ] {
        assert!(message.contains(part), "{part}: {message}");
    }
    assert_eq!(desk.names("out"), ["A.png", "C.png", "D.png", "F.png"]);

    desk.write("t.csv", "name,role\nA,x\nB,x\nC,x\nD,x\nE,x\nF,x\n");
    let resumed = desk.run(&format!("{BATCH} -o out/{{name}}.png --resume"), &[]).stderr;
    assert!(resumed.contains("wrote 4 rows") && resumed.contains("kept 2"), "{resumed}");
    desk.run(&format!("{BATCH} -o fresh/{{name}}.png --threads 1"), &[]);
    assert!(desk.files("out") == desk.files("fresh"));
}

#[test]
fn an_empty_cell_is_rendered_with_a_warning() {
    let message =
        desk("name,role\nAda,x\nTotal,\0\n").run(&format!("{BATCH} -q --set to=out -o {{to}}/{{#}}.png"), &[]).stderr;
    assert_eq!(message, "warning: {role} is empty in row 2\n");
}

#[test]
fn a_fault_in_the_scene_is_reported_once() {
    let desk = desk(NAMES);
    desk.write("logo.json", r#"{ "layers": [{ "text": "{name}" }, { "image": "missing.png" }] }"#);
    for scene in ["{name} -p no-such", "{name", "<wav>{name} --markup", "--scene logo.json"] {
        let message = desk.refusal(&format!("batch t.csv {scene} -o out/{{name}}.png"));
        assert!(message.matches("error:").count() == 1 && !message.contains("row 1"), "{message}");
    }
}

#[test]
fn a_missing_picture_spoils_only_its_row() {
    let desk = Desk::with(&[
        ("t.csv", "photo\nb.png\na.png"),
        ("s.json", r#"{ "size": [8, 8], "layers": [{ "image": "{photo}" }] }"#),
    ]);
    desk.run("render x --size 8x8 --font-size 4 -o a.png", &[]);
    assert!(desk.refusal("batch t.csv --scene s.json -o out/{#}.png").contains("row 1: there is no file b.png"));
    assert_eq!(desk.names("out"), ["2.png"]);
}

#[test]
fn resuming_redoes_what_is_missing_and_refuses_changed_inputs() {
    let (desk, line) = (desk(NAMES), format!("{BATCH} -o out/{{name}}.png --resume"));
    desk.run(&line, &[]);
    let whole = desk.files("out");
    fs::remove_file(desk.path().join("out/Alan.png")).unwrap();
    assert!(desk.run(&line, &[]).stderr.contains("wrote 1 row to out/, and kept 1"));
    assert!(desk.refusal(&format!("{line} --color red")).contains("have changed"));
    assert!(desk.refusal(&format!("{line} --alpha matte")).contains("have changed"));
    desk.write("t.csv", NAMES.replace("007", "008"));
    assert!(desk.refusal(&line).contains("since out/Alan.png was written"));
    assert!(desk.files("out") == whole);
}

#[test]
fn resuming_mends_a_row_s_sequence() {
    let (desk, line) = (desk(NAMES), format!("{BATCH} --duration 0.1 -o out/{{name}}/ --resume"));
    desk.run(&line, &[]);
    let whole = desk.files("out");
    fs::remove_file(desk.path().join("out/Alan/frame_0001.png")).unwrap();
    desk.run(&line, &[]);
    assert!(whole.len() == 7 && desk.files("out") == whole);
}

#[test]
fn a_cancelled_batch_resumes_without_keeping_an_earlier_one_s_files() {
    let desk = desk("");
    let run = |folder: &str, role: &str, change: &dyn Fn(Export) -> Export| {
        let export = change(Export::new(desk.path().join(folder).join("{#}.png")).threads(1));
        let scene = SceneSpec::parse("card", CARD).unwrap();
        Batch::new(&Table::parse("t", "name\na\nb\nc\nd").unwrap(), scene, &[("role", role)], export)
            .unwrap()
            .run(&Fonts::new())
    };
    run("out", "old", &|export| export).unwrap();
    let cancelled = run("out", "new", &|export| {
        let flag = Arc::new(AtomicBool::new(false));
        export.cancel_flag(flag.clone()).on_progress(move |progress| flag.store(progress.done == 1, Ordering::Relaxed))
    });
    assert_eq!(cancelled.unwrap_err().kind(), ErrorKind::Cancelled);
    let resumed = run("out", "new", &|export| export.resume(true)).unwrap();
    assert_eq!((resumed.skipped(), resumed.written()), (1, 3));
    run("fresh", "new", &|export| export).unwrap();
    assert!(desk.files("out") == desk.files("fresh"));
}

#[test]
fn a_kill_leaves_only_whole_files_and_can_be_resumed() {
    let desk = desk(&format!("name,role\n{}", "Ada,x\n".repeat(150)));
    let line = format!("{BATCH} -q -o out/{{#}}.png");
    let mut child = desk.command(env!("CARGO_BIN_EXE_kinetype")).args(line.split(' ')).spawn().unwrap();
    while !desk.path().join("out/5.png").exists() && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    desk.run("render --scene card.json --set name=Ada --set role=x -o one/a.png", &[]);
    let (expected, left) = (&desk.files("one")["a.png"], desk.files("out"));
    assert!(desk.names("out").iter().all(|name| left[name] == *expected));
    desk.run(&format!("{line} --resume"), &[]);
    let mut resumed = desk.files("out");
    resumed.remove(".kinetype-rows");
    assert!(resumed.len() == 150 && resumed.values().all(|bytes| bytes == expected));
}
