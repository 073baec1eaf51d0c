"""Regenerates docs/presets.md, docs/templates.md and their pictures, and the title in docs/images/title.webp.

It needs ffmpeg with libwebp, because lossless pictures would be five times the size.
The title also needs the Noto fonts that docs/title.json names.

Usage: python scripts/gallery.py [--kinetype PROGRAM] [--no-pictures] [NAME ...]
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
DOCS = ROOT / "docs"
PICTURES = DOCS / "images" / "presets"
CARGO_RUN = ["cargo", "run", "--release", "--quiet", "--"]

FPS = 25
SIZE = (240, 88)
SAMPLE = ["In motion", "--font-size=36", "--font-weight=600", "--no-system-fonts"]
BACKGROUND = "#141414"
# A black shadow needs something lighter to fall on.
OTHER_BACKGROUNDS = {"shadow-drop": "#46527a", "sundial": "#46527a"}
# These need a number.
OTHER_TEXTS = {"count": "$1,284,500", "odometer": "84,500 km", "countdown": "0:03"}
# These move a box, and would show nothing without one.
BOXED = {"grow", "shrink"}
BOX = ["--box-color=#ff5a36", "--box-padding=8 20", "--box-radius=14"]
# A kick, a snare, a hi-hat and a few notes, at 120 beats a minute.
DRUMS = (
    "0.6*sin(2*PI*(55*mod(t,1)-4*exp(-30*mod(t,1))))*exp(-7*mod(t,1))"
    "+(random(0)-0.5)*(1.2*exp(-16*mod(t+0.5,1))+0.3*exp(-60*mod(t,0.25)))"
    "+0.2*sin(2*PI*220*(1+mod(floor(t*2)*3,8))*t)*exp(-5*mod(t,0.5))"
)
REST_FRAMES = 20
BLANK_FRAMES = 7
# The title starts where it is complete, for viewers that show only the first frame.
TITLE_FIRST_FRAME = 60

TEMPLATE_PICTURES = DOCS / "images" / "templates"
TEMPLATE_SIZE = (480, 270)
TEMPLATE_FPS = 20
TEMPLATE_SECONDS = 9
OVERLAY_BACKGROUND = "#4b5a70"
TEMPLATES_INTRODUCTION = """\
# The built-in templates

<!-- Written by scripts/gallery.py. Change that or the templates, and run it again. -->

Give a template's name to `--scene`, and [set its variables](variables.md).

```sh
kinetype render --scene lower-third --set "name=Grace Hopper" --set brand=teal -o grace.mov
kinetype render --scene quote --variant tall -o quote.mp4
kinetype templates lower-third > mine.json
```

The last command prints one, with its variables' types and defaults, [to change](shots.md).

- Each is 1920 by 1080, and has the variants `tall` and `square`. `--scale 2` gives 4K.
- Plates follow their words, long texts wrap or shrink, and a field that is empty leaves no gap.
- Those shown on grey are transparent, to lie over a video.

| picture | template, and its variables |
|---|---|
"""

COMMON_PARAMETERS = {"speed", "unit", "order", "reverse"}
PHASES = {"in": "entrance", "loop": "loop", "out": "exit"}
# A preset's first tag is its group.
GROUPS = {
    "basic": "Fades and slides",
    "reveal": "Masks and wipes",
    "bounce": "Bounces and springs",
    "turn": "Spins and swings",
    "depth": "Depth and perspective",
    "wave": "Waves and distortion",
    "pieces": "Breaking and gathering",
    "copies": "Trails and copies",
    "light": "Light and colour",
    "nature": "Fire and fluids",
    "digital": "Glitches and code",
    "writing": "Typing and handwriting",
    "numbers": "Numbers",
    "audio": "Moved by sound",
}
INTRODUCTION = """\
# The built-in presets

<!-- Written by scripts/gallery.py. Change that or the presets, and run it again. -->

Give a preset's name to `-p`, with any parameters after a colon. An entrance, a loop
and an exit stack.

```sh
kinetype render "Hello" -p mask-rise -p shine -p blur-out --duration 5 -o title.mov
kinetype render "Hello there" -p bounce:height=150,unit=word,speed=1.5 -o bounce.webp
kinetype presets --search "playful exit"
kinetype presets bounce > mine.json
```

`--search` lists the presets that have all the words in their name, description, tags or
phase. The last command prints a preset to start from, with the meaning and the range of
each parameter. [The tutorial](tutorial.md) shows how to write one.

