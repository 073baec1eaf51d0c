import pickle

import numpy as np
import pytest

import kinetype

BAR = {"size": [40, 20], "layers": [{"rect": [10, 4], "position": [15, 10]}]}


def test_a_scale_and_a_region_give_the_px_that_arithmetic_does():
    scene = kinetype.Scene(BAR, scale=3, region=(10, 5, 20, 10))
    expected = np.zeros((30, 60), np.uint8)
    expected[9:21, :30] = 255
    assert scene.size == (60, 30)
    for copy in (scene, pickle.loads(pickle.dumps(scene))):
        assert np.array_equal(copy.frame(0)[..., 3], expected)


def test_a_title_takes_a_scale():
    assert kinetype.Title("Hi", size=(400, 200), scale=0.5).frame(0).shape == (100, 200, 4)
    with pytest.raises(kinetype.InputError, match=r"^scale"):
        kinetype.Title("Hi", scale=0)
