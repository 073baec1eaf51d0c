//! The plans of a layer's clusters, each made when it is first needed, and the cache through which layers share them.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use glam::{IVec2, Vec2};
use icu_properties::CodePointMapData;
use icu_properties::props::{BidiClass, EastAsianWidth};

use super::order::{Joins, Script};
use super::plan::{Plan, join};
use super::tracing::Tracing;
use crate::display::Shape;
use crate::lock::lock;
use crate::paint::prepare::cluster::{Glyph, GlyphCluster};
use crate::paint::prepare::shapes::{GlyphShapes, Outline};

/// The cache is emptied when it holds so many tracings and plans, which take about 10 kB each.
const CACHE_ENTRIES: usize = 2048;
/// Glyphs are placed in a plan to this fraction of an em, so that equal characters share one.
const GRID: f32 = 1024.0;

#[derive(Default)]
pub(crate) struct Plans(OnceLock<Box<[OnceLock<Planned>]>>);

pub(super) struct Planned {
    /// Of its glyphs, without any underline.
    pub(super) plan: Arc<Plan>,
    pub(super) joins: Joins,
}

impl Plans {
    /// `clusters` and `glyphs` are those of the layer that has these plans.
    pub(super) fn of(&self, clusters: &[GlyphCluster], glyphs: &[Glyph], index: usize) -> &Planned {
        self.0.get_or_init(|| clusters.iter().map(|_| OnceLock::new()).collect())[index].get_or_init(|| {
            let cluster = &clusters[index];
            let own = traced(cluster, glyphs, cluster);
            let join_to = |other: Option<&GlyphCluster>| {
                let other = other.filter(|other| other.letter.is_some() && !other.ink.is_empty())?;
                join(&own, &traced(other, glyphs, cluster))
            };
            let entry = join_to(index.checked_sub(1).map(|before| &clusters[before]));
            let joins = Joins { entry, exit: join_to(clusters.get(index + 1)) };
            let shapes = written(cluster, glyphs).map(|glyph| &*glyph.shapes);
            Planned { plan: shared_plan(shapes, &own, joins, cluster), joins }
        })
    }
}

/// The plan of `shapes` by themselves, in the place of one of the glyphs of `cluster`.
pub(super) fn lone_plan(shapes: &GlyphShapes, cluster: &GlyphCluster) -> Arc<Plan> {
    shared_plan([shapes].into_iter(), &[(tracing(shapes), Vec2::ZERO)], Joins::default(), cluster)
}

/// The start of a cluster's baseline, from which its plan is measured.
pub(super) fn anchor(cluster: &GlyphCluster) -> Vec2 {
    Vec2::new(cluster.cell.min.x, cluster.baseline)
}

fn written<'a>(cluster: &GlyphCluster, glyphs: &'a [Glyph]) -> impl Iterator<Item = &'a Glyph> + use<'a> {
    glyphs[cluster.glyphs.clone()].iter().filter(|glyph| !matches!(glyph.shapes.key.outline, Outline::Underline { .. }))
}

/// The glyphs of `cluster`, each with its origin from the anchor of `from`.
fn traced(cluster: &GlyphCluster, glyphs: &[Glyph], from: &GlyphCluster) -> Vec<(Arc<Tracing>, Vec2)> {
    let step = from.font_size / GRID;
    let origin = |glyph: &Glyph| ((glyph.origin - anchor(from)) / step).round() * step;
    written(cluster, glyphs).map(|glyph| (tracing(&glyph.shapes), origin(glyph))).collect()
}

/// Names what is traced: the fill, or the box of a picture.
fn id(shapes: &GlyphShapes) -> u64 {
    shapes.picture.as_ref().map_or(shapes.fill.id(), |picture| !Shape::rect(picture.bounds()).id())
}

fn tracing(shapes: &GlyphShapes) -> Arc<Tracing> {
    let id = id(shapes);
    Cache::with(|cache| cache.tracings.get(&id).cloned()).unwrap_or_else(|| {
        let tracing = Arc::new(match &shapes.picture {
            Some(picture) => Tracing::across(picture.bounds()),
            None => Tracing::new(shapes.fill.contours()),
        });
        Cache::with(|cache| cache.tracings.insert(id, tracing.clone()));
        tracing
    })
}

fn shared_plan<'a>(
    shapes: impl Iterator<Item = &'a GlyphShapes>,
    glyphs: &[(Arc<Tracing>, Vec2)],
    joins: Joins,
    cluster: &GlyphCluster,
) -> Arc<Plan> {
    let (script, em) = (script(cluster), cluster.font_size);
    let places = glyphs.iter().map(|(_, origin)| (*origin / em * GRID).round().as_ivec2());
    let key = (shapes.map(id).zip(places).collect(), joins, script, em.to_bits());
    Cache::with(|cache| cache.plans.get(&key).cloned()).unwrap_or_else(|| {
        let plan = Arc::new(Plan::new(glyphs, joins, script, em));
        Cache::with(|cache| cache.plans.insert(key, plan.clone()));
        plan
    })
}

fn script(cluster: &GlyphCluster) -> Script {
    let Some(letter) = cluster.letter else { return Script::LeftToRight };
    match CodePointMapData::<BidiClass>::new().get(letter) {
        BidiClass::RightToLeft | BidiClass::ArabicLetter => Script::RightToLeft,
        _ if CodePointMapData::<EastAsianWidth>::new().get(letter) == EastAsianWidth::Wide => Script::Square,
        _ => Script::LeftToRight,
    }
}

/// Each glyph's shape and place, and the bits of the em size.
type PlanKey = (Vec<(u64, IVec2)>, Joins, Script, u32);

#[derive(Default)]
struct Cache {
    tracings: HashMap<u64, Arc<Tracing>>,
    plans: HashMap<PlanKey, Arc<Plan>>,
}

impl Cache {
    fn with<T>(action: impl FnOnce(&mut Self) -> T) -> T {
        static CACHE: LazyLock<Mutex<Cache>> = LazyLock::new(Mutex::default);
        let mut cache = lock(&CACHE);
        if cache.tracings.len() + cache.plans.len() > CACHE_ENTRIES {
            *cache = Self::default();
        }
        action(&mut cache)
    }
}
