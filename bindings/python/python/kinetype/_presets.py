"""The built-in presets, and preset files."""

import json
import os
import warnings
from pathlib import Path
from typing import Any

from . import _native
from ._errors import KinetypeWarning
from ._types import StrPath


def preset_names() -> list[str]:
    """The names of the built-in presets."""
    return _native.preset_names()


def load_preset(reference: StrPath) -> dict[str, Any]:
    """A built-in preset or a file, with any parameters ("rise:distance=80"), as a dict to change and use."""
    preset: dict[str, Any] = json.loads(_native.preset_json(os.fspath(reference)))
    return preset


def import_lottie(file: StrPath, folder: StrPath) -> list[Path]:
    """Writes a preset for each text layer of a Lottie file, and then a scene that uses them. Returns their paths."""
    paths, losses = _native.import_lottie(os.fspath(file), os.fspath(folder))
    for loss in losses:
        warnings.warn(loss, KinetypeWarning, stacklevel=2)
    return paths
