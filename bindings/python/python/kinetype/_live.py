"""Playing a scene in and out on cue."""

from collections.abc import Mapping
from typing import Literal

from . import _native
from ._json import variable_texts
from ._scene import Scene
from ._types import Picture


class Live:
    """Plays a scene in, holds it, changes its variables and plays it out. It starts off air.

    Times are seconds on any clock, and cues come in their order. A dissolve takes `transition` seconds, or 0.3.
    """

    def __init__(self, scene: Scene, *, transition: float | None = None) -> None:
        if not isinstance(scene, Scene):
            raise TypeError(f"Live needs a Title or a Scene, not {type(scene).__name__}")
        self._native = _native.Live(scene._native, transition)

    def play(self, time: float) -> None:
        """Plays in, and then holds."""
        self._native.play(time)

    def update(self, time: float, variables: Mapping[str, object]) -> None:
        """Dissolves to new values of some variables. If one is refused, nothing changes."""
        self._native.update(time, variable_texts(variables))

    def stop(self, time: float) -> None:
        """Plays out, from wherever it is."""
        self._native.stop(time)

    def skip(self, time: float) -> None:
        """Finishes the running entrance, dissolve or exit at once."""
        self._native.skip(time)

    def phase(self, time: float) -> Literal["off", "entering", "holding", "exiting"]:
        """Where it is at `time`."""
        return self._native.phase(time)

    @property
    def settles_at(self) -> float:
        """When the running entrance, dissolve or exit ends."""
        return self._native.settles_at()

    def is_still(self, time: float) -> bool:
        """Whether all pictures from `time` on are the same, until the next cue."""
        return self._native.is_still(time)

    def frame(self, time: float) -> Picture:
        """What is on air at `time`, as `Scene.frame` gives it."""
        return self._native.frame(time)
