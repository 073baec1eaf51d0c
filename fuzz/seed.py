#!/usr/bin/env python3
"""Fills corpus/, dictionaries/ and scratch/ from the project's own files."""

import hashlib
import json
import random
import re
import shutil
import subprocess
import zipfile
from collections.abc import Iterable
from pathlib import Path

FUZZ = Path(__file__).resolve().parent
ROOT = FUZZ.parent

# Each is an input of the `values` target. They also dress the small scenes.
STYLES = [
    "fill linear-gradient(to top left, gold, #ff4080 80%)",
    "fill radial-gradient(circle at 30% 40%, white, blue)",
    "fill url(picture.png)",
    "shadow 1px 2px 3px #0008, -1px 0 red",
    "glow 4px #0ff",
    "stroke 2px white, 1px black",
    "box_color navy",
    "margin 2px 4px",
    "fit 40x20",
    "path M0 20 C10 0 30 40 48 9 a9 9 0 0 1 5 5z",
    "arc 120",
    "font_variation wght=700",
    "font_feature liga=0, tnum",
    "font boxes-colr1.ttf",
    "lang tr",
    "letter_spacing 2",
    "word_spacing 2",
    "line_height 2",
    "max_width 30",
    "max_lines 1",
    "tab_size 2",
    "path_offset 2",
    "perspective 2",
    "stroke_width 1",
    "font_weight 700",
    "box_radius 2",
    "box_padding 2",
    "box_scope word",
    "fill_scope character",
    "align justify",
    "underline true",
    "writing_mode vertical",
    "writing_mode upright",
    "word_break word",
    "caret block 4px red",
    "character_width 9",
]
VALUES = [
    "formula 20 * sin(time * 4 + index / 2) % noise(x, y) - random(1e2, .5)",
    "formula t < 0.5 && !beat ? clamp(band(x), 0, 1) : pow(count, -width)",
    "easing cubic-bezier(0.2, 0, 0, 1)",
    "easing steps(4)",
    "easing spring(0.4)",
    "color oklch(70% 0.1 120deg / 0.5)",
    "color #ff800080",
    "fps 30000/1001",
    "fps 29.97",
    "preset rise:distance=80,unit=word,reverse",
    "expression 1 - $a * (2 + $b) / 8",
]
MARKUP = [
    "<ruby=とうきょう>東<b>京</b></ruby>の12月、<ruby=ab>لا</ruby>「タワー」",
    "It is <wave:speed=2>so <b>very</b></wave> <color=cyan>cold</color>.<pause=0.5s><br>R&amp;D &#x41; 1 < 2",
    "<size=150%><i>A</i></size> <font=arabic.ttf>سلام</font> <speed=2x><u><shake>e\u0301\t👩🏽‍🚀</shake></u></speed>",
]
CHANGES = [
    "$1,284.50 in 10:00\nlisten<br>B8 ١٢٣\n\nsilent سلام",
    "It is <swap>so|<b>very</b>|</swap> cold<wait> <swap>1|22</swap>\nहिन्दी 😀",
]
CAPTIONS = [
    "WEBVTT\n\n00:01.000 --> 00:03.000 line:0 align:start\n<v Ann>Hi <00:02.000><c.red>you</c> &amp; 今日は東京",
    '1\n00:00:01,000 --> 00:00:04,000\n{\\an8}- <font color="red">One, two</font> three four five.\n- <i>Six?</i>',
    '{"segments": [{"start": 0, "end": 3, "text": " Hi, you.", "words": [{"word": " Hi,", "start": 1, "end": 2}]}]}',
    "WEBVTT\n\nSTYLE\n::cue(.a) { color: red; font-size: 150% }\n\n0:0:1.40 --> 0:0:2.500 line:10%,end size:50%\n<c.a>a&eacute;",
    (
        "[Script Info]\nPlayResY: 90\nStyle: A,Inter,20,&H00FF00&\nDialogue: 0,0:00:01.00,0:00:03.00,A,Ann,0,0,9,,"
        "{\\an7\\pos(9,9)\\k50}a{\\kf9\\fs30\\fnx\\t(\\b1)}b\\Nc{\\rA\\p1}m 0"
    ),
    "[offset:-200]\n[00:01.00][00:05.00]F: <00:01.00>a <00:02.00>b<00:02.50>\n[00:03.00]\n[00:04.00].שלום",
    (
        '<tt xml:lang="tr" frameRate="24"><head><region xml:id="r" origin="10% 10%" fontSize="2c"/></head><body>'
        '<div timeContainer="seq"><p region="r" dur="00:00:02:12">a<br/><span begin="1s" color="red">b</span></p></div></body></tt>'
    ),
    '{"results": {"channels": [{"alternatives": [{"words": [{"word": "a", "start": 1, "end": 2, "speaker": 0}]}]}]}}',
    '{"audio_duration": 2, "words": [{"text": "a", "start": 1000, "end": 1500, "speaker": "A"}]}',
    '{"transcription": [{"text": "ab", "offsets": {"from": 0, "to": 2000}, "tokens": [{"text": "b", "offsets": {"from": 9}}]}]}',
    "00:01,0 --> 00:02,0\n<u>a</u> b\n\n00:02,0 --> 00:03,0\na <u>b</u>\n\n00:03,0 --> 00:05,0\na b\nc\n\n00:03,0 --> 00:05,0\nd",
]
PATTERNS = [
    'out/{name}.mov\nname,role\nAda,x\n../Grace,"Rear admiral, ""US"""',
    "out/{###}-{name}/f_%04d.png\nsep=;\nname;role\nnul;x",
    'a/.{name}{role}\n{"name": "Ada", "role": 1}\n{"name": ".", "role": null}',
    "shot_####.png\nname\trole\nAda\tx",
]


