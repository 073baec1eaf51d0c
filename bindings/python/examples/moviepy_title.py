"""Puts a title on a MoviePy clip: python moviepy_title.py in.mp4 out.mp4 "Hello, world" """

import sys

import numpy as np
from moviepy import VideoClip, VideoFileClip
from numpy.typing import NDArray

import kinetype


def with_title(clip: VideoClip, text: str) -> VideoClip:
    width, height = clip.size
    title = kinetype.Title(
        text,
        presets=["rise", "fade-out"],
        size=(width, height),
        fps=clip.fps,
        duration=clip.duration,
        font_size=height / 8,
        font_weight=700,
        shadow="0 4px 16px #0008",
    )

    def draw(frame: NDArray[np.uint8], time: float) -> NDArray[np.uint8]:
        picture = np.full((height, width, 4), 255, np.uint8)
        picture[..., :3] = frame
        title.draw_over(picture, time)
        return picture[..., :3]

    return clip.transform(lambda frame_at, time: draw(frame_at(time), time))


if __name__ == "__main__":
    source, output, words = sys.argv[1:]
    with VideoFileClip(source) as video:
        with_title(video, words).write_videofile(output)
