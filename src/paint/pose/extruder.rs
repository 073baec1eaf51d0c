//! Makes a frame's solids: their sides, their long shadows, and the order in which they hide each other.

use glam::{Mat3, Vec2, Vec3, Vec4};

use super::batches::Batches;
use super::depth_view::DepthView;
use super::effects::effects_of;
use super::overrides::Piece;
use super::posed::PosedLayer;
use super::run_outline::{RunOutline, identify};
use super::solid::{Placed, Solid, Solids};
use super::state::Pose;
use crate::AnimationFrameData;
use crate::display::contour::{clip, sides};
use crate::display::{Corner, Digest, Effects, SLOPES, Shape, ShapeBuilder, Sweeper, finishes, project};
use crate::paint::prepare::layer::{LayerKind, PreparedLayer};

/// A shorter sweep, in px, leaves no ink.
const SHORTEST: f32 = 0.01;
/// Pivots this close, in px, are one.
const SAME_PIVOT: f32 = 0.05;
/// Sides that take the letters' own paint are darker by this tone, so that the face stands out.
const OWN_PAINT: f32 = -0.24;

/// The working storage.
#[derive(Default)]
pub(crate) struct Extruder {
    batches: Batches,
    /// By the first cluster of each solid.
    outlines: Vec<RunOutline>,
    sweeper: Sweeper,
    polygons: [Vec<Vec2>; 2],
}

/// Moves each solid that is turned away, so that its back takes the place of its face.
pub(super) fn show_near_ends(
    layer: &PreparedLayer,
    frame: &[AnimationFrameData],
    poses: &mut [Pose],
    pieces: &mut [Piece],
) {
    let clusters = layer.clusters.iter().zip(poses).map(|(cluster, pose)| (cluster, &frame[cluster.character], pose));
    let pieces = pieces.iter_mut().map(|piece| (&layer.clusters[piece.owner as usize], &piece.data, &mut piece.pose));
    for (cluster, data, pose) in clusters.chain(pieces).filter(|(_, data, _)| !data.transform().is_flat()) {
        DepthView::new(layer, cluster, data, pose).show_near_end(pose);
    }
}

/// The contours of `shape`, but for any dust, which is too fine to have sides.
fn solid_contours(shape: &Shape) -> impl Iterator<Item = &[Vec2]> {
    shape.contours().take(shape.flat_contours().ranges.len() - shape.particles().len())
}

/// The light on a solid's sides.
#[derive(Clone, Copy)]
struct SideLight {
    towards: Vec2,
    /// The cosine at which a side has its own colour.
    neutral: f32,
    metallic: f32,
    bias: f32,
}

impl SideLight {
    /// The tone of the side that an `edge` of an outline sweeps. Steps that are too small to see would only cost time.
    fn tone(self, edge: Vec2) -> f32 {
        let cosine = (-edge.normalize_or_zero().perp().dot(self.towards)).clamp(-1.0, 1.0);
        // Towards white, a colour soon looks washed out.
        let matte = (cosine - self.neutral) * if cosine < self.neutral { 0.7 } else { 0.25 };
        let mirrored = 0.4 * finishes()[1][((cosine + 1.0) * (SLOPES / 2) as f32) as usize % SLOPES];
        let tone = matte + (mirrored - matte * 0.5) * self.metallic + self.bias;
        (tone * 96.0).round() / 96.0
    }
}

/// What solids that turn as one have in common.
struct Body {
    lead: u32,
    number: u32,
    order: [f32; 2],
    /// The direction of their sides in their own plane, as a homogeneous point.
    vanishing_point: Vec3,
}

