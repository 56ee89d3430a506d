"""The demo fight, played through the API as a plain group would play it. Any release can be asked this way."""

from collections.abc import Iterator
from itertools import count
from random import Random

from engine.board import Square
from engine.core.reading import Json
from engine.core.registry import find
from tests.kit.server import Seat

DEMO = find("log-horizon").demo()
PARTY = [name for name, unit in DEMO["units"].items() if unit.get("side") == "party"]


def drags(view: Json) -> Iterator[Json]:
    """The GM puts each unit in turn where one of its own side began."""
    units = {name: unit for name, unit in view["units"].items() if unit["at"]}
    names = list(units)
    for number in count():
        unit = units[name := names[number % len(names)]]
        squares = sorted({other["at"] for other in units.values() if other["side"] == unit["side"]})
        yield {
            "do": "place",
            "unit": name,
            "at": squares[(squares.index(unit["at"]) + 1 + number // len(names)) % len(squares)],
        }


def fight(gm: Seat, seed: int) -> Iterator[Json]:
    """Each command, until one side is down. Everyone attacks or else closes in, and takes a reaction in three."""
    random = Random(seed)
    while True:
        view = gm.view()
        standing = {name: unit for name, unit in view["units"].items() if unit["at"] and unit["hp"] > 0}
        if len({unit["side"] for unit in standing.values()}) < 2:
            return
        if view["prompts"]:
            prompt = view["prompts"][0]
            ready = [button["act"] for button in prompt["buttons"] if "do" in button["act"]]
            default = {"do": "answer", "prompt": prompt["id"], "brisk": True}
            yield random.choice(ready) if ready and random.random() < 1 / 3 else default
        else:
            unit = view["active"]
            foes = {name: one for name, one in standing.items() if one["side"] != standing[unit]["side"]}
            offers = [offer["act"] for offer in view["offers"][:4] if not offer["why_not"] and "open" in offer["act"]]
            yield next(filter(None, (_aimed(gm, offer, foes) for offer in offers)), {"do": "end_turn", "unit": unit})


def _aimed(gm: Seat, offer: Json, foes: Json) -> Json | None:
    card = _dialog(gm, offer)
    if offer.get("action") == "run":
        ways = (mark for mark in card["squares"] if mark["kind"] == "reach")
        squares = [Square.parse(foe["at"]) for foe in foes.values()]
        return min(ways, key=lambda way: min(map(Square.parse(way["square"]).distance, squares)), default={}).get("act")
    # The first release cannot move and attack in one command, and both must play the same fight.
    in_reach = (pick for pick in card["picks"] if pick.get("kind") != "far")
    if not (pick := next((pick for pick in in_reach if pick["id"] in foes), None)):
        return None
    buttons = (card if pick["chosen"] else _dialog(gm, pick["act"]))["buttons"]
    return next((button["act"] for button in buttons if not button["why_not"]), None)


def _dialog(gm: Seat, act: Json) -> Json:
    address, headers = f"/api/tables/{gm.table}/dialog", {"Authorization": f"Bearer {gm.token}"}
    card: Json = gm.site.http.post(address, json=act, headers=headers).raise_for_status().json()
    return card
