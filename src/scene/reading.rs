//! What each text layer reads at one time.

use super::built::Scene;
use super::layer::BoundLayer;
use super::poser::{Instant, Poser};
use crate::playback::check_time;
use crate::preset::{TrackType, TrackTypes};
use crate::{AnimationFrameData, Result};

impl Scene {
    /// What each text layer reads at `time` seconds, without markup, in the order of its [`layers`](Self::layers).
    ///
    /// Counters and changes alter that. Entrances, exits and a layer's own time do not: those are in its frame data.
    ///
    /// # Errors
    /// As [`frame_data`](Self::frame_data).
    pub fn texts(&self, time: f64) -> Result<Vec<String>> {
        check_time(time)?;
        let mut poser = Poser::default();
        let texts = self.bound_layers().iter().enumerate().filter(|(_, layer)| layer.content.layout().is_some());
        Ok(texts.map(|(index, layer)| self.reading(index, layer, time, &mut poser)).collect())
    }

    fn reading(&self, index: usize, layer: &BoundLayer, time: f64, poser: &mut Poser) -> String {
        let layout_of = |text: usize| layer.texts().nth(text)?.content.layout();
        let current =
            layer.sequence_part.as_ref().map_or(Ok(0), |place| place.reading((time - layer.start).max(0.0), layout_of));
        let text = match current {
            Ok(text) => layer.texts().nth(text).unwrap_or(layer),
            Err(board) => return board,
        };
        let Some(layout) = text.content.layout() else { return String::new() };
        if layout.numbers.is_empty() && text.sequence_part.is_none() {
            return layout.plain.clone();
        }
        let mut frame = vec![AnimationFrameData::IDENTITY; layout.characters.len()];
        text.pose(time, 0, &mut poser.scratch, &mut frame);
        // A group's preset counts in each of its layers.
        for node in self.tree().outwards(index) {
            if let Some((outer, _)) = poser.unit(self.stage(), node, Instant::at(time)) {
                frame.iter_mut().for_each(|data| data.stack(outer, TrackTypes::NONE.with(TrackType::Count)));
            }
        }
        layout.rewritten(|character, text| {
            let number =
                layout.numbers.get(layout.numbers.partition_point(|number| number.characters.end <= character));
            let counted = number.filter(|number| number.characters.contains(&character)).map(|number| {
                let column = number.columns[character - number.characters.start];
                (number.zero, column.is_digit, frame[number.characters.start].digit(number, column))
            });
            match counted {
                _ if frame[character].settings.change.is_untyped => {}
                Some((_, _, None)) => {}
                Some((zero, true, Some(digit))) => text.extend((zero..).nth(digit.into())),
                _ => text.push_str(&layout.characters[character].text),
            }
        })
    }
}