- Every preset also takes `speed`, `unit`, `order` and `reverse`, which turns an
  entrance into an exit. `stagger` is the seconds between one unit and the next.
- Lengths are px at a font size of 100, and scale with the text.
- However long the text is, a preset other than `countdown` takes 4 s at most. A loop takes whole seconds.
- Sideways motion is mirrored in right-to-left text. Letters that move separately come
  apart at their joins, so in Arabic or a script font, `unit=word` keeps words whole.

"""


@dataclass(frozen=True)
class Preset:
    name: str
    phase: str
    description: str
    tags: list[str]
    defaults: dict[str, object]


def run(command: list[str], stdin: bytes = b"") -> bytes:
    return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, cwd=ROOT, check=True).stdout


def read_preset(path: Path) -> Preset:
    """Reads the file, so that the page is complete even if the program is older than it."""
    source = json.loads(path.read_text(encoding="utf-8"))
    tags = source.get("tags", [])
    if not tags or tags[0] not in GROUPS:
        raise ValueError(f"presets/{path.name}: the first of its `tags` must be one of: {', '.join(GROUPS)}")
    phase = source["phase"]
    if source.get("reverse") is True:
        phase = {"in": "out", "out": "in"}.get(phase, phase)
    parameters = source.get("parameters", {})
    defaults = {name: parameter["default"] for name, parameter in parameters.items() if name not in COMMON_PARAMETERS}
    return Preset(path.stem, phase, source["description"], tags, defaults)


def render(kinetype: list[str], args: list[str], size: tuple[int, int]) -> list[bytes]:
    """Returns each frame as RGBA."""
    canvas = [f"--size={size[0]}x{size[1]}", f"--fps={FPS}"]
    return split(run([*kinetype, "render", *args, *canvas, "--quiet", "-o", "-"]), size)


def split(pixels: bytes, size: tuple[int, int]) -> list[bytes]:
    length = size[0] * size[1] * 4
    return [pixels[start : start + length] for start in range(0, len(pixels), length)]


def save(frames: list[bytes], size: tuple[int, int], codec: str, path: Path, fps: int = FPS) -> None:
    source = f"-f rawvideo -pix_fmt rgba -s {size[0]}x{size[1]} -r {fps} -i -"
    command = f"ffmpeg -v error -y {source} {codec} -loop 0".split()
    run([*command, str(path)], b"".join(frames))


def whole_frames(frames: list[bytes]) -> str:
    """Returns ffmpeg's options for storing each frame whole, and a still only once.

    Storing only what changes leaves ghosts of whatever fades slowly.
    """
    inner = range(1, len(frames) - 1)
    runs = [list(run) for is_same, run in groupby(inner, lambda n: frames[n] == frames[n - 1]) if is_same]
    repeats = "".join(f"+between(n,{run[0]},{run[-1]})" for run in runs)
    select = f"-vf select='not(0{repeats})' -fps_mode passthrough"
    return f"{select} -c:v libwebp -quality 50"


@contextmanager
def drums() -> Iterator[str]:
    """Gives the option that plays them."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "drums.wav"
        run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", f"aevalsrc='{DRUMS}':d=10", str(path)])
        yield f"--audio={path}"


def draw_preset(kinetype: list[str], preset: Preset) -> None:
    background = OTHER_BACKGROUNDS.get(preset.name, BACKGROUND)
    text = OTHER_TEXTS.get(preset.name, SAMPLE[0])
    args = [text, *SAMPLE[1:], f"--background={background}", f"--preset=presets/{preset.name}.json"]
    args += BOX if preset.name in BOXED else []
    if preset.tags[0] == "audio":
        with drums() as audio:
            frames = render(kinetype, [*args, audio, "--duration=2"], SIZE)
    elif preset.phase == "in":
        frames = render(kinetype, [*args, f"--start={BLANK_FRAMES / FPS}"], SIZE)
        frames = frames[-1:] * REST_FRAMES + frames
    elif preset.phase == "out":
        frames = render(kinetype, args, SIZE)
        frames = frames[:1] * REST_FRAMES + frames + frames[-1:] * BLANK_FRAMES
    else:
        frames = render(kinetype, args, SIZE)
    save(frames, SIZE, whole_frames(frames), PICTURES / f"{preset.name}.webp")


def draw_title(kinetype: list[str]) -> None:
    scene = DOCS / "title.json"
    width, height = json.loads(scene.read_text(encoding="utf-8"))["size"]
    frames = render(kinetype, [f"--scene={scene}"], (width, height))
    frames = frames[TITLE_FIRST_FRAME:] + frames[:TITLE_FIRST_FRAME]
    codec = "-c:v libwebp_anim -quality 75"
    save(frames, (width, height), codec, DOCS / "images" / "title.webp")


