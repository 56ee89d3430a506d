"""The cards for aiming an attack, defending and countering."""

from engine.core.flow import Prompt
from engine.core.knowledge import Knowledge
from engine.core.reading import read
from engine.core.ruleset import Query
from engine.core.words import Wording, say, series
from engine.rulesets.boardless.choices import why_not
from engine.rulesets.boardless.roster import controlled, find
from engine.rulesets.boardless.secrets import knowledge_of
from engine.rulesets.boardless.views import button
from engine.rulesets.ranks.commands import fight
from engine.rulesets.ranks.model.chart import RANKS, TYPICAL
from engine.rulesets.ranks.model.state import State
from engine.rulesets.ranks.model.steps import Defence, combatants
from engine.rulesets.ranks.model.units import STATS, Attack, Unit
from engine.rulesets.ranks.rules import attacks, resolution
from engine.rulesets.ranks.rules.choices import CounterWith, answers
from engine.rulesets.ranks.rules.damage import DIVISORS
from engine.rulesets.ranks.rules.rolls import chance_to_hit
from engine.rulesets.ranks.views.action_bar import GLYPHS
from engine.ui.buttons import Act, Button, Chip, Toggle, act
from engine.ui.cards import Card, Field, Pick, Row
from engine.ui.panels import Part


def aim(state: State, query: Query) -> Card:
    draft = read(fight.Declaration, query.draft)
    unit = controlled(state.units, draft.unit, query.viewer)
    attack = attacks.chosen_attack(unit, draft.kind, draft.attack)
    most = attacks.most_attacks(unit, attack)
    count = min(draft.count or 1, most)
    reachable = attacks.in_reach(state, unit, attack)
    opponents = [other for other in reachable if other.side != unit.side]
    targets = [find(state.units, target) for target in draft.targets][-count:]
    targets = targets or (opponents if len(opponents) == 1 else [])
    ids = [target.id for target in targets]
    base = {"unit": unit.id, "kind": attack.kind, "attack": attack.name or None}

    def toggled(other: Unit) -> Act:
        chosen = [target for target in ids if target != other.id] if other.id in ids else [*ids, other.id][-count:]
        return act(open="attack", **base, count=count, targets=chosen)

    ranks = attacks.ranks_rolled(unit, attack, count)
    counts = tuple((str(number), _count_label(unit, attack, number)) for number in range(1, most + 1))
    blocked = why_not(attacks.objections(state, unit, attack, targets, count))
    exposed = count > 1 and ranks[-1] < TYPICAL
    return Card(
        attack.title,
        kicker=unit.label,
        detail=say("{stat} against {defence}", stat=STATS[attack.rolled], defence=STATS[attack.opposed_by]),
        toggles=tuple(
            Toggle(other.label, other.id in ids, toggled(other), unit=other.id) for other in opponents or reachable
        ),
        fields=(Field("count", say("Number of attacks"), str(count), counts),) if most > 1 else (),
        rows=(
            *_forecast(state, knowledge_of(state.units, query.viewer), attack, ranks, targets),
            _damage(state, unit, attack),
        ),
        notes=(Chip(say("{unit} cannot defend until their next turn", unit=unit.name), "bad"),) if exposed else (),
        buttons=(
            Button(say("Attack"), act(do="attack", **base, count=count, targets=ids), why_not=blocked, primary=True),
        ),
        picks=tuple(Pick(other.id, toggled(other), other.id in ids) for other in reachable),
        draft=act(open="attack", **base, targets=ids),
    )


def _count_label(unit: Unit, attack: Attack, count: int) -> Wording:
    ranks = series(*(RANKS[rank] for rank in attacks.ranks_rolled(unit, attack, count)))
    return series(count, ranks, separator=" · ")


def _forecast(state: State, knowledge: Knowledge, attack: Attack, ranks: list[int], targets: list[Unit]) -> list[Row]:
    rows = []
    for nth, rank in enumerate(ranks if targets else ()):
        target = targets[min(nth, len(targets) - 1)]
        odds: Wording = ""
        if target.defenceless or knowledge.reads(target.id):
            defence = None if target.defenceless else state.chart[target.defence_against(attack)]
            odds = say("{chance}% to hit", chance=chance_to_hit(state.chart[rank], defence))
        rows.append(Row(say("{rank} at {target}", rank=RANKS[rank], target=target.label), odds))
    return rows


def _damage(state: State, unit: Unit, attack: Attack) -> Row:
    value = state.chart[unit.damage_with(attack)].value
    return Row(say("Damage by colour"), " / ".join(str(value // by) for by in DIVISORS.values()) + "+3d6", "quiet")


def prompt(state: State, asked: Prompt, figure: Part | None) -> Card:
    step = state.flow.steps[0]
    attacker, target = (state.units[unit] for unit in combatants(step))
    labels = {"always_defend": say("Always roll for me"), "pass": say("Pass")}
    if isinstance(step, Defence):
        labels["defend"] = say("Defend ({rank})", rank=RANKS[target.defence_against(step.strike.attack)])
    buttons = tuple(
        button(one, state, say("Counter: {attack}", attack=one.attack.title), glyph=GLYPHS["melee"], primary=not place)
        if isinstance(one, CounterWith)
        else button(one, state, labels[one.choose], primary=not place)
        for place, one in enumerate(answers(state, asked))
    )
    if isinstance(step, Defence):
        return Card(resolution.title(state, step.strike), say("Defence"), figure=figure, buttons=buttons)
    return Card(
        say("{unit} may counter {target}", unit=attacker.label, target=target.label),
        say("Red defence"),
        say("One free melee attack, at full rank."),
        buttons=buttons,
    )
