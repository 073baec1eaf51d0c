"""The built-in presets, and preset files."""

import json
import os
from typing import Any

from . import _native
from ._types import StrPath


def preset_names() -> list[str]:
    """The names of the built-in presets."""
    return _native.preset_names()


def load_preset(reference: StrPath) -> dict[str, Any]:
    """A built-in preset or a file, with any parameters ("rise:distance=80"), as a dict to change and use."""
    preset: dict[str, Any] = json.loads(_native.preset_json(os.fspath(reference)))
    return preset
