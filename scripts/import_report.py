"""Measure what the importer makes of some files.

    python scripts/import_report.py FILE... [--fight] [--audit COUNT] [--seed SEED]

For each file: the records that arrived, and whether their figures on the table equal the file's. Then, for enemies
and PCs in each language: how many attacks take HP from a dummy when they are played (the others are named), and how
many skills are fully automatic. With --fight the random bot plays every enemy against the demo's party, and every
other skill in the hands of one of its characters. With --audit, so many random `full` skills are printed beside their
effects. The exit status is 1 if anything is rejected, wrong or raises.
"""

import argparse
import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random

from engine.core.registry import find

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from engine.core.errors import Refusal
from engine.core.reading import Json, tidy
from engine.formats.convert import convert, examine
from engine.rulesets.log_horizon.importers.skills import is_japanese
from engine.rulesets.log_horizon.model.vocabulary import ATTACK_TAGS, TURN_TIMINGS
from engine.table.script import play
from tests.engine.rulesets.log_horizon.importers.figures import compare
from tests.kit.bot import moves, rehearse

DEALS_DAMAGE = re.compile(r"(物理|魔法|貫通|直接)ダメージ(\(.{1,8}\)|\d+点)?(を|と)|(?i:\bdeal\b[^.]*\bdamage\b)")
COMMANDS_A_FIGHT = 120


def has_attack_tag(skill: Json) -> bool:
    return not set(ATTACK_TAGS).isdisjoint(skill.get("tags", ()))


def damage_of(skill: Json) -> list[Json]:
    return [effect for effect in skill.get("effects", ()) if "damage" in effect]


def is_attack(skill: Json) -> bool:
    """By its data block and its own text, whatever the compiler made of it."""
    marked = has_attack_tag(skill) or re.search("vs (Evasion|Resistance)", skill.get("check", ""))
    return bool(marked and DEALS_DAMAGE.search(re.sub(r"(?<![ -~]) | (?![ -~])", "", tidy(skill.get("text", "")))))


def takes_hp(skill: Json) -> bool:
    """Played once against a dummy that cannot dodge. Who may use it, and when, is set aside."""
    free = {name: value for name, value in skill.items() if name not in ("requires", "only", "cost", "on")}
    free["timing"] = skill["timing"] if skill["timing"] in TURN_TIMINGS else "Major"
    figures = {"attack": 9, "magic": 9, "accuracy": 99, "weapon_range": 1, "initiative": 9, "hp": 999, "rank": 1}
    user = figures | dict.fromkeys(("STR", "DEX", "POW", "INT"), 3) | {"at": "B2", "skills": ["it"], "side": "party"}
    at = "C2" if "Ranged Attack" in skill.get("tags", ()) or skill.get("range", "")[:1].isdecimal() else "B2"
    dummy = {"at": at, "hp": 9999, "evasion": 0, "resistance": 0}
    # The first way of aiming that suits it is accepted, and spends the action.
    aims = ({"direction": "east"}, {"square": at}, {"square": "B2"}, {})
    use = {"do": "use", "unit": "user", "action": "it", "targets": ["dummy"]}
    if all(effect.get("when", "").startswith("Minor") for effect in damage_of(skill)):
        use["pay"] = ["Minor"]
    steps = [{"do": "start"}, *(use | aim for aim in aims)]
    shield = {"shield": {"slot": "hand", "tags": ["Shield"], "physical_defense": 3, "magic_defense": 3}}
    units = {"user": user | {"equipment": ["shield"]}, "dummy": dummy}
    document = {"units": units, "skills": {"it": free}, "items": shield, "steps": steps}
    # A fumble misses even a dummy.
    return any(play(document, Random(seed))["units"]["dummy"]["hp"] < 9999 for seed in range(3))


def share(count: int, total: int) -> str:
    return f"{count} of {total} ({100 * count / total:.1f}%)"


