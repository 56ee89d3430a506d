"""Bringing a character, by the `import` command and from an exported file."""

import json

import pytest

from engine.core import limits
from engine.core.errors import Refusal
from engine.core.words import plain
from engine.rulesets.log_horizon.content import starter
from engine.rulesets.log_horizon.importers.importer import from_documents
from engine.rulesets.log_horizon.rules.queries.usable import usables
from engine.rulesets.log_horizon.views.imports import arrivals
from tests.engine.rulesets.log_horizon.importers.samples import CHARACTER

VENOM = {"name": "Venom", "text": "A secret."}
LAIR = {
    "units": {"asp": {"at": "H8", "hp": 9, "skills": ["venom"], "inventory": ["key"], "statuses": ["Hidden"]}},
    "skills": {"venom": VENOM, "spare": {"name": "Spare"}},
    "items": {"key": {"name": "Vault Key"}},
}
routes = pytest.mark.parametrize("route", ["import", "bring_character"])


def sheet(route="import", skills=None, items=None, **fields):
    skills, items = skills or {}, items or {}
    unit = {"name": "Kit", "side": "party", "hp": 30, "rank": 1, "skills": [*skills], "inventory": [*items]} | fields
    if route == "import":
        return {"units": {"kit": unit}, "skills": skills, "items": items}
    return {"file": json.dumps({"entaku": "log-horizon-character", "unit": unit, "skills": skills, "items": items})}


def edition(number, route="import"):
    skills = {f"Big-Art {number % 2} {n}": {"name": f"Art {n}", "text": str(number)} for n in range(3)}
    return sheet(route, skills, {"rope": {"name": "Rope", "price": number}})


@routes
def test_imports_leave_nothing_behind_and_never_take_the_gms_own(new_group, route):
    group = new_group(**LAIR)
    for number in range(6):
        if route != "import" and number:
            group.do("remove", units=[group.state.party[0].id])
        group.do(route, by="ann", **edition(number, route))
    assert sorted(skill.text for skill in group.state.skills.values()) == ["", "5", "5", "5", "A secret."]
    assert sorted(group.state.items) == ["key", "rope"]


def test_what_the_gm_has_edited_or_others_still_have_stays(new_group):
    group = new_group(**LAIR)
    skills = {name: {"name": name} for name in ("edited", "lent", "dropped")}
    group.do("import", by="ann", **sheet(skills=skills | {"spare": {"name": "Spare"}}))
    group.do("edit", skill="edited", fields={"text": "Better."})
    group.do("grant", unit="asp", kind="skills", entry="lent")
    group.do("import", by="ann", **sheet())
    assert sorted(group.state.skills) == ["edited", "lent", "spare", "venom"]


def test_one_who_is_left_out_keeps_what_they_brought(new_group):
    group = new_group()
    group.do("import", by="ann", **sheet(skills={"art": {"name": "Kit's"}}))
    group.do("leave_out", unit="kit")
    group.do("bring_character", by="bo", **sheet("file", {"art": {"name": "Lee's"}}, name="Lee"))
    group.do("bring_back", unit="kit")
    assert [group.state.skills[group[unit].skills[0][0]].name for unit in ("kit", "lee")] == ["Kit's", "Lee's"]


def test_an_import_in_a_later_scene_drops_the_earlier_and_spares_another_scenes_own(new_group):
    group = new_group(**LAIR)
    group.do("import", by="ann", **edition(0))
    group.do("add_scene", name="Road", encounter={})
    group.do("bring_party", id=list(group.game.table.scenes)[-1])
    group.do("import", by="ann", **sheet(skills={"spare": {"name": "Mine"}}))
    assert list(group.state.skills) == ["spare"]
    assert sorted(skill.name for skill in group.game.table.state_in("1").skills.values()) == ["Mine", "Spare", "Venom"]


@routes
@pytest.mark.parametrize("named", [{"skill_ranks": {"Venom": 1}}, {"equipment": ["key"]}])
def test_an_id_that_the_file_does_not_define_is_refused_as_if_nobody_had_it(new_group, route, named):
    reasons = []
    for group in (new_group(**LAIR), new_group()):
        with pytest.raises(Refusal, match="not defined") as refusal:
            group.do(route, by="ann", **sheet(route, **named))
        reasons.append(str(refusal.value))
    assert reasons[0] == reasons[1]


@routes
def test_defining_an_enemys_id_tells_nothing_and_takes_nothing_from_it(new_group, route):
    lair, empty = new_group(**LAIR), new_group()
    file = sheet(route, {"venom": {"name": "Mine"}}, {"KEY": {"name": "My key"}})
    assert lair.do(route, by="ann", **file) == empty.do(route, by="ann", **file)
    assert lair.open("export_character", by="ann", unit="kit") == empty.open("export_character", by="ann", unit="kit")
    asp = lair["asp"]
    assert (lair.state.skills[asp.skills[0][0]].text, lair.items("asp")) == ("A secret.", ["Vault Key"])


