"""Render the pictures into the scenario's media folder, with Chromium. Names on the command line choose some."""

import base64
import io
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from scripts.art import heron
from scripts.art.backdrops import BACKDROPS
from scripts.art.maps import MAPS, SQUARE
from scripts.art.paper import Paper, box
from scripts.art.people import PEOPLE
from tests.kit.browser import chromium

SCENARIO = Path(__file__).resolve().parents[2] / "engine/rulesets/log_horizon/content/scenarios/first_evening"
# Those who fight have a token: the colour behind it, and the part of the bust that it shows.
TOKENS = {
    "brannoc": ("#6f9ad0", "100 90 400 400"),
    "maren": ("#58b0a8", "110 90 380 380"),
    "jet": ("#b08ad8", "100 50 400 400"),
    "noor": ("#e08a8c", "105 70 390 390"),
    "heron": ("#5a2430", "130 10 360 360"),
}
_RASTERISE = """async svg => {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], {type: "image/svg+xml"}));
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), {width: image.width, height: image.height});
  canvas.getContext("2d", {willReadFrequently: true}).drawImage(image, 0, 0);
  return canvas.toDataURL().split(",")[1];
}"""


def pictures() -> Iterator[tuple[str, Paper]]:
    for name, (draw, moods) in (PEOPLE | {"heron": (heron.bust, ("angry", "sad"))}).items():
        for mood in ("calm", *moods):
            draw(paper := Paper(600, 800), mood)
            yield name if mood == "calm" else f"{name}-{mood}", paper
        if name in TOKENS:
            paper = Paper(600, 800)
            paper.fill(box(0, 0, 600, 800), TOKENS[name][0])
            draw(paper, "calm")
            paper.size, paper.view = (192, 192), TOKENS[name][1]
            yield f"{name}-token", paper
    for name, paint in BACKDROPS.items():
        paint(paper := Paper(1600, 900, name.partition("-")[0]))
        yield name, paper
    for name, (file, survey) in MAPS.items():
        scene = tomllib.loads((SCENARIO / "scenes" / f"{file}.toml").read_text("utf-8"))
        columns, rows = scene["board"]["size"]
        survey(paper := Paper(columns * SQUARE, rows * SQUARE, name), scene)
        yield name, paper


def main(wanted: list[str]) -> None:
    (SCENARIO / "media").mkdir(exist_ok=True)
    with chromium() as browser:
        page = browser.new_page()
        for name, paper in pictures():
            if not wanted or name.startswith(tuple(wanted)):
                image = Image.open(io.BytesIO(base64.b64decode(page.evaluate(_RASTERISE, paper.svg()))))
                image.save(SCENARIO / "media" / f"{name}.webp", quality=80)


if __name__ == "__main__":
    main(sys.argv[1:])
