//! From what was written to what can be drawn.

use std::path::Path;
use std::sync::Arc;

use super::binding::LayerPresets;
use super::budget::Budget;
use super::built::{Contents, Scene};
use super::content::LayerContent;
use super::layer::BoundLayer;
use super::spec::{CanvasSize, FlatLayer, Layer, SceneSpec};
use super::timing::Timing;
use super::tree::{NodeContent, Tree};
use super::{advice, auto_size, layouter};
use crate::assets::Loader;
use crate::curve::INSTANT;
use crate::paint::load_picture;
use crate::playback::{Timeline, TimelineSpec};
use crate::preset::Preset;
use crate::{Character, Error, Fonts, Rect, Result, Style, Warning};

impl Scene {
    /// One text in the middle of a transparent 1920 × 1080 canvas, at 30 frames a second.
    ///
    /// # Errors
    /// As [`SceneSpec::build`].
    pub fn title(text: &str, style: Style, preset: Preset) -> Result<Self> {
        SceneSpec::new().layer(Layer::text(text).style(style).preset(preset)).build()
    }
}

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
        build(self, fonts).and_then(Scene::new).map_err(|error| self.locate(error))
    }
}

/// A layer that does not yet know when the scene ends.
struct OpenLayer {
    content: LayerContent,
    style: Style,
    presets: LayerPresets,
    timeline: Timeline,
}

fn build(spec: &SceneSpec, fonts: &Fonts) -> Result<Contents> {
    spec.check()?;
    let (loader, written) = (spec.origin.loader(), spec.flat_layers());
    let open = open_layers(spec, &written, &fonts.with_loader(&loader))?;
    let mut warnings: Vec<Warning> = Vec::new();
    let of_presets = open.iter().map(|layer| layer.presets.warnings(layer.content.characters().len())).collect();
    let extents: Vec<_> = open.iter().map(|layer| layer.timeline.extent()).collect();
    let timing = Timing::of(spec, &written, &extents, &mut warnings)?;

    let mut layers: Vec<BoundLayer> = Vec::new();
    for (index, (open, layer)) in open.into_iter().zip(&written).enumerate() {
        let first = layers.last().map_or(0, |before| before.characters.end);
        let mut bound = close(open, layer, timing, &loader).map_err(|error| layer.path.locate(error))?;
        (bound.index, bound.path, bound.characters) =
            (Some(index), layer.path.clone(), first..first + bound.characters.len());
        layers.push(bound);
    }
    let mut tree = Tree::new(&written, &layers)?;
    let canvas_size = match spec.size {
        CanvasSize::Fixed(width, height) => (width, height),
        CanvasSize::Auto => {
            auto_size::fit(&mut layers, &mut tree, timing, spec.motion_blur).map_err(|error| error.within("size"))?
        }
    };
    if let Some(path) = spec.get_background_image() {
        let background = background(&spec.origin.folder.join(path), canvas_size, &loader);
        tree.add_bottom(NodeContent::Background(Arc::new(background.map_err(|error| error.within("background"))?)));
    }
    warnings.extend(advice::resized(spec, &written, &layers, &tree));
    advice::collect(&layers, &written, of_presets, timing, &mut warnings);
    Ok(Contents {
        canvas_size,
        timing,
        characters: layers
            .iter()
            .enumerate()
            .flat_map(|(index, layer)| layer.content.characters().iter().map(move |it| it.in_layer(index)))
            .collect(),
        layers: layers.into_iter().map(Arc::new).collect(),
        tree,
        warnings,
        spec: spec.clone(),
        loader,
    })
}

fn open_layers(spec: &SceneSpec, layers: &[FlatLayer<'_>], fonts: &Fonts) -> Result<Vec<OpenLayer>> {
    let styles: Vec<Style> = layers.iter().map(|layer| layer.spec.style.in_folder(&spec.origin.folder)).collect();
    let mut budget = Budget::default();
    let contents = layouter::lay_out(spec, layers, &styles, fonts, &mut budget)?;
    let mut open = |layer: &Layer, content: LayerContent, style: Style| {
        let presets = LayerPresets::load(spec, layer, &content, fonts.loader(), &mut budget)?;
        let timeline = presets.bind(layer, &content, spec.seed)?;
        Ok(OpenLayer { content, style, presets, timeline })
    };
    let parts = layers.iter().zip(contents).zip(styles);
    parts
        .map(|((layer, content), style)| open(layer.spec, content, style).map_err(|error| layer.path.locate(error)))
        .collect()
}

fn close(open: OpenLayer, layer: &FlatLayer<'_>, timing: Timing, loader: &Loader) -> Result<BoundLayer> {
    let OpenLayer { content, style, timeline, .. } = open;
    // A layer is gone at its end, so that the next can start then. The last frame still shows the final state.
    let end = layer.duration.map_or(f64::INFINITY, |duration| layer.start + duration);
    let ends_scene = (end - timing.duration).abs() <= INSTANT;
    let end = if ends_scene { end.max(timing.last_frame()) + 2.0 * INSTANT } else { end };
    BoundLayer::new(content, style, place_exit(timeline, layer, timing)?, layer.start..end, loader)
}

fn place_exit(timeline: Timeline, layer: &FlatLayer<'_>, timing: Timing) -> Result<Timeline> {
    let (duration, exit_end) = if timing.is_over_before(layer.start) {
        // It is never shown, which gets a warning of its own.
        let duration = layer.duration.unwrap_or(timeline.extent().length);
        (duration, duration)
    } else {
        let duration = layer.duration.unwrap_or((timing.duration - layer.start).max(0.0));
        (duration, duration.min(timing.last_frame() - layer.start))
    };
    // An exit may also come from `presets` or from a tag.
    let blame = |error: Error| if layer.spec.exit.0.is_empty() { error } else { error.within("out") };
    timeline.ending(duration, exit_end).map_err(blame)
}

/// The picture at `path`, covering the canvas at all times.
fn background(path: &Path, (width, height): (u32, u32), loader: &Loader) -> Result<BoundLayer> {
    let style = Style::default();
    let character = Character::of_box(Rect::new(0.0, 0.0, width as f32, height as f32), style.font_size);
    let content = LayerContent::Picture { character, radius: 0.0, picture: load_picture(loader, path)? };
    let timeline = Timeline::new(content.characters(), &TimelineSpec::default())?;
    BoundLayer::new(content, style, timeline, 0.0..f64::INFINITY, loader)
}
