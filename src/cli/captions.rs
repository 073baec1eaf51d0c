//! `kinetype captions` and `kinetype looks`.

use std::path::PathBuf;

use clap::Args;

use super::args::{CanvasArgs, LayerArgs, OutputArgs, StyleArgs};
use super::{console, progress};
use crate::jobs::{Captions, Look, Transcript};
use crate::scene::spec::CanvasSize;
use crate::{Color, Encoding, Error, Export, Layer, Result, SceneSpec};

#[derive(Args, Clone, Debug)]
#[command(mut_arg("start", |arg| arg.help("Seconds by which all cues are delayed, or brought forward if negative")))]
#[command(mut_args(|arg| if ["then", "change", "change_duration", "stay", "cycle"].contains(&arg.get_id().as_str()) { arg.hide(true) } else { arg }))]
#[command(mut_arg("hold", |arg| arg.hide(true)), mut_arg("cps", |arg| arg.hide(true)))]
#[command(mut_arg("punctuation_pause", |arg| arg.hide(true)))]
pub(super) struct CaptionsArgs {
    /// SRT, WebVTT, ASS, SSA, LRC, SBV, TTML, or the JSON of Whisper, Deepgram, AssemblyAI or Remotion
    file: PathBuf,
    /// The file's encoding, such as windows-1251 [default: detected]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// A built-in look (see `kinetype looks`) or a file. Presets and style options take the place of its own
    /// [default: glide, with the styles of an ASS or TTML file]
    #[arg(long, value_name = "NAME|FILE")]
    look: Option<PathBuf>,
    /// A word or a phrase that stands out, with an emoji to follow it if one is given, such as money=💰
    #[arg(long, value_name = "WORD[=EMOJI]")]
    keyword: Vec<String>,
    /// A speaker's colour, such as Ada=gold
    #[arg(long, value_name = "NAME=CSS", value_parser = speaker_color)]
    speaker: Vec<(String, Color)>,
    /// The most words that are shown at once [default: the look's]
    #[arg(long, value_name = "N")]
    max_words: Option<u32>,
    /// The spoken word's colour [default: the look's]
    #[arg(long, value_name = "CSS")]
    highlight_color: Option<Color>,
    /// The colour of a box that glides to the spoken word [default: the look's]
    #[arg(long, value_name = "CSS")]
    highlight_box_color: Option<Color>,
    /// A scene that lies under the captions, and gives them its size and rate
    #[arg(long, value_name = "FILE")]
    scene: Option<PathBuf>,
    #[command(flatten)]
    pub(super) output: OutputArgs,
    #[command(flatten)]
    layer: LayerArgs,
    #[command(flatten)]
    canvas: CanvasArgs,
    #[command(flatten)]
    style: StyleArgs,
}

pub(super) fn run(args: &CaptionsArgs) -> Result<()> {
    let (captions, export) = args.prepare()?;
    progress::export(export, args.output.quiet, |export| export.run(&captions))
}

impl CaptionsArgs {
    /// Everything but the work.
    pub(super) fn prepare(&self) -> Result<(Captions, Export)> {
        let transcript = Transcript::load_as(&self.file, self.encoding)?;
        let mut canvas = self.scene.as_ref().map_or_else(|| Ok(SceneSpec::new()), SceneSpec::load)?;
        self.canvas.apply(&mut canvas)?;
        let video = self.output.video()?;
        if let Some(video) = &video {
            canvas.fit_pictures_to(video.size());
            canvas = canvas.frame_rate(self.canvas.fps.unwrap_or(video.frame_rate())).duration(video.duration());
        }
        let mut look =
            Look::load(self.look.clone().or(Look::builtin_names().next().map(Into::into)).unwrap_or_default())?;
        look.file_styles |= self.look.is_none();
        let mut layer = Layer::default().anchor(look.anchor());
        self.layer.apply(&mut layer);
        layer.then.clone_from(&self.layer.then);
        let look = self.overridden(look, &layer, canvas.size)?;
        let captions = Captions::new(&transcript.delayed(layer.start)?, &look, &canvas, &self.canvas.fonts())?;
        console::warnings(captions.warnings());
        let export = self.output.export(captions.frame_count(), video)?;
        Ok((captions, export))
    }

    /// `look` with the options that were given in place of its own. Theirs are px of the canvas.
    fn overridden(&self, mut look: Look, layer: &Layer, size: CanvasSize) -> Result<Look> {
        if layer.hold.or(layer.cps).or(layer.punctuation_pause).or(layer.word_beats).is_some() {
            return Err(Error::input(
                "captions take their pace from their file, and not from --hold, --cps or --word-beats",
            )
            .with_help("to show each word as it is spoken, use --look soft, or \"reveal\": \"word\" in a look"));
        }
        if !layer.then.is_empty()
            || !layer.change.0.is_empty()
            || layer.cycle
            || layer.stay.or(layer.change_duration).is_some()
        {
            return Err(Error::input("captions take their texts from their file, and not from --then or --change")
                .with_help("to animate each page, use --in and --out"));
        }
        if let Some(size) = size.fixed() {
            look = look.for_canvas(size);
        }
        look.set_font_size(self.style.apply(&look.style)?.font_size);
        look.style = self.style.apply(&look.style)?;
        look.adopt(layer)?;
        look.max_words = self.max_words.or(look.max_words);
        look.highlight.color = self.highlight_color.or(look.highlight.color);
        look.highlight.box_color = self.highlight_box_color.or(look.highlight.box_color);
        look.fixed = self.style.names().map(str::to_owned).collect();
        look.fixed.extend(self.highlight_color.or(self.highlight_box_color).map(|_| "highlight".to_owned()));
        for keyword in &self.keyword {
            let (words, emoji) =
                keyword.rsplit_once('=').map_or((&**keyword, None), |(words, emoji)| (words, Some(emoji)));
            look.add_keyword(words, emoji).map_err(|error| {
                Error::input(format!("--keyword {keyword}: {}", error.message()))
                    .with_help("write a word, or one with an emoji: money=💰")
            })?;
        }
        self.speaker.iter().try_for_each(|(name, color)| look.add_speaker(name, *color))?;
        Ok(look)
    }
}

fn speaker_color(text: &str) -> Result<(String, Color)> {
    let (name, color) =
        text.rsplit_once('=').ok_or_else(|| Error::input("write a name and a colour, such as Ada=gold"))?;
    Ok((name.to_owned(), color.parse()?))
}

#[derive(Args, Clone, Debug)]
pub(super) struct LooksArgs {
    /// Print this look's JSON
    name: Option<String>,
}

pub(super) fn list_looks(args: &LooksArgs) -> Result<()> {
    if let Some(name) = &args.name {
        return console::print(Look::builtin_source(name)?);
    }
    let line = |name| Ok(format!("{name:<9}{}\n", Look::load(name)?.description().unwrap_or_default()));
    console::print(&Look::builtin_names().map(line).collect::<Result<String>>()?)
}