def draw_template(kinetype: list[str], name: str) -> None:
    """Starts where it is complete, for viewers that show only the first frame."""
    source = json.loads(run([*kinetype, "templates", name]))
    args = ["render", f"--scene={name}", "--scale=0.25", f"--fps={TEMPLATE_FPS}", "--no-system-fonts", "--quiet"]
    args += [] if "background" in source else [f"--background={OVERLAY_BACKGROUND}"]
    with drums() as audio:
        args += [audio] if "--audio" in source["description"] else []
        frames = split(run([*kinetype, *args, "-o", "-"]), TEMPLATE_SIZE)
    middle = len(frames) // 2
    frames = (frames[middle:] + frames[:middle])[: TEMPLATE_SECONDS * TEMPLATE_FPS]
    save(frames, TEMPLATE_SIZE, whole_frames(frames), TEMPLATE_PICTURES / f"{name}.webp", TEMPLATE_FPS)


def template_row(template: dict[str, Any]) -> str:
    name, variables = template["name"], " ".join(f"`{variable}`" for variable in template["variables"])
    return f"| ![{name}](images/templates/{name}.webp) | **`{name}`**<br>{template['description']}<br>{variables} |\n"


def row(preset: Preset) -> str:
    picture = f"![{preset.name}](images/presets/{preset.name}.webp)"
    parameters = " ".join(
        f"`{name}={value:g}`" if isinstance(value, float) else f"`{name}={value}`"
        for name, value in preset.defaults.items()
    )
    lines = [f"**`{preset.name}`** · {PHASES[preset.phase]}", preset.description, parameters]
    return f"| {picture} | {'<br>'.join(filter(None, lines))} | {', '.join(preset.tags)} |\n"


def page(presets: list[Preset]) -> str:
    """Each line is about one preset or one group, so that two additions merge."""
    links, sections = [], []
    for tag, heading in GROUPS.items():
        rows = [row(preset) for phase in PHASES for preset in presets if (preset.tags[0], preset.phase) == (tag, phase)]
        if rows:
            links.append(f"| [{heading}](#{heading.lower().replace(' ', '-')}) | {tag} |\n")
            header = "| picture | preset, and its parameters' defaults | tags |\n|---|---|---|\n"
            sections.append(f"\n## {heading}\n\n{header}{''.join(rows)}")
    return f"{INTRODUCTION}| group | its tag |\n|---|---|\n{''.join(links)}{''.join(sections)}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Regenerates the galleries of presets and templates.")
    parser.add_argument("--kinetype", help="the program to run, in place of cargo run")
    parser.add_argument("--no-pictures", action="store_true", help="only write docs/presets.md")
    parser.add_argument("names", nargs="*", help="draw only these presets or templates, or `title`")
    options = parser.parse_args()
    kinetype = [options.kinetype] if options.kinetype else CARGO_RUN

    presets = [read_preset(path) for path in sorted((ROOT / "presets").glob("*.json"), key=lambda path: path.stem)]
    template_names = {path.stem for path in (ROOT / "templates").glob("*.json")}
    known = {preset.name for preset in presets} | template_names | {"title"}
    wanted = set() if options.no_pictures else set(options.names) or known
    if unknown := wanted - known:
        parser.error(f"no preset or template is named {', '.join(sorted(unknown))}")

    for folder in (PICTURES, TEMPLATE_PICTURES):
        folder.mkdir(parents=True, exist_ok=True)
        for picture in folder.glob("*.webp"):
            if picture.stem not in known:
                picture.unlink()
    for name in sorted(wanted & template_names):
        draw_template(kinetype, name)
    if wanted & template_names:
        rows = "".join(map(template_row, json.loads(run([*kinetype, "templates", "--json"]))))
        (DOCS / "templates.md").write_text(TEMPLATES_INTRODUCTION + rows, encoding="utf-8", newline="\n")

    for preset in presets:
        if preset.name in wanted:
            draw_preset(kinetype, preset)
    if "title" in wanted:
        draw_title(kinetype)
    (DOCS / "presets.md").write_text(page(presets), encoding="utf-8", newline="\n")
    total = sum(picture.stat().st_size for picture in (DOCS / "images").glob("*/*.webp"))
    print(f"{len(presets)} presets and {len(template_names)} templates, with {total / 1e6:.2f} MB of pictures")


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")
