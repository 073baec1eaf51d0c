//! What happens to the word that is being spoken.

use std::ops::Range;

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Group;
use super::settings::ShineSettings;
use crate::curve::{Easing, INSTANT};
use crate::input::check_range;
use crate::text::Layout;
use crate::{AnimationFrameData, Character, Color, Rect, Result};

/// Seconds that the karaoke colour spends on a letter at most, so that it does not crawl through a pause.
const SLOWEST_LETTER: f64 = 0.12;
/// The width of the edge of a smooth sweep, in ems.
const SWEEP_EDGE: f32 = 0.12;

/// Any of a colour, a pop and a box. Lengths are multiples of the font size.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Highlight {
    /// The spoken word's colour.
    pub(crate) color: Option<Color>,
    /// Run the colour through each word letter by letter, and leave it on the words that have been spoken.
    karaoke: bool,
    /// With karaoke, move the colour as one edge through the letters, for as long as each syllable is sung.
    smooth: bool,
    /// The opacity of the words that are still to come.
    upcoming_opacity: f32,
    /// The spoken word pops to this scale, and its neighbours make room.
    scale: f32,
    /// The colour of a box that glides from word to word.
    pub(crate) box_color: Option<Color>,
    /// [x, y]: how far that box reaches beyond the word's width and beyond a height of one font size.
    pub(crate) box_padding: [f32; 2],
    /// The radius of its corners.
    pub(crate) box_radius: f32,
    /// Seconds in which the highlight passes from one word to the next.
    duration: f64,
}

impl Default for Highlight {
    fn default() -> Self {
        Self {
            color: None,
            karaoke: false,
            smooth: false,
            upcoming_opacity: 1.0,
            scale: 1.0,
            box_color: None,
            box_padding: [0.18, 0.12],
            box_radius: 0.22,
            duration: 0.15,
        }
    }
}

/// A word of a laid-out text.
pub(crate) struct SpokenWord {
    /// Its characters, and the white space after them.
    pub(crate) characters: Range<usize>,
    /// Around its cells at rest, on the last of its lines.
    pub(crate) rect: Rect,
    pub(crate) line: usize,
    /// Seconds from the layer's start. It lasts until the next word.
    pub(crate) time: Range<f64>,
    /// They cover its characters and its time.
    pub(crate) syllables: Vec<Syllable>,
    /// What it takes while it is spoken.
    pub(crate) color: Option<Color>,
}

/// A part of a word that has its own time, or the whole word.
pub(crate) struct Syllable {
    pub(crate) characters: Range<usize>,
    /// It lasts until the next one.
    pub(crate) time: Range<f64>,
    /// The seconds of that in which it is heard.
    pub(crate) length: f64,
}

/// Where the highlight is: `progress` of the way, from 0 to 1, onto `word` from the word before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Focus {
    pub(crate) word: usize,
    pub(crate) progress: f32,
}

impl Highlight {
    /// Smooth karaoke in this colour.
    pub(crate) fn sweep(color: Color) -> Self {
        Self { color: Some(color), karaoke: true, smooth: true, ..Self::default() }
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_range("upcoming_opacity", self.upcoming_opacity, 0.0..=1.0)?;
        check_range("scale", self.scale, 0.1..=4.0)?;
        self.box_padding.into_iter().try_for_each(|padding| check_range("box_padding", padding, -0.5..=4.0))?;
        check_range("box_radius", self.box_radius, 0.0..=4.0)?;
        check_range("duration", self.duration, 0.0..=10.0)
    }

    /// The most that a word, and so a line, is ever scaled.
    pub(crate) fn largest_scale(&self) -> f32 {
        (1.0 + (self.scale - 1.0) * overshoot(0.5)).max(1.0)
    }
}

/// A highlight on the words of one text.
pub(crate) struct WordHighlight {
    pub(crate) style: Highlight,
    pub(crate) words: Vec<SpokenWord>,
    /// When the highlight passes to another text, in seconds from the layer's start.
    pub(crate) end: f64,
}

impl WordHighlight {
    /// For a text that is all still to come.
    pub(crate) fn upcoming(opacity: f32) -> Self {
        Self {
            style: Highlight { upcoming_opacity: opacity, ..Highlight::default() },
            words: Vec::new(),
            end: f64::INFINITY,
        }
    }

    /// There is none before the first word. The highlight reaches a word before the next is due, however fast.
    pub(crate) fn focus(&self, time: f64) -> Option<Focus> {
        let words = &self.words;
        let word = words.partition_point(|word| word.time.start <= time + INSTANT).checked_sub(1)?;
        let Range { start, end } = words[word].time;
        (time + INSTANT < self.end)
            .then(|| Focus { word, progress: ramp(time - start, self.style.duration.min(end - start)) })
    }

