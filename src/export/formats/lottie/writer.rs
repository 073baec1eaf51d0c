//! Sampling a scene, and the file around its layers.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Affine2, UVec2, Vec2};
use serde_json::{Value, json};

use super::convert::Converter;
use super::keys::SAMPLES_PER_FRAME;
use super::layers::{Composition, MarkSamples};
use super::mark::{Geometry, Loss, Mark, MarkId, MarkPaint};
use crate::export::Report;
use crate::export::formats::Writer;
use crate::export::job::Job;
use crate::export::sink::Sink;
use crate::scene::SceneRecorder;
use crate::{AlphaMode, Color, Error, Rect, Result, Scene, SceneLayer, limits};

pub(in crate::export) struct Lottie;

impl Writer for Lottie {
    fn name(&self) -> &'static str {
        "lottie"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["json"]
    }

    fn write(&self, job: Job<'_>, report: &mut Report) -> Result<()> {
        let scene = checked_scene(&job)?;
        let mut sink = Sink::create_json(job.output())?;
        let composition = Composition { size: UVec2::from(job.size()).as_vec2(), frames: job.frame_count() as usize };
        let mut losses = BTreeSet::from_iter(scene.spec().shutter().offsets().nth(1).map(|_| Loss::MotionBlur));

        let (mut layers, mut assets) = (Vec::new(), Vec::new());
        for (layer, marks) in scene.layers().zip(sample(&job, scene, &mut losses)?).rev() {
            layers.extend(composition.layers(&name_of(layer), &marks, &mut assets));
        }
        if scene.background().a > 0.0 {
            layers.extend(composition.layers(
                "background",
                &[background(composition, scene.background())],
                &mut assets,
            ));
        }
        for (index, layer) in layers.iter_mut().enumerate() {
            layer["ind"] = json!(index + 1);
        }

        let (width, height) = job.size();
        let mut file = json!({
            "v": "5.7.0", "w": width, "h": height, "fr": job.rate.as_f64(), "ip": 0, "op": composition.frames,
            "ddd": 0, "assets": assets,
        });
        file["layers"] = Value::Array(layers);
        sink.put(format!("{file}\n").as_bytes())?;
        job.frames.clone().for_each(|_| job.advance());
        if !losses.is_empty() {
            let losses: Vec<&str> = losses.into_iter().map(Loss::description).collect();
            report.warn(format!("Lottie cannot carry {}; .webm and .webp keep everything", losses.join(", ")));
        }
        report.frames = job.frame_count();
        sink.finish(report)
    }
}

fn checked_scene<'a>(job: &Job<'a>) -> Result<&'a Scene> {
    let Some(scene) = job.source.scene() else {
        return Err(Error::input("only a title or a scene can be written as Lottie").with_help("write a .webm file"));
    };
    if job.alpha != AlphaMode::Straight {
        return Err(Error::input("Lottie holds shapes, which have no alpha mode").with_help("leave the alpha mode out"));
    }
    let (characters, frames) = (scene.characters().len().max(1) as u64, job.frame_count());
    if characters * frames > limits::LOTTIE_POSES {
        return Err(Error::input(format!("{characters} characters in {frames} frames are too many for Lottie"))
            .with_help(format!("keep their product to {}, or write a .webm file", limits::LOTTIE_POSES)));
    }
    Ok(scene)
}

/// What an editor's list of layers shows.
fn name_of(layer: SceneLayer<'_>) -> String {
    let text: String = layer.bound().content.characters().iter().take(24).map(|character| character.text()).collect();
    if text.is_empty() { "shape".to_owned() } else { text }
}

/// The marks of each layer, from the top down. They run to the end of the last frame, so that a loop closes.
fn sample(job: &Job<'_>, scene: &Scene, losses: &mut BTreeSet<Loss>) -> Result<Vec<Vec<MarkSamples>>> {
    let (mut recorder, mut converter) = (SceneRecorder::new(scene.clone()).without_motion_blur(), Converter::default());
    let mut marks = BTreeMap::<MarkId, MarkSamples>::new();
    for sample in 0..=job.frame_count() as usize * SAMPLES_PER_FRAME {
        job.check_cancelled()?;
        let (whole, part) = (sample / SAMPLES_PER_FRAME, sample % SAMPLES_PER_FRAME);
        let time =
            job.time_of(job.frames.start + whole as u64) + job.rate.time_of(part as u64) / SAMPLES_PER_FRAME as f64;
        for (id, mark) in
            converter.marks(&recorder.record(time)?).into_iter().filter(|(_, mark)| mark.transform.is_finite())
        {
            marks.entry(id).or_default().push((sample, mark));
        }
    }
    losses.extend(converter.losses);
    let mut layers: Vec<_> = scene.layers().map(|_| Vec::new()).collect();
    marks.into_iter().rev().for_each(|(id, samples)| layers[id.layer].push(samples));
    Ok(layers)
}

fn background(composition: Composition, color: Color) -> MarkSamples {
    let mark = || Mark {
        geometry: Geometry::Rectangle { rect: Rect { min: Vec2::ZERO, max: composition.size }, radius: 0.0 },
        spread: 0.0,
        trim: None,
        paint: MarkPaint::Solid(color),
        opacity: color.a,
        pivot: Vec2::ZERO,
        transform: Affine2::IDENTITY,
        clips: [None; 2],
    };
    (0..=composition.frames * SAMPLES_PER_FRAME).map(|sample| (sample, mark())).collect()
}
