"""Making the checks of an action."""

from functools import lru_cache

from engine.core.copies import replace
from engine.core.facts import Fact, Kind
from engine.core.words import Wording, say
from engine.rulesets.log_horizon.model.actions import Action, Blow, Roll
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.steps import BlowPhase, Moment, OfBlow, Step, Window
from engine.rulesets.log_horizon.rules.queries import checks
from engine.rulesets.log_horizon.rules.queries.checks import OWN
from engine.rulesets.log_horizon.rules.queries.knowledge import in_the_open, is_public, named
from engine.rulesets.log_horizon.rules.queries.options import CHECK_WINDOWS
from engine.rulesets.log_horizon.rules.queries.scope import target_of
from engine.rulesets.log_horizon.rules.queries.statuses import held_in_place
from engine.rulesets.log_horizon.rules.resolution.game import Game
from engine.rulesets.log_horizon.rules.resolution.log import Parts, tell, tell_roll
from engine.rulesets.log_horizon.rules.resolution.statuses import take
from engine.rulesets.log_horizon.rules.resolution.tallies import note_withstood
from engine.rulesets.log_horizon.rules.resolution.triggers import happen, use_up


def check_label(state: State, action: Action, slot: int) -> Wording:
    attribute, role = checks.check_words(action, slot)
    if action.extra:
        return say("Extra check")
    if slot == OWN:
        return say("Hit Check") if role else checks.attribute_words(attribute) if attribute else say("Check")
    name = state.units[action.blows[slot].target].named
    return (
        say("{unit}'s dodge", unit=name)
        if role
        else say("{unit}: {attribute}", unit=name, attribute=checks.attribute_words(attribute))
    )


def steps_of_check(action: Action, slot: int) -> tuple[Step, ...]:
    subject = action.user if slot == OWN else action.blows[slot].target
    other = action.user if slot != OWN else next((blow.target for blow in action.blows if not blow.prop), "")
    return _steps_between(subject, other, slot)


@lru_cache(1024)
def _steps_between(subject: str, other: str, slot: int) -> tuple[Step, ...]:
    before, press, after = [Window(moment, subject, other, slot) for moment in CHECK_WINDOWS]
    return (before, press, OfBlow(BlowPhase.ROLL, slot), after) if subject else (OfBlow(BlowPhase.ROLL, slot),)


def is_rolled(state: State, action: Action) -> bool:
    """With no target nothing is rolled. Detect Unusual rolls anyway, or not rolling would tell that nothing hides."""
    unsettled = (blow for blow in action.blows if checks.difficulty(state, action, blow) != "Auto")
    return action.skill.check.rolled and (action.skill.searches or any(unsettled))


def make_checks(game: Game) -> None:
    action = game.action
    if (fated := checks.with_own_outcomes(game.state, action)) is not action:
        game.change_action(fated=fated.fated)
    if is_rolled(game.state, action):
        game.then(*steps_of_check(action, OWN))
        game.then(*(OfBlow(BlowPhase.DODGE, slot) for slot in range(len(action.blows))))


def answer_check(game: Game, slot: int) -> None:
    action = game.action
    if checks.answers_with_a_roll(game.state, action, action.blows[slot]):
        game.then(*steps_of_check(action, slot))


def record(game: Game, slot: int, result: Roll, parts: Parts = (), depth: int = -1) -> None:
    result = replace(result, shown=True) if game.context.show_enemy_dice else result
    if slot == OWN:
        game.change_action(depth, roll=result)
    else:
        game.change_blow(slot, depth, roll=result)
    if game.context.unlogged:
        return
    state, action = game.state, game.state.actions[depth]
    unit = checks.roller(state, action, slot)
    public = in_the_open(state, action) if slot == OWN else is_public(state, unit)
    label, total = check_label(state, action, slot), checks.roll_words(result)
    kind: Kind = "fumble" if result.fumble else "critical" if result.critical else "roll"
    tell_roll(game, "check", label, unit, result.faces, total, parts, public, kind)


