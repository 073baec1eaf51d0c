//! From what was written to what can be drawn.

use std::path::Path;
use std::sync::Arc;

use glam::{Mat3, Vec2};

use super::binding::LayerPresets;
use super::budget::Budget;
use super::built::{Contents, Scene};
use super::camera::Camera;
use super::change::Plan;
use super::closing::Closing;
use super::content::LayerContent;
use super::layer::BoundLayer;
use super::layout::{Placed, lay_out};
use super::sound::{self, Scheduling};
use super::spec::{CanvasSize, FlatLayer, Ids, Layer, SceneSpec, lineage};
use super::timing::Timing;
use super::tree::{NodeContent, Tree};
use super::{advice, auto_size, expressions};
use crate::assets::Loader;
use crate::paint::{load_picture, plate_padding};
use crate::playback::{Timeline, TimelineSpec};
use crate::preset::Preset;
use crate::{Character, Fonts, Rect, Result, Style, Warning};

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
        let scene = build(self, fonts).and_then(Scene::new).map_err(|error| self.locate(error));
        #[cfg(target_family = "wasm")]
        crate::host::check_answered()?;
        scene
    }
}

fn build(written: &SceneSpec, fonts: &Fonts) -> Result<Contents> {
    let (mut spec, flat) = written.resolved()?;
    let (loader, ids, mut budget) = (spec.origin.loader(), Ids::of(&flat)?, Budget::default());
    let levels = sound::load(&spec, &loader)?;
    let styles: Vec<Style> = flat.iter().map(|layer| layer.spec.style.in_folder(&spec.origin.folder)).collect();
    let placed = lay_out(&spec, &flat, &ids, &styles, &fonts.of_scene(&loader)?, &mut budget)?;
    let bind = |(layer, placed): (&FlatLayer, &Placed)| {
        let mut bind = || {
            let mut presets = LayerPresets::load(&spec, &layer.spec, &placed.content, &loader, &mut budget)?;
            let mut timeline = presets.bind(&layer.spec, &placed.content, spec.seed)?;
            let mut plan = Plan::new(&spec, &layer.spec, placed, &loader, &mut budget)?;
            plan.iter_mut().for_each(|plan| plan.lengthen(&mut timeline, &layer.spec));
            Ok((timeline, presets, plan))
        };
        bind().map_err(|error| layer.path.locate(error))
    };
    let (mut timelines, mut presets, mut plans): (Vec<_>, Vec<_>, Vec<_>) =
        flat.iter().zip(&placed).map(bind).collect::<Result<_>>()?;

    let (mut tree, canvas) = (Tree::new(&flat, &ids, placed.iter().map(|it| it.motion.clone()))?, spec.size.fixed());
    let crossings: Vec<_> = (0..flat.len()).map(|index| cross(&mut tree, &flat, &placed, index, canvas?)).collect();
    let mut warnings: Vec<Warning> = Vec::new();
    let rebind = |index: usize, layer: &Layer| {
        let mut timeline = presets[index].bind(layer, &placed[index].content, spec.seed)?;
        plans[index].iter_mut().for_each(|plan| plan.lengthen(&mut timeline, layer));
        Ok(timeline)
    };
    let scheduling = Scheduling { layers: &flat, placed: &placed, crossings: &crossings, levels: &levels };
    let spans = scheduling.run(&mut timelines, &mut warnings, rebind)?;
    let camera = Camera::new(&spec.camera, &ids, &tree, &spans, canvas).map_err(|error| error.within("camera"))?;
    let camera_end = camera.as_ref().map_or(0.0, Camera::end);
    spec.duration = spec.duration.or_else(|| sound::length(&levels, &spans, &timelines, camera_end));
    let timing = Timing::of(&spec, &flat, &spans, camera_end, &mut warnings)?;

    expressions::bind(&spec, &flat, &spans, timing, &levels, &mut tree);
    warnings.extend(expressions::missing_duration(&spec, timing, &tree, &timelines));
    timelines.iter_mut().zip(&spans).for_each(|(timeline, span)| timeline.set_sound(&levels.starting_at(span.start)));

    let (mut layers, carried): (Vec<BoundLayer>, Vec<bool>) =
        (Vec::new(), placed.iter().map(|it| it.is_carried).collect());
    for (index, ((placed, style), timeline)) in placed.into_iter().zip(styles).zip(timelines).enumerate() {
        let first = layers.last().map_or(0, |before| before.all_characters().end);
        let closing = Closing {
            layers: &flat,
            index,
            first,
            span: spans[index],
            timing,
            style,
            loader: &loader,
            levels: &levels,
        };
        let closed = closing.close(placed, timeline, &presets[index], plans[index].take());
        layers.push(closed.map_err(|error| flat[index].path.locate(error))?);
    }
    tree.finish(&flat, &layers, canvas.unwrap_or_default())?;
    let mut layers: Vec<Arc<BoundLayer>> = layers.into_iter().map(Arc::new).collect();
    let of_layer = |(index, layer): (usize, &Arc<BoundLayer>)| {
        let is_framed = camera.is_some() && !lineage(&flat, index).any(|it| flat[it].spec.fixed);
        let cut_off =
            canvas.filter(|_| carried[index] && !is_framed).and_then(|canvas| advice::off_canvas(layer, &tree, canvas));
        presets[index].warnings(&layer.content).into_iter().chain(cut_off).collect()
    };
    let of_layers = layers.iter().enumerate().map(of_layer).collect();
    if written.size == CanvasSize::Auto {
        spec.size = CanvasSize::Auto;
    }
    let canvas_size = match spec.size {
        CanvasSize::Fixed(width, height) => (width, height),
        CanvasSize::Auto => auto_size::fit(&mut layers, &mut tree, timing, spec.motion_blur, canvas)
            .map_err(|error| error.within("size"))?,
    };
    if let Some(path) = spec.get_background_image() {
        let background = background(&spec.origin.folder.join(path), canvas_size, &loader);
        tree.add_bottom(NodeContent::Background(Arc::new(background.map_err(|error| error.within("background"))?)));
    }
    warnings.extend(advice::resized(&spec, &flat, &layers, &tree));
    advice::collect(&layers, &flat, of_layers, timing, &mut warnings);
    Ok(Contents {
        canvas_size,
        timing,
        characters: layers
            .iter()
            .enumerate()
            .flat_map(|(index, layer)| {
                layer.texts().flat_map(|text| text.content.characters()).map(move |it| it.in_layer(index))
            })
            .collect(),
        layers,
        tree,
        camera,
        warnings,
        spec: written.clone(),
        settings: spec,
        loader,
        levels,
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

/// The picture at `path`, covering the canvas at all times.
fn background(path: &Path, (width, height): (u32, u32), loader: &Loader) -> Result<BoundLayer> {
    let style = Style::default();
    let character = Character::of_box(Rect::new(0.0, 0.0, width as f32, height as f32), style.font_size);
    let content = LayerContent::Picture { character, radius: 0.0, picture: load_picture(loader, path)? };
    let timeline = Timeline::new(content.characters(), &TimelineSpec::default())?;
    BoundLayer::new(content, style, timeline, 0.0..f64::INFINITY, loader)
}
