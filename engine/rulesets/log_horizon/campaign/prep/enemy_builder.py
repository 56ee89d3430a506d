"""A playable enemy from a type, a rank and a grade."""

import tomllib
from functools import cache
from pathlib import Path

from engine.board import Square
from engine.core.events import Event
from engine.core.looks import fresh_id, fresh_name
from engine.core.reading import Json, Label, read
from engine.core.ruleset import Context, Query
from engine.core.words import plain, say, term
from engine.rulesets.log_horizon.campaign import common, shelves
from engine.rulesets.log_horizon.campaign.characters.sources import CHECKS, LABELS, shown
from engine.rulesets.log_horizon.campaign.prep import encounter_budget
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables import budget, enemies
from engine.rulesets.log_horizon.model.tables.enemies import Generate
from engine.rulesets.log_horizon.rules.encounter.files import add_bundle
from engine.rulesets.log_horizon.rules.resolution.flow import finish
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.scenes import arrive
from engine.ui.cards import Sheet


@cache
def _roles() -> dict[str, Json]:
    return tomllib.loads(Path(__file__).with_name("roles.toml").read_text("utf-8"))


class Design(Generate):
    name: Label = ""
    # For when no name is typed. A unit's name is the table's own text, so the page supplies it in the GM's language.
    usual_name: Label = ""


class BuildEnemy(Design):
    """Onto the board, or with `shelve` into the library."""

    at: Square | None = None
    shelve: bool = False


def bundle(design: Design) -> Json:
    attack, role = enemies.attack_fields(design), _roles()[design.type]
    skills = {"attack": attack}
    if not design.lesser:
        attack["effects"].append(role["rider"] | {"when": "Minor"})
        skills[fresh_id(role["skill"]["name"], ())] = role["skill"]
    if design.leader:
        skills["re_action"] = _roles()[enemies.BOSS]["skill"]
    unit = {
        "name": design.name or design.usual_name or design.type,
        "glyph": enemies.TYPES[design.type].glyph,
        **enemies.unit_fields(design),
        "skills": list(skills),
        "drops": enemies.drop_rows(design),
    }
    if design.grade == enemies.GIMMICK:
        unit["tags"].append("Magical" if enemies.MAGIC in attack["tags"] else "Mechanical")
    return {"unit": unit, "skills": skills}


# English spells these like an archetype and a weapon.
_HOMONYMS = {"Healer": say("Healer{as_enemy}", as_enemy=""), "Spear": say("Spear{as_enemy}", as_enemy="")}


def _type_name(query: Query, name: str) -> str:
    return plain(_HOMONYMS.get(name) or term(name), query.translate)


def _free_square(state: State) -> Square | None:
    """Across the board from where a party usually starts."""
    board, taken = state.board, {unit.at for unit in state.units.values()}
    anchor = Square(max(board.columns - 2, 0), board.rows // 2)
    squares = (square for square in board.squares() if board.standable(square))
    return min(squares, key=lambda square: (square in taken, square.distance(anchor)), default=None)


def build(state: State, order: BuildEnemy, context: Context) -> State:
    context.actor.must_be_gm()
    made = bundle(order)
    name = made["unit"]["name"]
    if order.shelve:
        context.shelved["enemies", fresh_id(name, shelves.shelf(context.library, "enemies"))] = made
        context.log(Event("shelved", say("{name} is saved in the library.", name=name)))
        return state
    common.must_be_at_rest(state)
    state, unit = add_bundle(state, made, order.at or _free_square(state))
    context.log(Event("added", say("{unit} is on the board. Open its sheet to edit it.", unit=unit.named)))
    game = Game(state, context)
    arrive(game, unit.id)
    return finish(game)


def dialog(state: State, query: Query) -> Sheet:
    query.viewer.must_be_gm()
    usual = {"type": "Fencer", "rank": min(common.party_rank(state), enemies.HIGHEST_RANK)}
    design = read(Design, usual | query.draft)
    design = design.model_copy(update={"usual_name": _type_name(query, design.type)})
    alone, unit = add_bundle(State(state.options), bundle(design), None)
    labels = {name: LABELS[name] for name in ("max_hp", "physical_defense", "magic_defense", "initiative", "speed")}
    labels |= {name: CHECKS[name] for name in ("accuracy", "evasion", "resistance")}
    labels |= {"hate_multiplier": say("Hate Multiplier"), "starting_fate": LABELS["starting_fate"]}
    data = {
        "design": design,
        "disable": unit.disable_difficulty if design.grade == enemies.GIMMICK else None,
        "weight": round(float(budget.weight(unit.tags, unit.rank, common.party_rank(state), design.minions)), 1),
        "types": [(name, _type_name(query, name), kind.glyph) for name, kind in enemies.TYPES.items()],
        "ranks": [(rank, rank) for rank in range(1, enemies.HIGHEST_RANK + 1)],
        # The id that `add_bundle` will give it, so that its editor can open straight after.
        "next_id": fresh_id(fresh_name(unit.name, {other.name for other in state.units.values()}), state.units),
        "grades": enemies.GRADES,
        "fames": enemies.FAME,
        "figures": [(label, shown(alone, unit, stat)) for stat, label in labels.items()],
        "identification": unit.identification,
        "skills": list(alone.skills.values()),
        "drops": unit.drops,
        "budget": encounter_budget.weigh(state),
    }
    return common.sheet(say("Enemy builder"), "enemy_builder", data, wide=True)
