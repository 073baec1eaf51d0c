//! The limits on a whole scene, which layers that are each within their own could pass together.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::spec::template::check_text_bytes;
use crate::assets::Loader;
use crate::paint::Svg;
use crate::preset::{Preset, ResolvedTrack};
use crate::{Color, Error, Result, limits};

/// Binding a track to a short span still takes as much memory as so many characters do.
const SHORTEST_SPAN: usize = 32;

/// How often a layer may be laid out. A row does so again for those that have to give way.
const RELAYOUTS: usize = 8;

/// What the layers have used so far. Each thing is counted before the work that it would cause.
#[derive(Default)]
pub(super) struct Budget {
    text_bytes: Tally,
    characters: Tally,
    layouts: usize,
    references: usize,
    /// Each SVG that has been read, with its path and its `currentColor`.
    svgs: Vec<(PathBuf, Color, Arc<Svg>)>,
    /// Each preset that has been loaded by its name, as a repeated layer does many times.
    pub(super) presets: HashMap<String, Arc<Preset>>,
    preset_bytes: usize,
    track_characters: usize,
    copied_characters: usize,
}

impl Budget {
    /// Takes back a layer's texts, which are about to be laid out again.
    pub(super) fn forget_texts(&mut self, layer: usize) {
        self.text_bytes.set(layer, 0);
        self.characters.set(layer, 0);
    }

    /// As [`add_characters`](Self::add_characters), for one more of a layer's texts.
    pub(super) fn add_text_characters(&mut self, layer: usize, count: usize, samples: usize) -> Result<()> {
        self.add_characters(layer, self.characters.of(layer) + count, samples)
    }

    pub(super) fn add_text(&mut self, layer: usize, text: &str) -> Result<()> {
        check_text_bytes(self.text_bytes.add(layer, text.len()))?;
        check_layouts(self.text_bytes.ever, RELAYOUTS * limits::TEXT_BYTES)
    }

    /// Counts that one of a scene's so many `layers` is laid out, perhaps again.
    pub(super) fn add_layout(&mut self, layers: usize) -> Result<()> {
        self.layouts += 1;
        check_layouts(self.layouts, RELAYOUTS * layers.max(limits::LAYERS))
    }

    /// Counts boxes of layers that another needs.
    pub(super) fn add_references(&mut self, count: usize) -> Result<()> {
        self.references += count;
        match self.references > limits::LAYERS * limits::REPEATED_LAYERS {
            true => Err(Error::input("too many rects lie around too many layers")
                .with_help("put each in the group of its layers")),
            false => Ok(()),
        }
    }

    pub(super) fn svg(&mut self, loader: &Loader, path: &Path, color: Color) -> Result<Arc<Svg>> {
        if let Some((.., svg)) = self.svgs.iter().find(|(known, own, _)| known == path && *own == color) {
            return Ok(svg.clone());
        }
        Ok(self.svgs.push_mut((path.to_owned(), color, Arc::new(Svg::load(loader, path, color)?))).2.clone())
    }

    /// Each character is posed in each of the `samples` of motion blur.
    pub(super) fn add_characters(&mut self, layer: usize, count: usize, samples: usize) -> Result<()> {
        let (characters, most) = (self.characters.set(layer, count), limits::CHARACTERS);
        if characters > most {
            return Err(Error::input(format!("the layers have more than {most} characters together"))
                .with_help("split the scene into parts"));
        }
        if characters * samples > most {
            return Err(Error::input(format!(
                "{characters} characters are too many for {samples} samples of motion blur"
            ))
            .with_help(format!("keep their product to {most}")));
        }
        Ok(())
    }

    /// Counts a preset that has been loaded.
    pub(super) fn add_preset(&mut self, preset: &Preset) -> Result<()> {
        // A counter cannot fail.
        let _ = serde_json::to_writer(ByteCounter(&mut self.preset_bytes), preset);
        if self.preset_bytes > limits::PRESET_BYTES {
            return Err(Error::input(format!(
                "the presets come to more than {} MB together",
                limits::PRESET_BYTES >> 20
            ))
            .with_help("use fewer of them, or fewer keys"));
        }
        Ok(())
    }

