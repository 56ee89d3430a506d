"""A small fight, pictures to upload, and ways to point at the map."""

import base64
import io
import json

from PIL import Image

from engine.board import Square

FIGHT = {
    "ruleset": "log-horizon",
    "name": "The Yard",
    "board": {"size": [8, 8], "walls": ["F1|G1"], "doors": ["F2|G2"]},
    "units": {
        "mio": {"name": "Mio", "side": "party", "at": "B2", "hp": 40, "initiative": 9, "weapon_range": 4},
        "bram": {"name": "Bram", "side": "party", "at": "B4", "hp": 60, "initiative": 5},
        "ogre": {"name": "Ogre", "side": "enemy", "at": "E4", "hp": 80, "initiative": 2},
        "rat": {"name": "Rat", "side": "enemy", "at": "E4", "hp": 9, "initiative": 1},
    },
    "props": {"embers": {"kind": "Terrain", "at": ["C6", "D6"]}},
}


def picture(size=(400, 400), colour="red", format="PNG", mode="RGB", **options):
    packed = io.BytesIO()
    Image.new(mode, size, colour).save(packed, format, **options)
    return packed.getvalue()


def universal_vtt(image=None):
    wall, door = ([{"x": 2, "y": top}, {"x": 2, "y": top + 1}] for top in (0, 1))
    file = {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 6, "y": 4}, "pixels_per_grid": 50},
        "line_of_sight": [wall],
        "portals": [{"bounds": door, "closed": True}],
        "image": base64.b64encode(image or picture((300, 200))).decode(),
    }
    return json.dumps(file).encode()


def exported(gm, scene="1"):
    return gm.request("POST", "dialog", json={"open": "export_scene", "id": scene, "format": "json"}).json()


def spot(page, place):
    """Where on the screen a square's centre is, or the middle of an edge such as "B2|C2"."""
    box, floor = page.locator("#grid").bounding_box(), page.locator("#map-floor")
    cell = box["width"] / int(floor.get_attribute("data-columns"))
    squares = [Square.parse(name) for name in place.split("|")]
    column, row = (sum(values) / len(squares) + 0.5 for values in zip(*squares, strict=True))
    return box["x"] + column * cell, box["y"] + row * cell


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end, release=True):
    start, end = (spot(page, place) if isinstance(place, str) else place for place in (start, end))
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    if release:
        page.mouse.up()


def touch(page, *moments):
    """Each moment lists where the fingers are. They lift after the last."""
    session = page.context.new_cdp_session(page)
    for index, fingers in enumerate(moments):
        points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(fingers)]
        session.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if index else "touchStart", "touchPoints": points}
        )
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def token(page, unit, at=None):
    return page.locator(f'#grid [data-unit="{unit}"]' + (f'[data-at="{at}"]' if at else ""))
