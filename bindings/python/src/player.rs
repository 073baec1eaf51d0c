//! The player, on the characters of a scene.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use kinetype::playback::{ClipId, ClipOptions};
use kinetype::preset::Preset;
use pyo3::prelude::*;

use crate::errors::OrRaise;
use crate::scene::{Picture, Scene};
use crate::state::AnimationState;

/// The engine's player, which its states share.
#[derive(Clone)]
pub struct SharedPlayer(Arc<Mutex<kinetype::playback::Player>>);

impl SharedPlayer {
    pub fn lock(&self) -> MutexGuard<'_, kinetype::playback::Player> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pyclass]
pub struct Player {
    scene: Py<Scene>,
    player: SharedPlayer,
    names: HashMap<ClipId, String>,
}

#[pymethods]
impl Player {
    #[new]
    fn new(scene: Py<Scene>) -> Self {
        let player = kinetype::playback::Player::new(scene.get().scene.characters());
        Self { scene, player: SharedPlayer(Arc::new(Mutex::new(player))), names: HashMap::new() }
    }

    fn add(
        &mut self,
        name: String,
        preset_json: &str,
        span: Option<(usize, usize)>,
        seed: u64,
    ) -> PyResult<AnimationState> {
        let preset = Preset::parse(&name, preset_json).or_raise()?;
        let mut options = ClipOptions::new().seed(seed);
        if let Some((start, stop)) = span {
            options = options.span(start..stop);
        }
        let clip = self.player.lock().add_with(&name, &preset, &options).or_raise()?;
        self.names.insert(clip, name);
        Ok(AnimationState { player: self.player.clone(), clip })
    }

    fn remove(&mut self, name: &str) -> PyResult<()> {
        self.names.retain(|_, known| known != name);
        self.player.lock().remove(name).or_raise()
    }

    fn cross_fade(&self, old: &str, new: &str, seconds: f64) -> PyResult<()> {
        self.player.lock().cross_fade(old, new, seconds).or_raise()
    }

    fn time(&self) -> f64 {
        self.player.lock().time()
    }

    fn seek(&self, time: f64) -> PyResult<()> {
        self.player.lock().seek(time).or_raise()
    }

    /// Gives the events as JSON, each after its clip's name.
    fn update(&self, step: f64) -> PyResult<String> {
        let mut player = self.player.lock();
        player.update(step).or_raise()?;
        let events: Vec<_> = player.events().map(|(clip, event)| (self.names.get(&clip), event)).collect();
        serde_json::to_string(&events).or_raise()
    }

    fn frame_data(&self) -> PyResult<String> {
        serde_json::to_string(self.player.lock().evaluate()).or_raise()
    }

    fn frame<'py>(&self, py: Python<'py>) -> PyResult<Picture<'py>> {
        let frame = self.player.lock().evaluate().to_vec();
        self.scene.get().picture(py, |renderer| renderer.render_data(&frame))
    }
}
