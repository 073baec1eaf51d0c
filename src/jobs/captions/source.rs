//! A transcript in a look, on a canvas.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;

use glam::Vec2;

use super::layout::{CaptionLayout, Page};
use super::page_layer::{NextLines, PageSequence};
use super::read::Timestamp;
use super::stacking::{self, Lane};
use super::styler::Styler;
use super::{Cue, Look, Transcript, pager};
use crate::input::json::to_value;
use crate::message::{Term, message};
use crate::scene::spec::CanvasSize;
use crate::scene::{BoundLayer, FrameRenderer, FrameSource, Pages, renderer_bytes};
use crate::text::{Face, Layout};
use crate::{Error, Fonts, FrameRate, Renderer, Result, Scene, SceneSpec, Warning, WarningKind};

/// Cues whose warnings are given. A font that lacks a script would otherwise warn of every one.
const WARNED_CUES: usize = 10;

/// Animated captions, for an [`Export`](crate::Export) to write. Their memory does not grow with their length.
///
/// ```
/// use kinetype::jobs::{Captions, Look, Transcript};
/// use kinetype::{Export, Fonts, Format, SceneSpec};
///
/// let transcript = Transcript::parse("talk.srt", "00:00:00,000 --> 00:00:01,500\nGood morning")?;
/// let canvas = SceneSpec::new().size(270, 480);
/// let captions = Captions::new(&transcript, &Look::load("pop")?, &canvas, &Fonts::new())?;
/// assert_eq!(Export::new("").format(Format::NULL).run(&captions)?.frames(), 45);
/// # Ok::<(), kinetype::Error>(())
/// ```
pub struct Captions {
    /// The canvas and its own layers, and over them the `sequences`.
    scene: Scene,
    caption_layout: Arc<CaptionLayout>,
    sequences: Vec<Arc<PageSequence>>,
    /// The first page, which stands for all in what they share.
    sample: Option<BoundLayer>,
    /// One of each font that any cue uses.
    faces: Vec<Face>,
    transcript_file: Option<PathBuf>,
    warnings: Vec<Warning>,
}

impl Captions {
    /// `canvas` gives the size, the rate, the background, the sound, the seed and the motion blur. Its layers, if it has any,
    /// lie under the captions. Without a duration, it lasts until the last cue ends.
    ///
    /// # Errors
    /// If the canvas is not valid or has no fixed size, the look names a font or a file that is not there, or too many
    /// cues overlap.
    pub fn new(transcript: &Transcript, look: &Look, canvas: &SceneSpec, fonts: &Fonts) -> Result<Self> {
        let CanvasSize::Fixed(width, height) = canvas.size.check()? else {
            return Err(
                Error::input("captions cannot size their own canvas").with_help("give a size such as 1080x1920")
            );
        };
        let end = transcript.cues.iter().map(|cue| cue.end).fold(0.0, f64::max);
        let underlay = canvas.clone().duration(canvas.duration.unwrap_or(end)).build_with(fonts)?;
        let locate = |error| look.locate(error);
        let fonts = &fonts.with_loader(&look.origin.loader());
        let caption_layout = CaptionLayout::new(look, Vec2::new(width as f32, height as f32), fonts).map_err(locate)?;
        let (caption_layout, warnings) =
            (Arc::new(caption_layout), [transcript.warnings(), underlay.warnings()].concat());
        let mut captions = Self {
            scene: underlay,
            caption_layout,
            sequences: Vec::new(),
            sample: None,
            faces: Vec::new(),
            transcript_file: transcript.origin.file.clone(),
            warnings,
        };
        captions.add_pages(transcript).map_err(locate)?;
        let next_lines = captions.sequences.first().and_then(NextLines::of).map(|it| Arc::new(it) as Arc<dyn Pages>);
        let pages = captions.sequences.iter().map(|it| it.clone() as Arc<dyn Pages>);
        captions.scene = captions.scene.with_pages(next_lines.into_iter().chain(pages));
        Ok(captions)
    }

