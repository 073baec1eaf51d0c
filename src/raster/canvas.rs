//! What figures are drawn on.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use glam::Vec2;

use super::area::Area;
use super::blur::Blur;
use super::color::{Colors, Light, Shader};
use super::coverage::Rasterizer;
use super::damage::{DamageTracker, Plan};
use super::effects::{clip_window, knock_out, trim};
use super::group::Plane;
use super::mask::{Arena, Mask};
use super::union::MaskUnion;
use super::{Pixel, Surface};
use crate::display::{Command, DisplayList, clamp_sigma};
use crate::display::{Composite, CompositeMode, Effects, Figure, Fill, Paint, PlacedShape, Relief, Role};
use crate::{Color, Rect};

/// A surface, and one thread's caches and working storage for drawing on it.
pub(crate) struct Canvas {
    level: Level,
    /// The whole canvas, the open groups up to `depth`, and spare ones.
    planes: Vec<Plane>,
    depth: usize,
    rasterizer: Rasterizer,
    group_blur: Blur,
    combined: Arena,
    trimmed: Arena,
    sides: Arena,
    tones: Arena,
    /// The parts of the long shadow whose group is open.
    long_shadow: MaskUnion,
    tracker: DamageTracker,
    /// It is made when it is first needed.
    backdrop: Option<Surface>,
}

impl Canvas {
    pub(crate) fn new(width: u32, height: u32, background: Pixel) -> Self {
        Self::with_level(Level::new(), Surface::new(width, height, background))
    }

    pub(crate) fn with_level(level: Level, surface: Surface) -> Self {
        Self {
            level,
            planes: vec![Plane::new(surface)],
            depth: 0,
            rasterizer: Rasterizer::default(),
            group_blur: Blur::default(),
            combined: Arena::default(),
            trimmed: Arena::default(),
            sides: Arena::default(),
            tones: Arena::default(),
            long_shadow: MaskUnion::default(),
            tracker: DamageTracker::default(),
            backdrop: None,
        }
    }

    /// Gives it another size or background, and keeps its caches.
    pub(crate) fn reshape(&mut self, width: u32, height: u32, background: Pixel) {
        let surface = &self.planes[0].surface;
        if (surface.width(), surface.height(), surface.background()) != (width as usize, height as usize, background) {
            (self.planes[0], self.backdrop) = (Plane::new(Surface::new(width, height, background)), None);
            self.tracker.forget();
        }
    }

    /// Draws a frame. What it has in common with the last is kept, and the pixels are the same as if it were not.
    pub(crate) fn draw(&mut self, list: &DisplayList<'_>) -> &Surface {
        self.depth = 0;
        self.rasterizer.begin_frame();
        let Plane { area: canvas, inked, .. } = self.planes[0];
        let Plan { damage, for_backdrop } = self.tracker.compare(list, canvas, inked);
        self.extend_backdrop(list, for_backdrop.clone());
        let root = &mut self.planes[0];
        match damage {
            Some(damage) => root.surface.restore(damage, self.backdrop.as_ref().filter(|_| for_backdrop.end > 0)),
            None => {
                root.inked = Area::default();
                root.surface.forget();
            }
        }
        self.draw_items(list, for_backdrop.end..self.tracker.items().len(), damage.unwrap_or(canvas));
        let root = &mut self.planes[0];
        root.surface.revise(root.surface.revision(), damage.unwrap_or(inked.union(root.inked)));
        self.finish()
    }

    /// Draws these `items` on the backdrop, which holds those before them.
    fn extend_backdrop(&mut self, list: &DisplayList<'_>, items: Range<usize>) {
        if items.is_empty() {
            return;
        }
        let root = &mut self.planes[0];
        let blank =
            || Surface::new(root.surface.width() as u32, root.surface.height() as u32, root.surface.background());
        let backdrop = self.backdrop.take().unwrap_or_else(blank);
        let (frame, canvas) = (std::mem::replace(&mut root.surface, backdrop), root.area);
        if items.start == 0 {
            root.surface.forget();
        }
        self.draw_items(list, items, canvas);
        self.finish();
        self.backdrop = Some(std::mem::replace(&mut self.planes[0].surface, frame));
    }

    /// Draws the part of these `items` that is within `clip`.
    fn draw_items(&mut self, list: &DisplayList<'_>, items: Range<usize>, clip: Area) {
        self.planes[0].clip = clip;
        for index in items {
            let item = &self.tracker.items()[index];
            if item.area.meets(clip) {
                self.draw_commands(list, item.commands.clone());
            }
        }
    }

