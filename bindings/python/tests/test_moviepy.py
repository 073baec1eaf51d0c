import subprocess
import sys
from pathlib import Path

from moviepy import ColorClip, VideoFileClip

EXAMPLE = Path(__file__).parents[1] / "examples/moviepy_title.py"


def test_the_example_puts_a_title_on_a_clip(tmp_path):
    ColorClip((320, 180), color=(0, 0, 160), duration=3).write_videofile(tmp_path / "in.mp4", fps=10, logger=None)
    subprocess.run([sys.executable, EXAMPLE, tmp_path / "in.mp4", tmp_path / "out.mp4", "Hello"], check=True)
    with VideoFileClip(tmp_path / "out.mp4") as video:
        white_pixels = [(video.get_frame(time).min(axis=2) > 180).sum() for time in (0, 1.5, 2.9)]
        assert video.duration == 3 and abs(int(video.get_frame(1.5)[5, 5, 2]) - 160) < 8
    assert white_pixels[0] == white_pixels[2] == 0 and white_pixels[1] > 100