def test_a_source_fetches_no_secret_of_the_library(new_group):
    group = new_group()
    group.library = {"skills": {"venom": VENOM | {"source": "official:1", "edited": True}}}
    group.do("import", by="ann", **sheet(skills={"guess": {"name": "Guess", "source": "official:1"}}))
    assert [skill.name for skill in group.state.skills.values()] == ["Guess"]


def test_an_import_may_name_starter_content(new_group):
    group = new_group()
    group.do("import", by="ann", **sheet(equipment=["backpack"]))
    assert group.items("kit") == ["Backpack"]


@routes
@pytest.mark.parametrize(("by", "rank", "code"), [("ann", 1, "second_character"), ("bo", 2, "rank")])
def test_a_player_asks_as_in_the_builder(group, route, by, rank, code):
    assert group.refused(route, by=by, **sheet(route, rank=rank)) == code
    group.do(route, by=by, ask=True, **sheet(route, rank=rank, gold=77))
    assert "kit" not in group.state.units
    assert "77 G" in " ".join(str(line.text) for line in group.open("requests").data["requests"][0].outcome)
    group.decide()
    assert group["kit"].rank == rank
    assert group.viewer(by).controls("kit")


def test_importing_again_asks_only_for_a_higher_rank(new_group):
    group = new_group()
    group.do("import", by="ann", **sheet())
    group.do("set", unit="kit", rank=3)
    group.do("import", by="ann", **sheet(rank=3))
    assert group.refused("import", by="ann", **sheet(rank=4)) == "rank"


def test_what_an_import_would_lose_is_shown_first_and_only_to_its_own(new_group):
    group, intake = new_group(), from_documents([CHARACTER], "")
    group.do(**intake.command(False, False))
    group.do("assign", unit="pc_4242", seat="ann")
    before = group["pc_4242"]
    group.do("edit", unit="pc_4242", fields={"rank": before.rank + 1, "gold": before.gold + 50})
    group.do("grant", unit="pc_4242", kind="items", entry="backpack")
    group.do("grant", unit="pc_4242", kind="skills", entry="rimshot")
    played, (own,), (others,) = (
        group["pc_4242"],
        *(arrivals(intake, group.state, group.viewer(s)) for s in ("ann", "bo")),
    )
    assert [plain(loss) for loss in own.losses] == [
        f"Rank: {played.rank} → {before.rank}",
        f"Gold: {played.gold} G → {before.gold} G",
        "Gear: Backpack",
        "Skills: Rimshot",
    ]
    assert (others.namesake, others.may_replace, others.losses) == (played.name, False, ())
    group.do(**intake.command(False, True))
    assert [unit == played for unit in group.state.party] == [True, False]
    assert "Backpack" in group.do(by="ann", **intake.command(False, False))
    assert "Backpack" not in group.log("bo")


def test_a_character_added_beside_a_namesake_is_the_one_that_its_player_updates(new_group):
    group = new_group()
    group.do("import", by="ann", **sheet())
    assert group.refused("import", by="bo", **sheet()) == "not_yours"
    group.do("import", by="bo", as_new=True, **sheet())
    group.do("import", by="bo", **sheet(gold=5))
    assert [(unit.name, unit.gold) for unit in group.state.party] == [("Kit", 0), ("Kit B", 5)]


def test_a_brought_skill_cannot_lend_an_enemys_by_its_name(new_group):
    group = new_group(**LAIR)
    group.do("import", by="ann", **sheet(skills={"mimic": {"timing": "Minor", "effects": [{"lend": ["Venom"]}]}}))
    group.do("use", by="ann", unit="kit", action="mimic")
    assert [one.skill.text for one in usables(group.state, group["kit"]) if one.skill.name == "Venom"] == [""]


@pytest.mark.parametrize("edited", [False, True])
def test_a_brought_skill_summons_one_of_the_gms_enemies_only_once_the_gm_has_edited_it(new_group, edited):
    group = new_group(**LAIR)
    group.do("import", by="ann", **sheet(skills={"call": {"timing": "Minor", "effects": [{"summon": "asp"}]}}))
    if edited:
        group.do("edit", skill="call", fields={"text": "Allowed."})
    group.do("use", by="ann", unit="kit", action="call")
    while group.state.flow.prompts:
        group.do("proceed")
    assert len(group.state.party) == 1 + edited


