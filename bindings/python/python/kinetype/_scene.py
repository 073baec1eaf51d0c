"""Layers on a canvas over time."""

import base64
import json
import os
import tempfile
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal

import numpy as np

from . import _native
from ._errors import InputError, KinetypeWarning
from ._json import dumps, variable_texts
from ._ranges import bounds
from ._types import Character, Event, FrameData, Picture, Region, Report, StrPath

# A notebook keeps its pictures in its file, so a long animation shows only its start.
_PREVIEW_SECONDS = 10
_CHECKERBOARD = "repeating-conic-gradient(#2a2c33 0 25%, #34373f 0 50%) 0 0 / 24px 24px"

_Sound = tuple[str | None, float | None]
# What a scene is built from, and what a pickle of it holds: the arguments of the native class.
_Arguments = tuple[str | Path, list[tuple[str, str]], bool, float | None, Region | None, str | None, _Sound]


def _warn(messages: Iterable[str], depth: int) -> None:
    for message in messages:
        warnings.warn(message, KinetypeWarning, stacklevel=depth + 2)


class Scene:
    """A scene, from its file, a pack, a template's name or a dict. It never changes, and threads can share it.

    Iterating over it gives each frame. `variables` fill in its `{names}`, and `variant` picks another format.
    `scale` gives the same picture with so many times the px, and `region` shows only a left, a top, a width and a
    height of the canvas. `audio` and `audio_start` take the place of its own.
    """

    # How many calls lie between the user's code and `__init__`, so that a warning points at the former.
    _depth = 1

    def __init__(
        self,
        scene: StrPath | Mapping[str, Any],
        variables: Mapping[str, object] | None = None,
        *,
        variant: str | None = None,
        audio: StrPath | None = None,
        audio_start: float | None = None,
        scale: float | None = None,
        region: Region | None = None,
        system_fonts: bool = True,
    ) -> None:
        source = dumps(scene) if isinstance(scene, Mapping) else Path(os.path.expanduser(scene))
        values = variable_texts(variables or {})
        # A relative path would count from the scene's folder.
        sound = (None if audio is None else os.path.abspath(os.path.expanduser(audio)), audio_start)
        self.__setstate__((source, values, system_fonts, scale, region, variant, sound))
        _warn(self._native.warnings(), self._depth)

    def __getstate__(self) -> _Arguments:
        return self._arguments

    def __setstate__(self, arguments: _Arguments) -> None:
        self._arguments = arguments
        self._native = _native.Scene(*arguments)

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height of its pictures in px."""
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
        if not isinstance(picture, np.ndarray) or picture.dtype != np.uint8:
            raise InputError("`picture` must be a numpy array of uint8, with red, green, blue and alpha")
        self._native.draw_over(picture, time)

    def frame_data(self, time: float) -> list[FrameData]:
        """How each character looks at `time` seconds."""
        characters: list[FrameData] = self.data([time])["frames"][0]["characters"]
        return characters

    def texts(self, time: float) -> list[str]:
        """What each text layer reads at `time` seconds."""
        texts: list[str] = self.data([time])["frames"][0]["texts"]
        return texts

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
        encoder: Literal["builtin", "ffmpeg"] = "builtin",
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
        span = bounds("frames", frames)
        for name, count in (("start_number", start_number), ("threads", threads)):
            if count < 0:
                raise InputError(f"`{name}` cannot be {count}; use 0 or more")
        options = {
            "output": os.path.expanduser(output),
            "format": format,
            "frames": None if span is None else (span[0], span[1] - 1),
            "time": time,
            "alpha": alpha,
            "compression": compression,
            "encoder": encoder,
            "over": over and os.path.expanduser(over),
            "start_number": start_number,
            "resume": resume,
            "threads": threads,
        }
        paths, frame_count, byte_count, messages = self._native.save(options, progress)
        _warn(messages, 1)
        return Report(paths, frame_count, byte_count)

    def pack(self) -> bytes:
        """The scene and all that it needs, as the contents of a `.kinetype` file."""
        return self._native.pack()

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
