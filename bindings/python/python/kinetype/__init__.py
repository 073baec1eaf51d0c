"""Animates text character by character, in any script, and renders it with alpha."""

from ._errors import InputError, KinetypeError, KinetypeWarning, OutputError
from ._live import Live
from ._native import VERSION as _VERSION
from ._native import AnimationState
from ._player import Player
from ._presets import import_lottie, load_preset, preset_names
from ._scene import Scene
from ._title import Title
from ._types import Character, Event, FrameData, Glyph, Report

__version__ = _VERSION

__all__ = [
    "AnimationState",
    "Character",
    "Event",
    "FrameData",
    "Glyph",
    "InputError",
    "KinetypeError",
    "KinetypeWarning",
    "Live",
    "OutputError",
    "Player",
    "Report",
    "Scene",
    "Title",
    "import_lottie",
    "load_preset",
    "preset_names",
]
