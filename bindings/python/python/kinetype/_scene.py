"""Layers on a canvas over time."""

import base64
import json
import tempfile
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal

from . import _native
from ._errors import InputError, KinetypeWarning
from ._json import dumps
from ._types import Character, Event, FrameData, Picture, Report, StrPath

# A notebook keeps its pictures in its file, so a long animation shows only its start.
_PREVIEW_SECONDS = 10
_CHECKERBOARD = "repeating-conic-gradient(#2a2c33 0 25%, #34373f 0 50%) 0 0 / 24px 24px"


def _warn(messages: Iterable[str], depth: int) -> None:
    for message in messages:
        warnings.warn(message, KinetypeWarning, stacklevel=depth + 2)


class Scene:
    """A scene, from its file or from a dict of the same shape. It never changes, and threads can share it.

    Iterating over it gives each frame. `variables` fill in its `{names}`.
    """

    # How many calls lie between the user's code and `__init__`, so that a warning points at the former.
    _depth = 1

    def __init__(
        self,
        scene: StrPath | Mapping[str, Any],
        variables: Mapping[str, object] | None = None,
        *,
        system_fonts: bool = True,
    ) -> None:
        source = dumps(scene) if isinstance(scene, Mapping) else Path(scene)
        values = [(name, str(value)) for name, value in (variables or {}).items()]
        self._native = _native.Scene(source, values, system_fonts)
        _warn(self._native.warnings(), self._depth)

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height in px."""
        return self._native.size()

    @property
    def fps(self) -> Fraction:
        """Frames a second, exactly."""
        return Fraction(*self._native.frame_rate())

    @property
    def duration(self) -> float:
        """In seconds."""
        return self._native.duration()

    @property
    def characters(self) -> list[Character]:
        """The characters of all layers, at rest."""
        characters: list[Character] = self.data([])["characters"]
        return characters

    @property
    def events(self) -> list[Event]:
        """When each character is revealed, and when the entrances have finished."""
        events: list[Event] = self.data([])["events"]
        return events

    def frame(self, time: float) -> Picture:
        """The picture at `time` seconds: height × width × 4 bytes of sRGB, with straight alpha."""
        return self._native.frame(time)

    def draw_over(self, picture: Picture, time: float) -> None:
        """Lays the frame at `time` over an RGBA `picture` of the same size, in place."""
        self._native.draw_over(picture, time)

    def frame_data(self, time: float) -> list[FrameData]:
        """How each character looks at `time` seconds."""
        characters: list[FrameData] = self.data([time])["frames"][0]["characters"]
        return characters

    def data(self, times: Iterable[float] | None = None) -> dict[str, Any]:
        """All that `kinetype data` prints, for `times` or else for every frame."""
        data: dict[str, Any] = json.loads(self._native.data(list(self._times() if times is None else times)))
        return data

    def save(
        self,
        output: StrPath,
        *,
        format: str | None = None,
        frames: range | None = None,
        time: float | None = None,
        alpha: Literal["straight", "premultiplied", "matte"] = "straight",
        compression: Literal["fast", "small"] = "fast",
        over: StrPath | None = None,
        start_number: int = 0,
        resume: bool = False,
        threads: int = 0,
        progress: Callable[[int, int], object] | None = None,
    ) -> Report:
        """Writes to a folder, a pattern, or a file whose extension picks the format, as `kinetype render` does.

        `progress` is called now and then with the frames done and their total. Ctrl-C, or an exception from
        `progress`, stops the work and leaves only whole files.
        """
        if frames is not None and (not frames or frames.step != 1 or frames.start < 0):
            raise InputError(f"`frames` cannot be {frames}; give consecutive frames, such as range(10, 20)")
        options = {
            "output": output,
            "format": format,
            "frames": None if frames is None else (frames[0], frames[-1]),
            "time": time,
            "alpha": alpha,
            "compression": compression,
            "over": over,
            "start_number": start_number,
            "resume": resume,
            "threads": threads,
        }
        paths, frame_count, byte_count, messages = self._native.save(options, progress)
        _warn(messages, 1)
        return Report(paths, frame_count, byte_count)

    def _times(self) -> Iterator[float]:
        numerator, denominator = self._native.frame_rate()
        return (index * denominator / numerator for index in range(len(self)))

    def __len__(self) -> int:
        return self._native.frame_count()

    def __iter__(self) -> Iterator[Picture]:
        return map(self.frame, self._times())

    def __repr__(self) -> str:
        width, height = self.size
        return f"<kinetype.{type(self).__name__} {width}x{height}, {len(self)} frames at {self.fps} fps>"

    def _repr_html_(self) -> str:
        """A moving picture for Jupyter."""
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "preview.apng")
            self.save(path, frames=range(min(len(self), 1 + int(_PREVIEW_SECONDS * self.fps))))
            encoded = base64.b64encode(path.read_bytes()).decode()
        style = f"max-width: min(100%, 800px); background: {_CHECKERBOARD}"
        return f'<img alt="animated text" style="{style}" src="data:image/png;base64,{encoded}">'
