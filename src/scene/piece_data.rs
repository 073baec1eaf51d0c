//! The pieces of a frame, as `kinetype data` lists them.

use glam::{Mat3, Vec2};
use serde::Serialize;

use super::Scene;
use super::poser::{Instant, Poser};
use crate::AnimationFrameData;
use crate::paint::{Painter, Piece};

#[derive(Serialize)]
pub(super) struct PieceData {
    character: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    index: Option<usize>,
    /// At rest, in its layer's px.
    outline: Vec<Vec<[f32; 2]>>,
    /// Each one's middle and side, where it is now, in the same space.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    dust: Vec<[f32; 3]>,
    transform: [f32; 6],
    #[serde(skip_serializing_if = "Option::is_none")]
    perspective: Option<[f32; 3]>,
    opacity: f32,
    color: [f32; 4],
    fill_color: [f32; 4],
}

impl Scene {
    /// Those of `frame`, which is the frame data at `time`.
    pub(super) fn piece_data(&self, frame: &[AnimationFrameData], time: f64) -> Vec<PieceData> {
        let (mut all, mut poser) = (Vec::new(), Poser::default());
        for (index, layer) in self.bound_layers().iter().enumerate() {
            let frame = &frame[layer.characters.clone()];
            if frame.iter().any(|data| data.piece_weight > 0.0) {
                let on_canvas = poser.on_canvas(self.stage(), index, Instant::at(time)).transform;
                let outer = Mat3::from(self.viewport().transform) * on_canvas;
                Painter::visit_pieces(&layer.prepared, frame, |character, piece| {
                    all.push(PieceData::new(layer.characters.start + character, piece, outer));
                });
            }
        }
        all
    }
}

impl PieceData {
    fn new(character: usize, piece: &Piece, outer: Mat3) -> Self {
        // Adding 0 turns −0 into 0.
        let [a, b, g, c, d, h, e, f, i] = (outer * piece.pose.transform).to_cols_array().map(|entry| entry + 0.0);
        let round = |px: f32| (px * 100.0).round() / 100.0;
        let place = |point: Vec2| (point + piece.glyph.origin).to_array().map(round);
        let (mut outline, mut dust) = (Vec::new(), Vec::new());
        let shapes = &piece.glyph.shapes;
        let of_picture = shapes.picture.iter().flat_map(|picture| picture.parts());
        for shape in shapes.picture.is_none().then_some(&shapes.fill).into_iter().chain(of_picture) {
            let whole = shape.contours().take(shape.contours().count() - shape.particles().len());
            outline.extend(whole.map(|contour| contour.iter().copied().map(place).collect()));
            dust.extend(shape.particles().map(|square| {
                let [x, y] = place(square.point(Vec2::splat(0.5)));
                [x, y, round(square.size().x)]
            }));
        }
        Self {
            character,
            index: piece.index,
            outline,
            dust,
            transform: [a, b, c, d, e, f],
            perspective: Some([g, h, i]).filter(|row| *row != [0.0, 0.0, 1.0]),
            opacity: piece.data.opacity,
            color: piece.data.color.to_array(),
            fill_color: piece.data.fill_color.to_array(),
        }
    }
}
