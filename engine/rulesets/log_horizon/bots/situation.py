"""One unit's view of the fight as it decides, and what HP, Hate and Fate are worth to it. Worth is counted in HP."""

from functools import cached_property
from math import pow

from engine.core.knowledge import Knowledge
from engine.core.ruleset import Library
from engine.rulesets.log_horizon.bots.beliefs import believed
from engine.rulesets.log_horizon.bots.kit import Kit, Tool, kit_of
from engine.rulesets.log_horizon.model.effects import Effect
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.rules.queries.fate import fate_of
from engine.rulesets.log_horizon.rules.queries.figures import figure, max_hp, vitals
from engine.rulesets.log_horizon.rules.queries.hate import hate_place
from engine.rulesets.log_horizon.rules.queries.sight import hidden_from

# How many more turns a unit would have had, if it did not fall.
TURNS_LEFT = 2.0
# The share of the enemy's blows that a hero draws, by its Hate less the tank's, from -3 to 1.
_EXPOSURE = (0.0, 0.12, 0.3, 0.7, 1.0)
# In how many rounds' blows the Hate Top's Hate tells, and a frail hero's being it. Twice either wins fewer fights.
_HATE_TELLS, _FRAILTY_TELLS = 0.6, 0.33


class Situation:
    def __init__(self, state: State, unit_id: str, known: Knowledge, library: Library, simple: bool = False) -> None:
        self.known, self.library, self.simple = known, library, simple
        self.state = believed(state, known)
        self.me = me = self.state.units[unit_id]
        self.fate = fate_of(state, state.units[unit_id])
        self.hate_place = hate_place(self.state, me)
        self.friends: list[Unit] = []
        self.foes: list[Unit] = []
        for unit in self.state.units.values():
            if unit.standing:
                (self.friends if unit.side == me.side else self.foes).append(unit)
        self._kits: dict[str, Kit] = {}
        # The chance to hit, the damage and the main effect of each strike at each target that has been weighed.
        self.strikes: dict[tuple[str, str], tuple[float, float, Effect | None]] = {}
        self.kit = self.kit_of(me)
        # The Hate that the rest of the turn will cost, and whether the turn has an attack in it.
        self.owed, self.attacking = 0, True
        # The turn's Major, once that is settled.
        self.intent: Tool | None = None

    def kit_of(self, unit: Unit) -> Kit:
        if (kit := self._kits.get(unit.id)) is None:
            kit = self._kits[unit.id] = kit_of(self.state, unit)
        return kit

    def power(self, unit: Unit) -> float:
        return self.kit_of(unit).power

    def sign(self, unit: Unit) -> int:
        """What is good for that unit is worth so many times as much to this one."""
        return 1 if unit.side == self.me.side else -1

    @cached_property
    def quarry(self) -> list[Unit]:
        """The foes that it can pick as targets."""
        return [foe for foe in self.foes if not hidden_from(self.state, foe, self.me)]

    def threat_to(self, unit: Unit) -> float:
        """A usual blow of its opponents."""
        others = self.foes if unit.side == self.me.side else self.friends
        return sum(map(self.power, others)) / len(others) if others else 0

    def loss(self, unit: Unit, damage: float) -> float:
        """Besides the HP, it loses a share of the turns that it has left."""
        if damage <= 0 or unit.hp <= 0:
            return 0
        kit, taken = self.kit_of(unit), min(damage, unit.hp)
        return taken + kit.power * kit.turns * (TURNS_LEFT * taken / unit.hp + (0.5 if damage >= unit.hp else 0))

    def peril(self, unit: Unit) -> float:
        """From 0 for the unhurt to 1 at death's door. Healing is of no use to one who would have lasted anyway."""
        return max(0.0, 1 - unit.hp / max(1, max_hp(self.state, unit)))

    def relief(self, unit: Unit, healing: float) -> float:
        healed, kit = min(healing, max_hp(self.state, unit) - unit.hp), self.kit_of(unit)
        if healed <= 0 or unit.down:
            return 0
        whole = healed + kit.power * kit.turns * TURNS_LEFT * healed / (unit.hp + healed)
        return whole * 1.3 * pow(self.peril(unit), 1.5)

    @cached_property
    def fate_price(self) -> float:
        """The GM's Fate is for this fight and for its strongest. A hero's must last the scenario."""
        if self.me.is_pc:
            return 0.45 * self.kit.power * self.thrift
        return 0.2 * max(map(self.power, (self.me, *self.friends)))

    @cached_property
    def thrift(self) -> float:
        """From 1, up to 3 in a fight that is as good as won."""
        own = sum(self.power(friend) * (1 - self.peril(friend)) for friend in self.friends)
        return 3 - 2 * min(1.0, self._onslaught[0] / max(1.0, own))

    @cached_property
    def _heroes(self) -> list[Unit]:
        return self.friends if self.me.is_pc else self.foes

    @cached_property
    def tank(self) -> Unit | None:
        return max(self._heroes, key=lambda hero: self.kit_of(hero).toughness, default=None)

    @cached_property
    def _onslaught(self) -> tuple[float, float]:
        """What the enemies deal in a round, and what each point of the Hate Top's Hate adds."""
        enemies = [(enemy, self.kit_of(enemy)) for enemy in (self.foes if self.me.is_pc else self.friends)]
        hateful = sum(figure(self.state, enemy, "hate_multiplier") * kit.turns for enemy, kit in enemies)
        return sum(kit.power * kit.turns for _, kit in enemies), hateful

    @cached_property
    def _tank_will_add(self) -> int:
        """To its Hate, if it is to act before the strongest enemy does."""
        tank, enemies = self.tank, self.foes if self.me.is_pc else self.friends
        if tank is None or tank is self.me or tank.stage == "Post-Action":
            return 0
        waiting = max((enemy for enemy in enemies if enemy.stage != "Post-Action"), key=self.power, default=None)
        first = waiting is None or vitals(self.state, tank).initiative >= vitals(self.state, waiting).initiative
        return 3 * first

    def _danger(self, changed: Unit, by: float) -> float:
        """To the party, from how its Hate would lie."""
        tank, (blows, hateful) = self.tank, self._onslaught
        assert tank

        def hate(hero: Unit) -> float:
            return max(0, hero.hate + (by if hero.id == changed.id else 0)) + (self.owed if hero is self.me else 0)

        lead, toughest = hate(tank) + self._tank_will_add, self.kit_of(tank)
        danger = _HATE_TELLS * hateful * max(lead, *map(hate, self._heroes))
        for hero in self._heroes:
            if hero is not tank and (excess := hate(hero) - lead) > -3:
                share = _EXPOSURE[min(4, round(excess) + 3)] + 0.2 * max(0, excess - 1)
                frailty = 1.1 - min(1.0, self.kit_of(hero).toughness / max(1, toughest.toughness))
                danger += _FRAILTY_TELLS * blows * share * frailty
        return danger

    def hate_worth(self, hero: Unit, by: float) -> float:
        if not (by and hero.is_pc and self.tank):
            return 0
        return self.sign(hero) * (self._danger(hero, 0) - self._danger(hero, by))
