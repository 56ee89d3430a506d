"""From the roll of the d20 to the wound."""

from dataclasses import replace
from typing import Literal

from engine.core.events import Event
from engine.core.facts import Fact, fall
from engine.core.words import Wording, say, series
from engine.rulesets.fanwar.content.shipped import worded
from engine.rulesets.fanwar.model.cards import CombatCard
from engine.rulesets.fanwar.model.chart import BODY, FUMBLE, HIGHEST, LIMBS, LOWEST, PERFECT, SPOTS, Spot, within_reach
from engine.rulesets.fanwar.model.markers import DAMAGED, HACKED, HIDING, Marker
from engine.rulesets.fanwar.model.orders import Manner
from engine.rulesets.fanwar.model.state import State, other
from engine.rulesets.fanwar.model.steps import PICK, Attack, Blow, Defend, Finish, Opening, Shift, Wound
from engine.rulesets.fanwar.model.units import Hit, Unit
from engine.rulesets.fanwar.rules.advantages import Modifier, signed
from engine.rulesets.fanwar.rules.bout import Bout
from engine.rulesets.fanwar.rules.distance import beside
from engine.rulesets.fanwar.rules.log import note
from engine.rulesets.fanwar.rules.sight import veiled
from engine.rulesets.fanwar.rules.to_hit import OUTCOMES, outcome

MOST_HITS_KEPT = 200
Occasion = Literal["turn", "perimeter", "fumble", "perfect"]


def attack_of(state: State, attacker: Unit, target: Unit, manner: Manner, card: CombatCard | None = None) -> Attack:
    hack = manner.hack or bool(card and card.hack)
    return Attack(
        attacker.id,
        target.id,
        unblockable=manner.unblockable or bool(card and card.unblockable),
        limb=manner.limb or hack,
        hack=hack,
        damage=3 - manner.convoke if state.options.single_action else 1,
        location=manner.location,
    )


def _title(attack: Attack, occasion: Occasion, attacker: Wording, target: Wording) -> Event:
    if occasion == "perimeter":
        text = say("{attacker} makes a perimeter attack on {target}", attacker=attacker, target=target)
    elif attack.arrows:
        text = say("{attacker} shoots at {target}", attacker=attacker, target=target)
    else:
        text = say("{attacker} attacks {target}", attacker=attacker, target=target)
    fact = Fact("shot" if attack.arrows else "strike", attack.attacker, targets=(attack.target,))
    return Event("attack", text, style="title", aside=traits(attack), fact=fact)


def traits(attack: Attack) -> Wording:
    return series(
        say("Multi-shot ×{arrows}", arrows=attack.arrows) if attack.arrows > 1 else None,
        say("Unblockable") if attack.unblockable else None,
        say("Hack") if attack.hack else None,
        separator=" · ",
    )


def card_line(card: CombatCard) -> Event:
    return Event("card", say("Card: {card}. {text}", card=worded(card.name), text=worded(card.text)), style="row")


def declare(
    bout: Bout, attack: Attack, occasion: Occasion, modifiers: list[Modifier], card: CombatCard | None = None
) -> None:
    """The attacker shows itself and joins those on the target, and the log gets the attack's card."""
    attacker, turn = bout[attack.attacker], bout[attack.target].turn
    bout.put(replace(attacker.without(HIDING), hidden=False))
    turn = replace(turn, assailants=tuple(dict.fromkeys((*turn.assailants, attacker.id))))
    if not attack.arrows and occasion == "turn":
        turn = replace(turn, in_melee=tuple(dict.fromkeys((*turn.in_melee, attacker.id))))
    bout.put(replace(bout[attack.target], turn=turn))

    bout.tell(attack, lambda one, two: [_title(attack, occasion, one, two)])
    bout.titled = attack
    if card:
        bout.add_to_card(attack, card_line(card))
    rows = [Event("modifier", label, style="row", value=signed(value)) for label, value in modifiers]
    if any(veiled(bout.state, bout[unit]) for unit in (attack.attacker, attack.target)):
        # The range and the INT of an unseen unit would give it away, so these stay the GM's.
        bout.context.log(*rows)
    else:
        bout.add_to_card(attack, *rows)


def roll_to_hit(bout: Bout, attack: Attack, occasion: Occasion, modifiers: list[Modifier], pick: int | None) -> None:
    roll = bout.context.dice.die(20, f"attack {attack.attacker}")
    net = sum(modifier.value for modifier in modifiers)
    natural = roll in (FUMBLE, PERFECT)
    value = "" if natural or not net else f"±{net}" if net > 0 else signed(net)
    fact = Fact("fumble" if roll == FUMBLE else "critical" if roll == PERFECT else "roll", attack.attacker, 20)
    bout.add_to_card(attack, Event("roll", say("To hit"), style="row", dice=(roll,), value=value, fact=fact))
    if roll == FUMBLE:
        _fumble(bout, attack, occasion)
        return
    if roll == PERFECT:
        _perfect(bout, attack, occasion)
    offer_shift(bout, Shift(attack, roll, net), pick)


