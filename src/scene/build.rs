//! From what was written to what can be drawn.

use std::path::Path;
use std::sync::Arc;

use glam::{Mat3, Vec2};

use super::binding::LayerPresets;
use super::budget::Budget;
use super::built::{Contents, Scene};
use super::camera::Camera;
use super::content::LayerContent;
use super::layer::BoundLayer;
use super::layout::{Placed, lay_out};
use super::schedule::{Span, schedule};
use super::spec::{CanvasSize, FlatLayer, Ids, Layer, SceneSpec, lineage};
use super::timing::Timing;
use super::tree::{NodeContent, Tree};
use super::{advice, auto_size};
use crate::assets::Loader;
use crate::curve::INSTANT;
use crate::paint::{load_picture, plate_padding};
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

fn build(written: &SceneSpec, fonts: &Fonts) -> Result<Contents> {
    let (spec, flat) = written.resolved()?;
    let (loader, ids, mut budget) = (spec.origin.loader(), Ids::of(&flat)?, Budget::default());
    let styles: Vec<Style> = flat.iter().map(|layer| layer.spec.style.in_folder(&spec.origin.folder)).collect();
    let placed = lay_out(&spec, &flat, &ids, &styles, &fonts.with_loader(&loader), &mut budget)?;
    let bind = |(layer, placed): (&FlatLayer, &Placed)| {
        let mut bind = || {
            let mut presets = LayerPresets::load(&spec, &layer.spec, &placed.content, &loader, &mut budget)?;
            Ok((presets.bind(&layer.spec, &placed.content, spec.seed)?, presets))
        };
        bind().map_err(|error| layer.path.locate(error))
    };
    let (mut timelines, presets): (Vec<_>, Vec<_>) = flat.iter().zip(&placed).map(bind).collect::<Result<_>>()?;

    let (mut tree, canvas) = (Tree::new(&flat, &ids, placed.iter().map(|it| it.motion.clone()))?, spec.size.fixed());
    let crossings: Vec<_> = (0..flat.len()).map(|index| cross(&mut tree, &flat, &placed, index, canvas?)).collect();
    let spans = schedule(&flat, &placed, &mut timelines, &crossings);
    let camera = Camera::new(&spec.camera, &ids, &tree, &spans, canvas).map_err(|error| error.within("camera"))?;
    let mut warnings: Vec<Warning> = Vec::new();
    let timing = Timing::of(&spec, &flat, &spans, camera.as_ref().map_or(0.0, Camera::end), &mut warnings)?;

    let (mut layers, carried): (Vec<BoundLayer>, Vec<bool>) =
        (Vec::new(), placed.iter().map(|it| it.is_carried).collect());
    for (index, ((placed, style), timeline)) in placed.into_iter().zip(styles).zip(timelines).enumerate() {
        let (layer, first) = (&flat[index], layers.last().map_or(0, |before| before.characters.end));
        let closed = close(placed.content, style, timeline, layer, spans[index], timing, &loader);
        let mut bound = closed.map_err(|error| layer.path.locate(error))?;
        (bound.index, bound.path, bound.characters) =
            (Some(index), layer.path.clone(), first..first + bound.characters.len());
        (bound.spec, bound.scope) = (layer.spec.clone(), layer.scope.clone());
        bound.prepared.move_path(placed.shift);
        bound.tag_clips = presets[index].tag_count();
        bound.set_marks(&presets[index].marks);
        if let Some(scroll) = lineage(&flat, index).find_map(|it| flat[it].spec.scroll) {
            bound.set_scrolling(scroll.axis() == 0);
        }
        layers.push(bound);
    }
    tree.finish(&flat, &layers, canvas.unwrap_or_default())?;
    let mut layers: Vec<Arc<BoundLayer>> = layers.into_iter().map(Arc::new).collect();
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
    warnings.extend(advice::resized(&spec, &flat, &layers, &tree));
    let of_layer = |(index, layer): (usize, &Arc<BoundLayer>)| {
        let is_framed = camera.is_some() && !lineage(&flat, index).any(|it| flat[it].spec.fixed);
        let cut_off =
            canvas.filter(|_| carried[index] && !is_framed).and_then(|canvas| advice::off_canvas(layer, &tree, canvas));
        presets[index].warnings(layer.content.units().len()).into_iter().chain(cut_off).collect()
    };
    advice::collect(&layers, &flat, layers.iter().enumerate().map(of_layer).collect(), timing, &mut warnings);
    Ok(Contents {
        canvas_size,
        timing,
        characters: layers
            .iter()
            .enumerate()
            .flat_map(|(index, layer)| layer.content.characters().iter().map(move |it| it.in_layer(index)))
            .collect(),
        layers,
        tree,
        camera,
        warnings,
        spec: written.clone(),
        settings: spec,
        loader,
    })
}

