"""Let the random bot fight with every official skill, item, prefix and enemy of a folder of samples.

    python scripts/official_fights.py SAMPLES [GROUP...] [--seed SEED] [--tries COUNT]

GROUP is as for `definitions.py list`. It reports each exception and each legal choice that was refused, and names the
actions that were never used. The exit status is 1 for the first two.
"""

import argparse
import sys
import traceback
from collections import Counter, defaultdict
from itertools import islice
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from engine.core.errors import Refusal
from engine.core.reading import fold, read
from engine.rulesets.log_horizon.campaign.goods.recipes import prefixed
from engine.rulesets.log_horizon.model.conditions import Has
from engine.rulesets.log_horizon.model.formulas import RATED
from engine.rulesets.log_horizon.model.items import Item, Prefix
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.statuses import BAD, COMBAT, STATUSES
from engine.rulesets.log_horizon.model.vocabulary import WEAPON_TYPES
from engine.simulation.fight import Fight
from tests.engine.rulesets.log_horizon.importers.definitions.cases import CAST
from tests.kit.official import chosen, enemies, imported, samples

COMMANDS_A_FIGHT = 150
SKILLS_A_FIGHT = 4
# No fight has a moment for these.
NOT_IN_A_FIGHT = ("Constant", "Pre-Play", "Interlude", "Rest Time")
# Conditions work these out for themselves.
NO_TAGS = ("Self", "Ally", "Opponent", "Enemy", "PC", "Prop", "Close", "Distant")
HANDS = [["sword", "shield"], ["sword", "dagger"], ["katana"], ["spear"], ["bow"], ["staff"], ["shield", "shield"], []]
SPARRING = {
    "daze": CAST["skills"]["hit"] | {"effects": [{"damage": "2D"}, {"status": "Dazed"}, {"status": "Decay: 5"}]},
    "shove": CAST["skills"]["zap"] | {"effects": [{"move": 1, "forced": True}, {"status": "Pursuit: 5"}]},
}
SUPPLIES = {
    "venom": {"tags": ["Toxin", "Consumable"], "rank": 22, "action": SPARRING["daze"] | {"tags": []}},
    "card": {"tags": ["Charm", "Consumable"], "action": {"timing": "Move", "effects": [{"bonus_damage": 3}]}},
    "tonic": {"tags": ["Medicine", "Consumable"], "action": {"timing": "Minor", "effects": [{"heal": 5}]}},
}


def arena(random):
    """The cast of the definitions' cases, with some of everything that a skill may wait for."""
    units = {}
    for name, unit in CAST["units"].items():
        units[name] = CAST[unit["is"]] | {"at": random.choice(("B2", "B2", "C2", "C3")), "fate": 4, "accuracy": "2+2D"}
        units[name] |= {"initiative": random.randint(1, 4), "rank": random.choice((1, 12, 22)), "hate_multiplier": 1}
        units[name] |= {"skills": [*CAST["skills"], *SPARRING], "current": {"hp": random.choice((30, 100))}}
    units["far"]["tags"] = [random.choice(("Mob", "Boss", "Undead"))]
    units["me"]["equipment"] = random.choice(HANDS)
    return {"board": {"size": [5, 5]}, "units": units, "skills": CAST["skills"] | SPARRING, "items": {**CAST["items"]}}


def with_skills(skills, companions):
    """They are dealt with others of their class, on which they may depend."""

    def dress(document, random):
        named = {key: one for key, one in companions.items() if any(one["name"] in s["text"] for s in skills.values())}
        known = dict(random.sample(list(companions.items()), min(3, len(companions)))) | named | skills
        document["skills"] |= known
        me = document["units"]["me"]
        me["skills"] += known
        me["skill_ranks"] = {key: random.randint(1, skill.get("max_rank") or 1) for key, skill in known.items()}
        me["style"] = next((key for key, skill in skills.items() if "Style" in skill.get("tags", ())), "")
        me["tags"] = [tag for skill in skills.values() for tag in skill.get("learners", ())][:8]
        me["tags"] += [word for skill in skills.values() for word in read(Skill, skill).requires.sub_classes[:1]]
        document["items"] |= SUPPLIES
        me["inventory"] = [*SUPPLIES] * 2
        needed = [tag for skill in skills.values() for tag in skill.get("tags", ()) if tag in WEAPON_TYPES]
        if needed and random.random() < 0.5:
            document["items"]["own"] = CAST["items"]["sword"] | {"tags": [*needed, "One-Handed"]}
            me["equipment"] = ["own", "shield"]

    return dress, skills


def with_items(items):
    def dress(document, random):
        document["items"] |= items
        for (key, item), name in zip(items.items(), ("me", "ally"), strict=False):
            unit, slot = document["units"][name], item.get("slot")
            beside = [] if slot == "hand" else unit.get("equipment", [])
            unit |= {"equipment": [key, *beside]} if slot else {"inventory": [key, key]}

    return dress, {f"item:{key}": item["action"] for key, item in items.items() if "action" in item}


