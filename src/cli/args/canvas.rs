//! Options that concern a whole scene.

use std::path::{Path, PathBuf};

use clap::Args;

use super::seconds;
use crate::scene::spec::{Background, CanvasSize, MotionBlur};
use crate::{Error, Fonts, FrameRate, Result, SceneSpec, View};

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Canvas")]
pub(in crate::cli) struct CanvasArgs {
    /// WxH in px, or auto for the smallest canvas that holds the whole animation [default: 1920x1080]
    #[arg(long, value_name = "WxH|auto")]
    pub(in crate::cli) size: Option<CanvasSize>,
    /// The same picture with S times the px, drawn from the outlines: 2 makes 1080p into 4K [default: 1]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    scale: Option<f32>,
    /// Show only this part of the canvas, in its px [default: all of it]
    #[arg(long, value_name = "X,Y,W,H", value_parser = region, allow_hyphen_values = true)]
    region: Option<[f32; 4]>,
    /// Frames a second: 30, 29.97, 30000/1001 … [default: 30]
    #[arg(long, value_name = "RATE", allow_negative_numbers = true)]
    pub(in crate::cli) fps: Option<FrameRate>,
    /// Seconds [default: the presets' own length]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub(in crate::cli) duration: Option<f64>,
    /// A CSS colour, or a picture that covers the canvas [default: transparent]
    #[arg(long, value_name = "CSS|FILE")]
    background: Option<Background>,
    /// A sound file, or a video with sound, for presets to follow and movies to carry
    #[arg(long, value_name = "FILE")]
    audio: Option<PathBuf>,
    /// The second of the sound at which to start [default: 0]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    audio_start: Option<f64>,
    /// Changes all that is random [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Blur what moves, with a shutter of so many degrees [default: 180]
    #[arg(long, value_name = "DEGREES")]
    motion_blur: Option<Option<f32>>,
    /// The moments that motion blur averages [default: 16]
    #[arg(long, value_name = "N")]
    motion_blur_samples: Option<u32>,
    /// Use no installed font, so that every machine gives the same result
    #[arg(long)]
    no_system_fonts: bool,
}

fn region(text: &str) -> Result<[f32; 4], &'static str> {
    let numbers: Option<Vec<f32>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or("write the left, the top, the width and the height, such as 0,540,960,540")
}

impl CanvasArgs {
    pub(in crate::cli) fn fonts(&self) -> Fonts {
        Fonts::new().system_fonts(!self.no_system_fonts)
    }

    /// Puts the options that were given in place of the scene's own.
    pub(in crate::cli) fn apply(&self, spec: &mut SceneSpec) -> Result<()> {
        // They are checked apart from the scene, so that a fault is not laid at its file's door.
        let mut given = SceneSpec::new();
        given.duration = self.duration;
        given.audio_start = self.audio_start.unwrap_or_default();
        if self.motion_blur.is_some() || self.motion_blur_samples.is_some() {
            let own = spec.motion_blur.unwrap_or_default();
            given.motion_blur = Some(MotionBlur {
                shutter: self.motion_blur.flatten().unwrap_or(own.shutter),
                samples: self.motion_blur_samples.unwrap_or(own.samples),
            });
        }
        given.check()?;
        let view = View { scale: self.scale.unwrap_or(spec.view.scale), region: self.region.or(spec.view.region) };
        if view != spec.view {
            match self.size.unwrap_or(spec.size) {
                CanvasSize::Fixed(width, height) => view.viewport((width, height)).map(drop),
                CanvasSize::Auto => view.check(),
            }?;
            spec.view = view;
        }
        let given_fields = [
            ("duration", self.duration.is_some()),
            ("motion_blur", given.motion_blur.is_some()),
            ("size", self.size.is_some()),
            ("fps", self.fps.is_some()),
            ("audio", self.audio.is_some()),
            ("audio_start", self.audio_start.is_some()),
            ("seed", self.seed.is_some()),
            ("background", self.background.is_some()),
            ("view", self.scale.is_some() || self.region.is_some()),
        ];
        given_fields.into_iter().filter(|(_, is_given)| *is_given).for_each(|(field, _)| spec.deferred.remove(field));
        spec.duration = given.duration.or(spec.duration);
        spec.motion_blur = given.motion_blur.or(spec.motion_blur);
        spec.size = self.size.unwrap_or(spec.size);
        spec.fps = self.fps.unwrap_or(spec.fps);
        spec.seed = self.seed.unwrap_or(spec.seed);
        spec.audio_start = self.audio_start.unwrap_or(spec.audio_start);
        // A scene's own paths count from its folder.
        let from_here = |path: &Path| match spec.origin.folder == Path::new("") {
            true => Ok(path.to_owned()),
            false => std::path::absolute(path).map_err(|cause| Error::io("find", path, &cause)),
        };
        if let Some(path) = &self.audio {
            spec.audio = Some(from_here(path)?);
        }
        match &self.background {
            Some(Background::Picture(path)) => spec.background = Background::Picture(from_here(path)?),
            Some(background) => spec.background = background.clone(),
            None => {}
        }
        Ok(())
    }
}
