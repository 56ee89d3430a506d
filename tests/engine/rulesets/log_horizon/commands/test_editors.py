from dataclasses import replace

import pytest

from app.rendering.renderer import renderer_for
from engine.core.errors import Forbidden, Refusal
from engine.core.reading import read
from engine.core.words import plain
from engine.rulesets.log_horizon.commands.editors.entries import KINDS
from engine.rulesets.log_horizon.commands.editors.forms import entries
from engine.rulesets.log_horizon.commands.editors.forms.effects.rows import EFFECTS, effect_form
from engine.rulesets.log_horizon.commands.editors.forms.form import Heading
from engine.rulesets.log_horizon.commands.editors.forms.pickers import CHECKS
from engine.rulesets.log_horizon.content import starter
from engine.rulesets.log_horizon.model import effects
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.rules.encounter import files
from tests.engine.rulesets.log_horizon.desk import BRAM, Desk, errors, inputs, typed


def asked(form):
    return {ask.name for ask in form.asks if not isinstance(ask, Heading)}


def test_the_forms_ask_every_field_of_every_effect_and_skill():
    assert {option.value for option in EFFECTS.kinds} == set(effects.KINDS)
    for kind, model in effects.KINDS.items():
        assert asked(effect_form(kind)) == set(model.model_fields), kind
    assert set(Skill.model_fields) - asked(entries.SKILL) == {"automation", "source", "edited", "origin", "meta"}


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("kind", KINDS)
def test_saving_an_untouched_form_changes_nothing(kind, language):
    desk, sort = Desk({}), KINDS[kind]
    for entry, document in starter()[sort.shelf].items():
        editor = desk.open(f"edit_{kind}", shelf=entry, translate=renderer_for("", language, "log_horizon").translate)
        desk.do("edit", kind=kind, shelf=entry, form=typed(editor.parts))
        assert read(sort.model, desk.library[sort.shelf][entry]) == read(sort.model, document)


def test_saving_an_untouched_enemy_of_the_library_changes_nothing():
    desk = Desk({})
    for entry, bundle in starter()["enemies"].items():
        desk.do("edit", kind="unit", shelf=entry, form=typed(desk.open("edit_unit", shelf=entry).parts))
        saved = desk.library["enemies"][entry]
        assert files.add_bundle(State(), saved, None) == files.add_bundle(State(), bundle, None)


def test_saving_untouched_units_and_props_mid_fight_changes_nothing():
    desk = Desk()
    desk.do("start")
    desk.do("set", unit="bram", hp=20, hate=3)
    before = desk.state
    for kind, held in (("unit", before.units), ("prop", before.props)):
        for entry in held:
            desk.do("edit", **{kind: entry}, form=typed(desk.open(f"edit_{kind}", **{kind: entry}).parts))
    assert desk.state == before


def test_every_kind_of_effect_can_be_picked_and_is_put_in_words():
    desk = Desk({})
    filled = {"effects-0-summon-summon": "Granary Rat", "effects-0-place_prop-place_prop": "Pine"}
    for kind in effects.KINDS:
        editor = desk.open("edit_skill", form={"effects-0-kind": kind, "effects-0-manual-manual": "Sing"} | filled)
        assert not editor.errors, kind
        assert plain(editor.preview[0].sentences[0].text), kind


def test_every_choice_of_every_picker_reads_as_it_comes():
    desk = Desk({})
    start = {"effects-0-kind": "status"}
    for part in inputs(desk.open("edit_skill", form=start).parts):
        for option in part.ask.options if part.ask.widget in ("pattern", "menu") else ():
            assert not desk.open("edit_skill", form=start | {part.key: option.value}).errors, (part.key, option)


def test_a_typical_skill_from_the_pickers():
    desk = Desk()
    form = {"name": "Stunning Blow", "cost": "Hate {}", "limit": "{}/scene"}
    form = typed(desk.open("edit_skill", unit="bram", form=form, change="add effects").parts)
    form |= {"effects-1-kind": "status", "effects-1-when": "Fate {}"}
    desk.do("edit", kind="skill", unit="bram", form=form)
    skill = desk.state.skills["stunning_blow"].export()
    assert (skill["cost"], skill["limit"]) == ("Hate 2", "1/scene")
    assert skill["effects"] == [{"damage": "Attack + 2D"}, {"status": "Dazed", "when": "Fate 1"}]
    assert desk.state.units["bram"].skill_rank("stunning_blow") == 1