def files(*patterns: str) -> list[Path]:
    return sorted(path for pattern in patterns for path in ROOT.glob(pattern) if path.is_file())


def texts(*patterns: str) -> list[str]:
    return [path.read_text(encoding="utf-8") for path in files(*patterns)]


def json_blocks(page: str) -> list[str]:
    return re.findall(r"```json\n(.*?)```", texts(f"docs/{page}.md")[0], re.DOTALL)


def small_scenes() -> Iterable[str]:
    """Two for each built-in preset, on a canvas that is quick to draw."""
    subjects: list[dict[str, object]] = [
        {"text": "Ab {name}"},
        {"text": "A<wave>b</wave>\nC", "markup": True, "cps": 9, "out": "fade-out"},
        {"rect": [40, 9], "start": 0.1, "duration": 2},
        {"image": "picture.png", "loop": "preset.json", "position": [9, 9]},
        {"text": "A b", "word_times": [0, 1], "clips": [{"preset": "wave", "weight": 2, "fade_in": 0.2}]},
    ]
    canvases: list[dict[str, object]] = [
        {},
        {"motion_blur": {"samples": 2, "shutter": 180}, "duration": 3},
        {"size": "auto"},
        {"background": "picture.png", "fps": 29.97},
    ]
    choices = random.Random(1)
    for path in files("presets/*.json"):
        style: dict[str, object] = {"font_size": 16}
        for option, value in (each.split(" ", 1) for each in choices.sample(STYLES, 5)):
            style[option] = json.loads(value) if re.fullmatch(r"\d+|true", value) else value
        layer, canvas = {**choices.choice(subjects), "style": style, "presets": path.stem}, choices.choice(canvases)
        scene = {"size": [64, 40], "variables": {"name": "c"}, **canvas}
        yield json.dumps({**scene, "layers": [layer]})
        # Written out, so that the preset's own numbers reach the painter.
        yield json.dumps({**scene, "layers": [{**layer, "presets": json.loads(path.read_bytes())}]})


