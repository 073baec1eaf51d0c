//! Clips that are started, weighted and faded while they play.

use std::any::Any;
use std::collections::HashMap;
use std::sync::Arc;

use super::bound_clip::{BoundClip, ClipTime};
use super::checks::{check_seconds, check_step, check_time};
use super::custom::BlendIds;
use super::id::Id;
use super::mixer::Mixer;
use super::weights::ClipWeight;
use super::{AnimationState, ClipOptions, Event};
use crate::input::names;
use crate::preset::Preset;
use crate::{AnimationFrameData, Character, Error, Result};

/// A handle to a clip of a [`Player`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClipId(Id);

/// A clip's handle or its name. Methods take either.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum ClipKey<'a> {
    /// What [`Player::add`] returned.
    Id(ClipId),
    /// What [`Player::add`] was given.
    Name(&'a str),
}

impl From<ClipId> for ClipKey<'_> {
    fn from(id: ClipId) -> Self {
        Self::Id(id)
    }
}

impl<'a> From<&'a str> for ClipKey<'a> {
    fn from(name: &'a str) -> Self {
        Self::Name(name)
    }
}

/// Mixes any number of clips on one text. Each has an [`AnimationState`], through which it is played.
///
/// Each frame, call [`update`](Self::update) and then [`evaluate`](Self::evaluate). Neither allocates, except for the
/// first `evaluate` after a clip is added. A method that is given an unknown clip returns an error.
#[derive(Debug)]
pub struct Player {
    characters: Vec<Character>,
    /// In the order of their ids.
    entries: Vec<Entry>,
    ids: HashMap<Box<str>, Id>,
    time: f64,
    blend_ids: BlendIds,
    mixer: Mixer,
    needs_reserve: bool,
    frames: Vec<AnimationFrameData>,
}

#[derive(Debug)]
struct Entry {
    name: Box<str>,
    clip: Arc<BoundClip>,
    state: AnimationState,
}

impl Player {
    /// A player for `characters`, with no clips.
    pub fn new(characters: &[Character]) -> Self {
        Self {
            characters: characters.to_vec(),
            entries: Vec::new(),
            ids: HashMap::new(),
            time: 0.0,
            blend_ids: BlendIds::default(),
            mixer: Mixer::default(),
            needs_reserve: false,
            frames: vec![AnimationFrameData::IDENTITY; characters.len()],
        }
    }

    /// Binds `preset` to the whole text, as a stopped clip.
    ///
    /// # Errors
    /// If `name` is taken, or a custom track's blend id is in use for another type.
    pub fn add(&mut self, name: &str, preset: &Preset) -> Result<ClipId> {
        self.add_with(name, preset, &ClipOptions::default())
    }

    /// As [`add`](Self::add), with a span, a seed or a pace.
    pub fn add_with(&mut self, name: &str, preset: &Preset, options: &ClipOptions) -> Result<ClipId> {
        if self.ids.contains_key(name) {
            return Err(Error::input(format!("there is already a clip named `{name}`"))
                .with_help("choose another name, or remove that clip first"));
        }
        let clip = Arc::new(options.bind(preset, &self.characters)?);
        self.blend_ids.register(&clip)?;
        let id = ClipId(clip.id);
        self.ids.insert(name.into(), clip.id);
        self.entries.push(Entry { name: name.into(), state: AnimationState::of_clip(&clip), clip });
        self.needs_reserve = true;
        Ok(id)
    }

    /// Takes a clip out at once. Its handle is unknown from then on.
    pub fn remove<'a>(&mut self, clip: impl Into<ClipKey<'a>>) -> Result<()> {
        let removed = self.entries.remove(self.find(clip.into())?);
        self.ids.remove(&removed.name);
        self.blend_ids = BlendIds::of(self.entries.iter().map(|entry| &*entry.clip))?;
        Ok(())
    }

    /// A clip's state.
    pub fn state<'a>(&self, clip: impl Into<ClipKey<'a>>) -> Result<&AnimationState> {
        Ok(&self.entries[self.find(clip.into())?].state)
    }

    /// A clip's state, to play, pause, stop or adjust it.
    pub fn state_mut<'a>(&mut self, clip: impl Into<ClipKey<'a>>) -> Result<&mut AnimationState> {
        let index = self.find(clip.into())?;
        Ok(&mut self.entries[index].state)
    }

    /// Stops one clip and plays another, fading both over `seconds`. If `to` still shows, it goes on from where it is.
    pub fn cross_fade<'a>(
        &mut self,
        from: impl Into<ClipKey<'a>>,
        to: impl Into<ClipKey<'a>>,
        seconds: f64,
    ) -> Result<()> {
        check_seconds("fade", seconds)?;
        let (from, to) = (self.find(from.into())?, self.find(to.into())?);
        self.entries[from].state.fade_out_over(seconds);
        self.entries[to].state.fade_in_over(seconds);
        Ok(())
    }

    /// The sum of its steps, in seconds.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Moves every clip on by `step` seconds.
    ///
    /// # Errors
    /// If `step` is negative or not a number.
    pub fn update(&mut self, step: f64) -> Result<()> {
        check_step(step)?;
        self.time += step;
        self.entries.iter_mut().try_for_each(|entry| entry.state.update(step))
    }

    /// Jumps to `time`, forwards or back. Each clip keeps the moments at which it was last played and stopped.
    ///
    /// # Errors
    /// If `time` is infinite or not a number.
    pub fn seek(&mut self, time: f64) -> Result<()> {
        check_time(time)?;
        let jump = time - std::mem::replace(&mut self.time, time);
        self.entries.iter_mut().for_each(|entry| entry.state.seek_by(jump));
        Ok(())
    }

    /// What happened in the last update, and in the calls just before it. Each clip's events are in order.
    pub fn events(&self) -> impl Iterator<Item = (ClipId, Event)> {
        self.entries.iter().flat_map(|entry| entry.state.events().iter().map(|event| (ClipId(entry.clip.id), *event)))
    }

    /// Each character's frame data, now.
    pub fn evaluate(&mut self) -> &[AnimationFrameData] {
        self.gather();
        self.mixer.mix(&self.blend_ids, &mut self.frames);
        &self.frames
    }

    /// Applies the custom tracks whose target is a `T`, as they mix now.
    pub fn apply<T: Any>(&mut self, target: &mut T) {
        self.gather();
        self.mixer.apply_to_host(&self.blend_ids, target);
    }

    fn gather(&mut self) {
        if std::mem::take(&mut self.needs_reserve) {
            self.mixer.reserve(self.entries.iter().map(|entry| &entry.clip), 0, self.frames.len());
        }
        self.mixer.clear();
        for Entry { clip, state, .. } in &self.entries {
            let weight = ClipWeight { weight: state.weight(), fade: state.fade(), ..ClipWeight::FULL };
            self.mixer.add(clip, ClipTime { layer: state.time(), ..ClipTime::at(state.current()) }, weight);
        }
    }

    fn find(&self, key: ClipKey) -> Result<usize> {
        let names = self.entries.iter().map(|entry| &*entry.name);
        match key {
            ClipKey::Name(name) => {
                let id = self.ids.get(name).ok_or_else(|| names::unknown("clip", name, names))?;
                self.find(ClipId(*id).into())
            }
            ClipKey::Id(ClipId(id)) => self
                .entries
                .binary_search_by_key(&id, |entry| entry.clip.id)
                .map_err(|_| Error::input("unknown clip").with_help("it was removed, or belongs to another player")),
        }
    }
}
