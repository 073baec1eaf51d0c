from pathlib import Path

import kinetype

SAMPLE = Path(__file__).parents[3] / "tests/lottie/titles.json"


def test_an_import_gives_presets_and_a_scene(tmp_path):
    *presets, scene = kinetype.import_lottie(SAMPLE, tmp_path)
    assert [kinetype.load_preset(path)["name"] for path in presets] == ["../Sub: title", "Headline"]
    assert kinetype.Scene(scene).size == (640, 360)
