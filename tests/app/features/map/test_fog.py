"""Two tables that differ only under the fog send a player the same bytes, by every route."""

import io
import re

import pytest
from PIL import Image

from tests.kit.fights import finish
from tests.kit.maps import picture
from tests.kit.server import bearer

FOG = "D1:H8"
MOVES = {"log-horizon": {"do": "use", "action": "run"}, "fanwar": {"do": "move"}}


def encounter(ruleset, name, row):
    """The fog hides `name` and all that lies in `row`."""
    board = {
        "size": [8, 8],
        "fog": [FOG],
        "walls": [f"D{row}|E{row}"],
        "doors": [f"F{row}|G{row}"],
        "solid": [f"D{row + 1}"],
        "drawings": [{"points": [[5.5, row]], "text": name}],
    }
    units = {
        "mio": {"name": "Mio", "side": "party", "at": "C2", "hp": 40},
        "lurker": {"name": name, "side": "enemy", "at": f"E{row}", "hp": 10 + row},
    }
    document = {"ruleset": ruleset, "name": "Mist", "board": board, "units": units}
    if ruleset == "log-horizon":
        units["mio"] |= {"initiative": 9, "speed": 3, "weapon_range": 4}
        document["props"] = {
            "trap": {"name": f"{name}'s trap", "kind": "Object", "at": f"D{row}"},
            "embers": {"kind": "Terrain", "at": ["C3", f"D{row}"], "trigger": "Touch"},
            "fence": {"kind": "Wall", "at": ["A1|A2", f"D{row - 1}|D{row}"]},
        }
    return document


def dialog(seat, **draft):
    return seat.request("POST", "dialog", json=draft)


def all_that_is_sent(player):
    view = player.view()
    with player.site.http.websocket_connect(f"/tables/{player.table}/live", headers=bearer(player.token)) as socket:
        sent = {"view": str(view), "socket": socket.receive_text()}
    sent |= {path: player.request("GET", path).text for path in ("", "log", "log.html", "log.txt")}
    drafts = [offer["act"] for offer in view["offers"] if "open" in offer["act"]]
    drafts += [{"open": "sheet", "unit": "lurker"}, {"open": "sheets"}]
    drafts += [{"open": "prop", "prop": prop} for prop in ("trap", "embers", "fence")]
    return sent | {str(draft): dialog(player, **draft).text for draft in drafts}


def played(site, ruleset, name, row):
    gm = site.create(encounter(ruleset, name, row))
    player = gm.join("Ann", "mio")
    gm.do("set_dice", faces=[3] * 20, secret=True)
    fight = gm.do("start", **({"first": "party"} if ruleset == "fanwar" else {}))
    finish(gm)
    gm.do("place", unit="lurker", at=f"H{row}")
    gm.do("set", unit="lurker", hp=row)
    gm.do("say", unit="lurker", text="Who goes there?")
    gm.do("board", open=f"F{row}|G{row}")
    sent = {f"my turn: {route}": text for route, text in all_that_is_sent(player).items()}
    gm.do("end_turn", unit="mio")
    finish(gm)
    gm.do(**MOVES[ruleset], unit="lurker", square=f"G{row}")
    finish(gm)
    gm.do("duplicate", units=["lurker"])
    sent |= all_that_is_sent(player)
    gm.do("remove", units=["lurker"])
    gm.do("end_fight")
    sent |= {f"replay {step}": dialog(player, open="replay", fight=fight, step=step).text for step in range(1, 6)}
    assert "map-still" in sent["replay 1"]
    seat = re.search(r'data-seat="([^"]+)"', sent[""])[1]
    return {route: text.replace(gm.table, "").replace(f'"{seat}', '"') for route, text in sent.items()}


@pytest.mark.parametrize("ruleset", MOVES)
def test_what_lies_under_the_fog_changes_nothing_that_a_player_is_sent(site, ruleset):
    one, other = played(site, ruleset, "Ghoul", 2), played(site, ruleset, "Wight", 6)
    assert [route for route in one if "Ghoul" in one[route]] == []
    for route in one:
        assert one[route].splitlines() == other[route].splitlines(), route


def test_a_replays_picture_has_the_fog_of_its_moment(site):
    gm = site.create(encounter("log-horizon", "Ghoul", 2))
    player = gm.join("Ann", "mio")
    gm.request("POST", "map/file", content=picture(colour="white")).raise_for_status()
    fight = gm.do("start")
    gm.do("board", reveal="D1:H4")
    gm.do("end_fight")
    gm.do("board", reveal=FOG)

    def lit(step):
        frame = dialog(player, open="replay", fight=fight, step=step).text
        address = re.search(r'<img src="([^"]+)"', frame)[1].replace("&amp;", "&")
        image = Image.open(io.BytesIO(player.request("GET", address).content)).convert("L")
        return [image.getpixel(point) > 128 for point in ((50, 50), (350, 50), (350, 350))]

    assert [lit(1), lit(2)] == [[True, False, False], [True, True, False]]


def halved(right="red"):
    """White on the left."""
    image, packed = Image.new("RGB", (400, 400), "white"), io.BytesIO()
    image.paste(right, (208, 0, 400, 400))
    image.save(packed, "PNG")
    return packed.getvalue()


def served(player):
    """The shares of the picture that a player gets in white, and in red."""
    image = Image.open(io.BytesIO(player.request("GET", "map/picture").content)).convert("RGB")
    colours = image.getcolors(400 * 400)
    white = sum(count for count, (_, green, _) in colours if green > 200)
    return white / 400**2, sum(count for count, (red, green, _) in colours if red - green > 100) / 400**2


@pytest.mark.parametrize(("ruleset", "grid"), [("log-horizon", "square"), ("fanwar", "square"), ("fanwar", "hex")])
def test_the_fog_follows_the_picture(site, ruleset, grid):
    units = {"mio": {"side": "party", "at": "A1", "hp": 9}, "lurker": {"side": "enemy", "at": "F2", "hp": 9}}
    gm = site.create({"ruleset": ruleset, "board": {"size": [8, 8], "grid": grid, "fog": "E1:H8"}, "units": units})
    player = gm.join("Ann", "mio")
    upload = gm.request("POST", "uploads?kind=map", content=halved()).json()["id"]
    gm.do("board", picture={"upload": upload})
    regrid = [{"grid": "hex" if grid == "square" else "square"}] * (ruleset == "fanwar")
    moved = [{"picture": {"upload": upload, "left": left}} for left in (0.2, -0.3)]
    for change in (*({"size": size} for size in ([16, 16], [5, 5], [21, 7])), *moved, *regrid):
        gm.do("board", **change)
        white, red = served(player)
        assert (white > 0.1, red, list(player.view()["units"])) == (True, 0, ["mio"]), change
        assert gm.view()["units"]["lurker"]["at"]
        gm.do("undo")
    gm.request("POST", "map/file", content=halved("darkred")).raise_for_status()
    assert served(player) == (0, 0)


@pytest.mark.parametrize("ruleset", MOVES)
@pytest.mark.parametrize("size", [[5, 4], [3, 3]])
def test_shrinking_leaves_nothing_fogged_in_the_open(site, ruleset, size):
    document = encounter(ruleset, "Ghoul", 6)
    document["board"]["fog"] = ["D5:H8", "E1"]
    gm = site.create(document)
    player = gm.join("Ann", "mio")
    gm.do("board", size=size)
    assert "lurker" in gm.view()["units"]
    assert [route for route, text in all_that_is_sent(player).items() if "Ghoul" in text] == []