/// Has a layer that scrolls cross the `canvas`, and gives the seconds that this takes.
fn cross(tree: &mut Tree, layers: &[FlatLayer], placed: &[Placed], index: usize, canvas: Vec2) -> Option<f64> {
    let (scroll, content) = (layers[index].spec.scroll?, &placed[index].content);
    let outer = layers[index].parent.map_or(Mat3::IDENTITY, |parent| tree.to_canvas(parent));
    let padding =
        content.layout().map_or(Vec2::ZERO, |layout| plate_padding(&layers[index].spec.style, layout.font_size));
    Some(tree.nodes[index].motion.cross(scroll, content.block().inflated(padding), content.is_rtl(), outer, canvas))
}

fn close(
    content: LayerContent,
    style: Style,
    timeline: Timeline,
    layer: &FlatLayer,
    span: Span,
    timing: Timing,
    loader: &Loader,
) -> Result<BoundLayer> {
    // A layer is gone at its end, so that the next can start then. The last frame still shows the final state.
    let end = span.duration.map_or(f64::INFINITY, |duration| span.start + duration);
    let ends_scene = (end - timing.duration).abs() <= INSTANT;
    let end = if ends_scene { end.max(timing.last_frame()) + 2.0 * INSTANT } else { end };
    // An exit may also come from `presets` or from a tag.
    let blame = |error: Error| if layer.spec.exit.0.is_empty() { error } else { error.within("out") };
    let is_absent = layer.parent.is_some() && (content.block().is_empty() || !layer.spec.get_visible());
    BoundLayer::new(
        content,
        style,
        place_exit(timeline, span, timing, is_absent).map_err(blame)?,
        span.start..end,
        loader,
    )
}

/// The exit of a layer that `is_absent` need not fit, since its group has left it no time.
fn place_exit(timeline: Timeline, span: Span, timing: Timing, is_absent: bool) -> Result<Timeline> {
    let (duration, exit_end) = if timing.is_over_before(span.start) {
        // It is never shown, which gets a warning of its own.
        let duration = span.duration.unwrap_or(timeline.extent().length);
        (duration, duration)
    } else {
        let duration = span.duration.unwrap_or((timing.duration - span.start).max(0.0));
        (duration, duration.min(timing.last_frame() - span.start))
    };
    timeline.ending(if is_absent { f64::INFINITY } else { duration }, exit_end)
}

/// The picture at `path`, covering the canvas at all times.
fn background(path: &Path, (width, height): (u32, u32), loader: &Loader) -> Result<BoundLayer> {
    let style = Style::default();
    let character = Character::of_box(Rect::new(0.0, 0.0, width as f32, height as f32), style.font_size);
    let content = LayerContent::Picture { character, radius: 0.0, picture: load_picture(loader, path)? };
    let timeline = Timeline::new(content.characters(), &TimelineSpec::default())?;
    BoundLayer::new(content, style, timeline, 0.0..f64::INFINITY, loader)
}
