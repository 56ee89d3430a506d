"""Seeded encounters of starter and generated enemies, for the autopilot's tests, its benchmark and its long run."""

from functools import cache
from random import Random

from engine.formats.encounter import read_encounter
from engine.rulesets.log_horizon.bots.beliefs import knowledge_of
from engine.rulesets.log_horizon.bots.plans import next_command
from engine.rulesets.log_horizon.campaign.characters import drafts
from engine.rulesets.log_horizon.campaign.prep import enemies as builder
from engine.rulesets.log_horizon.content.demo import demo
from engine.rulesets.log_horizon.content.shelves import starter
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables.classes import CLASSES
from engine.rulesets.log_horizon.model.tables.enemies import TYPES
from engine.rulesets.log_horizon.ruleset import RULESET
from engine.simulation.fight import Fight
from engine.simulation.trials import Trial

LEFT = [f"{column}{row}" for column in "BC" for row in range(3, 7)]
RIGHT = [f"{column}{row}" for column in "EFG" for row in range(2, 8)]
MIDDLE = [f"{column}{row}" for column in "DEF" for row in range(1, 9)]


def trial(document, party="skilled", library=None):
    encounter = read_encounter(document, library)
    return Trial.of(encounter.ruleset, encounter.state, party, library)


@cache
def ready(name):
    return drafts.make(State(), drafts.ready_characters()[name], {}).bundle


def party(random):
    """Bundles: the demo's four, or a ready character of each archetype."""
    if random.random() < 0.25:
        fight = demo()
        heroes = [unit for unit in fight["units"].values() if unit.get("side") == "party"]
        return 3, [{"unit": unit, "skills": {}, "items": {}} for unit in heroes]
    archetypes = dict.fromkeys(one.archetype for one in CLASSES.values())
    kinds = [[name for name, one in CLASSES.items() if one.archetype == archetype] for archetype in archetypes]
    return 1, [ready(random.choice(names)) for names in kinds]


def enemy(random, rank):
    fitting = [one for one in starter()["enemies"].values() if rank - 1 <= one["unit"]["rank"] <= rank + 1]
    if random.random() < 0.6:
        return random.choice(fitting)
    grade = random.choice(["Normal", "Normal", "Mob"])
    return builder.bundle(builder.Design(type=random.choice(list(TYPES)), rank=rank, grade=grade))


def arena(random, heroes, foes, props=2):
    """An encounter file, and the library that its units are `like`."""
    units, shelf = {}, {}
    for side, bundles, squares in (("party", heroes, LEFT), ("enemy", foes, RIGHT)):
        for number, bundle in enumerate(bundles):
            shelf[name := f"{side}_{number}"] = bundle
            units[name] = {"like": name, "side": side, "at": random.choice(squares)}
    kinds = [name for name, prop in starter()["props"].items() if prop["kind"] != "Scene Effect"]
    free = [square for square in MIDDLE if square not in [unit["at"] for unit in units.values()]]
    scenery = {f"prop_{at}": {"like": random.choice(kinds), "at": at} for at in random.sample(free, props)}
    walls = [f"D{row}|E{row}" for row in random.sample(range(1, 9), random.randrange(4))]
    return {"board": {"walls": walls}, "units": units, "props": scenery}, {"enemies": shelf}


def encounter(seed, size):
    """A larger one has the same enemies and more."""
    random = Random(seed)
    rank, heroes = party(random)
    return arena(Random(seed), heroes, [enemy(random, rank) for _ in range(size)])


def against_random_enemies(one, seed, most_rounds=30):
    """The outcome of the trial's fight if the enemies pick any legal command."""
    fight, random = Fight(RULESET, one.state, Random(seed)), Random(seed)
    fight.play({"do": "start"})
    while not fight.outcome() and fight.state.round.number <= most_rounds:
        state, unit = fight.state, fight.to_act()[0]
        if unit and state.units[unit].is_pc:
            fight.play(next_command(state, unit, knowledge_of(state, unit), {}, simple=one.party == "simple"))
        else:
            fight.play(fight.random_command(random, unit))
    return fight.outcome()
