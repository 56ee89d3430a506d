"""A small fight for the tests of the table and the server, whose subject is not the rules."""

from io import BytesIO

from PIL import Image

_CHECKS = {"accuracy": "3+2D", "evasion": "1+2D", "resistance": "1+2D"}
SKIRMISH = {
    "ruleset": "log-horizon",
    "name": "Skirmish",
    "board": {"size": [8, 8]},
    "units": {
        "knight": {"name": "Knight", "side": "party", "at": "B2", "hp": 60, "initiative": 3, "attack": 8, **_CHECKS},
        "monk": {"name": "Monk", "side": "party", "at": "B2", "hp": 70, "initiative": 2, "attack": 6, **_CHECKS},
        "ogre": {
            "name": "Ogre",
            "side": "enemy",
            "at": "B2",
            "hp": 8317,
            "initiative": 9,
            "skills": ["club"],
            **_CHECKS,
        },
        "lurker": {"name": "Lurker", "side": "enemy", "at": "G7", "hp": 9, "statuses": ["Hidden"]},
    },
    "skills": {
        "club": {
            "timing": "Major",
            "check": "Automatic",
            "target": "Single",
            "range": "Close",
            "tags": ["Melee Attack"],
            "effects": [{"damage": "20 + 2D", "type": "physical"}],
        }
    },
}


def finish(gm):
    """Take every default until no prompt is open. Returns the units."""
    while (view := gm.view())["prompts"]:
        gm.do("proceed")
    return view["units"]


def open_first_turn(gm):
    gm.do("start")
    finish(gm)


def pause_on_cover(gm):
    """Start the skirmish, and club the knight. Returns the prompt that asks the monk."""
    open_first_turn(gm)
    gm.do("use", unit="ogre", action="club", targets=["knight"], dice=[5, 5])
    while not (asked := [prompt for prompt in gm.view()["prompts"] if "cover" in prompt["choices"]]):
        gm.do("proceed")
    return asked[0]


def upload_picture(gm):
    """Gives the monk a picture. Returns its path among the table's routes."""
    picture = BytesIO()
    Image.new("RGB", (32, 32), "teal").save(picture, "PNG")
    upload = gm.request("POST", "uploads?kind=token", content=picture.getvalue()).raise_for_status().json()["id"]
    gm.do("dress", unit="monk", picture=upload)
    return f"uploads/{upload}"
