"""Ranges of frames and of characters."""

from ._errors import InputError


def bounds(name: str, indices: range | None) -> tuple[int, int] | None:
    """The first index, and the one after the last."""
    if indices is None:
        return None
    if not isinstance(indices, range) or indices.step != 1 or not 0 <= indices.start < indices.stop:
        raise InputError(f"`{name}` cannot be {indices!r}; give a range without gaps, such as range(10, 20)")
    return indices.start, indices.stop