impl Extruder {
    /// Fills `solids`, which are clear.
    pub(super) fn update(&mut self, posed: PosedLayer<'_>, solids: &mut Solids, builder: &mut ShapeBuilder) {
        let count = posed.layer.clusters.len() + posed.pieces().len();
        solids.slots.resize_with(solids.slots.len().max(count), Solid::default);
        self.outlines.resize_with(self.outlines.len().max(count), RunOutline::default);
        solids.leads.resize(count, u32::MAX);
        solids.faces.clear();
        solids.faces.extend(posed.frame.iter().map(|data| AnimationFrameData { opacity: 1.0, ..*data }));

        let mut batches = std::mem::take(&mut self.batches);
        batches.gather(posed, |_| true);
        let look = |data: &AnimationFrameData| {
            (
                [data.opacity, data.extrude, data.long_shadow, data.depth_angle, data.rotation_x, data.rotation_y],
                data.depth_color,
            )
        };
        let mut body = None;
        for run in batches.iter().flat_map(|batch| batch.chunk_by(|&a, &b| look(posed.data(a)) == look(posed.data(b))))
        {
            let (lead, data) = (run[0], posed.data(run[0]));
            let view = DepthView::new(posed.layer, posed.cluster(lead), data, posed.pose(lead));
            let solid = &mut solids.slots[lead as usize];
            let inner = self.shape(posed, run, &view, solid, builder);
            solids.has_sides |= solid.has_sides;

            // It sets in with the depth, so that nothing jumps when that starts to grow.
            let shade = 1.0 - (1.0 - view.face_light()) * (posed.layer.depth.extrusion(data).0 / 4.0).min(1.0);
            for &cluster in run {
                solids.leads[cluster as usize] = lead;
                let color = &mut solids.faces[posed.cluster(cluster).character].color;
                if !data.transform().is_flat() && posed.owner(cluster) == cluster {
                    *color = (Vec4::from(*color) * Vec3::splat(shade).extend(1.0)).into();
                }
            }
            let start = solids.members.len();
            solids.members.extend_from_slice(run);
            let (plane, order) = place(posed, lead, inner.inverse() * view.offset().extend(0.0), &mut body);
            solids.placed.push(Placed { lead, members: start..solids.members.len(), plane, order });
        }
        self.batches = batches;
        // The shapes of an SVG lie over each other in their own order.
        if posed.layer.kind != LayerKind::Svg {
            solids.placed.sort_unstable_by(|a, b| {
                let orders = a.order.iter().zip(b.order).map(|(a, b)| (a + 0.0).total_cmp(&(b + 0.0)));
                orders.fold(std::cmp::Ordering::Equal, std::cmp::Ordering::then).then(a.lead.cmp(&b.lead))
            });
        }
    }

    /// Gives `solid` the shapes of `run`, and returns the transform from rest to their space.
    fn shape(
        &mut self,
        posed: PosedLayer<'_>,
        run: &[u32],
        view: &DepthView,
        solid: &mut Solid,
        builder: &mut ShapeBuilder,
    ) -> Mat3 {
        let (depth, lead, data) = (&posed.layer.depth, run[0], posed.data(run[0]));
        let [inner, outer] =
            view.split(posed.pose(lead).transform, posed.cluster(lead).cell.point(Vec2::splat(0.5)), data);
        (solid.transform, solid.has_sides, solid.has_long_shadow) = (outer, false, false);
        let Some((id, origin)) = identify(posed, run).filter(|_| inner.is_finite() && outer.is_finite()) else {
            return inner;
        };
        let outline = self.outlines[lead as usize].get(posed, run, (id, origin), builder);
        let to_shapes = inner * Mat3::from_translation(origin);
        let key = Digest::NEW.words([id, 0]).slice(&to_shapes.to_cols_array());

        let (way, length) = view.offset().normalize_and_length();
        if length * view.scale >= SHORTEST {
            let bias = if depth.extrude.color.is_none() { OWN_PAINT * (1.0 - data.depth_color.a) } else { 0.0 };
            let light = SideLight {
                towards: view.side_light(data),
                neutral: view.neutral_light(),
                metallic: depth.metallic(data),
                bias,
            };
            let key = key
                .slice(&[
                    way.x,
                    way.y,
                    length,
                    light.towards.x,
                    light.towards.y,
                    light.neutral,
                    light.metallic,
                    bias,
                    view.edge_on().unwrap_or(-1.0),
                ])
                .finish();
            if std::mem::replace(&mut solid.sides_key, key) != key {
                add_sides(&mut self.sweeper, outline, to_shapes, length, light);
                self.sweeper.sweep(way, view.edge_on());
                self.sweeper.write_face(&mut solid.face);
                self.sweeper.write_silhouette(&mut solid.silhouette);
                self.sweeper.write_facets(&mut solid.facets);
            }
            solid.has_sides = true;
        }

        let (length, way) = depth.long_shadow(data);
        if length * view.scale >= SHORTEST {
            let (source, transform) =
                if solid.has_sides { (&solid.silhouette, Mat3::IDENTITY) } else { (outline, to_shapes) };
            let bounds = half_planes(effects_of(posed, lead)).map(|plane| outer.transpose() * plane);
            let key = key.words([source.id(), 0]).slice(&[way.x, way.y, length]);
            let key = bounds.clone().fold(key, |key, plane| key.slice(&plane.to_array())).finish();
            if std::mem::replace(&mut solid.shadow_key, key) != key {
                self.sweeper.clear();
                for contour in solid_contours(source) {
                    let [polygon, spare] = &mut self.polygons;
                    polygon.clear();
                    polygon.extend(contour.iter().map(|&point| project(transform, point)));
                    for plane in bounds.clone() {
                        clip(polygon, |point| plane.dot(point.extend(1.0)), spare);
                        std::mem::swap(polygon, spare);
                    }
                    self.sweeper.add_contour(polygon.iter().map(|&point| Corner { point, length, tone: 0.0 }));
                }
                self.sweeper.sweep(way, None);
                self.sweeper.write_silhouette(&mut solid.long_shadow);
            }
            solid.has_long_shadow = true;
        }
        inner
    }
}

