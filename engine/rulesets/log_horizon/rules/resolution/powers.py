"""Lending EX Powers, as a mount does, and using them up, as a raid boss demands."""

from engine.core.copies import replace
from engine.core.flow import Prompt
from engine.core.looks import fresh_id
from engine.core.reading import read
from engine.core.words import say, term
from engine.rulesets.log_horizon.model.effects import Lend, Manual, SpendPower
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.steps import Sacrifice
from engine.rulesets.log_horizon.model.vocabulary import key
from engine.rulesets.log_horizon.rules.encounter.files import merged
from engine.rulesets.log_horizon.rules.queries.brought import calls_from_a_file, is_for_players, note, withheld_skills
from engine.rulesets.log_horizon.rules.queries.duration import duration
from engine.rulesets.log_horizon.rules.queries.effects import scope_for
from engine.rulesets.log_horizon.rules.queries.powers import Power, powers
from engine.rulesets.log_horizon.rules.queries.usable import described
from engine.rulesets.log_horizon.rules.resolution.duration import bestow
from engine.rulesets.log_horizon.rules.resolution.effects import resolve
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.library import in_library
from engine.rulesets.log_horizon.rules.resolution.log import tell
from engine.rulesets.log_horizon.rules.resolution.recipients import carry_out_within


def _described(effect: Lend, name: str) -> Skill:
    """One that is not even described is lent all the same, to be carried out by hand."""
    if not effect.effects:
        return Skill(name=name, timing="Refer", tags=("EX Power",), effects=(Manual(manual=name),))
    return described(effect, name).but(tags=("EX Power", *effect.tags))


def _fetch(game: Game, effect: Lend, name: str) -> None:
    """Put the skill among the scene's, if it is not there. What a file calls for counts as brought by it."""
    state, user = game.state, game.state.units.get(game.action.user)
    guest = calls_from_a_file(state, game.action.user, "skills", name)
    withheld = withheld_skills(state, game.action.user) if guest or (user and user.is_pc) else ()
    document = in_library(game, "skills", name)
    skill = read(Skill, document).but(name=name) if document else None
    if skill is None or (guest and not is_for_players(skill)):
        if any(key(known.name) == key(name) for one, known in state.skills.items() if one not in withheld):
            return
        skill = _described(effect, name)
    skills, ids = merged(state.skills, {fresh_id(name, ()): skill})
    notes = (note("skills", one, skill) for one in ids.values() if guest and one not in state.skills)
    game.change_state(skills=skills, brought=(*state.brought, *notes))


@resolve.register
def _lend(effect: Lend, game: Game, units: tuple[str, ...]) -> None:
    for name in effect.lend:
        _fetch(game, effect, name)
    for unit_id in units:
        bestow(game, game.action, scope_for(game.state), unit_id, effect, duration(game.action.skill, effect))


@resolve.register
def _demand(effect: SpendPower, game: Game, units: tuple[str, ...]) -> None:
    owed = max(1, scope_for(game.state).number(effect.strength))
    game.then(*(Sacrifice(unit_id, effect, owed) for unit_id in units))


def _offered(game: Game, step: Sacrifice) -> dict[str, Power]:
    return powers(scope_for(game.state), game.unit(step.unit), step.effect.spend_power)


def sacrifice(game: Game, step: Sacrifice) -> None:
    found, unit = _offered(game, step), game.unit(step.unit)
    if sum(power.strength for power in found.values()) < step.owed:
        tell(game, "no_power", say("{unit} has no EX Power to give up.", unit=unit.named), unit)
        carry_out_within(game, step.effect.effects, (unit.id,), ())
    elif len(found) > 1:
        game.ask(step, [(unit.id, "Sacrifice", tuple(found), next(iter(found)))])
    else:
        _give_up(game, step, next(iter(found.values())))


def answer(game: Game, question: Sacrifice, prompt: Prompt, choice: str, orders: Orders) -> None:
    if power := _offered(game, question).get(choice):
        _give_up(game, question, power)
    else:
        game.then(replace(question, asked=""))


def _give_up(game: Game, step: Sacrifice, power: Power) -> None:
    unit = game.change(step.unit, uses=(*game.unit(step.unit).uses, *power.uses))
    tell(game, "power", say("{unit} gives up {power}.", unit=unit.named, power=term(power.name)), unit)
    if step.owed > power.strength:
        game.then(Sacrifice(unit.id, step.effect, step.owed - power.strength))
