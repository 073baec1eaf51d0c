use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use tempfile::tempdir;

use crate::export::AtomicFile;
use crate::export::test_source::NumberedFrames;
use crate::{AlphaMode, ErrorKind, Export};

fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.file_name().unwrap().display().to_string(), fs::read(path).unwrap())).collect()
}

/// The number on each file in `folder`, in order of name.
fn shown(folder: &Path) -> Vec<u8> {
    files(folder).values().map(|png| image::load_from_memory(png).unwrap().as_bytes()[0]).collect()
}

/// Runs on one thread until `frames` are written.
fn interrupt(folder: &Path, source: &NumberedFrames, frames: u64) {
    let flag = Arc::new(AtomicBool::new(false));
    let export = Export::new(folder).threads(1).cancel_flag(flag.clone());
    let export = export.on_progress(move |progress| flag.store(progress.done == frames, Ordering::Relaxed));
    assert_eq!(export.run(source).unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn a_render_leaves_its_frames_and_nothing_else() {
    let (folder, source) = (tempdir().unwrap(), NumberedFrames::new(&[4, 4, 4, 9]));
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = seen.clone();
    let export = Export::new(folder.path()).start_number(1001);
    let report = export.on_progress(move |p| log.lock().unwrap().push((p.done, p.total))).run(&source).unwrap();
    let files = files(folder.path());
    assert!(files.keys().eq(["frame_1001.png", "frame_1002.png", "frame_1003.png", "frame_1004.png"]));
    assert_eq!((shown(folder.path()), source.drawn()), (vec![4, 4, 4, 9], 2));
    assert_eq!(*seen.lock().unwrap(), [(1, 4), (2, 4), (3, 4), (4, 4)]);
    assert_eq!(report.bytes(), files.values().map(|png| png.len() as u64).sum::<u64>());
    assert!(report.to_string().ends_with("frame_1001.png … frame_1004.png (1 kB)"), "{report}");
}

#[test]
fn a_render_whose_frames_another_replaces_meanwhile_fails_and_one_that_has_the_last_word_does_not() {
    for (their_frames, expected) in [(1..=3, [1, 8, 3, 4]), (2..=3, [1, 2, 3, 4])] {
        let folder = tempdir().unwrap();
        let theirs = Export::new(folder.path()).frames(their_frames);
        let interfere = move |progress: crate::Progress| {
            if progress.done == 2 {
                theirs.run(&NumberedFrames::new(&[7, 8, 9, 10])).unwrap();
            }
        };
        let ours =
            Export::new(folder.path()).threads(1).on_progress(interfere).run(&NumberedFrames::new(&[1, 2, 3, 4]));
        assert_eq!(shown(folder.path()), expected);
        let fault = ours.err().map(|error| (error.kind(), error.message().contains("frame_0001.png")));
        assert_eq!(fault, (expected[1] == 8).then_some((ErrorKind::Io, true)));
    }
}

#[test]
fn chunks_at_once_equal_one_run_and_do_not_warn_about_each_other() {
    let (whole, chunked, source) = (tempdir().unwrap(), tempdir().unwrap(), NumberedFrames::counting(40));
    Export::new(whole.path()).threads(1).run(&source).unwrap();
    std::thread::scope(|scope| {
        for frames in [0..=9, 10..=29, 20..=39] {
            scope.spawn(|| assert_eq!(Export::new(chunked.path()).frames(frames).run(&source).unwrap().warnings(), []));
        }
    });
    assert_eq!(files(chunked.path()), files(whole.path()));
}

#[test]
fn frames_of_a_longer_render_are_named_and_kept() {
    let folder = tempdir().unwrap();
    let export = Export::new(folder.path());
    export.run(&NumberedFrames::new(&[1, 2, 3, 4])).unwrap();
    fs::remove_file(folder.path().join("frame_0002.png")).unwrap();
    let report = export.run(&NumberedFrames::new(&[7, 8])).unwrap();
    assert!(report.warnings()[0].to_string().contains("frame_0003.png"));
    assert_eq!(shown(folder.path()), [7, 8, 4]);
}

#[test]
fn resuming_draws_only_what_is_missing_and_tidies_up() {
    let folder = tempdir().unwrap();
    interrupt(folder.path(), &NumberedFrames::counting(10), 6);
    std::mem::forget(AtomicFile::create(&folder.path().join("frame_0006.png")).unwrap());
    fs::remove_file(folder.path().join("frame_0002.png")).unwrap();
    let source = NumberedFrames::counting(10);
    let report = Export::new(folder.path()).resume(true).run(&source).unwrap();
    assert_eq!((report.skipped(), source.drawn()), (5, 5));
    assert_eq!(shown(folder.path()), [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
}

#[test]
fn resuming_replaces_what_the_interrupted_render_had_yet_to() {
    let (folder, source) = (tempdir().unwrap(), NumberedFrames::counting(4));
    Export::new(folder.path()).run(&NumberedFrames::new(&[9; 4])).unwrap();
    interrupt(folder.path(), &source, 2);
    assert_eq!(Export::new(folder.path()).resume(true).run(&source).unwrap().skipped(), 2);
    assert_eq!(shown(folder.path()), [0, 1, 2, 3]);
}

#[test]
fn resuming_a_finished_render_mends_lost_and_cut_files() {
    let (folder, source) = (tempdir().unwrap(), NumberedFrames::counting(4));
    Export::new(folder.path()).run(&source).unwrap();
    fs::remove_file(folder.path().join("frame_0001.png")).unwrap();
    fs::write(folder.path().join("frame_0002.png"), b"\x89PN").unwrap();
    assert_eq!(Export::new(folder.path()).resume(true).run(&source).unwrap().skipped(), 2);
    assert_eq!(shown(folder.path()), [0, 1, 2, 3]);
}

#[test]
fn resuming_refuses_changed_inputs_and_touches_nothing() {
    for is_finished in [false, true] {
        let (folder, source) = (tempdir().unwrap(), NumberedFrames::new(&[1, 2, 3, 4]));
        interrupt(folder.path(), &source, 2);
        let resume = Export::new(folder.path()).resume(true);
        if is_finished {
            resume.run(&source).unwrap();
        }
        let before = files(folder.path());
        for refusal in [resume.run(&NumberedFrames::new(&[1, 2, 3, 5])), resume.alpha(AlphaMode::Matte).run(&source)] {
            assert!(refusal.unwrap_err().message().starts_with("cannot resume"));
        }
        assert_eq!(files(folder.path()), before);
    }
}

#[test]
fn a_lone_picture_shows_the_still_a_time_or_a_frame() {
    let (folder, source) = (tempdir().unwrap(), NumberedFrames::counting(9));
    let export = Export::new(folder.path().join("x.png"));
    for (export, expected) in [(export.clone(), 8), (export.clone().time(0.1), 3), (export.clone().frames(5..=5), 5)] {
        export.run(&source).unwrap();
        assert_eq!(shown(folder.path()), [expected]);
    }
    assert!(export.frames(0..=3).run(&source).unwrap_err().help().unwrap().contains("####"));
}

#[test]
fn wrong_options_are_refused_before_anything_is_written() {
    let folder = tempdir().unwrap();
    let export = || Export::new(folder.path().join("out"));
    let wrong = [
        export().frames(3..=3),
        export().frames(std::ops::RangeInclusive::new(2, 1)),
        export().time(f64::NAN),
        export().time(0.0).frames(0..=0),
        export().start_number(u64::MAX),
        export().threads(usize::MAX),
        export().with_output(folder.path().join("x.mpv")),
        export().with_output(folder.path().join("x_####.gif")),
    ];
    for export in wrong {
        assert_eq!(export.run(&NumberedFrames::counting(3)).unwrap_err().kind(), ErrorKind::Input);
    }
    assert!(files(folder.path()).is_empty());
}