def test_rows_keep_their_answers_when_they_move_or_go():
    desk = Desk()
    form = typed(desk.open("edit_skill", skill="rimshot", change="raise effects 1").parts)
    form = typed(desk.open("edit_skill", skill="rimshot", form=form, change="add effects").parts)
    form = typed(desk.open("edit_skill", skill="rimshot", form=form, change="remove effects 0").parts)
    desk.do("edit", skill="rimshot", form=form | {"effects-2-damage-damage": "３"})
    assert desk.state.skills["rimshot"].export()["effects"] == [{"status": "Dazed", "when": "Hate Top"}, {"damage": 3}]


def test_an_error_shows_by_its_field_and_loses_nothing():
    desk = Desk()
    form = {"name": "Kept", "effects-0-damage-damage": "Atack + 2D", "max_rank": "many"}
    editor = desk.open("edit_skill", skill="rimshot", form=form)
    assert set(errors(editor)) == {"effects-0-damage-damage", "max_rank"}
    assert form.items() <= typed(editor.parts).items()
    assert plain(editor.preview[0].name) == "Kept"
    with pytest.raises(Refusal, match=r"Amount: “Atack \+ 2D” is not a formula"):
        desk.do("edit", skill="rimshot", form=form)


def test_a_correction_to_an_imported_skill_is_flagged():
    imported = {"name": "Odd", "source": "official:7", "automation": "manual", "meta": {"book": "1"}}
    desk = Desk({"skills": {"odd": imported | {"effects": [{"manual": "Heal 5"}]}}})
    desk.do("edit", skill="odd", form={})
    assert not desk.state.skills["odd"].edited
    desk.do("edit", skill="odd", form={"effects-0-kind": "heal"})
    skill = desk.state.skills["odd"]
    assert (skill.edited, skill.automated, skill.source, skill.meta) == (True, "full", "official:7", {"book": "1"})


def test_editing_the_library_leaves_the_table_alone():
    desk = Desk()
    before = desk.state
    desk.do("edit", kind="skill", shelf="rimshot", form={"name": "Shield Knock"})
    assert desk.state is before
    assert desk.library["skills"]["rimshot"]["name"] == "Shield Knock"


def test_a_new_enemy_with_a_skill_goes_to_the_table_and_the_library():
    desk = Desk({})
    form = {"name": "Newt", "hp": "１２", "own_skills": "0", "own_skills-0-name": "Nip", "own_skills-0-effects": "0"}
    desk.do("edit", kind="unit", keep=True, form=form)
    assert (desk.state.units["newt"].hp, desk.state.units["newt"].skills) == (12, (("nip", 1),))
    desk.do("add", kind="enemies", entry="newt", at="A1")
    assert desk.state.units["newt_b"].skills == (("nip", 1),)


def test_keeping_a_skill_twice_leaves_one_copy_in_the_library():
    desk = Desk()
    for cost in ("Hate 1", "Hate 5"):
        desk.do("edit", skill="rimshot", fields={"cost": cost}, keep=True)
    assert [skill["cost"] for skill in desk.library["skills"].values()] == ["Hate 5"]


def test_a_status_with_two_elements_stays_one_status():
    desk = Desk({})
    desk.do("edit", kind="unit", form={"name": "Imp", "statuses": "Cancel (Flame, Cold): 5、飛行"})
    assert list(map(str, desk.state.units["imp"].statuses)) == ["Cancel (Flame, Cold): 5", "Flying"]


def test_a_lower_maximum_takes_hp_down_and_a_higher_one_heals_no_wound():
    desk = Desk()
    desk.do("set", unit="ogre", hp=50)
    desk.do("edit", unit="ogre", fields={"hp": 300})
    assert desk.state.units["ogre"].hp == 50
    desk.do("edit", unit="ogre", fields={"HP": 30})
    assert desk.state.units["ogre"].hp == 30


def test_an_item_that_no_longer_fits_its_slot_is_stowed():
    desk = Desk()
    desk.do("edit", item="captains_longsword", fields={"tags": ["Blade", "Two-Handed"]})
    assert "plank_buckler" in desk.state.units["bram"].inventory
    assert files.start(files.export(desk.state)).units["bram"] == desk.state.units["bram"]


@pytest.mark.parametrize(
    "command",
    [
        {"kind": "skill"},
        {"kind": "prefix", "form": {"name": "Odd"}},
        {"skill": "nothing"},
        {"prop": "trap", "form": {"at": "Z99"}},
        {"skill": "rimshot", "fields": {"effects": 3}},
        {"kind": "unit", "fields": {"name": "Odd", "skills": 5}},
        {"unit": "ogre", "fields": {"drops": "many"}},
        {"kind": "unit", "shelf": "", "fields": {"name": ["Odd"]}},
        {},
    ],
)
def test_what_cannot_be_saved_is_refused(command):
    with pytest.raises(Refusal):
        Desk().do("edit", **command)


