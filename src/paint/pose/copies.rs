//! The shapes of the copies that are not the letters' own: outlines and glints.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use glam::{Mat3, Vec2};

use super::batches::Batches;
use super::fill_paint::faded;
use super::posed::PosedLayer;
use super::run_outline::{RunOutline, identify, parts};
use crate::animation::{direction, random};
use crate::display::{Digest, Shape, ShapeBuilder, blur_reach, project, transformed_bounds};
use crate::lock::lock;
use crate::{AnimationFrameData, Color, Rect};

/// The cache of outlines is emptied when it holds this many corners.
const CACHE_CORNERS: usize = 1 << 19;
/// The radius of a glint's shapes, in their own units.
pub(crate) const GLINT_RADIUS: f32 = 100.0;

/// The lines around a copy's clusters.
#[derive(Default)]
pub(crate) struct Rings {
    /// By the first cluster of each run: what it was made from, and the ring.
    slots: Vec<(u64, Arc<Shape>)>,
    /// The first cluster of each run that is seen, and where its ring is at rest.
    shown: Vec<(u32, Vec2)>,
    batches: Batches,
    outline: RunOutline,
}

impl Rings {
    /// They are `width` ems wide.
    pub(crate) fn update(&mut self, posed: PosedLayer<'_>, width: f32, builder: &mut ShapeBuilder) {
        self.shown.clear();
        self.slots
            .resize_with(self.slots.len().max(posed.layer.clusters.len() + posed.pieces().len()), Default::default);
        self.batches.gather(posed, |_| true);
        for run in posed.runs_of_one_opacity(self.batches.iter()) {
            let is_dust = parts(posed, run).any(|(shape, _)| shape.particles().len() > 0);
            let Some((id, origin)) = identify(posed, run).filter(|_| !is_dust) else { continue };
            let (slot, radius) = (&mut self.slots[run[0] as usize], width * posed.cluster(run[0]).font_size);
            let tolerance =
                crate::display::TOLERANCE / (posed.scale.clamp(1.0, 1024.0) as u32).next_power_of_two() as f32;
            let key = Digest::NEW.words([id, bytemuck::cast([radius, tolerance])]).finish();
            if slot.0 != key {
                *slot = (
                    key,
                    cached(key, || {
                        let (outline, mut grown) =
                            (self.outline.get(posed, run, (id, origin), builder), Shape::default());
                        builder.dilate(outline, radius, tolerance, &mut grown);
                        grown.without(outline)
                    }),
                );
            }
            self.shown.push((run[0], origin));
        }
    }

    /// Each with its first cluster, and its place at rest.
    pub(crate) fn shown(&self) -> impl Iterator<Item = (u32, &Shape, Vec2)> {
        self.shown.iter().map(|&(lead, origin)| (lead, &*self.slots[lead as usize].1, origin))
    }

    pub(crate) fn bounds(&self, posed: PosedLayer<'_>) -> Rect {
        let bounds = self.shown().map(|(lead, ring, origin)| {
            let sharp = transformed_bounds(ring.bounds().translated(origin), posed.pose(lead).transform);
            sharp.inflated(blur_reach(posed.data(lead).blur))
        });
        bounds.fold(Rect::EMPTY, Rect::union)
    }
}

/// All copies of a letter have one ring, on all threads.
fn cached(key: u64, make: impl FnOnce() -> Shape) -> Arc<Shape> {
    /// With the number of their corners.
    type Cache = (HashMap<u64, Arc<Shape>>, usize);
    static CACHE: LazyLock<Mutex<Cache>> = LazyLock::new(Mutex::default);
    if let Some(known) = lock(&CACHE).0.get(&key) {
        return known.clone();
    }
    let ring = Arc::new(make());
    let mut cache = lock(&CACHE);
    if cache.1 > CACHE_CORNERS {
        *cache = Cache::default();
    }
    cache.1 += 1 + ring.flat_contours().points.len();
    cache.0.insert(key, ring.clone());
    ring
}

/// A star of light on the outline of a letter.
pub(crate) struct Glint {
    /// From its shapes to the layer.
    pub(crate) transform: Mat3,
    pub(crate) color: Color,
    pub(crate) character: u32,
}

impl Glint {
    /// That of `cluster`, `width` ems across. Its `own` frame data moves it about its middle, and colours it.
    pub(crate) fn new(
        posed: PosedLayer<'_>,
        cluster: u32,
        own: &AnimationFrameData,
        width: f32,
        seed: u32,
    ) -> Option<Self> {
        let (data, letter) = (posed.data(cluster), posed.cluster(cluster));
        let color = faded(own.fill_color, own.opacity * data.opacity * data.draw * data.write * data.wipe);
        let motion = own.transform().linear_part() * (width * letter.font_size / (2.0 * GLINT_RADIUS));
        if color.a <= 0.0 || motion.determinant() == 0.0 {
            return None;
        }
        // The furthest point in a slanted direction is a corner, or the shoulder of a curve. Most are at the top.
        let chance = random::fractions(random::hash(seed.into(), letter.character as u64));
        let way = Vec2::new(1f32.copysign(chance.x - 0.5), 1f32.copysign(chance.y - 0.75))
            * direction(30.0 + 30.0 * chance.z);
        let run = [cluster];
        let corners =
            parts(posed, &run).flat_map(|(shape, offset)| shape.contours().flatten().map(move |&it| it + offset));
        let corner = corners.max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)))?;
        let center = project(posed.pose(cluster).transform, corner) + own.position_offset;
        let transform = Mat3::from_translation(center) * Mat3::from_mat2(motion);
        Some(Self { transform, color, character: letter.character as u32 })
    }

    pub(crate) fn bounds(&self) -> Rect {
        transformed_bounds(Rect { min: Vec2::splat(-GLINT_RADIUS), max: Vec2::splat(GLINT_RADIUS) }, self.transform)
    }
}
