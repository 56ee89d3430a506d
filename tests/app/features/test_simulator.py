import re
import time

import psutil
import pytest

from app.access import limits
from tests.kit.pages import acts

BLOW = {"check": "Accuracy vs Evasion", "target": "Single", "effects": [{"damage": "4 + 1D"}]}
FIGHTER = {"at": "A1", "accuracy": "2D", "evasion": 6, "skills": ["blow"], "identification": "Auto"}
DUEL = {
    "units": {
        "hero": FIGHTER | {"name": "<Hero>", "side": "party", "hp": 11, "initiative": 2},
        "rat": FIGHTER | {"name": "Rat", "hp": 5, "skills": ["blow", "hiss"]},
    },
    "skills": {"blow": BLOW, "hiss": {"name": "Dreadful Hiss", "effects": [{"manual": "It hisses."}]}},
}


def ask(seat, action, **fields):
    return seat.request("POST", f"trial/{action}", json=fields)


def dialog(seat, name="trial", **fields):
    return seat.request("POST", "dialog", json={"open": name} | fields)


def until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.15)
    return found


def ended(gm):
    return until(lambda: (page := dialog(gm).text) and "data-going" not in page and page)


def tried(gm, action="start", **fields):
    assert (answer := ask(gm, action, **fields)).status_code == 204, answer.text
    return ended(gm)


def chances(page):
    return [int(chance) for chance in re.findall(r"trial-win><b>(\d+)%", page)]


def workers(process):
    return [child for child in psutil.Process(process.pid).children() if "spawn_main" in " ".join(child.cmdline())]


def test_a_fight_is_tried_watched_changed_and_tried_again(open_site):
    site = open_site(simulator_workers=1)
    gm = site.create(DUEL)
    seq = gm.view()["seq"]
    page = tried(gm, fights=10)
    assert min(chances(page)) >= 90 and "10 fights each" in page
    assert "Dreadful Hiss" in page and "&lt;Hero&gt;" in page and "<Hero>" not in page

    replay = dialog(gm, "trial_replay", party="simple", example="bad", step=999).text
    assert "A bad fight, simple party" in replay and "Incapacitated" in replay
    assert gm.view()["seq"] == seq

    assert ask(gm, "suggest", difficulty="hard", party="simple").status_code == 204
    change = until(lambda: next((act for act in acts(dialog(gm).text) if "do" in act), None))
    ask(gm, "stop")
    gm.do(**change)
    assert "The scene has changed" in dialog(gm).text and change not in acts(dialog(gm).text)
    page = tried(gm)
    assert chances(page)[1] < 70 and "Last try: " in page and "New: " in page
    assert {"do": "undo"} in acts(page)
    gm.do("undo")
    assert list(gm.view()["units"]) == ["hero", "rat"] and {"do": "undo"} not in acts(dialog(gm).text)

    # A prepared scene, which has a try of its own.
    gm.do("add_scene", name="Later")
    assert "No enemy is standing on this map" in tried(gm)
    gm.do("add", kind="enemies", entry="granary_rat")
    assert "placed for these fights: &lt;Hero&gt;" in tried(gm, fights=1)
    assert "Hild" in tried(gm, fights=1, who="ready", rank="４", heroes=1)


def test_it_is_the_gms_alone(site):
    gm = site.create(DUEL)
    player = gm.join("Mio", "hero")
    answers = [ask(player, action) for action in ("start", "suggest", "stop", "warm")]
    answers += [dialog(player), dialog(player, "trial_replay", party="simple", example="bad")]
    answers += [player.post(do="rebalance", more=["rat"])]
    assert {answer.status_code for answer in answers} == {403}
    assert "Try this fight" in gm.request("GET", "").text and "Try this fight" not in player.request("GET", "").text


@pytest.mark.parametrize(
    ("document", "action", "fields", "cause"),
    [
        (DUEL, "start", {"fights": limits.TRIAL_FIGHTS + 1}, "at most 5"),
        (DUEL, "start", {"who": "ready", "rank": 31}, "at most 30"),
        (DUEL, "suggest", {}, "Try the fight as it is now first"),
        ({"ruleset": "ranks"}, "start", {}, "has no autopilot"),
    ],
)
def test_what_cannot_be_done_says_why(site, document, action, fields, cause):
    answer = ask(site.create(document), action, **fields)
    assert answer.status_code == 422 and cause in answer.json()["message"]


def test_workers_are_limited_stopped_replaced_and_end_with_the_server(start_server):
    server = start_server(simulator_workers=1)
    gm, *others, last = (server.create(DUEL) for _ in range(limits.TRIALS_AT_ONCE + 1))
    for seat in (gm, *others):
        assert ask(seat, "start", fights=limits.TRIAL_FIGHTS).status_code == 204
    assert "the most at once" in ask(last, "start").json()["message"]
    others.pop().request("POST", "delete", follow_redirects=False)
    until(lambda: ask(last, "start").status_code == 204)
    for seat in (*others, last):
        ask(seat, "stop")
        assert "Stopped" in dialog(seat).text

    until(lambda: chances(dialog(gm).text))
    (worker,) = workers(server.process)
    assert worker.nice() > psutil.Process(server.process.pid).nice()
    worker.kill()
    # It may have died between two jobs, and then it is replaced unnoticed.
    while "data-going" in (page := dialog(gm).text):
        time.sleep(0.2)
        for worker in workers(server.process):
            worker.kill()
    assert "process stopped" in page and chances(page)

    assert ask(last, "start", fights=limits.TRIAL_FIGHTS).status_code == 204
    (worker,) = until(lambda: workers(server.process))
    server.kill()
    until(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)
