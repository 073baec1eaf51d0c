"""Python's values as the JSON that the engine reads."""

import json
import os
from collections.abc import Mapping
from fractions import Fraction

import numpy as np

from ._errors import InputError


def _plain(value: object) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Fraction):
        return str(value)
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a {type(value).__name__} cannot be part of a scene or a preset")


def dumps(value: object) -> str:
    try:
        return json.dumps(value, default=_plain, allow_nan=False)
    except ValueError as error:
        raise InputError(f"{error}; use finite numbers") from None


def variable_texts(variables: Mapping[str, object]) -> list[tuple[str, str]]:
    """Each name with its value, as `--set` takes them."""
    return [
        (name, dumps(value) if isinstance(value, list | tuple) else str(value)) for name, value in variables.items()
    ]