def roll(game: Game, slot: int) -> None:
    action = game.action
    pool = checks.pool(game.state, action, slot)
    faces = game.context.dice.roll(pool.amount.dice, 6, f"check {action.user} {action.skill.name} {slot}")
    result, fated = pool.result(faces), action.fated
    record(game, slot, checks.as_fated(action, slot, result) if fated else result, pool.parts)
    if (slot, "best of two") in fated:
        reroll(game, slot, keep_better=True)
    if action.fate_dice:
        game.change_action(fate_dice=0)
    if not (unit := checks.roller(game.state, action, slot)):
        return
    use_up(game, unit.id, list(pool.applied))
    if not game.state.fighting:
        # Outside a fight, a Bad Status ends once it has told on a check.
        told = (*checks.hampering(action, slot), "Overconfident")
        held = any(unit.holds(status) and held_in_place(game.state, unit, status) for status in told)
        for status in (*told, "Afflicted") if held else told:
            take(game, unit.id, status)


def reroll(game: Game, slot: int, depth: int = -1, lowest: int = 0, keep_better: bool = False) -> None:
    """With as many dice as before, or only so many of the lowest."""
    action = game.state.actions[depth]
    if (before := checks.roll_in(action, slot)) and before.faces:
        kept = tuple(sorted(before.faces)[lowest:]) if lowest else ()
        faces = kept + game.context.dice.roll(len(before.faces) - len(kept), 6, f"reroll {action.user} {slot}")
        result = checks.pool(game.state, action, slot).result(faces, before.bonus)
        record(game, slot, result, [(say("Reroll"), Amount(before.bonus))], depth)
        if keep_better and checks.merit(before) > checks.merit(result):
            record(game, slot, before, [(say("The better roll"), Amount(before.bonus))], depth)


def exchange_dice(game: Game, slot: int, depth: int) -> None:
    """Between the user and one target. Any other target still meets the user's own roll."""
    action = game.state.actions[depth]
    if slot == OWN or not (own := action.roll) or not (answer := action.blows[slot].roll):
        return
    attack = checks.pool(game.state, action, OWN).result(answer.faces, own.bonus)
    defence = checks.pool(game.state, action, slot).result(own.faces, answer.bonus)
    record(game, OWN, attack, [(say("Exchanged dice"), Amount(own.bonus))], depth)
    record(game, slot, defence, [(say("Exchanged dice"), Amount(answer.bonus))], depth)
    if len(action.blows) > 1:
        verdict = "hit" if checks.beats(attack, defence) else "dodged"
        game.change_action(depth, roll=own, fated=(*action.fated, (slot, verdict)))


def adjust(game: Game, slot: int, source: Wording, change: Amount, depth: int = -2) -> None:
    """Add to a check that has been rolled: by default, the one that a reaction answers."""
    action = game.state.actions[depth]
    if before := checks.roll_in(action, slot):
        added = game.context.dice.roll(max(0, change.dice), 6, f"added {action.user} {slot}") if before.faces else ()
        bonus = before.bonus + change.flat + checks.FIXED_DIE * (change.dice - len(added))
        result = checks.pool(game.state, action, slot).result(before.faces + added, bonus)
        parts: Parts = [(say("Check"), Amount(before.bonus)), (source, Amount(bonus - before.bonus, len(added)))]
        record(game, slot, result if added else replace(before, bonus=bonus), parts, depth)


def judge(game: Game) -> None:
    check = (action := game.action).skill.check
    for slot, blow in enumerate(action.blows):
        hit = checks.succeeds(game.state, action, blow)
        game.change_blow(slot, hit=hit, failed_dodge=hit and check.dodged and blow.roll is not None)
        if check.rolled and check.against is not None and not game.context.unlogged:
            _tell_verdict(game, blow, hit)
        if not hit and check.against == "disable_difficulty" and action.roll and not blow.prop:
            note_withstood(game, blow.target, action.roll.total)
        if check.dodged and blow.roll and not hit:
            happen(game, "Dodged", blow.target, action.user, ("Critical",) * bool(action.roll and action.roll.critical))
        unwilling = not blow.prop and blow.target != action.user and not game.unit(blow.target).down
        if check.kind == "None" and action.timing and unwilling:
            game.then(Window(Moment.CONSENT, blow.target, action.user, slot))


def _tell_verdict(game: Game, blow: Blow, hit: bool) -> None:
    thing, check = target_of(game.state, blow), game.action.skill.check
    if check.against == "detection":
        return
    if check.dodged:
        words = say("{unit} is hit", unit=named(thing)) if hit else say("{unit} is missed", unit=named(thing))
    else:
        words = say("Success") if hit else say("Failure")
    several = not check.dodged and len(game.action.blows) > 1
    fact = None if hit or blow.prop else Fact("miss", blow.target, word="" if check.dodged else words)
    tell(game, "hit" if hit else "miss", words, thing, aside=named(thing) if several else "", style="result", fact=fact)