def seed(target: str, inputs: Iterable[str | bytes], pages: Iterable[str] = ()) -> None:
    """Adds the inputs to a corpus. Its dictionary is the words that the `pages` of the docs write as code."""
    corpus = FUZZ / "corpus" / target
    corpus.mkdir(parents=True, exist_ok=True)
    for each in inputs:
        data = each.encode() if isinstance(each, str) else each
        (corpus / hashlib.sha1(data).hexdigest()).write_bytes(data)
    code = " ".join(re.findall(r"`[^`\n]+`", " ".join(texts(*(f"docs/{page}.md" for page in pages)))))
    words = {*re.findall(r"[a-z_-]{2,30}", code), "1e30", "1e-30", "1000000", "4294967295", "-0", "NaN", "null"}
    if target in ("preset", "scene", "captions"):
        words |= {f'"{word}": {value}, ' for word in words for value in ("1", '"x"')}
    entries = (json.dumps(word) + "\n" for word in sorted(words))
    (FUZZ / "dictionaries" / target).write_text("".join(entries), encoding="utf-8")


def sounds() -> Iterable[bytes]:
    """A short tone in each container and codec that is decoded without ffmpeg, which writes them."""
    kinds = ["wav", "aiff", "flac", "mp3", "ogg", "aac", "m4a", "m4a -c:a alac", "mov -c:a pcm_s24le", "mka"]
    for extension, *options in map(str.split, kinds if shutil.which("ffmpeg") else []):
        path = FUZZ / "scratch" / f"tone.{extension}"
        tone = ["-f", "lavfi", "-i", "sine=d=0.3:r=8000"]
        subprocess.run(["ffmpeg", "-loglevel", "error", "-y", *tone, *options, path], check=True)
        yield path.read_bytes()


def packs() -> Iterable[bytes]:
    """The pack of the tests, and its entries as the target reads them."""
    path = ROOT / "tests/version-1-additions/scene.kinetype"
    yield path.read_bytes()
    with zipfile.ZipFile(path) as pack:
        yield b"".join(part + b"\n--\n" for name in pack.namelist() for part in (name.encode(), pack.read(name)))


def main() -> None:
    for folder in ("dictionaries", "scratch"):
        (FUZZ / folder).mkdir(exist_ok=True)
    for font in ("arabic.ttf", "devanagari.ttf", "boxes-colr1.ttf"):
        shutil.copy(ROOT / "tests/fonts" / font, FUZZ / "scratch")
    shutil.copy(ROOT / "presets/wave.json", FUZZ / "scratch/preset.json")
    bitmap_font = (ROOT / "tests/fonts/boxes-sbix.ttf").read_bytes()
    (FUZZ / "scratch/picture.png").write_bytes(bitmap_font[bitmap_font.index(b"\x89PNG") :])

    cases = [json.dumps(case["preset"]) for case in json.loads(texts("tests/conformance/tracks.json")[0])]
    seed("preset", [*texts("presets/*.json"), *json_blocks("preset-format"), *cases], ["preset-format"])
    seed("scene", [*texts("examples/*.json"), *json_blocks("scenes"), *small_scenes()], ["scenes", "styles", "text"])
    seed("markup", [*MARKUP, *(case["text"] for case in json.loads(texts("tests/fonts/samples.json")[0]))], ["text"])
    seed("changes", ["." * choice + "\n" + text for choice in range(18) for text in CHANGES], ["changes"])
    subtitles = [path.read_bytes() for path in files("tests/captions/*-*", "tests/captions/clean.srt")]
    seed("captions", [*CAPTIONS, *subtitles, *texts("looks/*.json")], ["captions"])
    seed("values", [*VALUES, *STYLES], ["styles", "preset-format", "expressions"])
    seed("lottie", texts("tests/lottie/*.json"))
    seed("parameters", ["name: Ada; role=Poet; critic", '{"a": 1}', "rise:easing=steps(2, end) wave", "2,5"])
    seed("patterns", PATTERNS, ["batches"])
    fonts = files(*(f"tests/fonts/*.{extension}" for extension in ("ttf", "otf", "ttc", "woff", "woff2")))
    seed("font", (path.read_bytes() for path in fonts if path.stat().st_size < 80_000))
    pictures = files("tests/pictures/*", "tests/version-1-additions/*.svg")
    seed("picture", (path.read_bytes() for path in pictures))
    seed("sound", sounds())
    seed("pack", packs())
    for target, length in (("raster", 400), ("png", 60)):
        seed(target, (random.Random(number).randbytes(length) for number in range(40)))


if __name__ == "__main__":
    main()