def test_the_editors_are_the_gms():
    desk = Desk()
    for name in ("edit_skill", "edit_item", "edit_prop", "edit_unit", "tray", "grant", "options"):
        with pytest.raises(Forbidden):
            desk.open(name, BRAM, unit="bram")
    commands = {
        "edit": {"unit": "bram"},
        "grant": {"unit": "bram", "kind": "skills", "entry": "fade"},
        "add": {"kind": "props", "entry": "pine"},
        "remove": {"units": ["ogre"]},
        "duplicate": {"units": ["bram"]},
        "options": {"reading": "japanese"},
    }
    for name, fields in commands.items():
        with pytest.raises(Forbidden):
            desk.do(name, BRAM, **fields)


def test_a_japanese_gm_edits_a_formula_in_japanese_and_others_read_it_in_english():
    desk, japanese = Desk(), renderer_for("", "ja", "log_horizon").translate
    form = typed(desk.open("edit_skill", skill="rimshot", translate=japanese).parts)
    assert (form["name"], form["effects-0-damage-damage"]) == ("盾縁打ち", "攻撃力 + (SR + 1)D")
    desk.do("edit", skill="rimshot", form=form | {"effects-0-damage-damage": "魔力 + 3D"})
    (block,) = desk.open("edit_skill", skill="rimshot").preview
    assert (plain(block.name), plain(block.sentences[0].text)) == (
        "Rimshot",
        "Deals [Magic Power + 3D] physical damage.",
    )


def test_the_skills_to_give_begin_with_the_units_own_class():
    desk = Desk()
    own = [plain(offer.detail) for offer in desk.open("grant", unit="mio").offers[:3]]
    assert all(any(word in detail for word in ("Sorcerer", "Mage", "Elf")) for detail in own), own


def test_saving_a_name_keeps_a_rank_up_a_wound_and_a_purchase(group):
    saving = group.open("edit_unit", unit="hild").data.saving
    group.do("rank_up", unit="hild", force=True)
    group.do("set", unit="hild", hp=7)
    group.do("buy", unit="hild", item="sandwich", force=True)
    meanwhile = group["hild"]
    group.do(**saving, form={"name": "Hilda"})
    assert group["hild"] == replace(meanwhile, name="Hilda")


@pytest.mark.parametrize("subject", [{"skill": "cinder_bloom"}, {"shelf": "cinder_bloom"}])
def test_two_gms_change_different_fields_of_a_skill(subject):
    desk = Desk()
    saving = desk.open("edit_skill", **subject).saving
    desk.do(**saving, form={"max_rank": "9"})
    desk.do(**saving, form={"name": "Ash Bloom"})
    saved = desk.library["skills"]["cinder_bloom"] if "shelf" in subject else desk.state.skills["cinder_bloom"].export()
    assert saved == read(Skill, starter()["skills"]["cinder_bloom"]).but(name="Ash Bloom", max_rank=9).export()


def test_a_random_table_keeps_the_fields_that_were_not_changed(group):
    group.do("save_table", changes={"name": "Weather", "rows": "Rain\nSun", "command": "sky"})
    group.do("save_table", entry="weather", changes={"rows": "Fog\nHail"})
    group.do("save_table", entry="Weather", changes={"Command": ""})
    assert group.library["tables"] == {"weather": {"name": "Weather", "rows": "Fog\nHail"}}


@pytest.mark.parametrize(
    ("kind", "form", "label"),
    [
        ("unit", {"evasion": "4-2D"}, "Evasion"),
        ("unit", {"accuracy": "2D8"}, "Accuracy"),
        ("skill", {"check": "{}", f"check-{len(CHECKS) - 1}": "３－１Ｄ vs Evasion"}, "Check"),
        ("skill", {"effects": "0", "effects-0-kind": "damage", "effects-0-damage-damage": "Attack - 2D"}, "Amount"),
        ("skill", {"effects": "0", "effects-0-kind": "heal", "effects-0-heal-heal": "9999D"}, "Amount"),
    ],
)
def test_dice_that_cannot_be_rolled_are_refused_by_the_label_of_their_box(kind, form, label):
    with pytest.raises(Refusal, match=f"^{label}: .*(dice|2D8)"):
        Desk({}).do("edit", kind=kind, form={"name": "Odd"} | form)
