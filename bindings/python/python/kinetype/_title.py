"""One text on a canvas."""

import os
import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal

from ._errors import InputError
from ._scene import Scene
from ._types import Preset, Region, StrPath

Presets = Preset | Sequence[Preset] | None

# Options of the command line that have another name here, and would be taken for styles.
_RENAMED = {"preset": "presets", "in": "entrance", "in_": "entrance", "out": "exit", "tag": "tags"}


def _given(fields: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value is not None}


def _literal(text: str) -> str:
    """A title has no variables, so its braces are literal."""
    if not isinstance(text, str):
        raise TypeError(f"a text must be a str, not {type(text).__name__}")
    return text.replace("{", "{{").replace("}", "}}")


def _listed(presets: Presets) -> list[Preset]:
    return [presets] if isinstance(presets, str | os.PathLike | Mapping) else list(presets or ())


def _in_terms_of_arguments(message: str) -> str:
    """Names a fault by the title's argument, and not by its place in the scene that stands for the title."""
    message = re.sub(r"^(layers\[0\](\.style)?|view)(\.|: )", "", message)
    return re.sub(r"^(in|out)(?=[\[:])", lambda slot: _RENAMED[slot[0]], message)


class Title(Scene):
    """A text with its presets. The arguments are the options of `kinetype render`, with `_` for `-`.

    A preset is a name (with any parameters: "rise:distance=80"), a path or a dict. Each of `presets` takes the slot
    of its own phase. Any further keyword is a style option, such as `font`, `font_size`, `color` or `shadow`.
    """

    _depth = 2

    def __init__(
        self,
        text: str,
        presets: Presets = (),
        *,
        entrance: Presets = (),
        loop: Presets = (),
        exit: Presets = (),
        then: str | Sequence[str] = (),
        change: Presets = (),
        change_duration: float | None = None,
        stay: float | None = None,
        cycle: bool = False,
        markup: bool = False,
        tags: Mapping[str, Preset] | None = None,
        size: tuple[int, int] | Literal["auto"] = (1920, 1080),
        scale: float | None = None,
        region: Region | None = None,
        fps: float | Fraction | str = 30,
        duration: float | None = None,
        start: float | None = None,
        hold: float | None = None,
        in_duration: float | None = None,
        out_duration: float | None = None,
        cps: float | None = None,
        punctuation_pause: float | None = None,
        word_times: Sequence[float] | None = None,
        word_beats: float | None = None,
        position: tuple[float, float] | None = None,
        anchor: str | None = None,
        background: StrPath | None = None,
        audio: StrPath | None = None,
        audio_start: float | None = None,
        motion_blur: float | None = None,
        motion_blur_samples: int | None = None,
        seed: int = 0,
        system_fonts: bool = True,
        **style: Any,
    ) -> None:
        if not isinstance(text, str):
            raise TypeError(f"`text` must be a str, not {type(text).__name__}")
        for name in style:
            if name in _RENAMED:
                raise InputError(f"unknown argument `{name}`; did you mean `{_RENAMED[name]}`?")
        layer = {
            "text": _literal(text),
            "then": [_literal(later) for later in ([then] if isinstance(then, str) else then)],
            "change": _listed(change),
            "change_duration": change_duration,
            "stay": stay,
            "cycle": cycle,
            "markup": markup,
            "style": _given(style),
            "presets": _listed(presets),
            "in": _listed(entrance),
            "loop": _listed(loop),
            "out": _listed(exit),
            "start": start,
            "hold": hold,
            "in_duration": in_duration,
            "out_duration": out_duration,
            "cps": cps,
            "punctuation_pause": punctuation_pause,
            "word_times": word_times,
            "word_beats": word_beats,
            "position": position,
            "anchor": anchor,
        }
        scene = {
            "size": size,
            "fps": fps,
            "duration": duration,
            "background": background,
            "audio": audio,
            "audio_start": audio_start,
            "motion_blur": _given({"shutter": motion_blur, "samples": motion_blur_samples}) or None,
            "seed": seed,
            "tags": tags,
            "layers": [_given(layer)],
        }
        try:
            super().__init__(_given(scene), scale=scale, region=region, system_fonts=system_fonts)
        except InputError as error:
            raise InputError(_in_terms_of_arguments(str(error))) from None
