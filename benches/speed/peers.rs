//! A workload beside the peers: drawing alone on one thread, and a PNG sequence on all cores.

use std::cell::RefCell;
use std::hint::black_box;
use std::path::Path;

use kinetype::{AlphaMode, Export, Format, Scene, SceneSpec};
use tempfile::tempdir;

use crate::process::time_of;
use crate::script::Script;
use crate::timing::{best_of_rounds, cores, megabytes, report, share, time};
use crate::vello::{Mode, Worker};
use crate::{Result, blend2d, skia};

/// Makes a scene from nothing.
pub type Build<'a> = &'a dyn Fn() -> Result<Scene>;

/// The milliseconds that `export` takes, with reading the files and laying out the text.
pub fn time_export(build: Build<'_>, export: &Export) -> Result<f64> {
    time(|| Ok(export.run(&build()?).map(drop)?))
}

pub fn compare_file(path: &Path) -> Result {
    compare(&|| Ok(SceneSpec::load(path)?.build()?))
}

pub fn compare(build: Build<'_>) -> Result {
    let scene = build()?;
    let (script, frames) = (Script::new(&scene)?, scene.frame_count() as usize);
    let mut workers = (0..cores()).map(|_| Worker::new(&script)).collect::<Result<Vec<_>>>()?;
    let draw = |worker: &mut Worker<'_>, clears: bool| {
        time(|| (0..frames).try_for_each(|frame| worker.draw(frame, clears).map(|it| _ = black_box(it))))
    };
    // In outlines, since a peer's glyph cache snaps glyphs to pixels. Its time counts all the same.
    let middle = frames / 2;
    check_same_picture(&scene, middle, "vello_cpu", workers[0].draw(middle, true)?.data_as_u8_slice())?;
    let mut time_in = |mode| {
        workers[0].mode = mode;
        let mut sample =
            || time(|| (0..frames).step_by(5).try_for_each(|frame| workers[0].draw(frame, true).map(drop)));
        Result::Ok(sample()?.min(sample()?))
    };
    let mode = if time_in(Mode::Atlas)? < time_in(Mode::Outlines)? { Mode::Atlas } else { Mode::Outlines };
    workers.iter_mut().for_each(|worker| worker.mode = mode);

    let [skia, blend2d] = [("Skia", skia::start(&script, middle, &[])?), ("Blend2D", blend2d::start(&script, middle)?)]
        .map(|(name, started)| {
            let checked =
                started.map(|(peer, pixels)| check_same_picture(&scene, middle, name, &pixels).map(|()| peer));
            checked.transpose().map(RefCell::new)
        });
    let (vello, skia, blend2d) = (RefCell::new(&mut workers[0]), skia?, blend2d?);
    let (mut renderer, rate) = (scene.renderer(), scene.frame_rate());
    let [ours, warm, theirs @ ..] = best_of_rounds([
        &mut || time_export(build, &drawing_only()),
        &mut || {
            time(|| {
                (0..frames as u64)
                    .try_for_each(|frame| Ok(renderer.render(rate.time_of(frame)).map(|it| _ = black_box(it))?))
            })
        },
        &mut || draw(&mut vello.borrow_mut(), true),
        &mut || draw(&mut vello.borrow_mut(), false),
        &mut || time_of(&skia, true),
        &mut || time_of(&skia, false),
        &mut || time_of(&blend2d, true),
        &mut || time_of(&blend2d, false),
    ])?;
    report("drawing, one thread, a frame", ours / frames as f64, "");
    report("  with the scene built and the caches kept", warm / frames as f64, "");
    let names = [&format!("vello_cpu ({mode:?})"), "Skia", "Blend2D"];
    for (name, &[whole, uncleared]) in names.into_iter().zip(theirs.as_chunks().0).filter(|it| it.1[0].is_finite()) {
        report_peer(
            name,
            whole,
            ours,
            frames,
            &format!("{:.2}× without its clearing, {:.2}× ours with caches", uncleared / ours, whole / warm),
        );
    }
    drop((skia, blend2d));
    compare_sequences(build, frames, &mut |folder| {
        share(&mut workers, frames, |worker, frame| {
            worker.draw(frame, true)?;
            worker.write(&folder.join(format!("{frame}.png")))
        })
    })
}

