//! Layout and frame data as JSON, for tools that take the animation without its pixels.

use std::collections::BTreeMap;
use std::io::Write;

use glam::{Mat3, Vec2};
use serde::{Serialize, Serializer};

use super::Scene;
use super::piece_data::PieceData;
use crate::curve::round_time;
use crate::playback::{TimedEvent, check_time};
use crate::text::Face;
use crate::{AnimationFrameData, Error, Result};

impl Scene {
    /// Writes the JSON of `kinetype data`: the fonts, the characters, the events, and the frame data at each of
    /// `times`. Frames are streamed, so their number costs no memory.
    ///
    /// # Errors
    /// If a time is out of range, in which case nothing is written, or if `writer` fails.
    pub fn write_data(&self, times: impl IntoIterator<Item = f64, IntoIter: Clone>, writer: impl Write) -> Result<()> {
        let times = times.into_iter();
        times.clone().try_for_each(check_time)?;
        let (fonts, characters) = self.layout_data();
        let (width, height) = self.size();
        let data = Data {
            version: 1,
            width,
            height,
            fps: self.frame_rate().as_f64(),
            duration: round_time(self.duration()),
            frame_count: self.frame_count(),
            fonts,
            characters,
            events: self.events(),
            frames: Streamed(times.map(|time| self.data_at(time))),
        };
        serde_json::to_writer(writer, &data).map_err(|cause| Error::io("write", "the data".as_ref(), &cause.into()))
    }

    fn layout_data(&self) -> (Vec<FontData<'_>>, Vec<CharacterData<'_>>) {
        let (mut fonts, mut characters) = (Vec::new(), Vec::new());
        for layer in self.bound_texts() {
            let layout = layer.content.layout();
            // Only the fonts that have a glyph in the text are listed.
            let mut font_of_face = vec![None; layout.map_or(0, |layout| layout.faces.len())];
            for character in layer.content.characters() {
                let mut glyphs = Vec::new();
                for (layout, glyph) in layout
                    .iter()
                    .flat_map(|layout| layout.glyphs_of(character).iter().map(move |glyph| (layout, glyph)))
                {
                    let face = glyph.face as usize;
                    let font = *font_of_face[face].get_or_insert_with(|| list_font(&mut fonts, &layout.faces[face]));
                    let matrix = Some(layout.faces[face].matrix).filter(|it| *it != glam::Mat2::IDENTITY);
                    glyphs.push(GlyphData { font, id: glyph.id, position: glyph.position, matrix });
                }
                let cell = character.cell;
                characters.push(CharacterData {
                    text: character.text(),
                    layer: layer.index.unwrap_or_default(),
                    line: character.line,
                    word: character.word,
                    font_size: character.font_size,
                    origin: character.origin,
                    cell: [cell.min.x, cell.min.y, cell.max.x, cell.max.y],
                    glyphs,
                });
            }
        }
        (fonts, characters)
    }

    fn data_at(&self, time: f64) -> FrameData {
        let frame = self.frame_data(time).unwrap_or_default();
        FrameData {
            time,
            texts: self.texts(time).unwrap_or_default(),
            pieces: self.piece_data(&frame, time),
            characters: self.poses(frame, time),
        }
    }

    fn poses(&self, frame: Vec<AnimationFrameData>, time: f64) -> Vec<Pose> {
        self.transforms_of(&frame, time)
            .into_iter()
            .zip(frame)
            .map(|((matrix, opacity), data)| Pose::new(data, matrix, opacity))
            .collect()
    }
}

/// The index of `face`'s font in `fonts`, where it is added if it is new.
fn list_font<'a>(fonts: &mut Vec<FontData<'a>>, face: &'a Face) -> usize {
    let font = FontData {
        family: face.family(),
        path: face.path().map(|path| path.to_string_lossy().into_owned()),
        index: face.index(),
        variations: face.axes().iter().map(|axis| (axis.name(), axis.value)).collect(),
    };
    fonts.iter().position(|known| *known == font).unwrap_or_else(|| {
        fonts.push(font);
        fonts.len() - 1
    })
}

#[derive(Serialize)]
struct Data<'a, Frames> {
    version: u32,
    width: u32,
    height: u32,
    fps: f64,
    duration: f64,
    frame_count: u64,
    fonts: Vec<FontData<'a>>,
    characters: Vec<CharacterData<'a>>,
    events: Vec<TimedEvent>,
    frames: Frames,
}

#[derive(PartialEq, Serialize)]
struct FontData<'a> {
    family: &'a str,
    path: Option<String>,
    index: u32,
    variations: BTreeMap<String, f32>,
}

#[derive(Serialize)]
struct CharacterData<'a> {
    text: &'a str,
    layer: usize,
    line: u32,
    word: u32,
    font_size: f32,
    origin: Vec2,
    cell: [f32; 4],
    glyphs: Vec<GlyphData>,
}

#[derive(Serialize)]
struct GlyphData {
    font: usize,
    id: u32,
    position: Vec2,
    #[serde(skip_serializing_if = "Option::is_none")]
    matrix: Option<glam::Mat2>,
}

#[derive(Serialize)]
struct FrameData {
    time: f64,
    texts: Vec<String>,
    characters: Vec<Pose>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pieces: Vec<PieceData>,
}

#[derive(Serialize)]
struct Pose {
    #[serde(flatten)]
    data: AnimationFrameData,
    transform: [f32; 6],
    /// The bottom row of the matrix, where it is not 0, 0, 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    perspective: Option<[f32; 3]>,
    /// That of its layer and its groups together, where it is not 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    layer_opacity: Option<f32>,
}

impl Pose {
    fn new(data: AnimationFrameData, matrix: Mat3, opacity: f32) -> Self {
        // Adding 0 turns −0 into 0.
        let [a, b, g, c, d, h, e, f, i] = matrix.to_cols_array().map(|entry| entry + 0.0);
        Self {
            data,
            layer_opacity: (opacity < 1.0).then_some(opacity),
            transform: [a, b, c, d, e, f],
            perspective: Some([g, h, i]).filter(|row| *row != [0.0, 0.0, 1.0]),
        }
    }
}

/// An array whose elements are made as they are written.
struct Streamed<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}
