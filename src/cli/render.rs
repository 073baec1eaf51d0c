//! `kinetype render`.

use clap::Args;

use super::args::{OutputArgs, SceneArgs};
use super::progress;
use crate::{Export, Result, Scene, SceneSpec, Video};

#[derive(Args, Clone, Debug)]
pub(super) struct RenderArgs {
    #[command(flatten)]
    pub(super) output: OutputArgs,
    #[command(flatten, next_help_heading = "Text")]
    pub(super) scene: SceneArgs,
}

pub(super) fn run(args: &RenderArgs) -> Result<()> {
    let (scene, export) = args.prepare()?;
    progress::export(export, args.output.quiet, |export| export.run(&scene))
}

impl RenderArgs {
    /// Everything but the work.
    pub(super) fn prepare(&self) -> Result<(Scene, Export)> {
        let mut spec = self.scene.spec()?;
        let video = self.output.video()?;
        if let Some(video) = &video {
            fit_to_video(&mut spec, video, &self.scene);
        }
        let scene = self.scene.build(&spec)?;
        let export = self.output.export(scene.frame_count(), video)?;
        Ok((scene, export))
    }
}

/// Gives the scene the video's size and rate. A lone text lasts as long as the video, unless told otherwise.
pub(super) fn fit_to_video(spec: &mut SceneSpec, video: &Video, args: &SceneArgs) {
    spec.fit_pictures_to(video.size());
    spec.fps = args.canvas.fps.unwrap_or(video.frame_rate());
    if let [layer] = &mut spec.layers[..]
        && args.scene.is_none()
        && layer.hold.is_none()
    {
        layer.duration = spec.duration.replace(video.duration());
    }
}
