"""The shapes of the plain data that comes back. It is the JSON of `kinetype data`."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

StrPath: TypeAlias = str | os.PathLike[str]
Region = tuple[float, float, float, float]
Preset: TypeAlias = StrPath | Mapping[str, Any]
Picture: TypeAlias = NDArray[np.uint8]


class Glyph(TypedDict):
    font: int
    id: int
    position: list[float]


class Character(TypedDict):
    """A character at rest, in canvas px."""

    text: str
    layer: int
    line: int
    word: int
    font_size: float
    origin: list[float]
    cell: list[float]
    glyphs: list[Glyph]


class _CoreFrameData(TypedDict):
    position_offset: list[float]
    scale: list[float]
    rotation: float
    shear: list[float]
    pivot: list[float]
    color: list[float]
    opacity: float
    shadow_offset: list[float]
    shadow_color: list[float]
    letter_spacing: float


class FrameData(_CoreFrameData, total=False):
    """How a character looks at one time. A field beyond the core's ten is there only while it has an effect."""

    transform: list[float]
    perspective: list[float]
    blur: list[float]
    fill_color: list[float]
    stroke_width: float
    stroke_color: list[float]
    shadow_blur: float
    line_spacing: float
    rotation_x: float
    rotation_y: float
    font_variation: list[float]
    draw: float
    wipe: float
    write: float
    scramble: float
    shine: float
    path_offset: float
    image_offset: list[float]
    count: float
    advance: float
    size: list[float]
    piece_weight: float
    radial: list[float]
    wave: list[float]
    bulge: list[float]
    twist: float
    turbulence: list[float]
    drip: list[float]
    envelope: list[float]
    mosaic: float
    extrude: float
    bevel: float
    long_shadow: float
    depth_angle: float
    depth_color: list[float]
    light_angle: float
    metallic: float


class Event(TypedDict, total=False):
    """Something that happens. A scene's events have a `time`, and a player's a `clip`."""

    type: str
    time: float
    clip: str
    character: int
    count: int


@dataclass(frozen=True)
class Report:
    """What was written. Of a sequence, `paths` has the first and the last file."""

    paths: list[Path]
    frames: int
    bytes: int
