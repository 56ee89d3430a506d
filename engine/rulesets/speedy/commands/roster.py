"""Adding, editing and removing units."""

from dataclasses import replace

from engine.core.errors import Forbidden
from engine.core.looks import Dress
from engine.core.reading import Json, read
from engine.core.words import say
from engine.rulesets.boardless.commands import Add, Edit, Several, edited_sheet, wounds_after
from engine.rulesets.boardless.roster import find, may_bring
from engine.rulesets.boardless.secrets import log_correction
from engine.rulesets.speedy.commands.readings import reading
from engine.rulesets.speedy.model import health
from engine.rulesets.speedy.model.encounter import UnitFields, export_unit, presets
from engine.rulesets.speedy.model.units import BLANK, CHARACTERS_EACH, Unit
from engine.rulesets.speedy.rules.combat.morale import change_team
from engine.rulesets.speedy.rules.play import Play
from engine.rulesets.speedy.rules.roster import join, leave

# What a player may not change by editing their own sheet.
_KEPT_BY_THE_GM = ("side", "wounds", "nonlethal", "injuries", "ability_damage", "conditions", "bleed", "hero_points")


def _edited(play: Play, unit: Unit, sheet: Json) -> Unit:
    edited = read(UnitFields, edited_sheet(export_unit(unit), sheet)).unit(unit.id)
    if any(getattr(edited, name) != getattr(unit, name) for name in _KEPT_BY_THE_GM):
        play.context.actor.must_be_gm()
    return edited


def edit(play: Play, command: Edit) -> None:
    unit = play.controlled(command.unit)
    if play.state.fighting and not play.context.actor.gm:
        raise Forbidden("gm_only", say("During a fight only the GM edits a sheet."))
    edited = _edited(play, unit, command.sheet)
    if edited.wounds == unit.wounds:
        edited = replace(edited, wounds=wounds_after(unit.wounds, health.max_hp(unit), health.max_hp(edited)))
    if edited.side != unit.side and play.state.fighting:
        for side, change in ((unit.side, -1), (edited.side, 1)):
            change_team(play, side, size=play.state.fight.teams[side].size + change)
    play.put(replace(edited, place=unit.place, nerd_bonus=unit.nerd_bonus))
    log_correction(reading(unit), reading(play[unit.id]), play.context)


def dress(play: Play, command: Dress) -> None:
    unit = play.controlled(command.unit)
    play.put(replace(unit, look=command.applied_to(unit.look)))


def add(play: Play, command: Add) -> None:
    actor = play.context.actor
    if command.preset or command.side == "enemy":
        actor.must_be_gm()
    may_bring(actor, CHARACTERS_EACH)
    unit = find(presets(), command.preset) if command.preset else replace(BLANK, id="Hero", name="Hero")
    unit = _edited(play, replace(unit, name=command.name or unit.name, side=command.side or unit.side), command.sheet)
    join(play, replace(unit, hero_points=int(unit.side == "party")))


def duplicate(play: Play, command: Several) -> None:
    play.context.actor.must_be_gm()
    for unit in command.among(play.state.units):
        join(play, replace(unit, wounds=0, nonlethal=0, injuries={}, ability_damage={}, conditions={}, bleed=0))


def remove(play: Play, command: Several) -> None:
    play.context.actor.must_be_gm()
    for unit in command.among(play.state.units):
        leave(play, unit)
