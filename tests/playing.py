"""Opening the player in a browser, and reading it."""

import base64
import io
from pathlib import Path

import numpy as np
from PIL import Image

SAMPLES = Path(__file__).parents[1] / "samples"
CLASSIC = SAMPLES / "classic.txt"
GO = """stop => {
    const position = document.getElementById("position");
    position.value = stop;
    position.dispatchEvent(new Event("input"));
}"""


def opened(page, file, motion="reduce", window=None, link=""):
    page.emulate_media(reduced_motion=motion)
    if window:
        page.set_viewport_size({"width": window[0], "height": window[1]})
    page.goto("about:blank")
    page.goto(file.as_uri() + link)
    page.wait_for_selector("#step:not(:empty)", state="attached")
    return page


def board(page, index=0):
    """The pixels of a board's canvas, without the margin that markers may reach into."""
    canvas, cells = (page.locator(each).nth(index) for each in (".cells canvas", ".cells"))
    data, inner = canvas.evaluate("canvas => canvas.toDataURL()"), cells.bounding_box()["width"]
    pixels = np.asarray(Image.open(io.BytesIO(base64.b64decode(data.partition(",")[2]))).convert("RGB"))
    margin = round(pixels.shape[1] * (1 - inner / canvas.bounding_box()["width"]) / 2)
    return pixels[margin : len(pixels) - margin, margin : pixels.shape[1] - margin]


def stop(page):
    return int(page.input_value("#position"))


def last_stop(page):
    return int(page.get_attribute("#position", "max"))


def is_playing(page):
    return page.get_attribute("#play", "aria-label") == "Pause"


def with_own_time(page):
    """Time stands still until the test runs `page.clock`."""
    page.clock.install(time=0)
    page.clock.pause_at(1000)
