//! From what was written to what can be drawn.

use std::sync::Arc;

use super::binding::LayerPresets;
use super::budget::Budget;
use super::resolved::{Backdrop, Contents};
use super::spec::{Background, CanvasSize};
use super::timing::Timing;
use super::{BoundLayer, Layer, Scene, SceneSpec, Subject, advice, auto_size, subject};
use crate::assets::Loader;
use crate::curve::INSTANT;
use crate::paint::{Artwork, PictureFit, load_picture};
use crate::playback::Timeline;
use crate::{Character, Error, Fonts, Rect, Result, Style, Warning};

impl SceneSpec {
    /// Loads its fonts, presets and pictures, and lays it out.
    ///
    /// # Errors
    /// If an option is out of range, a variable has no value, or something that it names cannot be loaded. For a scene
    /// from a file, the error has its [`place`](Error::place) there.
    pub fn build(&self) -> Result<Scene> {
        self.build_with(&Fonts::new())
    }

    /// As [`build`](Self::build), with fonts that many scenes share, so that each is loaded once.
    ///
    /// # Errors
    /// As [`build`](Self::build).
    pub fn build_with(&self, fonts: &Fonts) -> Result<Scene> {
        build(self, fonts).map(|contents| Scene(Arc::new(contents))).map_err(|error| self.locate(error))
    }
}

/// A layer that does not yet know when the scene ends.
struct OpenLayer {
    subject: Subject,
    style: Style,
    presets: LayerPresets,
    timeline: Timeline,
}

fn build(spec: &SceneSpec, fonts: &Fonts) -> Result<Contents> {
    spec.check()?;
    let loader = spec.origin.loader();
    let fonts = &fonts.with_loader(&loader);
    let open = open_layers(spec, fonts).map_err(|error| error.within("layers"))?;
    let mut warnings: Vec<Warning> =
        open.iter().flat_map(|layer| layer.presets.warnings(layer.subject.characters().len())).collect();
    let extents: Vec<_> = open.iter().map(|layer| layer.timeline.extent()).collect();
    let timing = Timing::of(spec, &extents, &mut warnings)?;

    let mut layers: Vec<BoundLayer> = Vec::new();
    for (index, (open, layer)) in open.into_iter().zip(&spec.layers).enumerate() {
        let first_character = layers.last().map_or(0, |before| before.characters.end);
        let bound = close(open, layer, timing, first_character, &loader);
        layers.push(bound.map_err(|error| error.within(index).within("layers"))?);
    }
    let (width, height) = match spec.size {
        CanvasSize::Fixed(width, height) => (width, height),
        CanvasSize::Auto => {
            auto_size::fit(&mut layers, timing, spec.motion_blur).map_err(|error| error.within("size"))?
        }
    };
    advice::collect(&layers, timing, &mut warnings);
    Ok(Contents {
        size: (width, height),
        timing,
        backdrop: backdrop(spec, width, height, &loader).map_err(|error| error.within("background"))?,
        characters: (layers.iter().enumerate())
            .flat_map(|(index, layer)| layer.subject.characters().iter().map(move |it| it.in_layer(index)))
            .collect(),
        layers,
        warnings,
        spec: spec.clone(),
        loader,
    })
}

fn open_layers(spec: &SceneSpec, fonts: &Fonts) -> Result<Vec<OpenLayer>> {
    let styles: Vec<Style> =
        spec.layers.iter().map(|layer| subject::resolve_paths(&layer.style, &spec.origin.folder)).collect();
    let mut budget = Budget::default();
    let subjects = subject::lay_out(spec, &styles, fonts, &mut budget)?;
    let mut open = |layer: &Layer, subject: Subject, style: Style| {
        let presets = LayerPresets::load(spec, layer, &subject, fonts.loader(), &mut budget)?;
        let timeline = presets.bind(layer, &subject, spec.seed)?;
        Ok(OpenLayer { subject, style, presets, timeline })
    };
    let parts = spec.layers.iter().zip(subjects).zip(styles).enumerate();
    parts
        .map(|(index, ((layer, subject), style))| {
            open(layer, subject, style).map_err(|error: Error| error.within(index))
        })
        .collect()
}

fn close(
    open: OpenLayer,
    layer: &Layer,
    timing: Timing,
    first_character: usize,
    loader: &Loader,
) -> Result<BoundLayer> {
    let OpenLayer { subject, style, timeline, .. } = open;
    let timeline = place_exit(timeline, layer, timing)?;
    // A layer is gone at its end, so that the next can start then. The last frame still shows the final state.
    let end = layer.duration.map_or(f64::INFINITY, |duration| layer.start + duration);
    let ends_scene = (end - timing.duration).abs() <= INSTANT;
    let end = if ends_scene { end.max(timing.last_frame()) + 2.0 * INSTANT } else { end };
    Ok(BoundLayer {
        artwork: artwork(&subject, &style, &timeline, loader).map_err(|error| error.within("style"))?,
        characters: first_character..first_character + subject.characters().len(),
        start: layer.start,
        end,
        subject,
        style,
        timeline,
    })
}

fn place_exit(timeline: Timeline, layer: &Layer, timing: Timing) -> Result<Timeline> {
    let (duration, exit_end) = if timing.is_over_before(layer.start) {
        // It is never shown, which gets a warning of its own.
        let duration = layer.duration.unwrap_or(timeline.extent().length);
        (duration, duration)
    } else {
        let duration = layer.duration.unwrap_or((timing.duration - layer.start).max(0.0));
        (duration, duration.min(timing.last_frame() - layer.start))
    };
    // An exit may also come from `presets` or from a tag.
    let blame = |error: Error| if layer.exit.0.is_empty() { error } else { error.within("out") };
    timeline.ending(duration, exit_end).map_err(blame)
}

fn artwork(subject: &Subject, style: &Style, timeline: &Timeline, loader: &Loader) -> Result<Artwork> {
    match subject {
        Subject::Text(layout) => Artwork::text(layout, style, &timeline.scramble_sets(), loader),
        Subject::Rect { character, radius } => Artwork::rect(character.clone(), *radius, style, loader),
        Subject::Picture { character, radius, picture, .. } => {
            Artwork::picture(character.clone(), picture.clone(), PictureFit::Stretch, *radius, style, loader)
        }
    }
}

fn backdrop(spec: &SceneSpec, width: u32, height: u32, loader: &Loader) -> Result<Backdrop> {
    match &spec.background {
        Background::Color(color) => Ok(Backdrop::Color(*color)),
        Background::Picture(path) => {
            let (path, style) = (spec.origin.folder.join(path), Style::default());
            let canvas = Character::of_box(Rect::new(0.0, 0.0, width as f32, height as f32), style.font_size);
            let artwork =
                Artwork::picture(canvas, load_picture(loader, &path)?, PictureFit::Cover, 0.0, &style, loader)?;
            Ok(Backdrop::Picture { artwork: Box::new(artwork) })
        }
    }
}
