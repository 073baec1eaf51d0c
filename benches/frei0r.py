#!/usr/bin/env python3
"""The CPU that ffmpeg takes with the frei0r filter, beside drawtext between the same conversions to and from RGBA.

Install the plug-in first, with bindings/frei0r/install.sh. The video is one frame in memory, repeated, and nothing is
encoded, so that the filters are all that is timed. The contestants take turns, and each round gives one ratio.
"""

import argparse
import resource
import statistics
import subprocess
from pathlib import Path

FONT = Path(__file__).resolve().parent.parent / "fonts" / "InterVariable.ttf"
TEXT = "The quick brown fox jumps over"
FILTERS = {
    "drawtext": f"drawtext=fontfile='{FONT}':text={TEXT}:fontsize=96:fontcolor=white:x=(w-tw)/2:y=(h-th)/2",
    "a text that rises and fades": f"frei0r=kinetype:|{TEXT}|rise fade-out|||5||font_size=96",
    "a text that never rests": f"frei0r=kinetype:|{TEXT}|wave|||5||font_size=96",
    "lower-third": "frei0r=kinetype:lower-third",
}


def cpu_seconds(video_filter: str) -> float:
    """User and system time for 5 s of 1080p at 30 frames a second."""
    video = "testsrc2=s=1920x1080:r=30,format=yuv420p,trim=end_frame=1,loop=149:1,setpts=N"
    graph = f"{video},format=rgba,{video_filter},format=yuv420p"
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = ["ffmpeg", "-v", "error", "-filter_complex_threads", "1", "-filter_complex", graph, "-f", "null", "-"]
    log = subprocess.run(command, capture_output=True, text=True, check=False)
    if log.returncode != 0 or log.stderr:
        raise SystemExit(f"{video_filter} failed: {log.stderr}")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    rounds = [{name: cpu_seconds(it) for name, it in FILTERS.items()} for _ in range(parser.parse_args().rounds)]
    print(f"{'':28} median s   × drawtext: median (least to most)")
    for name in FILTERS:
        seconds = statistics.median(times[name] for times in rounds)
        ratios = [times[name] / times["drawtext"] for times in rounds]
        print(f"{name:28} {seconds:8.3f}   {statistics.median(ratios):.3f} ({min(ratios):.3f} to {max(ratios):.3f})")


if __name__ == "__main__":
    main()