def _fumble(bout: Bout, attack: Attack, occasion: Occasion) -> None:
    attacker = bout[attack.attacker]
    text = say("A natural 1: a miss, and the turn is lost") if occasion == "turn" else say("A natural 1: a miss")
    bout.add_to_card(attack, Event("fumble", text, style="result", fact=Fact("miss", attack.target)))
    enemies = [unit.id for unit in beside(bout.state.board, bout.state.team(other(attacker.side)), attacker.at)]
    enemies.sort(key=lambda enemy: enemy != attack.target)
    if occasion == "turn":
        bout.push(Finish())
    bout.push(Opening(tuple(enemies), attacker.id, "fumble"))


def _perfect(bout: Bout, attack: Attack, occasion: Occasion) -> None:
    bout.add_to_card(attack, Event("perfect", say("A natural 20: one more action"), style="row"))
    attacker = bout[attack.attacker]
    if occasion == "turn":
        bout.put(replace(attacker, turn=replace(attacker.turn, actions=attacker.turn.actions + 1)))
    else:
        bout.push(Opening((attacker.id,), attack.target, "perfect"))


def numbers(step: Shift) -> range:
    return range(LOWEST, HIGHEST + 1) if step.roll is None else within_reach(step.roll, step.bonus)


def unshifted(step: Shift) -> int:
    """What stands when nothing is picked."""
    if step.roll is None:
        return HIGHEST
    return step.roll if step.roll in numbers(step) else numbers(step)[0]


def offer_shift(bout: Bout, step: Shift, pick: int | None) -> None:
    rows = {bout.state.chart[number].lands for number in numbers(step)}
    if pick is None and len(numbers(step)) > 1 and rows != {"miss"}:
        bout.ask(step, step.attack.attacker, PICK)
    else:
        shift(bout, step, pick)


def shift(bout: Bout, step: Shift, pick: int | None) -> None:
    """A pick that is out of reach leaves the roll as it stands."""
    bout.push(Defend(step.attack, pick if pick is not None and pick in numbers(step) else unshifted(step)))


def locations(attack: Attack) -> tuple[Spot, ...]:
    return LIMBS if attack.limb else BODY


def blow(bout: Bout, step: Blow, chosen: Spot | None = None) -> None:
    attack, row = step.attack, bout.state.chart[step.number]
    result = outcome(bout.state.chart, bout[attack.target].gear, attack, step.number)
    spot = row.lands
    if result == "hit" and spot == "anywhere":
        wanted = chosen or attack.location
        if wanted is None or wanted not in locations(attack):
            bout.ask(step, attack.attacker, *locations(attack))
            return
        spot = wanted
    text: Wording = OUTCOMES[result]
    if result == "hit":
        text = say("Hit: {location}", location=SPOTS[spot])
        wound = Wound(attack.target, Hit(row.name.lower(), spot), attack.damage, attack.hack)
        bout.exchange = replace(bout.exchange, wounds=(*bout.exchange.wounds, wound))
    aside = worded(row.name) if spot != "miss" else ""
    fact = Fact("hurt", attack.target, word=SPOTS[spot]) if result == "hit" else Fact("miss", attack.target, word=text)
    bout.add_to_card(attack, Event("blow", text, style="result", value=step.number, aside=aside, fact=fact))
    if attack.arrows > 1 and not any(isinstance(later, Blow) for later in bout.exchange.flow.steps[:1]):
        hits = sum(wound.target == attack.target for wound in bout.exchange.wounds)
        text = say("{hits} of {count} arrows hit", hits=hits, count=attack.arrows)
        bout.add_to_card(attack, Event("summary", text, style="result"))


def land(bout: Bout) -> None:
    wounds, bout.exchange = bout.exchange.wounds, replace(bout.exchange, wounds=())
    for wound in wounds:
        before = bout[wound.target]
        after = _wounded(bout.state, before, wound)
        bout.put(after)
        if wound.hack:
            text = say("{unit} is Hacked: {location}.", unit=after.called, location=SPOTS[wound.hit.spot])
            note(bout.state, bout.context, after, "hacked", text, Fact("bane", after.id, word=say("Hack")))
        if before.standing and not after.standing:
            note(
                bout.state,
                bout.context,
                after,
                "dropped",
                say("{unit} drops.", unit=after.called),
                _fall(bout.state, after),
            )
        bout.titled = None


def _fall(state: State, unit: Unit) -> Fact:
    """A victory is judged by the enemies in sight, or the lack of one would tell that another hides."""
    seen = [one for one in state.units.values() if one.standing and not veiled(state, one)]
    won = state.fight is not None and unit.side == "enemy" and all(one.side == "party" for one in seen)
    return fall(unit.id, [one.id for one in seen] if won else ())


def _wounded(state: State, unit: Unit, wound: Wound) -> Unit:
    unit = replace(unit, hits=(*unit.hits, wound.hit)[-MOST_HITS_KEPT:])
    if wound.hack:
        return unit.marked(Marker(HACKED))
    if state.options.damage == "manual":
        return unit
    if unit.max_hp:
        return unit.at_hp(unit.hp - wound.damage)
    return unit.marked(Marker(DAMAGED)) if unit.standing else unit