    fn add_pages(&mut self, transcript: &Transcript) -> Result<()> {
        let mut lanes: Vec<Lane> = Vec::new();
        let mut troubled = 0;
        let caption_layout = self.caption_layout.clone();
        let CaptionLayout { look, fonts, .. } = &*caption_layout;
        look.check_fonts(fonts)?;
        let mut styler = Styler::new(look, fonts);
        // Lanes fill from the edge inwards, so of cues that share their times at the bottom, the last goes first.
        let stacks_upwards = |a: &Cue, b: &Cue| a.time() == b.time() && caption_layout.anchor(a).fraction().y > 0.0;
        for cue in transcript.cues.chunk_by(stacks_upwards).flat_map(|cues| cues.iter().rev()) {
            let cue = &styler.styled(cue);
            let style = caption_layout.style(cue);
            let layout = caption_layout.measure(cue, &style)?;
            self.note_faces(&layout);
            for warning in layout.warnings.iter().filter(|warning| warning.kind() == WarningKind::MissingGlyph) {
                troubled += 1;
                let context = format!("in the cue at {}, ", Timestamp(cue.start));
                self.warnings.extend((troubled <= WARNED_CUES).then(|| warning.prefixed(&context)));
            }
            let pages = pager::pages(cue, &layout, caption_layout.capacity(cue), style.letter_spacing);
            stacking::add(&mut lanes, pages, &caption_layout)?;
        }
        self.warnings.extend(styler.warning());
        if troubled > WARNED_CUES {
            let message = format!("{} more cues have characters that no font has", troubled - WARNED_CUES);
            self.warnings.push(Warning::new(WarningKind::MissingGlyph, message));
        }
        stacking::lift(&mut lanes, &self.caption_layout)?;
        let sequence = |lane| PageSequence {
            lane,
            caption_layout: self.caption_layout.clone(),
            seed: self.scene.settings().seed,
            sound: self.scene.levels().clone(),
        };
        self.sequences = lanes.into_iter().map(sequence).map(Arc::new).collect();
        self.warnings.extend(self.miss());
        // What is wrong with the look shows now, and not an hour into the work.
        self.sample = self.sequences.first().map(|sequence| sequence.build(0)).transpose()?;
        let mut of_look =
            self.sample.iter().filter_map(|page| page.content.layout()).flat_map(|layout| &layout.warnings);
        self.warnings.extend(of_look.find(|warning| warning.kind() == WarningKind::CutOff).cloned());
        Ok(())
    }

    /// Says so if no cue is ever shown, as when an editor's timecode starts at one hour.
    fn miss(&self) -> Option<Warning> {
        let (first, length) = (self.pages().map(|page| page.cue.start).reduce(f64::min)?, self.scene.duration());
        let message = message![
            format!("no cue is shown: the first starts at {first:.2} s, and the output lasts {length:.2} s"),
            "; move them with ",
            Term::CueDelay
        ];
        let is_shown = |page: &Page| page.cue.end > 0.0 && page.cue.start < length;
        (!self.pages().any(is_shown)).then(|| Warning::new(WarningKind::LikelyMistake, message))
    }

    fn note_faces(&mut self, layout: &Layout) {
        for face in &layout.faces {
            if !self.faces.iter().any(|known| std::ptr::eq(known.data(), face.data())) {
                self.faces.push(face.clone());
            }
        }
    }

    fn pages(&self) -> impl Iterator<Item = &Page> {
        self.sequences.iter().flat_map(|sequence| &sequence.lane.pages)
    }

    /// The width and the height of their pictures in px.
    pub fn size(&self) -> (u32, u32) {
        self.scene.size()
    }

    /// The frames a second.
    pub fn frame_rate(&self) -> FrameRate {
        self.scene.frame_rate()
    }

    /// A means of drawing them into a buffer, or of having their display lists, for one thread.
    pub fn renderer(&self) -> Renderer {
        self.scene.renderer()
    }

    /// How many frames an export has: at least 1.
    pub fn frame_count(&self) -> u64 {
        self.scene.frame_count()
    }

    /// What the user should be told, such as the cues with characters that no font has.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The picture at `time` seconds.
    ///
    /// # Errors
    /// If `time` is infinite, is not a number, or is beyond 10¹² s either way.
    pub fn image(&self, time: f64) -> Result<image::RgbaImage> {
        self.scene.image(time)
    }
}

#[cfg(not(target_family = "wasm"))]
impl crate::Exportable for Captions {}

impl FrameSource for Captions {
    fn size(&self) -> (u32, u32) {
        self.scene.size()
    }

    fn frame_rate(&self) -> FrameRate {
        self.scene.frame_rate()
    }

    fn frame_count(&self) -> u64 {
        self.frame_count()
    }

    /// The middle of the first page, by when its entrance has finished.
    fn still_time(&self) -> f64 {
        self.pages().find(|page| page.cue.start >= 0.0).map_or(0.0, |page| page.cue.start.midpoint(page.cue.end))
    }

    fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.scene.fingerprint(), self.caption_layout.fonts.loader().fingerprint()).hash(&mut hasher);
        let look = &self.caption_layout.look;
        (to_value(look).to_string(), &look.fixed).hash(&mut hasher);
        self.faces.iter().for_each(|face| crc32fast::hash(face.data()).hash(&mut hasher));
        self.pages().for_each(|page| format!("{page:?}").hash(&mut hasher));
        hasher.finish()
    }

    fn input_files(&self) -> Vec<PathBuf> {
        let of_scene = self.scene.input_files().into_iter();
        let fonts = self
            .caption_layout
            .fonts
            .loader()
            .files()
            .into_iter()
            .chain(self.faces.iter().filter_map(Face::installed_file));
        of_scene.chain(fonts).chain(self.transcript_file.clone()).chain(self.caption_layout.look.files()).collect()
    }

    fn sound_scene(&self) -> Option<&Scene> {
        Some(&self.scene)
    }

    fn renderer_bytes(&self) -> u64 {
        renderer_bytes(&self.scene, self.scene.bound_layers().iter().map(|layer| &**layer).chain(&self.sample))
    }

    fn frame_renderer(&self) -> Box<dyn FrameRenderer + '_> {
        Box::new(self.renderer())
    }
}

impl fmt::Debug for Captions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Captions").field("pages", &self.pages().count()).finish_non_exhaustive()
    }
}
