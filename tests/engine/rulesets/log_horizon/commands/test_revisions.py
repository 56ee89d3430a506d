"""Better readings for what the first release imported. The texts are our own."""

from copy import deepcopy
from functools import partial

import pytest

from engine.core.dice import Dice
from engine.core.errors import Refusal
from engine.core.ruleset import Context, Query
from engine.core.viewer import GM, Viewer
from engine.core.words import plain
from engine.rulesets.log_horizon.campaign.goods.recipes import prefixed
from engine.rulesets.log_horizon.importers import rereading
from engine.rulesets.log_horizon.importers.batch import Batch
from engine.rulesets.log_horizon.importers.readings import prefix_reading
from engine.rulesets.log_horizon.model.items import Item, Prefix
from tests.kit import bot
from tests.kit.official import imported

TOUGH = "あなたの【最大ＨＰ】に＋８する。"
DAZE = "対象に［放心］を与える。"


def unread(text, source, **block):
    """As the first release stored a text that it could not read."""
    return {"name": source[-5:], "text": text, "source": source, "effects": [{"manual": text}]} | block


OLD = {
    "tough": unread(TOUGH, "official:skill:tough", timing="Constant", automation="manual"),
    "glare": unread(DAZE, "enemy:imp:glare", target="Single", check="Automatic"),
}
CHARM = unread(TOUGH, "official:item:charm", slot="accessory", price=30)


class Host:
    """A table of two scenes, and a library that takes what its commands shelve."""

    def __init__(self, skill=OLD["tough"], hero="ann", library=None):
        units = {hero: {"side": "party", "at": "A1", "hp": 50, "skills": ["tough"]}}
        self.game, self.hero = bot.rehearse({"units": units, "skills": {"tough": skill}}), hero
        imp = {"name": "Imp", "hp": 9, "skills": ["glare"]}
        enemies = {"imp": {"unit": imp, "skills": {"glare": OLD["glare"]}}}
        self.library = deepcopy({"items": {"charm": CHARM}, "enemies": enemies} | (library or {}))
        self.do("add_scene", name="Cave", encounter={"units": {"imp": imp}, "skills": {"glare": OLD["glare"]}})

    def do(self, do, viewer=GM, **fields):
        context = Context(viewer, Dice(self.game.source), library=self.library)
        self.game.run({"do": do} | fields, context)
        for (kind, entry), document in context.shelved.items():
            self.library = self.library | {kind: self.library[kind] | {entry: document}}

    def rows(self, **draft):
        table = self.game.table
        query = Query(GM, "reread", draft, self.library, other_scenes=partial(table.states_beside, "1"))
        return {
            row.revision.rereading.old.name: row for row in table.ruleset.dialog(self.game.state, query).data["rows"]
        }

    @property
    def marks(self):
        cave, enemy = self.game.table.state_in("2"), self.library["enemies"]["imp"]
        shelved = self.library["items"]["charm"], enemy["skills"]["glare"]
        at_table = self.game.state.skills["tough"], cave.skills["glare"]
        return [entry.automated for entry in at_table] + [entry.get("automation", "manual") for entry in shelved]

    @property
    def max_hp(self):
        return self.game.table.ruleset.report(self.game.state, GM)["units"][self.hero]["max_hp"]

    def is_offered(self, viewer=GM):
        return any(plain(button.label) == "Update imported rules" for button in bot.view(self.game, viewer).menu)


def test_one_command_updates_the_library_the_party_and_every_scene_and_one_undo_takes_it_back():
    host = Host()
    library = deepcopy(host.library)
    assert host.is_offered()
    assert {name: row.ticked for name, row in host.rows().items()} == {"tough": True, "glare": True, "charm": True}
    host.do("reread")
    assert (host.marks, host.max_hp, host.library["items"]["charm"]["price"]) == (["full"] * 4, 58, 30)
    assert not host.rows() and not host.is_offered()
    host.do("undo")
    assert (host.marks, host.max_hp, host.library) == (["manual"] * 4, 50, library)
    host.do("redo")
    assert host.marks == ["full"] * 4
    host.do("undo")
    assert host.library == library


def test_undo_keeps_a_library_entry_that_has_been_changed_since():
    host = Host()
    host.do("reread")
    host.library["items"]["charm"]["price"] = 45
    host.do("undo")
    assert (host.marks, host.library["items"]["charm"]["price"]) == (["manual", "manual", "full", "manual"], 45)


