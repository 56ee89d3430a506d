"""Eight rats that act before a knight and a monk, and ways to wait for the autopilot."""

import time

from tests.kit.server import bearer

_HERO = {"side": "party", "at": "B2", "hp": 900, "evasion": "1+2D"}
_BITE = {"timing": "Major", "check": "Opposed (Accuracy / Evasion)", "target": "Single", "range": "Close"}
RATS = [f"rat{number}" for number in range(1, 9)]
SWARM = {
    "board": {"size": [6, 6]},
    "units": {
        "knight": {"name": "Knight", **_HERO, "initiative": 2},
        "monk": {"name": "Monk", **_HERO, "initiative": 1, "hp": 800},
        **{
            rat: {"name": f"Rat {rat[3:]}", "side": "enemy", "at": "D2", "hp": 9, "initiative": 20 - place}
            | {"accuracy": "3+2D", "skills": ["bite", "squeak"]}
            for place, rat in enumerate(RATS)
        },
    },
    "skills": {
        "bite": _BITE | {"name": "Bite", "tags": ["Melee Attack"], "effects": [{"damage": "9", "type": "physical"}]},
        "squeak": {"name": "Dread Squeak", "timing": "Minor", "effects": [{"manual": "All who hear it shiver."}]},
    },
}


def socket(seat):
    return seat.site.http.websocket_connect(f"/tables/{seat.table}/live", headers=bearer(seat.token))


def table_of(seat):
    return seat.site.hub.rooms[seat.table].table


def rest(*seats):
    """Wait until the autopilot of each seat's process has stopped."""
    deadline = time.monotonic() + 30
    while any(seat.site.hub.rooms[seat.table].piloted for seat in seats):
        assert time.monotonic() < deadline
        time.sleep(0.002)


def active(seat):
    return table_of(seat).live_state.round.active