def used(group, effect, edited=False):
    group.do("import", by="ann", **sheet(skills={"call": {"timing": "Minor", "effects": [effect]}}))
    if edited:
        group.do("edit", skill="call", fields={"text": "Allowed."})
    group.do("use", by="ann", unit="kit", action="call")
    while group.state.flow.prompts:
        group.do("proceed")


@pytest.mark.parametrize("edited", [False, True])
@pytest.mark.parametrize("name", ["Doom", "Second Wind", "Gallop"])
def test_a_brought_skill_lends_of_the_gms_own_only_what_is_meant_for_players(new_group, name, edited):
    group = new_group(skills={"phase_two": {"name": "Second Wind", "text": "Its text."}})
    gallop = {"name": "Gallop", "text": "Its text.", "tags": ["EX Power"]}
    group.library = {"skills": {"doom": {"name": "Doom", "text": "Its text."}, "gallop": gallop}}
    used(group, {"lend": [name], "until": "scene"}, edited)
    group.do("bring_character", by="bo", **sheet("file", name="Lee"))
    texts = [one.skill.text for one in usables(group.state, group["kit"]) if one.skill.name == name]
    assert texts == ["Its text." if edited or name == "Gallop" else ""]


@pytest.mark.parametrize("edited", [False, True])
@pytest.mark.parametrize("name", ["Pit", "Snare"])
def test_a_brought_skill_copies_no_secret_prop(new_group, name, edited):
    group = new_group(props={"pit": {"name": "Pit", "at": "H8", "detection": 12, "text": "A secret."}})
    group.library = {"props": {"snare": {"name": "Snare", "text": "A secret."}}}
    used(group, {"place_prop": name}, edited)
    assert len(group.state.props) == 1 + edited


def test_an_enemy_whose_skill_made_way_is_commanded_as_before_and_undo_restores_its_id(new_group):
    bite = {"name": "Fangs", "timing": "Instant", "limit": "2/scene", "effects": [{"heal": 1}]}
    group = new_group(units={"asp": {"at": "H8", "hp": 9, "skills": ["venom"]}}, skills={"venom": bite})
    group.do("use", unit="asp", action="venom")
    before = group["asp"]
    group.do("import", by="ann", **sheet(skills={"venom": {"name": "Mine"}}))
    assert "Fangs" in group.do("use", unit="asp", action="venom")
    assert group.refused("use", unit="asp", action="venom") == "limit"
    group.do("undo")
    group.do("undo")
    assert (group["asp"], list(group.state.skills)) == (before, ["venom"])


def test_an_enemy_that_is_being_asked_keeps_its_skills_id(new_group):
    parry = {"name": "Parry", "timing": "Before Damage", "effects": [{"heal": 1}]}
    hero = {"side": "party", "at": "A1", "hp": 9, "accuracy": 30, "attack": 1}
    units = {"hero": hero, "asp": {"at": "A1", "hp": 99, "evasion": 1, "skills": ["venom"]}}
    group = new_group(units=units, skills={"venom": parry})
    group.do("start")
    group.do("use", unit="hero", action="basic_weapon_attack", targets=["asp"], force=True, dice=None)
    while "venom" not in group.state.flow.prompts[0].choices:
        group.do("proceed", dice=None)
    group.do("bring_character", by="bo", **sheet("file", {"venom": {"name": "Mine"}}))
    assert "Parry" in group.do("answer", prompt=group.state.flow.prompts[0].id, choose="venom", dice=None)


def test_a_scene_that_earlier_imports_filled_makes_room(new_group, monkeypatch):
    copies = {f"art_{number}": {"name": "Art", "text": str(number)} for number in range(20)}
    kit = {"side": "party", "at": "A1", "hp": 9, "skills": ["art_19"]}
    group = new_group(units={"kit": kit}, skills=copies | {"spare": {"name": "Spare"}})
    enemy = next(iter(starter()["enemies"]))
    group.do("add", kind="enemies", entry=enemy)
    assert copies.keys() <= group.state.skills.keys()
    group.do("undo")
    monkeypatch.setattr(limits, "SKILLS", 21)
    group.do("add", kind="enemies", entry=enemy)
    assert group.state.skills.keys() & {*copies, "spare"} == {"art_19", "spare"}


def test_a_full_scene_drops_what_may_be_the_gms_own_only_on_their_word(new_group, monkeypatch):
    group = new_group(skills={f"art_{number}": {"name": f"Art {number}"} for number in range(20)})
    add = {"kind": "enemies", "entry": next(iter(starter()["enemies"]))}
    monkeypatch.setattr(limits, "SKILLS", 20)
    assert group.refused("add", **add) == "scene_full"
    assert "drops 20 skills" in group.do("add", force=True, **add)
    assert (len(group.state.units), "art_0" in group.state.skills) == (1, False)
    group.do("undo")
    assert len(group.state.skills) == 20