pub fn drawing_only() -> Export {
    Export::new("-").format(Format::NULL).threads(1)
}

/// Prints a peer's time for a frame, and how many times as fast we are.
pub fn report_peer(peer: &str, theirs: f64, ours: f64, frames: usize, remark: &str) {
    report(&format!("  {peer}"), theirs / frames as f64, &format!("{:5.2}× ours   {remark}", theirs / ours));
}

/// The contents of the files in `folder`.
pub fn files_in(folder: &Path) -> Result<Vec<Vec<u8>>> {
    std::fs::read_dir(folder)?.map(|entry| Ok(std::fs::read(entry?.path())?)).collect()
}

pub fn total_size(files: &[Vec<u8>]) -> String {
    megabytes(files.iter().map(|file| file.len() as u64).sum())
}

fn compare_sequences(build: Build<'_>, frames: usize, peer: &mut dyn FnMut(&Path) -> Result) -> Result {
    let (our_folder, their_folder) = (tempdir()?, tempdir()?);
    time_export(build, &Export::new(our_folder.path()))?;
    peer(their_folder.path())?;
    let (our_files, their_files) = (files_in(our_folder.path())?, files_in(their_folder.path())?);
    drop((our_folder, their_folder));

    let in_new_folder = |work: &mut dyn FnMut(&Path) -> Result<f64>| work(tempdir()?.path());
    let export = |threads| in_new_folder(&mut |folder| time_export(build, &Export::new(folder).threads(threads)));
    let only_write = |folder: &Path| {
        let write = |_: &mut (), frame: usize| Ok(std::fs::write(folder.join(frame.to_string()), &our_files[frame])?);
        time(|| share(&mut vec![(); cores()], frames, write))
    };
    let [ours, theirs, floor, one_thread, two_threads] = best_of_rounds([
        &mut || export(cores()),
        &mut || in_new_folder(&mut |folder| time(|| peer(folder))),
        &mut || in_new_folder(&mut |folder| only_write(folder)),
        &mut || export(1),
        &mut || export(2),
    ])?;
    report(
        &format!("PNG sequence, {} threads, a frame", cores()),
        ours / frames as f64,
        &format!("{:14}{}", "", total_size(&our_files)),
    );
    report_peer("vello_cpu + png", theirs, ours, frames, &total_size(&their_files));
    report_peer("the floor: only writing our files", floor, ours, frames, "");
    report(
        "  ours on one thread",
        one_thread / frames as f64,
        &format!("{:5.2}× ours on two", one_thread / two_threads),
    );
    Ok(())
}

/// Fails unless the premultiplied `pixels` of `peer` are ours, to within antialiasing.
fn check_same_picture(scene: &Scene, frame: usize, peer: &str, pixels: &[u8]) -> Result {
    let picture = |frame: usize| {
        let (mut bytes, mut renderer) = (vec![0; pixels.len()], scene.renderer());
        let picture = renderer.render(scene.frame_rate().time_of(frame as u64))?;
        picture.copy_to(&mut bytes, 4 * scene.size().0 as usize, AlphaMode::Premultiplied)?;
        Result::Ok(bytes)
    };
    let (ours, earlier) = (picture(frame)?, picture(frame / 3)?);
    let [ours, theirs, earlier] = [&ours[..], pixels, &earlier].map(|bytes| bytes.as_chunks::<4>().0);
    let error = |index: usize| {
        (0..4).map(|it| f64::from(ours[index][it].abs_diff(theirs[index][it])) / 255.0).fold(0.0, f64::max)
    };
    let mean = |counts: &dyn Fn(&usize) -> bool| {
        let errors: Vec<f64> = (0..ours.len()).filter(counts).map(error).collect();
        errors.iter().sum::<f64>() / errors.len().max(1) as f64
    };
    // A backdrop would hide a missing title in the mean of all, so what has moved is judged apart too.
    let (inked, moving) = (mean(&|&it| ours[it][3] > 0 || theirs[it][3] > 0), mean(&|&it| ours[it] != earlier[it]));
    println!(
        "  {peer}'s picture differs by {:.2}% where there is ink, and {:.2}% where it moves",
        inked * 100.0,
        moving * 100.0
    );
    if inked.max(moving) < 0.06 { Ok(()) } else { Err("the peer draws another picture".into()) }
}
