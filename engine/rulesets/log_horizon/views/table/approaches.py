"""Aiming at what is out of reach: the move that would mend that, on the card and on the map."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from engine.board import DIRECTIONS, Square
from engine.core.copies import replace
from engine.core.reading import Json
from engine.core.words import Wording, say
from engine.rulesets.log_horizon.model.actions import Blow
from engine.rulesets.log_horizon.rules.queries.approaches import SPENT, Approach, approaches, arrived
from engine.rulesets.log_horizon.rules.queries.targeting import Aim
from engine.rulesets.log_horizon.rules.queries.usable import basic_actions
from engine.rulesets.log_horizon.views.table.drafts import Draft
from engine.ui.buttons import Chip
from engine.ui.cards import Mark

_MENDED_BY_MOVING = frozenset(("out_of_range", "no_sight", "too_close"))
_OFF_THE_LINE = frozenset(("no_area", "outside_area"))


def _in_line(aim: Aim, blow: Blow) -> bool:
    """Whether the line could be turned so as to take it in."""
    lines = (frozenset(aim.area(None, way)) for way in DIRECTIONS)
    goals = aim.squares_of(blow)
    return any(not any(aim.objections_to(blow, line)) for line in lines if not line.isdisjoint(goals))


@dataclass(frozen=True, slots=True)
class Closing:
    """The moves open to the user of an action that is being aimed."""

    draft: Draft
    aim: Aim
    ways: list[Approach]

    @classmethod
    def of(cls, draft: Draft, aim: Aim) -> "Closing":
        fits = not (draft.prompt or aim.marked or aim.target.kind == "Self" or aim.action.skill.searches)
        # Whoever lists the illegal targets means to overrule the range, not to walk.
        fits = fits and not draft.anyone and aim.action.skill.timing in ("Minor", "Major")
        return cls(draft, aim, approaches(draft.state, draft.knowledge, draft.unit) if fits else [])

    def _from(self, square: Square) -> Aim:
        return replace(self.aim, action=replace(self.aim.action, origin=square))

    def after(self, way: Approach) -> Draft:
        state = arrived(self.draft.state, self.draft.unit, way.move, way.path)
        return replace(self.draft, state=state, unit=state.units[self.draft.unit.id])

    def reaches(self, blow: Blow) -> bool:
        """Whether it is out of reach, and a move would mend that."""
        if self.aim.target.kind == "Line":
            abreast = (way.square for way in self.ways if any(map(way.square.direction_to, self.aim.squares_of(blow))))
            return not _in_line(self.aim, blow) and any(_in_line(self._from(square), blow) for square in abreast)
        if not any(self.aim.objections_to(blow)):
            return False
        goals, limit = self.aim.squares_of(blow), self.aim.range + self.aim.approach
        near = (way.square for way in self.ways if any(way.square.distance(goal) <= limit for goal in goals))
        return any(not any(self._from(square).objections_to(blow)) for square in near)

    def fitting(self) -> dict[Square, Approach]:
        """The best way to each square from which the draft as it stands would be legal, the best square first."""
        found: dict[Square, Approach] = {}
        lining_up = self.aim.target.kind == "Line" and self.draft.orders.targets
        mended = _MENDED_BY_MOVING | _OFF_THE_LINE if lining_up else _MENDED_BY_MOVING
        if self.ways and any(fault.code in mended for fault in self.draft.declared()[1]):
            for way in self.ways:
                near = way.square not in found and not self._from(way.square).take(self.draft.orders)[2]
                if near and not self.after(way).declared()[1]:
                    found[way.square] = way
        return found

    def marks(self, chosen: Approach, others: dict[Square, Approach]) -> Iterator[Mark]:
        acts = {square: self.draft.changed(stand=str(square)) for square in others}
        for here, there in pairwise((self.aim.origin, *chosen.path)):
            yield Mark(str(there), "path", acts.pop(there, None), str(here))
        for square, made in acts.items():
            yield Mark(str(square), "reach" if others[square].move == "run" else "far", made)


def ordered(way: Approach) -> Json:
    return {"after_move": {"action": way.move, "square": str(way.square)}}


def label(way: Approach, attack: bool) -> Wording:
    move, square = basic_actions()[way.move].name, str(way.square)
    if attack:
        return say("{move} to {square} and attack", move=move, square=square)
    return say("{move} to {square} and use it", move=move, square=square)


def notes(way: Approach, choices: int) -> Iterator[Chip]:
    if "Minor" in SPENT[way.move]:
        yield Chip(say("This move also takes your Minor."))
    if way.may_be_hindered:
        yield Chip(say("The move may be Hindered. Then the action is not made."), "hate")
    if choices > 1:
        yield Chip(say("Choose another lit square to act from there."))