def arenas(document: Json) -> Iterator[tuple[str, Json]]:
    """The demo's party against each enemy; then against the demo's enemies, with loose skills a few at a time."""
    demo = find("log-horizon").demo()
    party = {name: unit for name, unit in demo["units"].items() if unit.get("side") == "party"}
    hero = next(iter(party))
    for unit_id, unit in document.get("units", {}).items():
        skills = {skill: document["skills"][skill] for skill in unit.get("skills", ())}
        items = {item: document["items"][item] for item in (*unit.get("equipment", ()), *unit.get("inventory", ()))}
        others = demo["units"] if unit.get("side") == "party" else party
        fields = {"skills": demo["skills"] | skills, "items": demo.get("items", {}) | items}
        yield unit["name"], demo | fields | {"units": others | {unit_id: unit | {"at": party[hero]["at"]}}}
    loose = iter(() if "units" in document else document.get("skills", {}).items())
    while batch := dict(islice(loose, 6)):
        units = demo["units"] | {hero: party[hero] | {"skills": list(batch), "skill_ranks": {}, "style": ""}}
        yield ", ".join(batch), demo | {"units": units, "skills": demo["skills"] | batch}


def fight(document: Json, seed: int) -> int:
    fights = faults = 0
    for name, arena in arenas(document):
        fights += 1
        try:
            for _ in moves(rehearse(arena, seed), seed, COMMANDS_A_FIGHT):
                pass
        except Exception as error:
            faults += 1
            print(f"  raised in {name}: {error!r}"[:400])
    print(f"  bot fights: {fights}, with an exception: {faults}")
    return faults


def report(path: Path, document: Json) -> int:
    data = path.read_bytes()
    rejected = examine(data, path.name).rejected
    checked, wrong = compare(data, document, play(document, Random(0)))
    counts = ", ".join(f"{len(document[kind])} {kind}" for kind in ("units", "skills", "items") if kind in document)
    print(f"{path.name}: {counts}; rejected: {len(rejected)}; figures compared: {checked}, wrong: {len(wrong)}")
    for fault in (*(name for name, _ in rejected), *wrong):
        print(f"  {fault}")
    return len(rejected) + len(wrong)


def group_of(skill: Json) -> str:
    owner = "Enemy" if skill.get("source", "").startswith("enemy:") else "PC"
    return f"{owner} skills, {'Japanese' if is_japanese(skill.get('text', '')) else 'English'}"


def report_automation(title: str, entries: list[Json]) -> None:
    print(f"{title}:")
    if attacks := [entry for entry in entries if "timing" in entry and is_attack(entry)]:
        missed = [attack["name"] for attack in attacks if not takes_hp(attack)]
        print(f"  attacks that deal their damage: {share(len(attacks) - len(missed), len(attacks))}", *missed)
    if tagged := [entry for entry in entries if "timing" in entry and has_attack_tag(entry)]:
        damaging, harmless = sum(map(bool, map(damage_of, tagged))), sum(not is_attack(entry) for entry in tagged)
        print(f"  attack tag, with a damage effect: {share(damaging, len(tagged))}; texts that deal none: {harmless}")
    combat = [entry for entry in entries if entry.get("category") == "combat"]
    for kind, some in (("all", entries), ("combat", combat)):
        if marks := Counter(entry["automation"] for entry in some):
            full = share(marks["full"], len(some))
            print(f"  {kind}: full {full}, partial {marks['partial']}, manual {marks['manual']}")


def audit(skills: list[Json], count: int, seed: int) -> None:
    full = [skill for skill in skills if skill["automation"] == "full"]
    lines = ("timing", "check", "target", "tags", "requires", "only", "on", "effects")
    for skill in Random(seed).sample(full, min(count, len(full))):
        shown = {name: skill[name] for name in lines if name in skill}
        print(f"\n{skill['text']}\n{json.dumps(shown, ensure_ascii=False)}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--fight", action="store_true")
    parser.add_argument("--audit", type=int, default=0, metavar="COUNT")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    faults = 0
    # By source, so that a record which is in two files counts once.
    skills: dict[str, Json] = {}
    items: dict[str, Json] = {}
    for path in arguments.files:
        try:
            document = convert(path.read_bytes(), path.name)
        except Refusal as refusal:
            print(f"{path.name}: {refusal}")
            faults += 1
            continue
        faults += report(path, document)
        faults += fight(document, arguments.seed) if arguments.fight else 0
        for kind, found in (("skills", skills), ("items", items)):
            found |= {entry["source"]: entry for entry in document.get(kind, {}).values() if "source" in entry}
    for group in sorted(set(map(group_of, skills.values()))):
        report_automation(group, [skill for skill in skills.values() if group_of(skill) == group])
    if items:
        report_automation("Items and prefixes", list(items.values()))
    audit(list(skills.values()), arguments.audit, arguments.seed)
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
