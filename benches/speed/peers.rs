//! A workload beside the peers: drawing alone on one thread, and a PNG sequence on all cores.

use std::hint::black_box;
use std::path::Path;

use kinetype::{Export, Format, Scene};
use tempfile::tempdir;

use crate::process::time_of;
use crate::script::Script;
use crate::timing::{best_of_rounds, cores, megabytes, report, share, time};
use crate::vello::{Mode, Worker};
use crate::workload::Workload;
use crate::{Result, blend2d, data, skia};

pub fn compare(workload: &Workload) -> Result {
    let scene = workload.scene()?;
    let (json, frames) = (data::json(&scene, 0..scene.frame_count())?, scene.frame_count() as usize);
    let script = Script::new(&serde_json::from_slice(&json)?, workload.stroke_width)?;
    let mut workers: Vec<_> = (0..cores()).map(|_| Worker::new(&script)).collect();
    let middle = frames / 2;
    let alphas = workers[0].draw(&script, middle, Mode::Outlines)?.data().iter().map(|pixel| pixel.a);
    check_same_picture(&scene, middle, "vello_cpu", alphas)?;
    let (mut blend2d, alphas) = blend2d::start(&script, middle)?.unzip();
    alphas.map_or(Ok(()), |alphas| check_same_picture(&scene, middle, "Blend2D", alphas))?;

    let mut draw = |mode| {
        time(|| (0..frames).try_for_each(|frame| workers[0].draw(&script, frame, mode).map(|it| _ = black_box(it))))
    };
    let has_atlas = workload.stroke_width == 0.0;
    let atlas_wins =
        has_atlas && draw(Mode::Atlas)?.min(draw(Mode::Atlas)?) < draw(Mode::Outlines)?.min(draw(Mode::Outlines)?);
    let mode = if atlas_wins { Mode::Atlas } else { Mode::Outlines };
    let mut skia = skia::start(&json, workload.stroke_width, &[])?;
    let [ours, by_vello, by_skia, by_blend2d] = best_of_rounds([
        &mut || workload.time(&drawing_only()),
        &mut || draw(mode),
        &mut || time_of(&mut skia),
        &mut || time_of(&mut blend2d),
    ])?;
    report("drawing, one thread, a frame", ours / frames as f64, "");
    report_peer(&format!("vello_cpu ({mode:?})"), by_vello, ours, frames, "");
    if skia.take().is_some() {
        report_peer("Skia", by_skia, ours, frames, "");
    }
    if blend2d.take().is_some() {
        report_peer("Blend2D", by_blend2d, ours, frames, "");
    }
    compare_sequences(workload, frames, &mut |folder| {
        share(&mut workers, frames, |worker, frame| {
            worker.draw(&script, frame, mode)?;
            worker.write(&folder.join(format!("{frame}.png")))
        })
    })
}

pub fn compare_with_skia(workload: &Workload) -> Result {
    let scene = workload.scene()?;
    let (json, frames) = (data::json(&scene, 0..scene.frame_count())?, scene.frame_count() as usize);
    let mut skia = skia::start(&json, workload.stroke_width, &[])?;
    let [ours, by_skia] = best_of_rounds([&mut || workload.time(&drawing_only()), &mut || time_of(&mut skia)])?;
    report("drawing, one thread, a frame", ours / frames as f64, "");
    if skia.is_some() {
        report_peer("Skia", by_skia, ours, frames, "");
    }
    Ok(())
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

fn compare_sequences(workload: &Workload, frames: usize, peer: &mut dyn FnMut(&Path) -> Result) -> Result {
    let (our_folder, their_folder) = (tempdir()?, tempdir()?);
    workload.time(&Export::new(our_folder.path()))?;
    peer(their_folder.path())?;
    let (our_files, their_files) = (files_in(our_folder.path())?, files_in(their_folder.path())?);
    drop((our_folder, their_folder));

    let in_new_folder = |work: &mut dyn FnMut(&Path) -> Result<f64>| work(tempdir()?.path());
    let export = |threads| in_new_folder(&mut |folder| workload.time(&Export::new(folder).threads(threads)));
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

/// Fails unless `peer` draws what we do, to within antialiasing.
fn check_same_picture(scene: &Scene, frame: usize, peer: &str, alphas: impl IntoIterator<Item = u8>) -> Result {
    let ours = scene.image(scene.frame_rate().time_of(frame as u64))?;
    let inked = ours.pixels().map(|pixel| pixel[3]).zip(alphas).filter(|&pair| pair != (0, 0));
    let errors: Vec<f64> = inked.map(|(ours, theirs)| f64::from(ours.abs_diff(theirs)) / 255.0).collect();
    let mean = errors.iter().sum::<f64>() / errors.len() as f64;
    println!("  alpha differs from {peer}'s by {:.2}% over inked pixels", mean * 100.0);
    if mean < 0.05 { Ok(()) } else { Err("the peer draws another picture".into()) }
}
