"""A small scenario that has one of everything."""

import io

from PIL import Image

from engine.formats.folders import write_zip
from tests.kit.server import HOST_KEY

OWN_PAGE = {"Origin": "http://testserver"}


def picture(colour, form="PNG"):
    packed = io.BytesIO()
    Image.radial_gradient("L").resize((48, 32)).convert("RGB").point(lambda v: v * colour // 255).save(packed, form)
    return packed.getvalue()


FILES = {
    "scenario.toml": """
name = "The Missing Flour"
summary = "Rats, perhaps."
cover = "media/square.png"
scenes = ["scenes/village.toml", "scenes/mill.toml"]
party = "party.toml"

[[handouts]]
title = "A letter"
picture = "media/letter.png"

[library.items.mill_key]
name = "Mill Key"

[library.tables.marsh]
name = "In the marsh"
rows = "Only frogs."

[library.enemies.flour_rat.unit]
name = "Flour Rat"
side = "enemy"
hp = 12
""",
    "scenario.ja.toml": 'name = "消えた小麦粉"',
    "party.toml": '[units.ann]\nname = "Ann"\nside = "party"\nhp = 30',
    "scenes/village.toml": """
name = "The village"
gm_notes = "Tam lies."
story = { picture = "media/square.png", opening = "Dusk falls." }
extras.tam = { name = "Tam", portrait = "media/tam.png" }

[[cues]]
do = "add_prize"
item = "mill_key"

[[cues]]
do = "read_aloud"
text = "Go home."

[[cues]]
do = "roll_table"
entry = "marsh"
""",
    "scenes/village.ja.toml": 'name = "村"\n[[cues]]\n[[cues]]\ntext = "帰れ。"',
    "scenes/mill.toml": """
name = "The mill"
board = { size = [6, 6], picture = { upload = "media/mill.png" } }
units.rat = { like = "flour_rat", at = "B2", gm_notes = "Flees." }

[[cues]]
do = "read_aloud"
speaker = "rat"
text = "Squeak."
""",
    "media/square.png": picture(250),
    "media/letter.png": picture(200),
    "media/tam.png": picture(150),
    "media/mill.png": picture(100),
}


def scenario(changed=None):
    """As a zip. None leaves a file out."""
    return zipped({path: data for path, data in (FILES | (changed or {})).items() if data is not None})


def send(site, content, **headers):
    """As the host's browser does from the lobby. The answer is the table's page, or the refusal."""
    site.http.get("/host", params={"key": HOST_KEY})
    return site.http.post("/tables/from-file", content=content, headers=OWN_PAGE | headers)


def table_at(site, response):
    assert response.status_code == 200, response.text
    return site.hub.rooms[response.url.path.split("/")[2]].table


def zipped(files):
    write_zip(packed := io.BytesIO(), files.items())
    return packed.getvalue()
