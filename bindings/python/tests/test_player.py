import numpy as np
import pytest

import kinetype


def hold(kind, value):
    return {
        "reveal": False,
        "tracks": [{"type": kind, "from": value, "to": value, "duration": 2, "character_delay": 0}],
    }


def test_weights_are_relative():
    player = kinetype.Player(kinetype.Title("a"))
    for degrees, weight in [(30, 3), (60, 7), (90, 5)]:
        state = player.add(f"turn {degrees}", hold("rotation", degrees))
        state.weight = weight
        state.play()
    player.update(0.1)
    assert player.frame_data()[0]["rotation"] == pytest.approx(64)


def test_a_cross_fade_moves_linearly():
    player = kinetype.Player(kinetype.Title("ab"))
    player.add("a", hold("translation", [100, 0]), span=range(1)).play()
    player.add("b", hold("translation", [-100, 0]), span=range(1))
    player.update(0.1)
    player.cross_fade("a", "b", 0.3)
    player.update(0.075)
    assert [data["position_offset"][0] for data in player.frame_data()] == pytest.approx([50, 0], abs=1e-3)


def test_a_state_wraps_and_reports():
    player = kinetype.Player(kinetype.Title("a"))
    state = player.add("turn", hold("rotation", 1))
    state.wrap_mode = "ping_pong"
    state.play()
    assert {"clip": "turn", "type": "pass_ended", "count": 1} in player.update(2.5)
    assert (state.status, state.time, state.current, player["turn"].wrap_mode) == ("playing", 2.5, 1.5, "ping_pong")


def test_a_player_draws_what_the_title_would():
    options = {"size": (240, 100), "font_size": 40}
    player = kinetype.Player(kinetype.Title("Hello", **options))
    player.add("rise").play()
    player.update(0.3)
    assert np.array_equal(player.frame(), kinetype.Title("Hello", "rise", **options).frame(0.3))


def test_misuse_raises():
    player = kinetype.Player(kinetype.Title("a"))
    state = player.add("wave")
    with pytest.raises(kinetype.InputError, match="weight"):
        state.weight = float("nan")
    player.remove("wave")
    for misuse in (state.play, lambda: player["wave"], lambda: player.update(-1)):
        with pytest.raises(kinetype.InputError):
            misuse()
