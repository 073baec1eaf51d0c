//! The limits on a whole scene, which layers that are each within their own could pass together.

use std::io;

use crate::preset::Preset;
use crate::{Error, Result, limits};

/// Binding a track to a short span still takes as much memory as so many characters do.
const SHORTEST_SPAN: usize = 32;

/// What the layers have used so far. Each thing is counted before the work that it would cause.
#[derive(Default)]
pub(super) struct Budget {
    text_bytes: usize,
    characters: usize,
    preset_bytes: usize,
    track_characters: usize,
}

impl Budget {
    pub(super) fn add_text(&mut self, text: &str) -> Result<()> {
        self.text_bytes += text.len();
        check_text_bytes(self.text_bytes)
    }

    /// Each character is posed in each of the `samples` of motion blur.
    pub(super) fn add_characters(&mut self, count: usize, samples: usize) -> Result<()> {
        self.characters += count;
        let (characters, most) = (self.characters, limits::CHARACTERS);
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

    /// Counts a preset that is about to be bound to so many `characters`. Its own tables weigh as much as a track.
    pub(super) fn add_binding(&mut self, preset: &Preset, characters: usize) -> Result<()> {
        let span = characters.max(SHORTEST_SPAN);
        let keys = preset.resolved_tracks().iter().map(|track| track.keys.as_ref().map_or(0, |keys| keys.values.len()));
        self.track_characters += span + keys.map(|keys| keys.max(span)).sum::<usize>();
        if self.track_characters > limits::TRACK_CHARACTERS {
            return Err(Error::input("there are too many tracks for so many characters").with_help(format!(
                "use fewer presets, tags or characters: tracks × characters may come to {}",
                limits::TRACK_CHARACTERS
            )));
        }
        Ok(())
    }
}

pub(super) fn check_text_bytes(bytes: usize) -> Result<()> {
    if bytes <= limits::TEXT_BYTES {
        return Ok(());
    }
    Err(Error::input(format!("there is more than {} MB of text", limits::TEXT_BYTES >> 20))
        .with_help("split it into parts"))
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
        assert!([600_000, 400_000].iter().all(|&count| budget.add_characters(count, 1).is_ok()));
        assert!(budget.add_characters(1, 1).unwrap_err().message().contains("1000000 characters together"));
        let half = "a".repeat(4 << 20);
        assert!(budget.add_text(&half).and(budget.add_text(&half)).is_ok() && budget.add_text("a").is_err());
    }
}
