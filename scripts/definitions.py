"""Tools for writing checked definitions (docs/definitions.md).

    python scripts/definitions.py list SAMPLES [GROUP...] [--all] [--count]
    python scripts/definitions.py check [SAMPLES] [--only TEXT...] [--log]

`list` prints the texts that are not fully automatic and are in every GROUP: a class, a race, `common`,
`pc`, `combat`, `general`, `english`, `items`, `prefixes`, `enemies`, a tag such as `boss`, `CR7`, or the name of a
skill, an item or an enemy. A,B is either. With no GROUP it names the groups.

`check` plays the definitions whose id has TEXT in it, and with SAMPLES compares them with those. Its exit status is 1
if there is a fault. A note is advice.
"""

import argparse
import json
import re
import signal
import sys
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from string import ascii_lowercase

import tomli_w

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from engine.core.errors import Refusal
from engine.core.reading import fold, read
from engine.rulesets.log_horizon.importers import blocks
from engine.rulesets.log_horizon.importers.batch import MODELS
from engine.rulesets.log_horizon.importers.definitions.fingerprints import Fingerprint
from engine.rulesets.log_horizon.importers.definitions.shelf import shelf
from engine.rulesets.log_horizon.importers.readings import defined_skill
from engine.rulesets.log_horizon.model.seals import rules_of
from tests.engine.rulesets.log_horizon.importers.definitions import faults
from tests.engine.rulesets.log_horizon.importers.definitions.cases import block_of, cases, is_missed, lessened, play
from tests.kit.official import chosen, samples
from tests.kit.twins import twins

ITEM_FIGURES = ("slot", "attack", "magic", "accuracy", "initiative", "physical_defense", "magic_defense", "range")


