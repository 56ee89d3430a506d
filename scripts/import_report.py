"""Measure what the importer makes of some files.

    python scripts/import_report.py FILE... [--unread] [--attacks] [--fight] [--audit COUNT] [--seed SEED]

For each file: the records that arrived, and whether their figures on the table equal the file's. Then a table of how
many skills and items are fully automatic: read by the parser, by checked definitions, and by the parser if it had to
read them all.

--unread lists the sentences that stay manual, by cause. --attacks plays each attack against a dummy, and names those
that take no HP. With --fight the random bot plays every enemy against the demo's party, and every other skill in the
hands of one of its characters. With --audit, so many random `full` skills are printed beside their effects. The exit
status is 1 if anything is rejected, wrong or raises.
"""

import argparse
import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random

from engine.core.registry import find

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from engine.core.errors import Refusal
from engine.core.reading import Json, tidy
from engine.formats.convert import convert, examine
from engine.rulesets.log_horizon.importers.batch import Batch
from engine.rulesets.log_horizon.importers.items import item_rules, without_flavour
from engine.rulesets.log_horizon.importers.readers.foundry import skill_rules
from engine.rulesets.log_horizon.importers.rereading import NOBODY, Owner
from engine.rulesets.log_horizon.importers.skills import compile_skill, is_japanese
from engine.rulesets.log_horizon.model.vocabulary import ATTACK_TAGS, TURN_TIMINGS
from engine.table.script import play
from tests.engine.rulesets.log_horizon.importers.figures import compare
from tests.kit.bot import moves, rehearse

DEALS_DAMAGE = re.compile(r"(物理|魔法|貫通|直接)ダメージ(\(.{1,8}\)|\d+点)?(を|と)|(?i:\bdeal\b[^.]*\bdamage\b)")
COMMANDS_A_FIGHT = 120
SHOWN = ("timing", "check", "target", "cost", "tags", "choose", "requires", "only", "on", "watch", "culprit", "effects")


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
    at = "C2" if "Ranged Attack" in skill.get("tags", ()) or str(skill.get("range", ""))[:1].isdecimal() else "B2"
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


@dataclass(frozen=True)
class Record:
    """A skill, an item or a prefix as it was imported, and as the parser alone reads it."""

    entry: Json
    alone: bool
    causes: tuple[tuple[str, str], ...]
    enemy: Json | None = None

    @property
    def full(self) -> bool:
        return self.entry["automation"] == "full"


def parsed_skill(skill: Json, enemy: Json | None, owner: Owner) -> Record:
    text = skill.get("text", "")
    rules = skill_rules(text) if skill["source"].startswith("foundry:") else None
    block, tags = skill["origin"].get("block", {}), skill.get("tags", ())
    compiled = compile_skill(skill["name"], block, text, tags, owner.tags, rules, owner.spoken_of)
    return Record(skill, compiled.skill["automation"] == "full", compiled.causes, enemy)


def parsed_item(item: Json) -> Record:
    batch, text = Batch(), item.get("text", "")
    rules = text if ":prefix:" in item["source"] else without_flavour(text)
    alone = item_rules(batch, item["name"], text, item.get("tags", ()), item["origin"].get("block", {}), rules)
    return Record(item, alone["automation"] == "full", tuple(batch.causes))


def records_of(document: Json) -> Iterator[Record]:
    skills, owners = document.get("skills", {}), {}
    for unit in document.get("units", {}).values():
        if unit.get("side") == "enemy":
            owner = Owner.enemy(unit["tags"], (skills[skill].get("text", "") for skill in unit.get("skills", ())))
            owners |= dict.fromkeys(unit.get("skills", ()), (unit, owner))
    for skill_id, skill in skills.items():
        if "origin" in skill:
            yield parsed_skill(skill, *owners.get(skill_id, (None, NOBODY)))
    yield from (parsed_item(item) for item in document.get("items", {}).values() if "origin" in item)


