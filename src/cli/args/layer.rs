//! Options that animate and place a lone text.

use clap::Args;

use super::seconds;
use crate::input::json::from_value;
use crate::scene::spec::{PresetList, PresetSource};
use crate::{Anchor, Layer, Result};

#[derive(Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "Animation and position")]
pub(in crate::cli) struct LayerArgs {
    /// A built-in preset or a file, with any parameters: rise:distance=80,unit=word. Repeat it to stack presets
    #[arg(short, long, value_name = "NAME|FILE")]
    preset: Vec<String>,
    /// As --preset, but as the entrance whatever its phase
    #[arg(long = "in", id = "in", value_name = "NAME|FILE")]
    entrance: Vec<String>,
    /// As --preset, but as a loop
    #[arg(long = "loop", id = "loop", value_name = "NAME|FILE")]
    looping: Vec<String>,
    /// As --preset, but as the exit
    #[arg(long = "out", id = "out", value_name = "NAME|FILE")]
    exit: Vec<String>,
    /// A text to change to. Repeat it for more
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub(in crate::cli) then: Vec<String>,
    /// How one text becomes the next: scroll, rearrange, morph, retype, split-flap, or a preset. Give it twice for an exit and an entrance [default: scroll]
    #[arg(long, value_name = "NAME|FILE")]
    change: Vec<String>,
    /// Stretch or squeeze each change to so many seconds
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    change_duration: Option<f64>,
    /// Seconds for which each text stays [default: 1.5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    stay: Option<f64>,
    /// After the last text, go back to the first
    #[arg(long)]
    cycle: bool,
    /// Seconds before the text appears
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    start: Option<f64>,
    /// Seconds between the entrance and the exit [default: 1 if there are both]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true, conflicts_with = "duration")]
    pub(in crate::cli) hold: Option<f64>,
    /// Stretch or squeeze the entrance to so many seconds
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    in_duration: Option<f64>,
    /// Stretch or squeeze the exit to so many seconds
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    out_duration: Option<f64>,
    /// Reveal so many characters a second, with pauses at punctuation
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    cps: Option<f64>,
    /// With --cps: how long those pauses are, where 1 is the usual and 0 is none
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    punctuation_pause: Option<f64>,
    /// Words enter on the beats of --audio, so many beats apart: 1, 2, 0.5 …
    #[arg(long, value_name = "N", allow_negative_numbers = true, requires = "audio")]
    word_beats: Option<f64>,
    /// The point of the text that is placed: center, top_left, bottom, baseline_left … [default: center]
    #[arg(long, value_name = "POINT", value_parser = anchor)]
    anchor: Option<Anchor>,
    /// Where the anchor goes, in px [default: its side of the canvas, inside the margins]
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    position: Option<[f32; 2]>,
}

fn anchor(name: &str) -> Result<Anchor> {
    from_value(&name.into())
}

fn point(text: &str) -> Result<[f32; 2], &'static str> {
    match text.split_once(',').map(|(x, y)| (x.trim().parse(), y.trim().parse())) {
        Some((Ok(x), Ok(y))) => Ok([x, y]),
        _ => Err("write two numbers, such as 160,860"),
    }
}

impl LayerArgs {
    /// Puts the options that were given in place of the layer's own.
    pub(in crate::cli) fn apply(&self, layer: &mut Layer) {
        for (references, list) in [
            (&self.preset, &mut layer.presets),
            (&self.entrance, &mut layer.entrance),
            (&self.looping, &mut layer.looping),
            (&self.exit, &mut layer.exit),
            (&self.change, &mut layer.change),
        ] {
            if !references.is_empty() {
                *list = PresetList(references.iter().cloned().map(PresetSource::Reference).collect());
            }
        }
        layer.change_duration = self.change_duration.or(layer.change_duration);
        (layer.stay, layer.cycle) = (self.stay.or(layer.stay), self.cycle || layer.cycle);
        layer.start = self.start.unwrap_or(layer.start);
        layer.hold = self.hold.or(layer.hold);
        layer.in_duration = self.in_duration.or(layer.in_duration);
        layer.out_duration = self.out_duration.or(layer.out_duration);
        layer.cps = self.cps.or(layer.cps);
        layer.punctuation_pause = self.punctuation_pause.or(layer.punctuation_pause);
        layer.word_beats = self.word_beats.or(layer.word_beats);
        layer.anchor = self.anchor.unwrap_or(layer.anchor);
        layer.position = self.position.or(layer.position);
    }
}
