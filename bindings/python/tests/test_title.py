import base64
import io
import json
import pickle
import re
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import kinetype

PROJECT = Path(__file__).parents[3]
FADE = {"tracks": [{"type": "opacity", "from": 0, "to": 1, "duration": 1, "character_delay": 0}]}
SMALL = {"size": (240, 100), "font_size": 40}


def command(*args):
    return subprocess.run([sys.executable, "-m", "kinetype", *map(str, args)], check=False, capture_output=True)


def test_frames_files_and_data_equal_the_command_lines(tmp_path):
    text = "Hi {x} <b>"
    title = kinetype.Title(
        text, presets=["rise", "wave"], shadow="2px 2px 4px red", duration=0.5, in_duration=0.4, **SMALL
    )
    options = [text, "-p", "rise", "-p", "wave", "--shadow", "2px 2px 4px red", "--duration", 0.5, "--in-duration", 0.4]
    options += ["--size", "240x100", "--font-size", 40]
    assert command("render", *options, "-o", tmp_path / "cli").returncode == 0
    report = title.save(tmp_path / "python")
    files = sorted((tmp_path / "cli").iterdir())
    assert len(files) == len(title) == report.frames == 15
    for frame, file in zip(title, files, strict=True):
        assert np.array_equal(frame, np.asarray(Image.open(file)))
        assert file.read_bytes() == (tmp_path / "python" / file.name).read_bytes()
    assert title.data() == json.loads(command("data", *options).stdout)


def test_a_preset_is_a_name_a_path_or_a_dict(tmp_path):
    path = tmp_path / "mine.json"
    path.write_text(json.dumps(FADE))
    for preset in (FADE, path, str(path), [kinetype.load_preset(path)]):
        assert [data["opacity"] for data in kinetype.Title("ab", preset).frame_data(0.25)] == [0.25, 0.25]
    assert kinetype.Title("a", "rise:distance=80", font_size=100).frame_data(0)[0]["position_offset"] == [0, 80]
    assert "rise" in kinetype.preset_names()


def test_a_frame_is_height_by_width_by_four():
    title = kinetype.Title("I", FADE, fps=Fraction(30000, 1001), color="red", seed=np.int64(3), **SMALL)
    frame = title.frame(0.2)
    assert (frame.shape, frame.dtype, title.fps) == ((100, 240, 4), np.uint8, Fraction(30000, 1001))
    assert frame[50, 120].tolist() == [255, 0, 0, 51]


def test_a_scene_takes_variables():
    scene = kinetype.Scene(PROJECT / "examples/lower-third.json", {"name": "Zed", "role": 7})
    assert "".join(character["text"] for character in scene.characters) == "Zed7"
    assert scene.events[-1]["type"] == "finished"


def test_a_misspelt_variable_gets_a_warning():
    with pytest.warns(kinetype.KinetypeWarning, match="did you mean `name`"):
        kinetype.Scene(PROJECT / "examples/lower-third.json", {"nme": "Zed"})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"presets": "rize"}, "did you mean `rise`"),
        ({"font_sise": 3}, "did you mean `font_size`"),
        ({"presets": {"tracks": [{"type": "opacity", "weight": 3}]}}, r"tracks\[0\].weight"),
        ({"preset": "rise"}, "did you mean `presets`"),
        ({"out": "fade-out"}, "did you mean `exit`"),
        ({"font_size": -1}, "^font_size: "),
        ({"exit": ["fade-out", "rize"]}, r"^exit\[1\]: "),
        ({"size": (0, 0)}, "cannot be 0x0"),
        ({"duration": float("nan")}, "finite"),
    ],
)
def test_bad_input_raises_our_message(options, message):
    with pytest.raises(kinetype.InputError, match=message):
        kinetype.Title("a", **options)


def test_an_argument_of_the_wrong_kind_is_named(tmp_path):
    title = kinetype.Title("ab", None, **SMALL)
    mistakes = [
        ("`text` must be a str", lambda: kinetype.Title(3)),
        ("needs a Title", lambda: kinetype.Player("ab")),
        ("`span`", lambda: kinetype.Player(title).add("rise", span=range(0, 2, 2))),
        ("`frames`", lambda: title.save(tmp_path, frames=(0, 3))),
        ("`threads`", lambda: title.save(tmp_path, threads=-1)),
        ("`picture`", lambda: title.draw_over(np.zeros((100, 240, 4)), 0)),
    ]
    for message, mistake in mistakes:
        with pytest.raises((TypeError, kinetype.InputError), match=message):
            mistake()


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    (tmp_path / "a.json").write_text(json.dumps({"size": [240, 160], "layers": [{"text": "a"}]}))
    kinetype.Scene("~/a.json").save("~/a.png")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.json", "a.png"]