def inline(value):
    """As TOML on one line."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{name} = {inline(part)}" for name, part in value.items()) + " }"
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    return tomli_w.dumps({"v": value})[4:-1]


def written_block(lines, tags, text=""):
    skill = defined_skill("it", lines, text, tags, {}).skill
    said = (skill.get(line, "") if any(lines.values()) or text else "" for line in blocks.LINES)
    return " | ".join((*("" if line == "None" else line for line in said), ", ".join(skill["tags"]))).rstrip(" |")


def printed_block(sample):
    lines, tags = sample.printed["origin"].get("block", {}), sample.printed.get("tags", ())
    return written_block(lines, tags, sample.text if sample.kind == "skills" else "")


def reading(sample, entry):
    """Its rules, less the lines of the block that it leaves as they were printed."""
    printed = block_of(printed_block(sample))[0]

    def amended(rules):
        kept = {name: value for name, value in rules.items() if str(value) != printed.get(name)}
        return kept | ({"action": amended(rules["action"])} if "action" in rules else {})

    return amended(rules_of(read(MODELS[sample.kind], entry)))


def show(sample):
    entry = sample.entry
    owner = f" of {sample.enemy}" if sample.enemy else ""
    ranks = f", max SR {entry['max_rank']}" if entry.get("max_rank", 1) > 1 else ""
    by = sample.match[0].id if entry["origin"]["by"] == "definition" else "the parser"
    print(f"{sample.name}{owner} ({sample.kind}{ranks}): {entry['automation']} by {by}")
    print("  " + sample.text.replace("\n", "\n  "))
    print(f'  text "{sample.fingerprint}"\n  block = {inline(printed_block(sample))}')
    if figures := {name: entry[name] for name in ITEM_FIGURES if sample.kind == "items" and entry.get(name)}:
        print(f"  item = {inline(figures)}")
    # The unread sentences are above.
    print("  read:", re.sub(r'(manual = ".{12})(?:[^"\\]|\\.){4,}"', r'\1…"', inline(reading(sample, entry))))


def shared_fingerprint(alike):
    """With a letter wherever they differ, and the same one for figures that are equal in each of them."""
    columns = list(zip(*(sample.fingerprint.figures for sample in alike), strict=True))
    letters = dict(zip(dict.fromkeys(c for c in columns if len(set(c)) > 1), ascii_lowercase, strict=False))
    return Fingerprint(alike[0].fingerprint.wording, tuple(letters.get(column, column[0]) for column in columns))


def list_texts(everything, groups, complete, only_count):
    if not groups:
        known = Counter(group.lower() for one in everything for group in set(one.groups) - {one.enemy})
        print(", ".join(f"{group} {count}" for group, count in known.most_common()))
        return
    asked = chosen(everything, groups)
    twin, wordings = {}, defaultdict(list)
    for japanese, english in twins(everything, {fold(group) for one in asked for group in one.groups}):
        twin |= {id(japanese): english, id(english): japanese}
    for one in everything:
        wordings[one.defined_as, one.fingerprint.wording].append(one)
    left = [one for one in asked if one.entry and (complete or one.entry["automation"] != "full")]
    shown = set()
    for one in () if only_count else left:
        if id(one) in shown:
            continue
        print()
        for sample in filter(None, (one, twin.get(id(one)))):
            show(sample)
            alike = wordings[sample.defined_as, sample.fingerprint.wording]
            shown.update(map(id, alike))
            if len(alike) > 1:
                print(f'  ALIKE "{shared_fingerprint(alike)}"')
                for other in [other for other in alike if other is not sample][:6]:
                    figures = " ".join(other.fingerprint.figures)
                    print(f"    {other.enemy} {other.name}: {figures}: {printed_block(other)}")
    print(f"\n{len(left)} of {len(asked)} listed")


def compare(definition, matched):
    """Pairs of "fault" or "note" and what it is."""
    for text in definition.texts:
        if not any(text.filled_by(sample.fingerprint) is not None for sample in matched):
            yield "fault", f"{text} matches no sample"
    for sample in matched:
        if not sample.entry:
            yield "fault", f"the import rejects {sample.name}"
            return
        if sample.entry["origin"]["by"] != "definition" or sample.entry["automation"] != "full":
            yield "fault", f"{sample.name} is {sample.entry['automation']} by the {sample.entry['origin']['by']}"
    printed = {printed_block(sample): sample for sample in matched}
    played = {written_block(*block_of(case.get("block", ""))) for case in cases().get(definition.id, ())}
    for block in played - printed.keys() if matched else ():
        yield "fault", f"its case's block is {block!r}, and the samples have {list(printed)}"
    # Enemies differ in their check and range. Another timing or target may give the same words another meaning.
    kinds = {tuple(block.split("|")[0:3:2]) for block in played}
    for block, sample in printed.items():
        if tuple(block.split("|")[0:3:2]) not in kinds:
            yield "note", f"it also serves {sample.enemy} {sample.name}, whose block no case plays: {block}"
    if matched and all(sample.parsed["automation"] == "full" for sample in matched):
        same = all(reading(one, one.parsed) == reading(one, one.entry) for one in matched)
        agreed = all(parser_passes(definition, sample) for sample in matched)
        how = "the same" if same else "and passes its cases" if agreed else "but fails its cases, or uses other names"
        yield "note", f"the parser now reads it in full, {how}"


def parser_passes(definition, sample):
    figures = {letter: str(value) for letter, value in cases()[definition.id][0].get("figures", {}).items()}
    return sample.match[1] != figures or not is_missed(replace(definition, fields=reading(sample, sample.parsed)))


def check(everything, only, log):
    matched = defaultdict(list)
    for sample in everything or ():
        if sample.match:
            matched[sample.match[0].id].append(sample)
    names = {name for name in (*shelf().definitions, *cases()) if not only or any(part in name for part in only)}
    count = 0
    for name in sorted(names):
        try:
            assert name in shelf().definitions, "a case with no definition"
            faults.check(definition := shelf().definitions[name])
        except (AssertionError, Refusal, LookupError, ValueError) as fault:
            print(f"FAULT {name}: {fault!r}" if isinstance(fault, LookupError) else f"FAULT {name}: {fault}")
            count += 1
            continue
        for case in cases()[name] if log else ():
            print(play(definition, case).story())
        found = list(compare(definition, matched[name])) if everything else []
        for effect, fields in lessened(definition.fields):
            if not is_missed(replace(definition, fields=fields)):
                found.append(("note", f"no case misses {json.dumps(effect, ensure_ascii=False)}"))
        for level, what in found:
            print(f"{level.replace('fault', 'FAULT')} {name}: {what}")
            count += level == "fault"
    print(f"{len(names)} definitions, {count} faults")
    return count


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    listing, checking = commands.add_parser("list"), commands.add_parser("check")
    listing.add_argument("samples", type=Path)
    listing.add_argument("groups", nargs="*")
    listing.add_argument("--all", action="store_true", help="also those that are fully automatic")
    listing.add_argument("--count", action="store_true", help="only how many")
    checking.add_argument("samples", type=Path, nargs="?")
    checking.add_argument("--only", nargs="+", default=[], metavar="TEXT")
    checking.add_argument("--log", action="store_true", help="print each case's log")
    arguments = parser.parse_args()
    everything = samples(arguments.samples) if arguments.samples else None
    if arguments.command == "check":
        return int(check(everything, arguments.only, arguments.log) > 0)
    list_texts(everything, arguments.groups, arguments.all, arguments.count)
    return 0


if __name__ == "__main__":
    # For `| head`.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    sys.exit(main())
