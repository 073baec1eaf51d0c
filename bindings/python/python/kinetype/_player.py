"""Playing, pausing and mixing presets as a program runs."""

import json
from collections.abc import Mapping

from . import _native
from ._errors import InputError
from ._json import dumps
from ._native import AnimationState
from ._presets import load_preset
from ._ranges import bounds
from ._scene import Scene
from ._types import Event, FrameData, Picture, Preset


class Player:
    """Plays and mixes clips on the characters of a scene, in place of the scene's own presets."""

    def __init__(self, scene: Scene) -> None:
        if not isinstance(scene, Scene):
            raise TypeError(f"a Player needs a Title or a Scene, not {type(scene).__name__}")
        self._native = _native.Player(scene._native)
        self._states: dict[str, AnimationState] = {}

    def add(
        self, name: str, preset: Preset | None = None, *, span: range | None = None, seed: int = 0
    ) -> AnimationState:
        """Adds a stopped clip. Without a `preset`, its `name` is one. `span` limits it to those characters."""
        preset = name if preset is None else preset
        source = dumps(preset if isinstance(preset, Mapping) else load_preset(preset))
        self._states[name] = self._native.add(name, source, bounds("span", span), seed)
        return self._states[name]

    def remove(self, name: str) -> None:
        """Takes a clip out at once."""
        self._native.remove(name)
        del self._states[name]

    def __getitem__(self, name: str) -> AnimationState:
        if name not in self._states:
            raise InputError(f"unknown clip `{name}`; the player has: {', '.join(self._states) or 'none'}")
        return self._states[name]

    def cross_fade(self, old: str, new: str, seconds: float) -> None:
        """Stops one clip and plays another, fading both."""
        self._native.cross_fade(old, new, seconds)

    @property
    def time(self) -> float:
        """The sum of its steps, in seconds."""
        return self._native.time()

    def update(self, step: float) -> list[Event]:
        """Moves on by `step` seconds, and gives what happened."""
        return [event | {"clip": clip} for clip, event in json.loads(self._native.update(step))]

    def seek(self, time: float) -> None:
        """Jumps to `time`, forwards or backwards."""
        self._native.seek(time)

    def frame(self) -> Picture:
        """The picture now."""
        return self._native.frame()

    def frame_data(self) -> list[FrameData]:
        """How each character looks now."""
        characters: list[FrameData] = json.loads(self._native.frame_data())
        return characters