    /// Counts the copies of a preset on a layer of so many `characters`. Each is posed in each of the `samples`.
    pub(super) fn add_copies(&mut self, preset: &Preset, characters: usize, samples: usize) -> Result<()> {
        let copies: usize = preset.copies().map(|(set, _)| set.draws() as usize).sum();
        self.copied_characters += copies * characters.max(SHORTEST_SPAN) * samples;
        if self.copied_characters > limits::CHARACTERS {
            return Err(Error::input("there are too many copies of so many characters").with_help(format!(
                "use fewer copies, tags or characters: copies × characters × samples of motion blur may come to {}",
                limits::CHARACTERS
            )));
        }
        Ok(())
    }

    /// Counts a preset that is about to be bound to so many `characters`. Its own tables weigh as much as a track.
    pub(super) fn add_binding(&mut self, preset: &Preset, characters: usize) -> Result<()> {
        let span = characters.max(SHORTEST_SPAN);
        let keys = |track: &ResolvedTrack| track.keys.as_ref().map_or(0, |keys| keys.values.len());
        let of_copies = preset.copies.iter().flat_map(|(_, copies)| copies.resolved_tracks());
        self.add_tracks(
            span + preset
                .resolved_tracks()
                .iter()
                .chain(of_copies)
                .map(|it| keys(it).max(span * it.cost()))
                .sum::<usize>(),
        )
    }

    /// Counts tracks that are bound to so many characters together.
    pub(super) fn add_tracks(&mut self, characters: usize) -> Result<()> {
        self.track_characters += characters;
        if self.track_characters > limits::TRACK_CHARACTERS {
            return Err(Error::input("there are too many tracks for so many characters").with_help(format!(
                "use fewer presets, tags or characters: tracks × characters may come to {}",
                limits::TRACK_CHARACTERS
            )));
        }
        Ok(())
    }
}

/// A sum over layers, of which some are laid out again.
#[derive(Default)]
struct Tally {
    by_layer: HashMap<usize, usize>,
    sum: usize,
    /// With what has been replaced.
    ever: usize,
}

impl Tally {
    fn of(&self, layer: usize) -> usize {
        self.by_layer.get(&layer).copied().unwrap_or(0)
    }

    /// Gives the sum.
    fn add(&mut self, layer: usize, count: usize) -> usize {
        *self.by_layer.entry(layer).or_default() += count;
        (self.sum, self.ever) = (self.sum + count, self.ever + count);
        self.sum
    }

    /// Gives the sum.
    fn set(&mut self, layer: usize, count: usize) -> usize {
        self.sum = self.sum + count - self.by_layer.insert(layer, count).unwrap_or(0);
        self.ever += count;
        self.sum
    }
}

fn check_layouts(count: usize, most: usize) -> Result<()> {
    match count > most {
        true => Err(Error::input("rows within rows have to be laid out too often")
            .with_help("nest fewer, or give their texts a max_width")),
        false => Ok(()),
    }
}

struct ByteCounter<'a>(&'a mut usize);

impl io::Write for ByteCounter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        *self.0 += bytes.len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_layers_share_one_allowance() {
        let mut budget = Budget::default();
        assert!([600_000, 400_000].iter().all(|&count| budget.add_characters(count, count, 1).is_ok()));
        assert!(budget.add_characters(400_000, 400_000, 1).is_ok(), "a layer that is laid out again counts once");
        assert!(budget.add_characters(1, 1, 1).unwrap_err().message().contains("1000000 characters together"));
        let half = "a".repeat(4 << 20);
        assert!(budget.add_text(0, &half).and(budget.add_text(1, &half)).is_ok() && budget.add_text(2, "a").is_err());
    }
}