    #[inline]
    fn draw_commands(&mut self, list: &DisplayList<'_>, indices: Range<usize>) {
        for index in indices {
            match list.fill_at(index).and_then(|fill| Some((fill.figure(), fill.plain_color()?))) {
                Some((figure, color)) => self.fill_plain(figure, color),
                None => list.commands_in(index..index + 1).for_each(|command| self.draw_command(command)),
            }
        }
    }

    #[inline(never)]
    fn draw_command(&mut self, command: Command<'_>) {
        match command {
            // It may share a pixel with its clip's edge, but a frame that is drawn in part would leave that out.
            Command::Fill(fill) if fill.clip().is_some() && fill.bounds().is_empty() => {}
            Command::Fill(fill) if fill.role() == Role::LongShadow => self.add_to_long_shadow(fill),
            Command::Fill(fill) => {
                let cutouts = (fill.cutouts(), fill.cutout_alpha());
                self.fill_lit(fill.figure(), cutouts, &fill.paint(), fill.effects(), fill.relief())
            }
            Command::PushGroup { bounds, blur } => self.push_group(bounds, blur),
            Command::EndSample => self.end_sample(),
            Command::PopGroup(composite) => self.pop_group(&composite),
        }
    }

    /// As [`fill_lit`](Self::fill_lit), without the steps that would do nothing.
    #[inline]
    fn fill_plain(&mut self, figure: Figure<'_>, color: Color) {
        let plane = &mut self.planes[self.depth];
        self.rasterizer.begin_draw();
        if color.a > 0.0
            && let Some(coverage) = self.rasterizer.cover(self.level, figure, Vec2::ZERO, plane.area)
        {
            plane.blend_solid(self.level, self.rasterizer.mask(coverage), color.to_srgb8(), color.a);
        }
    }

    fn add_to_long_shadow(&mut self, fill: Fill<'_>) {
        let (area, color) = (self.planes[self.depth].area, fill.paint().tint);
        self.rasterizer.begin_draw();
        let coverage = self.rasterizer.cover(self.level, fill.figure(), clamp_sigma(fill.blur()), area);
        if let Some(mask) = coverage.and_then(|coverage| self.rasterizer.mask(coverage).cropped(area)) {
            self.long_shadow.add(self.level, area, mask, color.to_srgb8(), color.a);
        }
    }

    /// Starts a frame that is drawn call by call.
    #[cfg(any(test, fuzzing))]
    pub(crate) fn clear(&mut self) {
        self.tracker.forget();
        (self.depth, self.planes[0].clip, self.planes[0].inked) = (0, self.planes[0].area, self.planes[0].area);
        self.planes[0].surface.forget();
        self.rasterizer.begin_frame();
    }

    /// The frame as drawn so far.
    pub(crate) fn finish(&mut self) -> &Surface {
        let surface = &mut self.planes[0].surface;
        surface.settle();
        surface
    }

    #[cfg(test)]
    pub(crate) fn fill(&mut self, figure: Figure<'_>, paint: &Paint<'_>, effects: &Effects) {
        self.fill_under(figure, &[], 0.0, paint, effects);
    }

