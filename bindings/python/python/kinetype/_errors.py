"""Exceptions and warnings. Their messages say what is wrong, where, and how to mend it."""


class KinetypeError(Exception):
    """The base of all of Kinetype's exceptions."""


class InputError(KinetypeError, ValueError):
    """A preset, a scene, a font or an argument is wrong."""


class OutputError(KinetypeError, OSError):
    """The machine or another program failed: a full disk, an unwritable folder, ffmpeg."""


class KinetypeWarning(UserWarning):
    """A missing glyph, text that is cut off, or a likely mistake."""
