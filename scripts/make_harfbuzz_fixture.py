"""Records where HarfBuzz puts the glyphs of tests/fonts/samples.json, in tests/fonts/harfbuzz.json.

A sample that mixes fonts or directions lists its runs from left to right, since HarfBuzz shapes one run at a time.

Usage: python scripts/make_harfbuzz_fixture.py
"""

import json
from pathlib import Path
from typing import Any

import uharfbuzz as hb

ROOT = Path(__file__).resolve().parent.parent
FONTS = ROOT / "tests" / "fonts"
FONT_SIZE = 100
EMBEDDED = "InterVariable.ttf"


def load(name: str) -> hb.Font:
    path = ROOT / "fonts" / name if name == EMBEDDED else FONTS / name
    font = hb.Font(hb.Face(hb.Blob.from_file_path(path)))
    font.set_variations({"opsz": FONT_SIZE})
    return font


def shape(text: str, font: hb.Font, direction: str | None) -> hb.Buffer:
    buffer = hb.Buffer()
    buffer.add_str(text)
    if direction:
        buffer.direction = direction
    buffer.guess_segment_properties()
    hb.shape(font, buffer, {"liga": False})
    return buffer


def record(sample: dict[str, Any]) -> dict[str, Any]:
    """Each glyph is its id, and its x and y in px from the line's left end on the baseline, y down."""
    names = sample.get("fonts") or [sample["font"]]
    glyphs = []
    pen = 0.0
    for text, font_index, direction in sample.get("runs") or [(sample["text"], 0, None)]:
        font = load(names[font_index])
        scale = FONT_SIZE / font.face.upem
        buffer = shape(text, font, direction)
        for info, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            if info.codepoint == 0:
                raise SystemExit(f"{names[font_index]} lacks a character of {sample['name']}")
            x, y = pen + position.x_offset * scale, -position.y_offset * scale
            glyphs.append([info.codepoint, round(x, 4), round(y, 4)])
            pen += position.x_advance * scale
    fonts = ["Inter" if name == EMBEDDED else name for name in names]
    return {"name": sample["name"], "text": sample["text"], "fonts": fonts, "width": round(pen, 4), "glyphs": glyphs}


def main() -> None:
    samples = json.loads((FONTS / "samples.json").read_text(encoding="utf-8"))
    lines = ",\n".join(json.dumps(record(sample), ensure_ascii=False) for sample in samples)
    header = f'"harfbuzz": "{hb.version_string()}", "font_size": {FONT_SIZE}'
    (FONTS / "harfbuzz.json").write_text(f'{{{header}, "samples": [\n{lines}\n]}}\n', encoding="utf-8")


if __name__ == "__main__":
    main()