    /// Lays the highlight at `time` over the presets' `frame`.
    pub(crate) fn apply(&self, layout: &Layout, time: f64, frame: &mut [AnimationFrameData]) {
        let (style, words, focus) = (&self.style, &self.words, self.focus(time));
        if words.is_empty() {
            frame.iter_mut().for_each(|pose| pose.opacity *= style.upcoming_opacity);
        }
        // Colour changes in the first third of the move, so that it is seen on the beat.
        let arrival = |index: usize| match focus {
            Some(focus) if focus.word == index && index > 0 => (focus.progress * 3.0).min(1.0),
            Some(focus) => f32::from(focus.word >= index),
            None => f32::from(time + INSTANT >= self.end),
        };
        let mark = |pose: &mut AnimationFrameData, color: Option<Color>, reached: f32, share: f32| {
            pose.opacity *= style.upcoming_opacity + (1.0 - style.upcoming_opacity) * reached;
            if let Some(color) = color.filter(|_| share > 0.0) {
                pose.fill_color = Color { a: color.a * share, ..color };
            }
        };
        for (index, word) in words.iter().enumerate() {
            if !style.karaoke {
                let (reached, share) = (arrival(index), arrival(index) - arrival(index + 1));
                frame[word.characters.clone()].iter_mut().for_each(|pose| mark(pose, word.color, reached, share));
                continue;
            }
            for syllable in &word.syllables {
                let characters = &layout.characters[syllable.characters.clone()];
                let poses = frame[syllable.characters.clone()].iter_mut();
                if style.smooth {
                    let angle = if runs_leftwards(&layout.characters[word.characters.clone()]) { 180.0 } else { 0.0 };
                    for (pose, reached) in poses.zip(smooth_sweep(syllable, characters, time)) {
                        mark(pose, word.color, reached, reached.floor());
                        if let Some(color) = word.color.filter(|_| reached > 0.0 && reached < 1.0) {
                            let edge = ShineSettings {
                                color,
                                width: SWEEP_EDGE,
                                angle,
                                group: Group::Character,
                                is_sweep: true,
                            };
                            (pose.shine, pose.settings.shine) = (reached, edge);
                        }
                    }
                } else {
                    let letters = characters.iter().filter(|it| !it.is_white_space).count();
                    for (letter, pose) in poses.enumerate() {
                        let reached = sweep(syllable, letter, letters, time);
                        mark(pose, word.color, reached, reached);
                    }
                }
            }
        }
        if let Some(Focus { word, progress }) = focus.filter(|_| style.scale != 1.0) {
            let gain = style.scale - 1.0;
            grow(layout, &words[word], 1.0 + gain * overshoot(progress), frame);
            if word > 0 && progress < 1.0 {
                grow(layout, &words[word - 1], 1.0 + gain * (1.0 - Easing::CUBIC_OUT.apply(progress)), frame);
            }
        }
    }
}

/// From 0 to 1 in `duration` seconds.
fn ramp(elapsed: f64, duration: f64) -> f32 {
    if elapsed >= duration { 1.0 } else { (elapsed / duration).max(0.0) as f32 }
}

/// Goes a quarter beyond 1 by half way, and settles.
pub(crate) fn overshoot(progress: f32) -> f32 {
    let left = 1.0 - progress;
    1.0 - 4.0 * left.powi(3) + 3.0 * left.powi(2)
}

/// How far the karaoke colour is into one of a syllable's `letters`. Its edge is a letter and a half wide.
fn sweep(syllable: &Syllable, letter: usize, letters: usize, time: f64) -> f32 {
    let Range { start, end } = syllable.time;
    let step = ((end - start) / (letters as f64 + 0.5)).min(SLOWEST_LETTER) * 0.8;
    ramp(time - start - letter as f64 * step, 1.5 * step)
}

/// How far an edge that crosses a syllable at an even speed is through each of its `characters`, from 0 to 1.
fn smooth_sweep(syllable: &Syllable, characters: &[Character], time: f64) -> impl Iterator<Item = f32> {
    let letters = characters.iter().filter(|it| !it.is_white_space);
    let edge = characters.first().map_or(0.0, |first| SWEEP_EDGE * first.font_size);
    let width: f32 = letters.map(|it| it.cell.size().x).sum();
    let progress = ramp(time - syllable.time.start, syllable.length);
    characters.iter().scan(progress * (width + edge), move |front, character| {
        // The first character of a ligature stands for all of it.
        let reached = (*front / (character.joint_cell.size().x + edge)).clamp(0.0, 1.0);
        *front -= if character.is_white_space { 0.0 } else { character.cell.size().x };
        Some(if progress >= 1.0 { 1.0 } else { reached })
    })
}

/// Whether a word is read from right to left.
fn runs_leftwards(word: &[Character]) -> bool {
    match word {
        [first, second, ..] if !second.is_white_space => second.cell.min.x < first.cell.min.x,
        _ => word.first().is_some_and(|only| only.is_in_rtl_paragraph),
    }
}

/// Scales `word` about its middle, and moves the rest of its line aside so that the gaps stay.
fn grow(layout: &Layout, word: &SpokenWord, scale: f32, frame: &mut [AnimationFrameData]) {
    let (line, middle) = (&layout.lines[word.line], word.rect.point(Vec2::splat(0.5)));
    let extra = (scale - 1.0) * word.rect.size().x;
    for &index in &line.characters {
        let (cell, pose) = (layout.characters[index as usize].joint_cell, &mut frame[index as usize]);
        if word.characters.contains(&(index as usize)) {
            pose.position_offset = pose.position_offset * scale + (cell.point(pose.pivot) - middle) * (scale - 1.0);
            pose.scale *= scale;
        } else {
            pose.position_offset.x += extra / 2.0 * (cell.min.x - middle.x).signum();
        }
        pose.position_offset.x += extra * (0.5 - line.alignment);
    }
}