fn add_sides(sweeper: &mut Sweeper, outline: &Shape, transform: Mat3, length: f32, light: SideLight) {
    sweeper.clear();
    for contour in solid_contours(outline) {
        sweeper.add_contour(sides(contour).map(|[corner, next]| {
            let mapped = transform * corner.extend(1.0);
            let nearness = mapped.z.max(0.1).recip();
            Corner { point: mapped.truncate() * nearness, length: length * nearness, tone: light.tone(next - corner) }
        }));
    }
}

/// The plane of the solid that starts with `lead`, and its order: what lies further along the sides hides the rest.
/// `body` is that of the solid before.
fn place(posed: PosedLayer<'_>, lead: u32, vanishing_point: Vec3, body: &mut Option<Body>) -> (u32, [f32; 4]) {
    let (cluster, data) = (posed.cluster(lead), posed.data(lead));
    let pivot = |cluster: u32| posed.cluster(cluster).cell.point(posed.data(cluster).pivot);
    let middle = cluster.cell.point(Vec2::splat(0.5));
    let at = if cluster.axis == 0 { middle.with_y(cluster.baseline) } else { middle };
    // Lines come first, and then places on a line.
    let by_lines = |key: Vec2| [key[1 - cluster.axis], key[cluster.axis]];
    let (_, oblique) = posed.layer.depth.extrusion(data);
    let order = match posed.layer.bend {
        Some(_) => [project(posed.pose(lead).transform, at).dot(oblique), 0.0],
        None => by_lines(at * oblique.signum()),
    };
    if data.transform().is_flat() {
        return (0, [order[0], order[1], 0.0, 0.0]);
    }
    let turns = |data: &AnimationFrameData| [data.rotation, data.rotation_x, data.rotation_y];
    body.take_if(|body| {
        turns(posed.data(body.lead)) != turns(data) || pivot(body.lead).distance(pivot(lead)) > SAME_PIVOT
    });
    let body = body.get_or_insert(Body { lead, number: lead + 1, order, vanishing_point });
    // The sides' direction at each point is the gradient of this.
    let (point, center) = (body.vanishing_point, pivot(body.lead));
    let along = by_lines((at - center) * (point.truncate() - (center + (at - center) / 2.0) * point.z));
    (body.number, [body.order[0], body.order[1], along[0], along[1]])
}

/// The lines (a, b, c) of a mask and of a wipe's middle, which leave what has a·x + b·y + c ≥ 0.
fn half_planes(effects: Effects) -> impl Iterator<Item = Vec3> + Clone {
    let wipe = effects.wipe.map(|wipe| {
        let inwards = wipe.opaque - wipe.clear;
        inwards.extend(-inwards.dot(wipe.opaque.midpoint(wipe.clear)))
    });
    let clip = effects.clip.map(|clip| {
        let (rows, rect) = (Mat3::from(clip.transform.inverse()).transpose(), clip.rect);
        let (x, y) = (rows.x_axis, rows.y_axis);
        [x - rect.min.x * Vec3::Z, rect.max.x * Vec3::Z - x, y - rect.min.y * Vec3::Z, rect.max.y * Vec3::Z - y]
    });
    wipe.into_iter().chain(clip.into_iter().flatten())
}
