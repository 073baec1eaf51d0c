"""Makes the small fonts in tests/fonts. Their README says where the sources come from.

Usage: python scripts/make_test_fonts.py FOLDER...
"""

import argparse
import io
import json
import string
from pathlib import Path
from typing import Any

from fontTools import subset
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, TTFont, newTable
from fontTools.ttLib.tables.otTables import PaintFormat
from fontTools.ttLib.tables.sbixGlyph import Glyph as SbixGlyph
from fontTools.ttLib.tables.sbixStrike import Strike
from PIL import Image

TESTS = Path(__file__).resolve().parent.parent / "tests"
OUTPUT = TESTS / "fonts"
ASCII = string.ascii_letters + string.digits + string.punctuation + " "
# A space, the dotted circle of a broken cluster, and the parts into which two-part vowels are split.
SHAPER_CHARACTERS = " \u25cc\u09d7\u0bbe\u0bc6\u0bd7\u0e32\u0e4d\u17c1"

# Each of these keeps what it has of the sample texts, apart from ASCII.
SCRIPT_FONTS = {
    "arabic.ttf": "NotoNaskhArabic-Regular.ttf",
    "bengali.ttf": "NotoSansBengali-Regular.ttf",
    "cjk.otf": "NotoSansCJK-Regular.ttc",
    "devanagari.ttf": "NotoSansDevanagari-Regular.ttf",
    "hebrew.ttf": "NotoSansHebrew-Regular.ttf",
    "kannada.ttf": "NotoSansKannada-Regular.ttf",
    "khmer.ttf": "NotoSansKhmer-Regular.ttf",
    "tamil.ttf": "NotoSansTamil-Regular.ttf",
    "thai.ttf": "NotoSansThai-Regular.ttf",
}
EMOJI_FONTS = {
    "emoji-cbdt.ttf": "NotoColorEmoji.ttf",
    "emoji-colr1.ttf": "noto-color-emoji-emoji-400-normal.woff2",
}

# The drawn fonts have 1000 units to the em. Each box is left, bottom, right, top.
BOXES = {"square": (100, 0, 900, 800), "left": (100, 0, 500, 800), "right": (500, 0, 900, 800)}
PALETTE = [(1.0, 0.0, 0.0, 1.0), (0.0, 0.0, 1.0, 1.0)]
RED, BLUE, FOREGROUND = 0, 1, 0xFFFF
DRAWN_LETTERS = "ABCDE"

Paint = dict[str, Any]


def find(name: str, folders: list[Path]) -> Path:
    for folder in folders:
        for path in folder.rglob(name):
            return path
    raise SystemExit(f"{name} is in none of the folders; see tests/fonts/README.md")


def cut(source: Path, text: str) -> TTFont:
    """The part of a font that can set `text`, with all its features."""
    font = TTFont(source, fontNumber=0, recalcTimestamp=False)
    options = subset.Options(layout_features=["*"], name_IDs=["*"], notdef_outline=True, hinting=False)
    options.drop_tables += ["SVG"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=text)
    subsetter.subset(font)
    font.flavor = None
    return font


def save_subsets(folders: list[Path]) -> None:
    samples = json.loads((OUTPUT / "samples.json").read_text(encoding="utf-8"))
    text = "".join(c for sample in samples for c in sample["text"] if not c.isascii())
    for name, source in SCRIPT_FONTS.items():
        own = "".join(c for c in text if c >= ("\u3000" if name == "cjk.otf" else "\u0590"))
        cut(find(source, folders), own + SHAPER_CHARACTERS).save(OUTPUT / name)
    emoji = next(sample["text"] for sample in samples if sample["name"] == "Emoji")
    for name, source in EMOJI_FONTS.items():
        cut(find(source, folders), emoji + " ").save(OUTPUT / name)
    cut(find("fira-code-latin-400-normal.woff2", folders), "ab =>").save(OUTPUT / "code.ttf")


def save_containers(folders: list[Path]) -> None:
    """One font as TTF, WOFF and WOFF2, and with its bold as a collection."""
    regular, bold = (cut(find(f"NotoSerif-{name}.ttf", folders), ASCII) for name in ("Regular", "Bold"))
    bold.save(OUTPUT / "serif-bold.ttf")
    collection = TTCollection()
    collection.fonts = [regular, bold]
    collection.save(OUTPUT / "serif.ttc")
    for flavor in (None, "woff", "woff2"):
        regular.flavor = flavor
        regular.save(OUTPUT / f"serif.{flavor or 'ttf'}")


def outline(box: tuple[int, int, int, int] | None) -> Any:
    pen = TTGlyphPen(None)
    if box:
        left, bottom, right, top = box
        pen.moveTo((left, bottom))
        for point in ((left, top), (right, top), (right, bottom)):
            pen.lineTo(point)
        pen.closePath()
    return pen.glyph()


def drawn_font(family: str) -> FontBuilder:
    """A font whose letters are blank until a colour table is added."""
    names = [".notdef", "space", *DRAWN_LETTERS, *BOXES]
    builder = FontBuilder(1000)
    builder.font.recalcTimestamp = False
    builder.updateHead(created=0, modified=0)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({ord(" "): "space"} | {ord(letter): letter for letter in DRAWN_LETTERS})
    builder.setupGlyf({name: outline(BOXES.get(name)) for name in names})
    builder.setupHorizontalMetrics({name: (1000, BOXES.get(name, (0,))[0]) for name in names})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": family, "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    return builder