def test_a_pickled_title_draws_the_same():
    title = kinetype.Title("I", FADE, color="red", **SMALL)
    assert pickle.loads(pickle.dumps(title)).frame(0.2)[50, 120].tolist() == [255, 0, 0, 51]


def test_no_input_is_replaced_even_from_another_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    kinetype.Title("a", **SMALL).save("bg.png")
    (tmp_path / "a.json").write_text(json.dumps({"background": "bg.png", "layers": []}))
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    scene = kinetype.Scene("a.json")
    monkeypatch.chdir(tmp_path.parent)
    for name in ("bg.png", "nodir/../bg.png", "a.json"):
        with pytest.raises(kinetype.InputError, match="would destroy the input"):
            scene.save(tmp_path / name, format="png")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_failure_to_write_is_an_os_error(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(OSError, match="file"):
        kinetype.Title("a").save(tmp_path / "file/out")
    assert command("render", "a", "-p", "rize", "-o", tmp_path).returncode == 2


def test_messages_name_arguments_and_not_flags():
    with pytest.warns(kinetype.KinetypeWarning, match='lower `font_size`, or use `fit` or `size="auto"`$'):
        kinetype.Title("a", position=(0, 0))
    with pytest.raises(kinetype.InputError, match=re.escape("`kinetype.preset_names()` lists")):
        kinetype.Title("a", "qqqqqqqq")


def test_a_warning_points_at_the_callers_line():
    with pytest.warns(kinetype.KinetypeWarning, match="cut off") as caught:
        kinetype.Title("a", position=(0, 0))
    assert caught[0].filename == __file__


def test_drawing_over_a_picture_checks_its_shape():
    title = kinetype.Title("I", FADE, **SMALL)
    picture = np.full((100, 240, 4), (0, 0, 0, 255), np.uint8)
    title.draw_over(picture, 0.2)
    assert (picture[50, 120].tolist(), picture[0, 0].tolist()) == ([51, 51, 51, 255], [0, 0, 0, 255])
    for wrong in (picture[:50], np.asfortranarray(picture)):
        with pytest.raises(kinetype.InputError, match=r"\(100, 240, 4\)"):
            title.draw_over(wrong, 0)


def test_threads_share_a_title():
    title = kinetype.Title("Hello", "pop", **SMALL)
    times = [index / 40 for index in range(40)]
    with ThreadPoolExecutor(4) as pool:
        assert np.array_equal(list(pool.map(title.frame, times)), [title.frame(time) for time in times])


def test_ctrl_c_stops_an_export_that_has_released_the_gil(tmp_path):
    # The signal comes from a Python thread, which can only run while the export does not hold the GIL.
    def interrupt():
        while not any(tmp_path.glob("frame_*.png")):
            pass
        signal.raise_signal(signal.SIGINT)

    # A shell starts its background jobs with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    title = kinetype.Title("Hello", "wave", duration=10_000, **SMALL)
    with pytest.raises(KeyboardInterrupt):
        threading.Thread(target=interrupt, daemon=True).start()
        title.save(tmp_path)
    frames = list(tmp_path.glob("frame_*.png"))
    assert 0 < len(frames) < len(title)
    for frame in frames:
        Image.open(frame).load()


def test_progress_ends_at_the_total(tmp_path):
    calls = []
    kinetype.Title("a", FADE, **SMALL).save(
        tmp_path / "a.webp", frames=range(5, 15), progress=lambda *at: calls.append(at)
    )
    assert calls[-1] == (10, 10)


def test_a_notebook_gets_a_moving_picture():
    html = kinetype.Title("<script>", FADE, fps=10, **SMALL)._repr_html_()
    picture = Image.open(io.BytesIO(base64.b64decode(re.search('base64,([^"]*)', html)[1])))
    assert picture.n_frames == 11 and "<script>" not in html


def test_frame_data_has_a_type_for_the_field_of_every_track():
    schema = json.loads(command("schema", "preset").stdout)
    tracks = {variant["const"] for variant in schema["$defs"]["TrackType"]["oneOf"]}
    fields = tracks - {"translation"} | {"position_offset", "transform", "perspective"}
    assert set(kinetype.FrameData.__annotations__) == fields
