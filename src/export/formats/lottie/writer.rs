//! Sampling a scene, and the file around its layers.

use glam::{UVec2, Vec2};
use serde_json::{Value, json};

use super::convert::Converter;
use super::groups::Assembler;
use super::keys::SAMPLES_PER_FRAME;
use super::layers::{Composition, MarkSamples, numbered};
use super::mark::{Loss, Mark, MarkPaint};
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
        let mut converter = sample(&job, scene)?;
        let (mut losses, images) = (std::mem::take(&mut converter.losses), std::mem::take(&mut converter.images));
        losses.extend(scene.settings().shutter().offsets().nth(1).map(|_| Loss::MotionBlur));
        let name_of = |layer: Option<usize>| {
            layer.and_then(|index| scene.layers().nth(index)).map_or("background".to_owned(), name_of)
        };
        let mut assembler = Assembler::new(composition, converter, &name_of);
        let (mut layers, mut assets) = (assembler.layers(0), assembler.assets);
        if scene.background().a > 0.0 {
            layers.extend(composition.layers(
                "background",
                &[background(composition, scene.background())],
                &mut assets,
            ));
        }
        for asset in &mut assets {
            asset
                .get("p")
                .and_then(Value::as_u64)
                .into_iter()
                .for_each(|number| asset["p"] = json!(images[number as usize].1));
        }

        let (width, height) = job.size();
        let mut file = json!({
            "v": "5.7.0", "w": width, "h": height, "fr": job.rate.as_f64(), "ip": 0, "op": composition.frames,
            "ddd": 0, "assets": assets,
        });
        file["layers"] = Value::Array(numbered(layers));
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
    let copied: usize = scene.layers().map(|it| it.characters().len() * it.bound().timeline.copies().count()).sum();
    let (characters, frames) = ((scene.characters().len() + copied).max(1) as u64, job.frame_count());
    if characters * frames > limits::LOTTIE_POSES {
        return Err(Error::input(format!("{characters} characters in {frames} frames are too many for Lottie"))
            .with_help(format!("keep their product to {}, or write a .webm file", limits::LOTTIE_POSES)));
    }
    Ok(scene)
}

/// What an editor's list of layers shows.
fn name_of(layer: SceneLayer<'_>) -> String {
    let text: String = layer.bound().content.characters().iter().take(24).map(|character| character.text()).collect();
    Some(&*text).filter(|text| !text.is_empty()).or(layer.bound().spec.get_id()).unwrap_or("shape").to_owned()
}

/// The samples run to the end of the last frame, so that a loop closes.
fn sample(job: &Job<'_>, scene: &Scene) -> Result<Converter> {
    let (mut recorder, mut converter) = (SceneRecorder::new(scene.clone()).for_keyframes(), Converter::default());
    for sample in 0..=job.frame_count() as usize * SAMPLES_PER_FRAME {
        job.check_cancelled()?;
        let (whole, part) = (sample / SAMPLES_PER_FRAME, sample % SAMPLES_PER_FRAME);
        let time =
            job.time_of(job.frames.start + whole as u64) + job.rate.time_of(part as u64) / SAMPLES_PER_FRAME as f64;
        converter.add(&recorder.record(time)?, sample, scene.viewport().rect())?;
    }
    Ok(converter)
}

fn background(composition: Composition, color: Color) -> MarkSamples {
    let mark = Mark {
        paint: MarkPaint::Solid(color),
        opacity: color.a,
        ..Mark::of_rect(Rect { min: Vec2::ZERO, max: composition.size })
    };
    (0..=composition.frames * SAMPLES_PER_FRAME).map(|sample| (sample, mark.clone())).collect()
}