    #[cfg(any(test, fuzzing))]
    pub(crate) fn fill_under(
        &mut self,
        outer: Figure<'_>,
        inner: &[PlacedShape<'_>],
        inner_alpha: f32,
        paint: &Paint<'_>,
        effects: &Effects,
    ) {
        self.fill_lit(outer, (inner, inner_alpha), paint, effects, None);
    }

    /// Fills `outer` so that it will not show through `inner`, nor leave a seam, when that is drawn over it with
    /// `inner_alpha` and the same transform and blur.
    fn fill_lit(
        &mut self,
        outer: Figure<'_>,
        (inner, inner_alpha): (&[PlacedShape<'_>], f32),
        paint: &Paint<'_>,
        effects: &Effects,
        relief: Option<Relief<'_>>,
    ) {
        let (level, plane, sigma) = (self.level, &mut self.planes[self.depth], clamp_sigma(effects.blur));
        let window = clip_window(effects.clip.as_ref(), plane.area);
        if paint.tint.a.is_nan() || paint.tint.a <= 0.0 {
            return;
        }
        self.rasterizer.begin_draw();
        let Some(coverage) = self.rasterizer.cover(level, outer, sigma, window) else { return };
        let hole = self.rasterizer.cover(level, Figure { parts: inner, ..outer }, sigma, window);
        let relief = relief.and_then(|it| Some((it, self.rasterizer.relief(level, outer, it, sigma, window)?)));
        let Some(mut mask) = self.rasterizer.mask(coverage).cropped(window) else { return };
        if let Some(hole) = hole {
            mask = knock_out(level, mask, self.rasterizer.mask(hole), inner_alpha, &mut self.combined);
        }
        let mask = trim(level, mask, effects.wipe.as_ref(), effects.clip.as_ref(), &mut self.trimmed);
        if paint.color().is_some() && relief.is_none() {
            plane.blend_solid(level, mask, paint.tint.to_srgb8(), paint.tint.a);
        } else {
            let shader =
                Shader::new(paint, outer.transform, mask.area().to_rect().point(Vec2::splat(0.5)), plane.is_blurred());
            let Some((relief, data)) = relief.map(|(relief, data)| (relief, self.rasterizer.mask(data))) else {
                let shade = |start, wanted, row: &mut [_]| shader.row(level, start, wanted, row);
                return plane.blend_shaded(level, mask, &shade, shader.colors(), paint.tint.a);
            };
            let mut light = match relief {
                Relief::Sides(_) => {
                    let whole = self.rasterizer.mask(coverage);
                    let sides = hole.map_or(whole, |hole| {
                        knock_out(level, whole, self.rasterizer.mask(hole), 0.0, &mut self.sides)
                    });
                    Light::of_sides(level, data, sides, &mut self.tones)
                }
                Relief::Bevel(bevel) => Light::of_bevel(level, bevel, data, sigma, &mut self.tones),
            };
            paint.color().into_iter().for_each(|color| light.set_color(level, Color { a: 1.0, ..color }.to_srgb8()));
            if let Some(mask) = light.cropped(mask) {
                let shade = |start, wanted, row: &mut [_]| light.row(level, &shader, start, wanted, row);
                plane.blend_shaded(level, mask, &shade, Colors::Many, paint.tint.a);
            }
        }
    }

    /// Sends what is drawn from now on, all within `bounds`, to a picture that will be blurred by a sigma of `blur` px.
    pub(crate) fn push_group(&mut self, bounds: Rect, blur: Vec2) {
        let window = self.planes[self.depth].area;
        self.depth += 1;
        if self.planes.len() == self.depth {
            self.planes.push(Plane::new(Surface::new(0, 0, [0; 4])));
        }
        self.planes[self.depth].begin_group(bounds, clamp_sigma(blur), window);
    }

    /// Takes what has been drawn in the open group as one sample, and clears it. The group will be their mean.
    pub(crate) fn end_sample(&mut self) {
        if self.depth > 0 {
            self.planes[self.depth].end_sample(self.level);
        }
    }

    /// Closes the open group, and lays it on what is under it.
    pub(crate) fn pop_group(&mut self, how: &Composite<'_>) {
        let [.., under, group] = &mut self.planes[..=self.depth] else { return };
        self.depth -= 1;
        let level = self.level;
        let window = clip_window(how.clip.as_ref(), group.area.intersection(under.area));
        if let Some((mask, color)) = self.long_shadow.take() {
            return under.blend_solid(level, mask, color, how.alpha());
        }
        if how.is_channel {
            return dispatch!(level, simd => under.add_channel(simd, group, how.mode == CompositeMode::Darken));
        }
        group.average(level);
        if let Some(color) = group.blurred_color(how) {
            let alpha = group.blurred_alpha(level, &mut self.group_blur, how.gain, &mut self.combined);
            if let Some(mask) = alpha.cropped(window).filter(|_| how.alpha() > 0.0) {
                let mask = trim(level, mask, how.wipe.as_ref(), how.clip.as_ref(), &mut self.trimmed);
                under.blend_solid(level, mask, color, how.alpha());
            }
            return;
        }
        group.blur(level, &mut self.group_blur, how.gain);
        self.rasterizer.begin_draw();
        let mask = match how.shape {
            Some(shape) => self.rasterizer.cover(level, shape, Vec2::ZERO, window).map(|it| self.rasterizer.mask(it)),
            None => Some(full_mask(window, &mut self.combined)),
        };
        let mask = mask.and_then(|mask| mask.cropped(window));
        let mask = mask.map(|mask| trim(level, mask, how.wipe.as_ref(), how.clip.as_ref(), &mut self.trimmed));
        group.composite(level, under, mask, how);
    }
}

fn full_mask(area: Area, arena: &mut Arena) -> Mask<'_> {
    arena.clear();
    let slot = arena.allocate_full(area);
    arena.full_mask(slot)
}
