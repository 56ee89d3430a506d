import json
import re

import pytest

from app.rendering.markdown import markdown
from engine.core.registry import find
from tests.engine.table.games import GAMES
from tests.kit import pages
from tests.kit.server import hear


def with_secrets(ruleset, word, more):
    demo = {"ruleset": ruleset} | find(ruleset).demo()
    pieces = {
        holder: {name: piece | {"gm_notes": word} for name, piece in demo[holder].items()}
        for holder in ("units", "props")
        if holder in demo
    }
    cues = [{"do": "read_aloud", "text": word}, {"do": "give_handout", "title": word}] * more
    counters = [*[{"name": word}] * more, {"name": "Way", "goal": 3, "shown": True}]
    return demo | pieces | {"gm_notes": word, "cues": cues, "counters": counters}


def sent_to(seat, units):
    drafts = [{"open": name} for name in ("handouts", "notes", "counter", "read_aloud")] + [{"open": "cue", "id": "1"}]
    drafts += ({"open": name, "unit": unit} for unit in units for name in ("sheet", "notes"))
    pages = [seat.request("GET", path).text for path in ("", "log.html", "log.txt")]
    pages += (seat.request("POST", "dialog", json=draft).text for draft in drafts)
    report = seat.view()
    own = report.pop("seat")["id"]
    return [page.replace(seat.table, "").replace(own, "") for page in (*pages, json.dumps(report))]


@pytest.mark.parametrize("ruleset", GAMES)
def test_twins_that_differ_in_their_notebooks_send_a_player_the_same(site, ruleset):
    sent = []
    for word, more in (("Whelk", 1), ("Limpet", 2)):
        document = with_secrets(ruleset, word, more)
        gm, pc = site.create(document), next(iter(document["units"]))
        ann, units = gm.join("Ann", pc), (pc, list(document["units"])[-1])
        gm.do("count", id=word, add=more)
        gm.do("count", id="Way")
        sent.append([re.sub(r'<option value="\w+">GM', "", page) for page in sent_to(ann, units)])
        assert word in gm.request("GET", "").text
        assert word in gm.request("POST", "dialog", json={"open": "sheet", "unit": pc}).text
    assert sent[0] == sent[1]
    assert "1 / 3" in sent[0][0]
    gm.do("view_as", seat=ann.view()["seat"]["id"])
    assert "Limpet" not in "".join(sent_to(gm, units)[:1])


def test_a_players_socket_carries_none_of_it(server):
    document = with_secrets("log-horizon", "Whelk", 1)
    gm, pc = server.create(document), next(iter(document["units"]))
    with gm.join("Ann", pc).socket() as anns, gm.socket() as gms:
        gm.do("save_notes", text="Whelk stew")
        gm.do("save_notes", unit=pc, text="Whelk pie")
        gm.do("save_cue", command="read_aloud", text="Whelk soup")
        gm.do("count", id="Whelk")
        gm.do("undo")
        gm.do("say", text="That is all")
        assert "Whelk" not in hear(anns, "That is all")
        assert "Whelk soup" in hear(gms, "That is all")


def test_notes_are_markdown_with_no_html_script_or_picture():
    drawn = markdown("**Run**\n<img src=x>\n[a](javascript:b) ![c](https://example.org/d.png)\n\n|a|\n|-|\n|1|")
    assert "<strong>Run</strong><br" in drawn and "<td>1</td>" in drawn
    assert "<img" not in drawn and 'href="javascript' not in drawn


def test_every_cue_is_listed_and_opens_in_its_dialog_with_users_text_as_text(site):
    cues = [
        {"do": "read_aloud", "text": "<u>a", "label": "<u>", "gm_notes": "<u>"},
        {"do": "give_handout", "title": "<u>b", "text": "<u>"},
        {"do": "ask_check", "attribute": "operate", "name": "<u>c", "sub_class": "<u>"},
        {"do": "ask_check", "attribute": "operate", "against": "<u>d", "against_roll": "3+2D"},
        {"do": "open_inquiry", "topic": "<u>e", "findings": [{"text": "<u>"}] * 10},
        {"do": "hand_out", "name": "<u>f", "limit": "2/scene", "cost": "Fate 1"},
        {"do": "exhaust", "table": "Energy", "modifier": 77},
        {"do": "roll_treasure", "value": 78},
        {"do": "add_prize", "item": "bracers"},
        {"do": "end_phase"},
    ]
    gm = site.create({"cues": cues, "counters": [{"name": "<u>", "shown": True}]})
    page = gm.request("GET", "").text
    assert "<u>" not in page and page.count('class="cue') == len(cues)
    acts = pages.acts(page)
    editors = [gm.request("POST", "dialog", json=act).text for act in acts if "cue" in act]
    for editor, shown in zip(editors, [*(f"&lt;u&gt;{letter}" for letter in "abcdef"), '"77"', '"78"'], strict=True):
        assert shown in editor and "<u>" not in editor