def save_colr0() -> None:
    builder = drawn_font("Boxes COLR0")
    builder.setupCOLR({"A": [("left", RED), ("right", BLUE)], "B": [("left", RED), ("right", FOREGROUND)]})
    builder.setupCPAL([PALETTE])
    builder.save(OUTPUT / "boxes-colr0.ttf")


def filled(glyph: str, paint: Paint) -> Paint:
    return {"Format": PaintFormat.PaintGlyph, "Glyph": glyph, "Paint": paint}


def solid(color: int) -> Paint:
    return {"Format": PaintFormat.PaintSolid, "PaletteIndex": color, "Alpha": 1.0}


def gradient(kind: PaintFormat, **geometry: float) -> Paint:
    line = {"ColorStop": [(0.0, RED), (1.0, BLUE)], "Extend": "pad"}
    return filled("square", {"Format": kind, "ColorLine": line, **geometry})


def save_colr1() -> None:
    builder = drawn_font("Boxes COLR1")
    glyphs = {
        "A": gradient(PaintFormat.PaintLinearGradient, x0=100, y0=0, x1=900, y1=0, x2=100, y2=800),
        "B": gradient(PaintFormat.PaintRadialGradient, x0=500, y0=400, r0=0, x1=500, y1=400, r1=400),
        "C": gradient(PaintFormat.PaintSweepGradient, centerX=500, centerY=400, startAngle=0, endAngle=360),
        "D": {
            "Format": PaintFormat.PaintComposite,
            "SourcePaint": filled("left", solid(BLUE)),
            "CompositeMode": "dest_out",
            "BackdropPaint": filled("square", solid(RED)),
        },
        "E": {"Format": PaintFormat.PaintTranslate, "Paint": filled("left", solid(BLUE)), "dx": 400, "dy": 100},
    }
    builder.setupCOLR(glyphs, version=1)
    builder.setupCPAL([PALETTE])
    builder.save(OUTPUT / "boxes-colr1.ttf")


def save_sbix() -> None:
    picture = Image.new("RGBA", (80, 80), "blue")
    picture.paste("red", (0, 0, 80, 40))
    png = io.BytesIO()
    picture.save(png, "PNG")
    strike = Strike(ppem=100)
    strike.glyphs["A"] = SbixGlyph("A", originOffsetX=10, graphicType="png ", imageData=png.getvalue())
    builder = drawn_font("Boxes sbix")
    builder.font["sbix"] = newTable("sbix")
    builder.font["sbix"].strikes = {strike.ppem: strike}
    builder.save(OUTPUT / "boxes-sbix.ttf")


def save_bitmap_kinds() -> None:
    picture = Image.new("RGB", (80, 80), "blue")
    picture.paste("red", (0, 0, 40, 80))
    jpeg = io.BytesIO()
    picture.save(jpeg, "JPEG", quality=95)
    strike = Strike(ppem=100)
    strike.glyphs = {
        "A": SbixGlyph("A", originOffsetX=10, graphicType="jpg ", imageData=jpeg.getvalue()),
        "B": SbixGlyph("B", graphicType="dupe", referenceGlyphName="A"),
        "C": SbixGlyph("C", graphicType="flip", referenceGlyphName="A"),
        "D": SbixGlyph("D", graphicType="tiff", imageData=b"II*\0"),
    }
    builder = drawn_font("Boxes Kinds")
    builder.font["sbix"] = newTable("sbix")
    builder.font["sbix"].strikes = {strike.ppem: strike}
    builder.font["SVG "] = newTable("SVG ")
    index = builder.font.getGlyphID("E")
    drawing = f'<svg xmlns="http://www.w3.org/2000/svg"><path id="glyph{index}" d="M100 0h800v-800h-800z"/></svg>'
    builder.font["SVG "].docList = [(drawing, index, index)]
    builder.save(OUTPUT / "boxes-kinds.ttf")


def save_variable() -> None:
    builder = drawn_font("Boxes Variable")
    builder.setupCharacterMap({ord("A"): "square", ord("B"): "B"})
    builder.font["name"].setName("箱", 1, 3, 1, 0x411)
    axes = [("wght", 100, 400, 900, "Weight"), ("wdth", 50, 100, 100, "Width"), ("M1  ", 0, 0, 1, "Morph")]
    instances = [
        {"stylename": name, "postscriptfontname": postscript, "location": {"wght": weight, "wdth": width, "M1  ": m1}}
        for name, postscript, weight, width, m1 in [
            ("Narrow", "BoxVF-Nr", 400, 75, 0),
            ("Melted Heavy", "BoxVF-MltHv", 800, 100, 1),
        ]
    ]
    builder.setupFvar(axes, instances)
    builder.setupGvar({})
    builder.save(OUTPUT / "boxes-variable.ttf")


def main() -> None:
    parser = argparse.ArgumentParser(description="Makes the small fonts in tests/fonts.")
    parser.add_argument("folders", nargs="+", type=Path, help="where to look for the source fonts")
    folders = parser.parse_args().folders
    save_subsets(folders)
    save_containers(folders)
    save_colr0()
    save_colr1()
    save_sbix()
    save_bitmap_kinds()
    save_variable()


if __name__ == "__main__":
    main()
