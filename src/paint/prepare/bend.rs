//! Text on an arc or a path. A cluster is animated on its straight line, and is then carried to the curve.

use glam::{Affine2, Mat2, Vec2};
use kurbo::PathEl;

use super::cluster::GlyphCluster;
use crate::display::TOLERANCE;
use crate::input::path_data;
use crate::{Rect, Result, Style};

/// The height in ems at which an arc keeps the letters' spacing: about the middle of the small letters.
const SPINE_HEIGHT: f32 = 0.3;
/// The room in ems that a full circle leaves between the text's end and its start.
const CIRCLE_GAP: f32 = 0.35;
/// A narrower cluster, in ems, takes its direction from this much of the path.
const SHORTEST_CHORD: f32 = 0.3;
pub(crate) struct Bend {
    curve: Curve,
    /// The point of the straight text from which the curve is measured.
    origin: Vec2,
    /// The style's `path_offset`, in px.
    offset: f32,
}

enum Curve {
    /// All in px. `radius` is the line's at `origin`, and is negative for a smile; `lift` keeps the text centred.
    Arc { radius: f32, spine_height: f32, lift: f32 },
    /// `start` is the px along it at which `origin` lies.
    Path { path: Polyline, start: f32 },
}

impl Bend {
    /// The style's bend, if it has one, for `clusters` whose cells span `block` and whose first line has `alignment`.
    pub(crate) fn new(style: &Style, clusters: &[GlyphCluster], block: Rect, alignment: f32) -> Result<Option<Self>> {
        let path = style.path.as_deref().map(Polyline::parse).transpose().map_err(|error| error.within("path"))?;
        let Some(first) = clusters.first() else { return Ok(None) };
        let offset = style.path_offset;
        Ok(match (path, style.arc.filter(|degrees| degrees.abs() > 1e-3)) {
            (Some(path), _) => {
                let origin = Vec2::new(block.point(Vec2::splat(alignment)).x, first.baseline);
                Some(Self { curve: Curve::Path { start: path.length() * alignment, path }, origin, offset })
            }
            (None, Some(degrees)) => {
                // Joined letters meet on the baseline, so that is where no gap may open.
                let is_joined = clusters.iter().any(|cluster| cluster.joins_right);
                let spine_height = if is_joined { 0.0 } else { SPINE_HEIGHT * first.font_size };
                let gap = if degrees.abs() >= 360.0 { CIRCLE_GAP * first.font_size } else { 0.0 };
                let radius = (block.size().x + gap) / degrees.to_radians();
                let lift = radius * (degrees.clamp(-360.0, 360.0).to_radians() / 4.0).sin().powi(2);
                let widest = clusters.iter().min_by(|a, b| a.cell.min.x.total_cmp(&b.cell.min.x)).unwrap_or(first);
                let origin = Vec2::new(block.point(Vec2::splat(0.5)).x, widest.baseline);
                Some(Self { curve: Curve::Arc { radius, spine_height, lift }, origin, offset })
            }
            (None, None) => None,
        })
    }

    pub(crate) fn translate(&mut self, offset: Vec2) {
        self.origin += offset;
        if let Curve::Path { path, .. } = &mut self.curve {
            path.points.iter_mut().for_each(|point| *point += offset);
        }
    }

    /// Moves its path alone, for a text that was moved after it was laid out.
    pub(crate) fn move_path(&mut self, offset: Vec2) {
        self.translate(offset);
        self.origin -= offset;
    }

    /// The turn and move for `cluster`, when the middle of its baseline is at `baseline_center` and it slides `offset` px further.
    pub(crate) fn place(&self, cluster: &GlyphCluster, baseline_center: Vec2, offset: f32) -> Affine2 {
        let along = baseline_center.x - self.origin.x + self.offset + offset;
        let (from, to, direction) = match self.curve {
            Curve::Arc { radius, spine_height, lift } => {
                // Lines are concentric, and each keeps its own spacing.
                let radius = ((radius + self.origin.y - baseline_center.y) * radius.signum())
                    .max(cluster.font_size / 4.0)
                    * radius.signum();
                let (angle, spine) = (along / radius, baseline_center.y - spine_height);
                let fall = 2.0 * radius * (angle / 2.0).sin().powi(2);
                let to = Vec2::new(self.origin.x + radius * angle.sin(), spine + fall - lift);
                (Vec2::new(baseline_center.x, spine), to, Vec2::from_angle(angle))
            }
            Curve::Path { ref path, start } => {
                // A chord, not a tangent, so that a cluster turns smoothly round a corner.
                let reach = cluster.cell.size().x.max(SHORTEST_CHORD * cluster.font_size) / 2.0;
                let (back, front) = (path.point(start + along - reach), path.point(start + along + reach));
                (
                    Vec2::new(baseline_center.x, self.origin.y),
                    back.midpoint(front),
                    (front - back).normalize_or(Vec2::X),
                )
            }
        };
        let turn = Mat2::from_cols(direction, direction.perp());
        Affine2::from_mat2_translation(turn, to - turn * from)
    }
}