def rows(records: list[Record]) -> Iterator[tuple[str, list[list[Record]]]]:
    """Each row's title and what it counts: single records, or for a boss all its skills."""
    skills = [record for record in records if "timing" in record.entry and record.enemy is None]
    for language, japanese in (("Japanese", True), ("English", False)):
        own = [record for record in skills if is_japanese(record.entry.get("text", "")) == japanese]
        yield f"PC combat skills, {language}", [[one] for one in own if one.entry.get("category") == "combat"]
        yield f"  Styles, {language}", [[one] for one in own if "Style" in one.entry.get("tags", ())]
        yield f"  Starting skills, {language}", [[one] for one in own if one.entry.get("starting")]
        yield f"General skills, {language}", [[one] for one in own if one.entry.get("category") == "general"]
    items = [record for record in records if "timing" not in record.entry]
    ruled = [[one] for one in items if one.entry.get("effects") or "action" in one.entry]
    yield "Items and prefixes with a rule", ruled
    enemies = [record for record in records if record.enemy]
    yield "Enemy skills", [[one] for one in enemies]
    bosses: dict[str, list[Record]] = {}
    for record in enemies:
        if record.enemy and "Boss" in record.enemy["tags"]:
            bosses.setdefault(record.enemy["name"], []).append(record)
    yield "Bosses with every skill", list(bosses.values())


def table(records: list[Record]) -> list[str]:
    lines = ["| Fully automatic | In all | By the parser | With definitions | Parser alone |", "|---|---|---|---|---|"]
    for title, groups in rows(records):
        full = [group for group in groups if all(record.full for record in group)]
        defined = sum(any(record.entry["origin"]["by"] == "definition" for record in group) for group in full)
        alone = sum(all(record.alone for record in group) for group in groups)
        if groups:
            cells = title, share(len(full), len(groups)), len(full) - defined, defined, share(alone, len(groups))
            lines.append(f"| {' | '.join(map(str, cells))} |")
    return lines


def unread(records: list[Record]) -> list[str]:
    by_cause: dict[str, Counter[str]] = {}
    for record in records:
        for cause, text in () if record.full else record.causes:
            by_cause.setdefault(cause, Counter())[" ".join(text.split())] += 1
    lines = []
    for cause, texts in sorted(by_cause.items(), key=lambda pair: -pair[1].total()):
        lines += [f"{cause}: {texts.total()}", *(f"  {count:3} {text}" for text, count in texts.most_common())]
    return lines


def report_attacks(records: list[Record]) -> None:
    attacks = [record for record in records if "timing" in record.entry and is_attack(record.entry)]
    missed = [attack for attack in attacks if not takes_hp(attack.entry)]
    names = (attack.entry["name"] for attack in missed)
    print(f"Attacks that deal their damage: {share(len(attacks) - len(missed), len(attacks) or 1)}", *names)


def audit(records: list[Record], count: int, seed: int) -> None:
    full = [one.entry for one in records if one.full and "timing" in one.entry]
    for skill in Random(seed).sample(full, min(count, len(full))):
        shown = {name: value for name, value in skill.items() if name in SHOWN}
        print(f"\n{skill['text']}\n{json.dumps(shown, ensure_ascii=False)}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    for flag in ("--unread", "--attacks", "--fight"):
        parser.add_argument(flag, action="store_true")
    parser.add_argument("--audit", type=int, default=0, metavar="COUNT")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    faults = 0
    # By source, so that a record which is in two files counts once.
    records: dict[str, Record] = {}
    for path in arguments.files:
        try:
            document = convert(path.read_bytes(), path.name)
        except Refusal as refusal:
            print(f"{path.name}: {refusal}")
            faults += 1
            continue
        faults += report(path, document)
        faults += fight(document, arguments.seed) if arguments.fight else 0
        records |= {record.entry["source"]: record for record in records_of(document)}
    found = list(records.values())
    print("", *table(found), *(unread(found) if arguments.unread else ()), sep="\n")
    if arguments.attacks:
        report_attacks(found)
    audit(found, arguments.audit, arguments.seed)
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
