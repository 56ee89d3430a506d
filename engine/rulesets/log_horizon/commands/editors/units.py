"""The subject of an editor: a unit at the table, a new one, or an enemy of the library."""

from dataclasses import replace

from engine.core.looks import fresh_id
from engine.core.reading import Json, read, spelling
from engine.core.ruleset import Context, Library
from engine.rulesets.log_horizon.campaign import shelves
from engine.rulesets.log_horizon.commands import upkeep
from engine.rulesets.log_horizon.commands.editors.corrections import log_edit
from engine.rulesets.log_horizon.commands.editors.forms.units import OWN_SKILLS, unit_form
from engine.rulesets.log_horizon.commands.editors.subjects import Draft, Subject, corrected, must_be_named
from engine.rulesets.log_horizon.commands.ids import known_id
from engine.rulesets.log_horizon.commands.roster import add_unit, as_new, free_square
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.statuses import Status
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.encounter import files
from engine.rulesets.log_horizon.rules.queries.figures import max_hp
from engine.rulesets.log_horizon.rules.queries.stacking import stacked

_BLANK: Json = {
    "unit": {"name": "", "rank": 1, "hp": 40, "initiative": 2, "accuracy": "4+2D", "hate_multiplier": 1},
    "skills": {},
}
# What a document says of a unit. The rest is its state in play, which goes on through an edit.
_DESCRIBED = (
    *("name", "side", "look", "text", "rank", "tags", "figures", "skills", "style", "equipment", "inventory", "gold"),
    *("needs_equipment", "identification", "disable_difficulty", "drops", "summoned", "shown", "career", "tactic"),
    "own_values",
)


def unit_subject(state: State, library: Library, draft: Draft) -> Subject:
    if draft.shelf is None and draft.unit:
        return _at_the_table(state, state.units[known_id(state.units, draft.unit)], draft.fields)
    bundle = shelves.lookup(library, "enemies", draft.shelf)[1] if draft.shelf else _BLANK
    return _whole(state, bundle | {"unit": _overlaid(bundle["unit"], draft.fields)})


def _overlaid(document: Json, fields: Json) -> Json:
    return document | {spelling(document, name) or name: value for name, value in fields.items()}


def _with_skills(state: State, unit: Unit) -> tuple[Unit | Skill, ...]:
    return unit, *(state.skills[skill] for skill, _ in unit.skills)


def _rescored(original: Json, document: Json) -> Json:
    """A base stat that was stated follows a change to its ability score."""
    changed = {f"base_{name}" for name in ("STR", "DEX", "POW", "INT") if _differs(original, document, name)}
    return {name: value for name, value in document.items() if name not in changed}


def _differs(original: Json, document: Json, name: str) -> bool:
    return str(original.get(name, 0)) != str(document.get(name, 0))


def _at_the_table(state: State, old: Unit, fields: Json) -> Subject:
    def reread(document: Json) -> Unit:
        return files.read_unit(state, old.id, document | {"at": None})

    original = files.write_unit(state, old)
    start = files.write_unit(state, reread(_overlaid(original, fields))) if fields else original

    def edited(document: Json) -> Unit:
        must_be_named(document.get("name", ""))
        described = reread(_rescored(start, document))
        new = replace(old, **{name: getattr(described, name) for name in _DESCRIBED})
        if new.identification == "Auto" != old.identification and not new.is_pc:
            new = replace(new, statuses=stacked(new.statuses, Status("Identified")))
        unhurt = old.hp == max_hp(state, old) and not old.down
        return replace(new, hp=max_hp(state, new) if unhurt else old.hp)

    def put_on_table(document: Json, context: Context) -> State:
        after = state.with_unit(edited(document))
        log_edit(state, after, old.id, context)
        return upkeep.settled(after, context)

    return Subject(
        unit_form(whole=False),
        start,
        lambda document: (reread(document),),
        lambda document: as_new(state, edited(document)),
        "enemies",
        put_on_table,
    )


def _whole(state: State, bundle: Json) -> Subject:
    alone, unit = files.add_bundle(State(state.options), bundle, None)
    start = files.write_unit(alone, unit) | {"name": bundle["unit"].get("name", "")}
    # Identified follows from an Identification Difficulty of Auto, so it is no starting status of its own.
    start["statuses"] = [status for status in start.get("statuses", ()) if status != "Identified"]
    # The id rides along unseen, so that a skill is still itself after the rows have moved.
    start[OWN_SKILLS] = [alone.skills[skill].export() | {"id": skill} for skill, _ in unit.skills]

    def bundled(document: Json) -> Json:
        fields = _rescored(start, document)
        skills: Json = {}
        for row in fields.pop(OWN_SKILLS, ()):
            skill = read(Skill, {name: value for name, value in row.items() if name != "id"})
            skill = skill if skill.name else skill.but(name=skill.timing)
            skill_id = row.get("id") or fresh_id(skill.name, skills.keys() | alone.skills.keys())
            skills[skill_id] = corrected(alone.skills.get(skill_id), skill).export()
        ranks = {skill: rank for skill, rank in fields.get("skill_ranks", {}).items() if skill in skills}
        return bundle | {"unit": fields | {"skills": list(skills), "skill_ranks": ranks}, "skills": skills}

    def for_library(document: Json) -> Json:
        must_be_named(document.get("name", ""))
        return bundle | files.bundle_of(*files.add_bundle(State(state.options), bundled(document), None))

    def put_on_table(document: Json, context: Context) -> State:
        must_be_named(document.get("name", ""))
        return add_unit(state, bundled(document), free_square(state), context)

    return Subject(
        unit_form(whole=True),
        start,
        lambda document: _with_skills(*files.add_bundle(State(state.options), bundled(document), None)),
        for_library,
        "enemies",
        put_on_table,
    )
