"""Live control and packs. Expected values come from linear fades."""

import pytest

import kinetype


def fade(start, end):
    return {"tracks": [{"type": "opacity", "from": start, "to": end, "duration": 1, "interp": "linear"}]}


def square():
    layer = {"rect": [20, 20], "style": {"color": "{tint}"}, "in": fade(0, 1), "out": fade(1, 0)}
    tint = {"type": "color", "default": "red"}
    return kinetype.Scene({"size": [40, 40], "variables": {"tint": tint}, "layers": [layer]})


def test_it_holds_changes_and_leaves_on_cue():
    live = kinetype.Live(square(), transition=2)
    live.play(10)
    assert (live.phase(10.5), live.phase(500), live.is_still(500)) == ("entering", "holding", True)
    live.update(500, {"tint": "blue"})
    assert live.frame(501)[20, 20].tolist() == pytest.approx([127.5, 0, 127.5, 255], abs=1)
    with pytest.raises(kinetype.InputError, match="tint"):
        live.update(501, {"tnit": "lime"})
    live.skip(501)
    live.stop(501)
    assert live.frame(501.75)[20, 20].tolist() == pytest.approx([0, 0, 255, 63.75], abs=1)
    assert (live.phase(501.75), live.settles_at, live.phase(502)) == ("exiting", 502, "off")


def test_a_pack_opens_as_a_scene_with_its_variables(tmp_path):
    (tmp_path / "square.kinetype").write_bytes(square().pack())
    packed = kinetype.Scene(tmp_path / "square.kinetype", {"tint": "lime"})
    assert packed.frame(1.5)[20, 20].tolist() == [0, 255, 0, 255]
