import pickle
import wave

import numpy as np
import pytest

import kinetype


@pytest.fixture
def clicks(tmp_path):
    """Three seconds, with a click at 0.25 s and then every half second."""
    samples = np.zeros(3 * 8000, "<i2")
    samples[2000::4000] = 30000
    with wave.open(str(tmp_path / "clicks.wav"), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(samples.tobytes())
    return tmp_path / "clicks.wav"


def reveals(scene):
    return sorted({event["time"] for event in scene.events if "character" in event})


def test_a_title_lasts_as_long_as_its_sound_and_its_words_enter_on_beats(clicks):
    title = kinetype.Title("a b", audio=clicks, audio_start=1, word_beats=2)
    assert title.duration == 2
    assert reveals(title) == pytest.approx([0.25, 1.25], abs=0.005)


def test_a_template_takes_a_sound(clicks):
    scene = kinetype.Scene("lyric", {"line": "a b", "credit": ""}, audio=clicks, audio_start=0.1)
    assert reveals(pickle.loads(pickle.dumps(scene)))[-2:] == pytest.approx([0.15, 0.65], abs=0.005)