def with_enemy(records, summoned):
    def dress(document, random):
        for bundle, at in ((records, "C2"), *((other, None) for other in summoned)):
            document["skills"] |= bundle["skills"]
            document["units"] |= {key: unit | {"at": at} for key, unit in bundle["units"].items()}
        del document["units"]["foe"]
        (enemy,) = records["units"].values()
        document["gm_fate"] = 4
        # The party can hurt it, and lasts long enough to see what it does.
        strength = {"rank": enemy.get("rank", 1) or 1, "accuracy": f"{enemy.get('rank', 1) // 2 + 4}+2D"}
        for name in ("me", "ally"):
            document["units"][name] |= strength | {"hp": 1000, "current": {}, "attack": enemy["hp"] // 4 + 20}

    return dress, records["skills"]


def on_a_base(prefix):
    tags = [*prefix.get("fits", ())[:1], "One-Handed"]
    base = CAST["items"]["sword"] | {"tags": tags} if tags[0] in WEAPON_TYPES else {"slot": "accessory", "tags": tags}
    return prefixed(read(Item, base | {"name": "it", "rank": 1}), read(Prefix, prefix), prefix["name"]).export()


def in_batches(entries, size):
    rest = iter(entries.items())
    while batch := dict(islice(rest, size)):
        yield batch


def line_ups(folder, groups):
    """Each with its title, what puts it in an arena, and its actions by their ids."""
    picked, classes, items = chosen(samples(folder), groups), defaultdict(dict), {}
    for number, sample in enumerate(picked):
        if sample.kind != "skills":
            items[f"x{number}"] = on_a_base(sample.entry) if sample.kind == "prefixes" else sample.entry
        elif not sample.enemy:
            classes[sample.filename, fold(sample.groups[1])][f"x{number}"] = {"text": ""} | sample.entry
    for skills in classes.values():
        for batch in in_batches(skills, SKILLS_A_FIGHT):
            yield ", ".join(one["name"] for one in batch.values()), *with_skills(batch, skills)
    for batch in in_batches(items, 2):
        yield ", ".join(one["name"] for one in batch.values()), *with_items(batch)
    names, known = {sample.enemy for sample in picked}, enemies(folder)
    for enemy in known:
        if enemy["name"] in names or not groups:
            texts = "".join(skill.get("function") or "" for skill in enemy["skills"])
            summoned = [imported(other) for other in known if other is not enemy and f"〈{other['name']}〉" in texts]
            yield enemy["name"], *with_enemy(imported(enemy), summoned)


def oblige(document, actions, random):
    """Give the cast the tags and statuses that these actions ask for, and wound it, since chance has not."""
    skills = [read(Skill, action) for action in actions]
    leaves = [leaf for skill in skills for test in (skill.requires, skill.only) for leaf in test.leaves()]
    asked = [random.choice(leaf.words) for leaf in leaves if isinstance(leaf, Has)]
    statuses = [f"{word}: 5" if word in RATED else word for word in asked if word in (*BAD, *COMBAT, "Swimming")]
    tags = [word for word in asked if word not in (*STATUSES, *NO_TAGS)]
    for name, unit in document["units"].items():
        unit["tags"] = [*unit.get("tags", ()), *tags]
        unit["statuses"] = [*unit.get("statuses", ()), *statuses]
        if name not in CAST["units"]:
            unit["current"] = {"hp": max(1, unit.get("hp", 1) * 2 // 5)}
    for name in SPARRING:
        document["skills"][name] = SPARRING[name] | {"tags": [*SPARRING[name].get("tags", ()), *tags]}


def eager_command(fight, random, wanted):
    """A legal use of something that has not been used yet, and its id; or else any command."""
    # In a Briefing nobody has the turn.
    for unit in fight.to_act() if fight.state.fighting else (*fight.to_act(), "me", "ally"):
        for choice in fight.legal_choices(unit):
            usable = getattr(choice, "usable", None)
            if usable and usable.id in wanted and (commands := list(islice(fight.commands(choice), 30))):
                return random.choice(commands), usable.id
    return fight.random_command(random), None


def play(dress, wanted, seed, counts, obliged=()):
    """Takes out of `wanted` what it uses. Returns what went wrong, if anything."""
    random, command = Random(seed), None
    try:
        dress(document := arena(random), random)
        if obliged:
            oblige(document, obliged, random)
        fight = Fight.of(document, seed)
        fight.play({"do": "briefing"} if "Briefing" in wanted.values() else {"do": "start"})
        # Whatever has been used has effects to play out.
        while fight.played < (COMMANDS_A_FIGHT if wanted else COMMANDS_A_FIGHT // 3) and not fight.outcome():
            command, used = eager_command(fight, random, wanted)
            fight.play(command)
            counts["commands"] += 1
            wanted.pop(used, None)
    except Refusal as refusal:
        counts["refused"] += 1
        return f"refused {command}: {refusal}"
    except Exception:
        counts["exceptions"] += 1
        return f"raised at or after {command}\n{traceback.format_exc(limit=-3)}"
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("samples", type=Path)
    parser.add_argument("groups", nargs="*")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tries", type=int, default=4, help="the most fights for a line-up with an unused action")
    arguments = parser.parse_args()
    counts, unused = Counter(), defaultdict(list)
    for title, dress, actions in line_ups(arguments.samples, arguments.groups):
        timings = {key: action.get("timing", "Major") for key, action in actions.items()}
        wanted = {key: timing for key, timing in timings.items() if timing not in NOT_IN_A_FIGHT}
        counts["actions"] += len(wanted)
        for seed in range(arguments.seed, arguments.seed + arguments.tries):
            counts["fights"] += 1
            obliged = [actions[key] for key in wanted] if (seed - arguments.seed) % 2 else ()
            if fault := play(dress, wanted, f"{title} {seed}", counts, obliged):
                print(f"{title} (seed {seed}): {fault}", flush=True)
            if fault or not wanted:
                break
        for key, timing in wanted.items():
            unused[timing].append(actions[key]["name"])
    for timing, names in unused.items():
        print(f"Never used, {timing}: {', '.join(names)}")
    counts["never used"] = sum(map(len, unused.values()))
    figures = ("fights", "commands", "actions", "never used", "refused", "exceptions")
    print(", ".join(f"{name}: {counts[name]}" for name in figures))
    return int(counts["refused"] + counts["exceptions"] > 0)


if __name__ == "__main__":
    sys.exit(main())