def test_the_figures_of_an_imported_sheet_are_not_raised_twice():
    host = Host(hero="pc_123")
    host.do("reread")
    assert (host.marks[0], host.max_hp) == ("full", 50)


def test_an_edited_skill_is_never_offered():
    host = Host(OLD["tough"] | {"edited": True})
    assert "tough" not in host.rows() and not host.is_offered()
    host.do("reread", all=True)
    assert host.marks == ["manual", "full", "full", "full"]


@pytest.mark.parametrize("effect", [{"modify": "max_hp", "by": 20}, {"manual": "Ask the GM."}])
def test_what_may_have_been_changed_in_a_file_waits_to_be_ticked(effect):
    host = Host(OLD["tough"] | {"effects": [effect]})
    row = next(iter(host.rows().values()))
    assert (row.revision.rereading.old.name, row.ticked, bool(row.doubt)) == ("tough", False, True)
    host.do("reread")
    assert host.marks[0] == "manual"
    host.do("reread", toggled=[row.revision.key])
    assert host.max_hp == 58


def test_a_misreading_that_is_as_in_the_library_is_ticked():
    misread = OLD["tough"] | {"effects": [{"modify": "max_hp", "by": 20}]}
    assert Host(misread, library={"skills": {"tough": misread}}).rows()["tough"].ticked


def test_a_later_release_knows_by_the_seal_whether_a_file_was_changed(monkeypatch):
    record = {"name": "tough", "job_type": "", "timing": "常時", "function": TOUGH}
    today = imported(record)["skills"]["tough"]
    changed = today | {"effects": [{"modify": "max_hp", "by": 20}]}
    assert "tough" not in Host(changed).rows()
    monkeypatch.setattr(rereading, "EDITION", rereading.EDITION + 1)
    assert not Host(changed, library={"skills": {"tough": changed}}).rows()["tough"].ticked
    assert rereading.is_untouched(rereading.reread("skills", today), shelved=False)


def test_only_the_gm_is_offered_it():
    host, player = Host(), Viewer(units=frozenset({"ann"}), seat="seat-ann")
    assert not host.is_offered(player)
    with pytest.raises(Refusal, match="GM"):
        host.do("reread", player)


def test_an_item_that_the_first_release_crafted_is_offered():
    plain_prefix = "あなたの【行動力】に＋２する。"
    effects = [{"manual": TOUGH}, {"manual": plain_prefix}]
    ring = {"name": "Ring", "prefix": "速の", "slot": "accessory", "rank": 1, "effects": effects}
    ring["text"] = f"{plain_prefix}\n{TOUGH}"
    units = {"ann": {"side": "party", "at": "A1", "hp": 50, "initiative": 3, "equipment": ["ring"]}}
    game = bot.rehearse({"units": units, "items": {"ring": ring}})
    assert any(plain(button.label) == "Update imported rules" for button in bot.view(game, GM).menu)
    game.run({"do": "reread"}, Context(GM, Dice(game.source)))
    ann, new = game.table.ruleset.report(game.state, GM)["units"]["ann"], game.state.items["ring"]
    assert (ann["max_hp"], ann["initiative"], new.text, new.automated) == (58, 5, ring["text"], "full")
    assert not rereading.is_dated(new.export())


@pytest.mark.parametrize(("change", "offered"), [({}, True), ({"edited": True}, False), ({"source": ""}, False)])
def test_what_is_crafted_today_is_offered_by_a_later_release_if_its_rules_were_imported(monkeypatch, change, offered):
    read_today = prefix_reading(Batch(), "堅の", TOUGH) | {"source": "official:prefix:1"}
    made = prefixed(Item(name="Ring", slot="accessory", rank=1), Prefix(**read_today | change), "").export()
    assert not rereading.is_dated(made)
    monkeypatch.setattr(rereading, "EDITION", rereading.EDITION + 1)
    assert rereading.is_dated(made) == offered
    if offered:
        again = rereading.reread("items", made)
        assert rereading.is_untouched(again, shelved=False) and not again.differs


def test_nothing_of_a_fresh_import_is_offered():
    bite = {"name": "Bite", "timing": "メジャー", "function": "［頭］タグを１つ失う。"}
    hydra = {"id": 1, "index_type": "エネミー", "name": "Hydra", "hit_point": 9, "tags": ["頭×3"], "skills": [bite]}
    skills = imported(hydra)["skills"].values()
    assert [rereading.is_dated(skill) for skill in skills] == [False, False]
