"""Planning a turn: the best Major from the best square, and whatever else fits around it."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from engine.board import Square
from engine.core.reading import Json
from engine.rulesets.log_horizon.bots.aims import Shot, breach, is_single
from engine.rulesets.log_horizon.bots.ground import DETOUR
from engine.rulesets.log_horizon.bots.holdings import burdens
from engine.rulesets.log_horizon.bots.kit import Tool, kit_of
from engine.rulesets.log_horizon.bots.moves import orders_of, path_of
from engine.rulesets.log_horizon.bots.situation import Situation
from engine.rulesets.log_horizon.bots.stands import Stand, Stands
from engine.rulesets.log_horizon.bots.statuses import status_worth
from engine.rulesets.log_horizon.bots.targets import best_shot, preference
from engine.rulesets.log_horizon.bots.uses import Use
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.statuses import BAD
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.cures import SHAKEN_OFF, fate_to_cure, objections_to_cure
from engine.rulesets.log_horizon.rules.queries.timing import IN_ORDER
from engine.rulesets.log_horizon.rules.queries.usable import repertoire


class Step(NamedTuple):
    """A command, which is to be given only if the unit has got to that square."""

    command: Json
    square: Square
    shot: Shot | None = None

    @property
    def action(self) -> str:
        """What to bar, should the rules refuse it."""
        return str(self.command.get("action", self.command["do"]))

    def holds(self, state: State) -> bool:
        """Whether everyone whom it concerns is as the plan expected."""
        if (unit := state.units.get(state.round.active or "")) is None or unit.id != self.command["unit"]:
            return False
        if self.shot and kit_of(state, unit) is not self.shot.use.situation.kit:
            # An earlier step has changed how its actions are aimed or paid for.
            return False
        others = (one for one in self.shot.targets if one.id != unit.id) if self.shot else ()
        return unit.at == self.square and all(
            (state.units[o.id].at, state.units[o.id].down) == (o.at, o.down) for o in others
        )


class Turn(NamedTuple):
    situation: Situation
    steps: list[Step]
    stand: Stand
    # Its chief action, and whom it is making for if it cannot attack.
    main: Shot | None = None
    goal: Unit | None = None


def is_spent(state: State, unit: Unit) -> bool:
    """Whether the turn has nothing left in it, which is quicker to tell than by planning."""
    return state.round.left in ((), ("Instant",)) and "Instant" not in repertoire(state, unit).own_moments


def _can_be_disabled(foe: Unit) -> bool:
    return "Gimmick" in foe.tags and foe.holds("Identified")


class Planner:
    def __init__(self, situation: Situation, barred: Collection[str]) -> None:
        self.situation, self.me, self.barred = situation, situation.me, barred
        self.left = situation.state.round.left
        self._known = repertoire(situation.state, situation.me)
        self._used = [name for user, name in situation.state.round.used if user == self.me.id]
        self._uses: dict[str, list[Use]] = {}

    def uses(self, timing: str) -> list[Use]:
        if timing not in self._uses:
            self._uses[timing] = [use for tool in self._tools(timing) if (use := Use(self.situation, tool)).open]
        return self._uses[timing]

    def _tools(self, timing: str) -> Iterator[Tool]:
        if not all(one in self.left for one in (IN_ORDER if timing == "Main Process" else (timing,))):
            return
        situation, minor = self.situation, "Minor" in self.left and timing in ("Move", "Major", "Main Process")
        for usable in self._known.by_moment.get(timing, ()):
            skill = usable.skill
            if (
                skill.name in self._used
                or usable.id in self.barred
                or ("Swift" in skill.tags and "Swift" in self._used)
            ):
                continue
            if situation.simple and not (skill.is_attack if timing != "Move" else usable.basic):
                continue
            if usable.id == "prop_disable" and not any(map(_can_be_disabled, situation.quarry)):
                continue
            for tool in situation.kit.tools(usable)[: 1 if situation.simple else None]:
                if tool.fate <= situation.fate and (minor or not tool.takes_minor):
                    yield tool

    def _moves(self, keeping_minor: bool) -> list[Use]:
        if self.me.tactic == "hold":
            return []
        own = () if self.situation.simple else self._known.own_moments
        timings = ("Move", *(timing for timing in ("Minor", "Instant") if timing in own))
        tools = (tool for timing in timings for tool in self._tools(timing) if tool.move and not tool.move.aim_after)
        wanted = (tool for tool in tools if (tool.takes_minor or tool.skill.timing == "Minor") != keeping_minor)
        return [use for tool in wanted if (use := Use(self.situation, tool)).open]

    def _aside(self, timing: str, square: Square, with_minor: bool = False) -> Shot | None:
        """The best use of a lesser action, from that square."""
        if self.situation.simple or timing not in self._known.own_moments:
            return None
        uses = [use for use in self.uses(timing) if use.tool.on_each or use.tool.once]
        return (
            best_shot(
                [use for use in uses if with_minor or not use.tool.takes_minor], Stands.at(self.situation, square)
            )
            if uses
            else None
        )

    def _cure(self, means: str, stuck: bool = False) -> tuple[float, Json] | None:
        """The best status to be rid of in that way. `stuck` is whether it has nobody to attack."""
        situation, me, found = self.situation, self.me, []
        for status in me.statuses if not situation.simple else ():
            if status.name in BAD and (means == "Fate" or means in SHAKEN_OFF.get(status.name, ())):
                gain = -status_worth(situation, me, status)
                if status.name == "Rigor" and me.tactic != "hold":
                    gain = situation.kit.power * (0.8 if means == "Fate" else 0.4) if stuck else gain / 2
                if means == "Fate":
                    # Some pass by themselves, or can be shaken off for less.
                    gain = gain * 0.7 - situation.fate_price if status.name != "Dazed" else 0
                if (
                    gain > 0
                    and "cure" not in self.barred
                    and not any(objections_to_cure(situation.state, me, status.name, means))
                ):
                    found.append((gain, {"do": "cure", "unit": me.id, "status": status.name, "with": means}))
        if means == "Fate" and me.lasting and situation.fate and not (situation.simple or "cure" in self.barred):
            for source, burden in burdens(situation).items():
                gain = burden * (1.5 if stuck else 0.7) - situation.fate_price * fate_to_cure(me, source)
                if gain > 0 and not any(objections_to_cure(situation.state, me, source, means)):
                    found.append((gain, {"do": "cure", "unit": me.id, "status": source, "with": means}))
        return max(found, key=lambda one: one[0], default=None)

    def _approach(self, stands: Stands) -> tuple[Stand, Unit | None]:
        """As far as it can along the shortest way."""
        situation, here = self.situation, stands.here.square
        rank = preference(situation, stands)
        goals = sorted(
            situation.quarry or situation.foes, key=lambda unit: (rank(unit), here.distance(unit.at or here))
        )
        goal = stands.footing.first_within_walk(goals)
        way, lethal = stands.footing.way_to(goal), self.me.hp

        def remoteness(stand: Stand) -> tuple[float, float]:
            harm, lingering = stand.walk.harm, stands.footing.ground.stay.get(stand.square, 0) > 0
            squares = way(stand.square) + DETOUR * (harm > 0) + 1.5 * lingering + 2.5 * stand.walk.hindered
            # Closing in is not worth a skill that it pays for.
            paid = stand.use and (stand.use.tool.hate or stand.use.tool.fate or stand.use.tool.skill.limit.per)
            return squares + 2 * bool(paid) + 1e6 * (harm >= lethal), -stand.worth

        return min(stands.every, key=remoteness), goal

    def _majors(self, stands: Stands) -> Shot | None:
        if not self.situation.simple:
            return best_shot([*self.uses("Major"), *self.uses("Main Process")], stands)
        order = {skill: place for place, (skill, _) in enumerate(self.me.skills)}
        tools = [tool for timing in ("Major", "Main Process") for tool in self._tools(timing)]
        for tool in sorted(tools, key=lambda tool: order.get(tool.usable.id, len(order))):
            if not tool.usable.id.startswith("item:") and (use := Use(self.situation, tool)).open:
                return best_shot([use], stands)
        return None

    def plan(self) -> Turn:
        situation, me, here = self.situation, self.me, self.me.at
        assert here
        # What a lesser action does to Hate is judged with the Major's in mind.
        situation.owed = 2 if me.is_pc and "Major" in self.left else 0
        situation.attacking = "Major" in self.left
        minor = self._aside("Minor", here)
        shaken = self._cure("Minor") if me.statuses else None
        spare = max(minor.worth if minor else 0, shaken[0] if shaken else 0)
        riders = not situation.simple and any(use.tool.takes_minor for use in self.uses("Major"))
        stands, situation.owed = Stands(situation, self._moves, spare or 0.001 * riders), 0
        main, goal = self._majors(stands), None
        if main and main.use.tool.takes_minor and spare:
            plain = best_shot([use for use in self.uses("Major") if not use.tool.takes_minor], stands)
            main = plain if plain and plain.worth + spare > main.worth else main
        attacks = bool(main and (main.use.tool.skill.is_attack or main.struck))
        if (me.statuses or me.lasting) and "Move" in self.left and (cure := self._cure("Fate", not attacks)):
            return Turn(situation, [Step(cure[1], here)], stands.here)
        stand = main.stand if main else stands.here
        if not main or (not attacks and main.use.tool.skill.timing == "Major" and not self._can_attack(stands)):
            stand, main, goal = self._closing_in(stands, main)
        owed = main.use.tool.hate if main else 0
        situation.intent = main.use.tool if main else None
        changed = (stand.square, attacks, owed) != (here, situation.attacking, situation.owed)
        if (changed or minor) and "Minor" in self._uses:
            situation.attacking, situation.owed = attacks, owed
            self._uses.pop("Minor")
            minor = self._aside("Minor", stand.square) if stand.keeps_minor else None
        situation.attacking, situation.owed = attacks, owed
        return Turn(situation, list(self._steps(stand, main, minor, not attacks)), stand, main, goal)

    def _can_attack(self, stands: Stands) -> bool:
        return best_shot([use for use in self.uses("Major") if use.tool.skill.is_attack], stands) is not None

    def _closing_in(self, stands: Stands, main: Shot | None) -> tuple[Stand, Shot | None, Unit | None]:
        """With no attack to make. Whatever else it does, it does from where it gets to, unless that is much worse."""
        stand, goal = self._approach(stands)
        if goal and goal.at and stands.here.square not in stands.footing.ground.distances(goal.at):
            blows = (use for use in self.uses("Major") if use.tool.skill.is_attack and is_single(use))
            plain = (use for use in blows if not (use.tool.orders or use.tool.skill.limit.per))
            if shot := next(filter(None, (breach(use, stands, goal.at) for use in plain)), None):
                return shot.stand, shot, None
        uses = [use for use in self.uses("Major") if stand.keeps_minor or not use.tool.takes_minor] if main else []
        there = best_shot(uses, Stands.at(self.situation, stand.square))
        if main and main.worth > (there.worth if there else 0) + 0.3 * self.situation.kit.power:
            return main.stand, main, None
        return stand, there, goal

    def _steps(self, stand: Stand, main: Shot | None, minor: Shot | None, stuck: bool) -> Iterator[Step]:
        me, there = self.me, stand.square
        assert me.at
        moved_by = stand.use.tool.skill.timing if stand.use else ""
        whole = main is not None and main.use.tool.skill.timing == "Main Process"
        free = stand.keeps_minor and not (main and main.use.tool.takes_minor)
        if not (stand.use or whole) and (shot := self._aside("Move", there, free and not minor)):
            free = free and not shot.use.tool.takes_minor
            yield self._step(shot, there)
        if stand.use:
            yield self._step(Shot(0, stand.use, (), stand, path_of(stand.walk)), me.at)
        if moved_by != "Instant" and (shot := self._aside("Instant", there)):
            yield self._step(shot, there)
        cured = None
        if free:
            cure = self._cure("Minor", stuck) if me.statuses else None
            if cure and not (minor and minor.worth > cure[0]):
                cured = cure[1]["status"]
                yield Step(cure[1], there)
            elif minor:
                yield self._step(minor, there)
        cure = self._cure("Major", stuck) if me.statuses else None
        if cure and cure[1]["status"] != cured and not (main and main.worth - main.stand.worth > cure[0]):
            yield Step(cure[1], there)
        elif main:
            yield self._step(main, there)

    def _step(self, shot: Shot, square: Square) -> Step:
        head = {"do": "use", "unit": self.me.id, "action": shot.use.tool.usable.id, "brisk": True}
        return Step(head | orders_of(shot), square, shot)
