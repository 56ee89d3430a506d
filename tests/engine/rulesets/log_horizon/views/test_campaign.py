"""Every dialog is drawn by the real app, and no junk in a command or a draft gives anything but a refusal."""

import contextlib

import pytest

from engine.core.errors import Refusal
from engine.rulesets.log_horizon.campaign.characters.drafts import ready_characters
from engine.rulesets.log_horizon.commands.campaign.library import KINDS
from engine.rulesets.log_horizon.views.campaign import dialogs
from engine.rulesets.log_horizon.views.campaign.builder import STEPS

HILD = ready_characters()["Guardian"].fields
OWN = {"unit": "hild"}
PLAYER_DRAFTS = [
    {"open": "builder"},
    *({"open": "builder", "step": step, **ready_characters()["Cleric"].fields} for step in STEPS),
    *({"open": name} for name in ("bring_character", "requests", "loot")),
    *({"open": name} | OWN for name in ("career", "rank_up", "learn", "ties", "treasure_ticket", "shop", "gather")),
    {"open": "shop", "tab": "sell"} | OWN,
    {"open": "crafting", "item": "bracers", "prefix": "recovery"} | OWN,
    {"open": "crafting", "named": True} | OWN,
]
GM_DRAFTS = [
    *(
        {"open": name}
        for name in ("game", "tickets", "powers", "exhaustion", "random_table", "budget", "loot", "requests")
    ),
    *({"open": "ask_check", "tab": tab} for tab in ("basic", "opposed", "gather")),
    *({"open": "library", "kind": kind} for kind in KINDS),
    {"open": "ask_check", "tab": "opposed", "extra": False},
    {"open": "crafting"},
    {"open": "powers", "skill": "rimshot"},
    {"open": "enemy_builder", "grade": "Boss"},
]


def test_every_dialog_is_drawn_and_keeps_users_text_as_text(site):
    gm = site.create({"ruleset": "log-horizon"})
    ann = gm.join("Ann")
    ann.do("create_character", **HILD | {"sub_class": "<u>Chef", "creed": "<u>Mine"})
    ann.do("create_character", **HILD | {"name": "<u>Twin"}, ask=True)
    gm.do("build_enemy", type="Archer", name="<u>Rat")
    gm.do("roll_treasure", table="Valuables")
    gm.do("save_table", name="<u>Sky", rows="<u>Rain")
    gm.do("hand_out", units=["hild"], name="<u>Climb")
    gm.do("open_inquiry", units=["hild"], topic="<u>Rats", findings=[{"text": "Many"}])
    for seat, drafts in ((ann, PLAYER_DRAFTS), (gm, GM_DRAFTS)):
        for draft in drafts:
            response = seat.request("POST", "dialog", json=draft)
            assert response.status_code == 200, (draft, response.text)
            assert "<u>" not in response.text, draft


JUNK = (None, "", "?", -1, 0, 1_000_000, True, [], ["?"], {"?": 1}, "hild", ["hild"] * 3, "x" * 80)
SOUND = {
    "create_character": HILD,
    "rank_up": OWN | {"skills": ["rimshot"], "class": "Monk"},
    "use_ticket": OWN | {"kind": "treasure", "item": "bracers", "table": "Money"},
    "add_tie": OWN | {"kind": "unions", "name": "Guild", "note": "", "temporary": True},
    "craft": OWN | {"item": "bracers", "prefix": "recovery", "name": ""},
    "give_tickets": {"rank_up": 1, "to": None, "gm_share": True},
    "set_session": {"events": 1, "gold": 1, "equippable": {}, "exhaustion_counter": 1},
    "ask_check": {
        "units": ["hild"],
        "attribute": "evasion",
        "difficulty": 9,
        "bonus": 1,
        "against": "",
        "against_roll": None,
    },
    "add_prize": {"item": "bracers", "prefix": "recovery", "name": ""},
    "open_inquiry": {"units": ["hild"], "topic": "t", "findings": [{"text": "x"}], "connection_bonus": 2},
    "hand_out": {"units": ["hild"], "name": "n", "sub_class": "s", "bonus": 1, "limit": "", "timing": "Major"},
    "exhaust": {"table": "Stamina", "units": ["hild"], "modifier": 0, "rank": 1},
    "save_table": {"name": "n", "rows": "a\nb", "roll": "", "command": "", "entry": ""},
    "roll_treasure": {"table": "Materials", "rank": 1, "modifier": 0, "value": None, "unit": "hild"},
    "pay": OWN | {"to": None, "amount": 1},
    "build_enemy": {"type": "Spear", "rank": 1, "name": "", "at": None},
}


@pytest.mark.parametrize("do", SOUND)
def test_junk_in_a_command_is_refused_or_leaves_a_state_that_saves(group, do):
    start = list(group.game.entries)
    for field in SOUND[do]:
        for junk in JUNK:
            group.game.entries[:] = start
            try:
                group.do(do, dice=None, force=True, **SOUND[do] | {field: junk})
            except Refusal:
                assert group.game.entries == start


def test_junk_in_a_draft_is_refused(group):
    for dialog in dialogs.DIALOGS:
        for field in ("unit", "page", "search", "skills", "kind", "rank", "class"):
            for junk in JUNK[:10]:
                with contextlib.suppress(Refusal):
                    assert group.open(dialog, **(OWN if field != "unit" else {}) | {field: junk})
