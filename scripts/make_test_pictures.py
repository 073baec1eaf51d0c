"""Makes the small pictures in tests/pictures, and `colors.json`, which has the sRGB colour of each flat one.

A colour comes from Little CMS where there is an ICC profile, and otherwise from arithmetic.

Usage: pip install pillow; python scripts/make_test_pictures.py
"""

import io
import itertools
import json
import random
import struct
import zlib
from pathlib import Path

from PIL import Image, ImageCms

OUTPUT = Path(__file__).resolve().parent.parent / "tests" / "pictures"
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB"))
D50 = (0.9642, 1.0, 0.8249)
# Red, green and blue in XYZ, adapted to D50.
WIDE = [(0.6097, 0.3111, 0.0195), (0.2053, 0.6257, 0.0609), (0.1492, 0.0632, 0.7446)]


def fixed(*values: float) -> bytes:
    return b"".join(struct.pack(">i", round(value * 65536)) for value in values)


def icc(kind: bytes, space: bytes, connection: bytes, tags: dict[bytes, bytes]) -> bytes:
    tags = {b"wtpt": b"XYZ \0\0\0\0" + fixed(*D50), **tags}
    table, data, start = struct.pack(">I", len(tags)), b"", 132 + 12 * len(tags)
    for name, tag in tags.items():
        table += name + struct.pack(">II", start + len(data), len(tag))
        data += tag + bytes(-len(tag) % 4)
    header = struct.pack(">I4xI", start + len(data), 0x02100000) + kind + space + connection
    header += struct.pack(">6H", 2000, 1, 1, 0, 0, 0) + b"acsp" + bytes(28) + fixed(*D50)
    return header.ljust(128, b"\0") + table + data


def curve(gamma: float) -> bytes:
    return b"curv" + struct.pack(">4xIH", 1, round(gamma * 256))


def wide_profile() -> bytes:
    tags: dict[bytes, bytes] = {}
    for letter, primary in zip((b"r", b"g", b"b"), WIDE, strict=True):
        tags |= {letter + b"XYZ": b"XYZ \0\0\0\0" + fixed(*primary), letter + b"TRC": curve(2.2)}
    return icc(b"mntr", b"RGB ", b"XYZ ", tags)


def press_profile() -> bytes:
    """Each ink moves the colour along a line in Lab."""
    table = b""
    for c, m, y, k in itertools.product((0, 1), repeat=4):
        lightness, a, b = 100 - 15 * c - 25 * m - 5 * y - 40 * k, -50 * c + 50 * m, -40 * c + 40 * y
        table += struct.pack(">3H", round(lightness * 652.8), (a + 128) * 256, (b + 128) * 256)
    line = struct.pack(">2H", 0, 65535)
    head = b"mft2" + struct.pack(">4x3Bx", 4, 3, 2) + fixed(1, 0, 0, 0, 1, 0, 0, 0, 1) + struct.pack(">2H", 2, 2)
    return icc(b"prtr", b"CMYK", b"Lab ", {b"A2B0": head + line * 4 + table + line * 3})


def save_with_profile(name: str, mode: str, color: tuple[int, ...], profile: bytes) -> list[int]:
    Image.new(mode, (8, 8), color).save(OUTPUT / name, icc_profile=profile, quality=100, lossless=True)
    saved = Image.open(OUTPUT / name).convert(mode.removesuffix("A"))
    flags = ImageCms.Flags.NOOPTIMIZE | ImageCms.Flags.BLACKPOINTCOMPENSATION
    shown = ImageCms.profileToProfile(saved, io.BytesIO(profile), SRGB, outputMode="RGB", flags=flags)
    assert shown
    return [*shown.tobytes()[:3], color[-1] if mode.endswith("A") else 255]


def save_png(name: str, rows: list[bytes], depth: int, chunks: dict[bytes, bytes]) -> None:
    header = struct.pack(">IIBB3x", len(rows[0]) * 8 // (3 * depth), len(rows), depth, 2)
    parts = {b"IHDR": header, **chunks, b"IDAT": zlib.compress(b"".join(b"\0" + row for row in rows)), b"IEND": b""}
    file = b"\x89PNG\r\n\x1a\n"
    for kind, data in parts.items():
        file += struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
    (OUTPUT / name).write_bytes(file)


def save_flat() -> dict[str, list[int]]:
    gray = icc(b"mntr", b"GRAY", b"XYZ ", {b"kTRC": curve(1.5)})
    colors = {
        name: save_with_profile(name, mode, color, profile)
        for name, mode, color, profile in [
            ("wide.jpg", "RGB", (172, 54, 54), wide_profile()),
            ("wide.webp", "RGBA", (172, 54, 54, 128), wide_profile()),
            ("gray.jpg", "L", (100,), gray),
            ("gray.png", "LA", (100, 128), gray),
            ("press.jpg", "CMYK", (30, 200, 120, 40), press_profile()),
        ]
    }
    # Display P3 and Adobe RGB have sRGB's (200, 50, 50) at these values.
    save_png("p3.png", [bytes((184, 63, 57)) * 8] * 8, 8, {b"cICP": bytes((12, 13, 0, 1))})
    primaries = struct.pack(">8I", 31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000)
    linear = struct.pack(">3H", *(round((value / 255) ** 2.2 * 65535) for value in (172, 54, 54)))
    save_png("linear-16.png", [linear * 8] * 8, 16, {b"gAMA": struct.pack(">I", 100000), b"cHRM": primaries})
    save_png("bad-profile.png", [bytes((200, 50, 50)) * 8] * 8, 8, {b"iCCP": b"a\0\0" + zlib.compress(bytes(200))})
    Image.new("CMYK", (8, 8), (55, 205, 205, 0)).save(OUTPUT / "no-profile-cmyk.jpg", quality=100)
    save_png("pq.png", [bytes(3)], 8, {b"cICP": bytes((9, 16, 0, 1))})
    reds = ("p3.png", "linear-16.png", "bad-profile.png", "no-profile-cmyk.jpg")
    return colors | {name: [200, 50, 50, 255] for name in reds}


def save_noise() -> None:
    samples = random.Random(1).randbytes(24 * 24 * 3)
    noise = Image.frombytes("RGB", (24, 24), samples)
    noise.save(OUTPUT / "noise-srgb.png", icc_profile=SRGB.tobytes())
    noise.save(OUTPUT / "noise.jpg", quality=95, subsampling=0)
    noise.save(OUTPUT / "noise-progressive.jpg", quality=95, subsampling=0, progressive=True)
    noise.save(OUTPUT / "noise.webp")
    primaries = struct.pack(">8I", 31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000)
    save_png("noise-gamma-2.2.png", [samples[:384]], 8, {b"gAMA": struct.pack(">I", 45455), b"cHRM": primaries})


def save_turned() -> None:
    picture, exif = Image.new("RGB", (32, 16)), Image.Exif()
    picture.paste("white", (0, 0, 16, 16))
    exif[0x112] = 6
    for extension in ("jpg", "png", "webp"):
        picture.save(OUTPUT / f"turned.{extension}", exif=exif)


if __name__ == "__main__":
    OUTPUT.mkdir(exist_ok=True)
    lines = ",\n".join(f'  "{name}": {json.dumps(color)}' for name, color in save_flat().items())
    (OUTPUT / "colors.json").write_text(f"{{\n{lines}\n}}\n")
    save_noise()
    save_turned()