/// A flattened path, with at least two points.
struct Polyline {
    points: Vec<Vec2>,
    /// The px along the path of each point. They always rise.
    distances: Vec<f32>,
}

impl Polyline {
    fn parse(data: &str) -> Result<Self> {
        let path = path_data::parse(data)?;
        let mut line = Self { points: Vec::new(), distances: Vec::new() };
        let mut start = kurbo::Point::ZERO;
        kurbo::flatten(&path, f64::from(TOLERANCE) / 4.0, |element| {
            if let PathEl::MoveTo(point) = element {
                start = point;
            }
            let point = element.end_point().unwrap_or(start);
            line.push(Vec2::new(point.x as f32, point.y as f32));
        });
        if line.points.len() < 2 { Err(path_data::refuse("the path has no length".into())) } else { Ok(line) }
    }

    fn push(&mut self, point: Vec2) {
        let distance = self.points.last().map_or(0.0, |last| self.length() + last.distance(point));
        if self.points.is_empty() || distance > self.length() + 1e-3 {
            self.points.push(point);
            self.distances.push(distance);
        }
    }

    fn length(&self) -> f32 {
        self.distances.last().copied().unwrap_or_default()
    }

    /// The point `distance` px along. A closed path goes round again, and an open one goes straight on.
    fn point(&self, distance: f32) -> Vec2 {
        let last = self.points.len() - 1;
        let is_closed = self.points[0].distance(self.points[last]) < 0.01;
        let distance = if is_closed { distance.rem_euclid(self.length()) } else { distance };
        let end = self.distances.partition_point(|&reached| reached < distance).clamp(1, last);
        let (before, after) = (self.distances[end - 1], self.distances[end]);
        self.points[end - 1] + (self.points[end] - self.points[end - 1]) * ((distance - before) / (after - before))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_open_path_goes_straight_on_and_a_closed_one_goes_round() {
        let open = Polyline::parse("M 0 0 H 100 V 50").unwrap();
        assert_eq!(
            [-10.0, 125.0, 200.0].map(|at| open.point(at).to_array()),
            [[-10.0, 0.0], [100.0, 25.0], [100.0, 100.0]]
        );
        let square = Polyline::parse("M 0 0 h 100 v 100 h -100 z").unwrap();
        assert_eq!([-25.0, 450.0].map(|at| square.point(at).to_array()), [[0.0, 25.0], [50.0, 0.0]]);
    }

    #[test]
    fn a_path_that_would_exhaust_memory_is_refused() {
        let refusal = |data: &str| Polyline::parse(data).err().unwrap().message().to_owned();
        for data in ["M0 0a9 3e38 0 0 0 1e19 0", "M0 0A1E+70.5e70 0 11 9 9", "M0 0a1 1 0 011.e70 0"] {
            assert_eq!(refusal(data), "the path goes further than 100000 px", "{data}");
        }
        assert_eq!(refusal(&"M0 0h1".repeat(11_000)), "the path is longer than 65536 bytes");
        let half_circle = Polyline::parse("M.0000001234567891.5a5e3 5e3 0 1110000-1e-30").unwrap();
        assert!((half_circle.length() - 5e3 * std::f32::consts::PI).abs() < 1.0);
    }

    #[test]
    fn what_is_no_path_is_refused() {
        for data in ["", "circle", "M 5 5", "M 5 5 L 5 5", "L 1", "M 0 0 L 1e999 0", "M 0 0 L 1e30 0"] {
            assert!(Polyline::parse(data).is_err(), "{data}");
        }
    }
}
