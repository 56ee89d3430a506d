"""Measure what the importer makes of some files.

    python scripts/import_report.py FILE... [--fight] [--audit COUNT] [--seed SEED]

For each file: the records that arrived, whether their figures on the table equal the file's, how many attacks take HP
from a dummy when they are played, and how many skills are fully automatic. With --fight the random bot plays every
enemy against the demo's party, and every other skill in the hands of one of its characters. With --audit, so many
random `full` skills are printed beside their effects. The exit status is 1 if anything is rejected, wrong or raises.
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

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from engine import rulesets
from engine.errors import Refusal
from engine.formats import records
from engine.formats.convert import convert, examine
from engine.formats.text import decode
from engine.reading import Json, tidy
from engine.rulesets.log_horizon import encounter
from engine.rulesets.log_horizon.model.formulas import Amount
from engine.rulesets.log_horizon.model.vocabulary import ATTACK_TAGS, TURN_TIMINGS
from engine.table.script import play
from tests.kit.bot import moves, rehearse

# The official database's keys, and the table's. They are listed apart from the readers', to check those.
UNIT_FIGURES = {
    "hit_point": "max_hp",
    "max_hitpoint": "max_hp",
    "hate": "hate_multiplier",
    "fate": "fate",
    "effect": "fate",
    "action": "initiative",
    "move": "speed",
    "character_rank": "rank",
    "heal_power": "recovery",
    "physical_attack": "attack",
    "magic_attack": "magic",
    "physical_defense": "physical_defense",
    "magic_defense": "magic_defense",
    "strength": "STR",
    "dexterity": "DEX",
    "power": "POW",
    "intelligence": "INT",
    "abl_hit": "accuracy",
    "abl_avoid": "evasion",
    "abl_resist": "resistance",
    "abl_knowledge": "knowledge",
}
ITEM_FIGURES = {
    "physical_attack": "attack",
    "magic_attack": "magic",
    "hit": "accuracy",
    "action": "initiative",
    "physical_defense": "physical_defense",
    "magic_defense": "magic_defense",
    "price": "price",
    "item_rank": "rank",
    "slot_size": "inventory_slots",
}
DEALS_DAMAGE = re.compile(r"(物理|魔法|貫通|直接)ダメージ(\(.{1,8}\)|\d+点)?(を|と)|(?i:\bdeal\b[^.]*\bdamage\b)")
COMMANDS_A_FIGHT = 120


def wrong_figures(data: bytes, document: Json) -> Iterator[str]:
    text = "" if records.is_zip(data) else records.unwrapped(decode(data))
    source = records.json_documents(text)[0] if records.is_json(text) else []
    if isinstance(source, dict):
        source = [source] if "name" in source else source.get("items", [])
    originals = [record for record in source if isinstance(record, dict)] if isinstance(source, list) else []
    units = play(document, Random(0))["units"].values()
    for record in originals:
        is_item = "item_rank" in record
        arrived = document.get("items", {}).values() if is_item else units
        wanted = {
            ours: record[key] for key, ours in (ITEM_FIGURES if is_item else UNIT_FIGURES).items() if key in record
        }
        for name, key in (("evasion", "avoid"), ("resistance", "resist")):
            if key in record:
                wanted[name] = f"{record[key]}+{record.get(f'{key}_dice', 2)}D"
        namesakes = [found for found in arrived if found["name"] == str(record.get("name")).strip()]
        if wanted and not any(
            all(Amount.of(found.get(name, 0)) == Amount.of(value or 0) for name, value in wanted.items())
            for found in namesakes
        ):
            yield str(record.get("name"))


def is_attack(skill: Json) -> bool:
    """By its data block and its own text, whatever the compiler made of it."""
    marked = re.search("vs (Evasion|Resistance)", skill.get("check", "")) or set(skill.get("tags", ())) & set(
        ATTACK_TAGS
    )
    return bool(marked and DEALS_DAMAGE.search(re.sub(r"(?<![ -~]) | (?![ -~])", "", tidy(skill.get("text", "")))))


def takes_hp(skill: Json) -> bool:
    """Played once against a dummy that cannot dodge. Who may use it, and when, is set aside."""
    free = {name: value for name, value in skill.items() if name not in ("requires", "only", "cost", "on")}
    free["timing"] = skill["timing"] if skill["timing"] in TURN_TIMINGS else "Major"
    figures = {"attack": 9, "magic": 9, "accuracy": 99, "weapon_range": 1, "initiative": 9, "hp": 999, "rank": 1}
    user = figures | dict.fromkeys(("STR", "DEX", "POW", "INT"), 3) | {"at": "B2", "skills": ["it"], "side": "party"}
    at = "C2" if "Ranged Attack" in skill.get("tags", ()) else "B2"
    dummy = {"at": at, "hp": 9999, "evasion": 0, "resistance": 0}
    # The first way of aiming that suits it is accepted, and spends the action.
    aims = ({"direction": "east"}, {"square": at}, {"square": "B2"}, {})
    steps = [{"do": "start"}, *({"do": "use", "unit": "user", "action": "it", "targets": ["dummy"]} | a for a in aims)]
    shield = {"shield": {"slot": "hand", "tags": ["Shield"], "physical_defense": 3, "magic_defense": 3}}
    units = {"user": user | {"equipment": ["shield"]}, "dummy": dummy}
    document = {"units": units, "skills": {"it": free}, "items": shield, "steps": steps}
    # A fumble misses even a dummy.
    return any(play(document, Random(seed))["units"]["dummy"]["hp"] < 9999 for seed in range(3))


def share(count: int, total: int) -> str:
    return f"{count} of {total} ({100 * count / total:.1f}%)"


def arenas(document: Json) -> Iterator[tuple[str, Json]]:
    """The demo's party against each enemy; then against the demo's enemies, with loose skills a few at a time."""
    demo = rulesets.find("log-horizon").demo()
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
    finding = examine(data, path.name)
    encounter.start({name: value for name, value in document.items() if name != "ruleset"})
    wrong = list(wrong_figures(data, document))
    counts = ", ".join(f"{len(document[kind])} {kind}" for kind in ("units", "skills", "items") if kind in document)
    print(f"{path.name}: {counts}; rejected: {len(finding.rejected)}; wrong figures: {len(wrong)}", *wrong)
    return len(finding.rejected) + len(wrong)


def report_automation(skills: list[Json], items: list[Json]) -> None:
    if attacks := [skill for skill in skills if is_attack(skill)]:
        print(f"  attacks that deal their damage: {share(sum(map(takes_hp, attacks)), len(attacks))}")
    combat = [skill for skill in skills if skill.get("category") == "combat"]
    for title, entries in (("skills", skills), ("combat skills", combat), ("items", items)):
        if marks := Counter(entry["automation"] for entry in entries):
            full = share(marks["full"], len(entries))
            print(f"  {title}: full {full}, partial {marks['partial']}, manual {marks['manual']}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--fight", action="store_true")
    parser.add_argument("--audit", type=int, default=0, metavar="COUNT")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    faults = 0
    every_skill: list[Json] = []
    for path in arguments.files:
        try:
            document = convert(path.read_bytes(), path.name)
        except Refusal as refusal:
            print(f"{path.name}: {refusal}")
            faults += 1
            continue
        faults += report(path, document)
        skills = list(document.get("skills", {}).values())
        report_automation(skills, list(document.get("items", {}).values()))
        every_skill += skills
        faults += fight(document, arguments.seed) if arguments.fight else 0
    if len(arguments.files) > 1:
        print("all files:")
        report_automation(every_skill, [])
    full = [skill for skill in every_skill if skill["automation"] == "full"]
    for skill in Random(arguments.seed).sample(full, min(arguments.audit, len(full))):
        shown = {
            name: skill[name] for name in ("timing", "target", "requires", "only", "on", "effects") if name in skill
        }
        print(f"\n{skill['text']}\n{json.dumps(shown, ensure_ascii=False)}")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
