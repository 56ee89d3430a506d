"""Damaged input for every parser of ours. Each target may refuse what it is given, and must do nothing else."""

import json
import tomllib
from contextlib import suppress
from functools import cache, partial
from random import Random

from engine.core.dice import Dice
from engine.core.errors import Refusal, Unreadable
from engine.core.registry import every
from engine.core.ruleset import Context
from engine.core.viewer import GM, Viewer
from engine.formats.convert import examine
from engine.formats.encounter import read_encounter
from engine.formats.folders import Folder
from engine.formats.scenario import read_scenario
from engine.rulesets.log_horizon.content.shelves import starter
from engine.rulesets.log_horizon.importers.readers import columns
from engine.rulesets.log_horizon.importers.skills import compile_skill
from engine.rulesets.log_horizon.model.notation import Notation
from engine.table import commands
from engine.table import state as tables
from engine.table.chapters import table_of
from engine.table.chat.dice.line import roll_line
from tests.engine.rulesets.log_horizon.importers import samples
from tests.kit.scenarios import FILES

ODD = [
    *"()[]{}【】〔〕［］（）「」｛｝+-*/×÷:：,、。.#&<>=|\\\"'\n\t\0 　²①٣９Ⅻßİﷺ\u0301\u202e",
    *("0", "-1", "1000001", "9" * 20, "9" * 4400, "1e999", "nan", "D", "D6", "not ", " or ", " and ", "min(", "Target"),
]
VALUES = [None, True, -1, 0, 10**6, 10**30, 1.5, 1e300, "", " ", "²", "A1", "ZZ999", "x" * 90, "9" * 4400, [], {}]
VALUES += [[[]], [{}], [None], {"": {}}, ["a", "a"], [0, 0], "1D", "-5D", "A1:ZZ999"]
DICE = ["2D6+3>=10", "3LH+2>=9", "4B6>3", "C(1+2*3/4U)", "D66A", "x3 S2D6", "choice2[a,b,c]", "4D6KH3", "choice 1-9"]
CHAT = [*DICE, ":HP-1D6", ":HP=5 :Hate+1", "{HP}+2D", "/w GM hello", "/r 1D100", "PCT3+1", "2LH Accuracy", "@happy hi"]
NOTATION = [
    *("Attack + (SR + 1)D", "min(Target HP, 3) x Count(Scene: Orc)", "Times(Round: Damaged, Flame/Holy)", "3+2D"),
    *("CR 11 and not (Target: Boss, Raid or Hate Top)", "1D: 3 or below", "Extra: Accuracy vs Evasion", "Fate 1 #2"),
    *("Accuracy + SR vs Resistance", "Wide 1 (All)", "SR targets", "Hate 1 (Party), Fate 0 to 3", "Item 1 (Poison)"),
    *("SR/scene", "Cancel (Flame, Distant): 10", "Barrier: SR x 5", "2 Sq", "max_hp = Magic x 2", "Round = 1"),
]
BLOCK = [*NOTATION, "対決（命中／回避）", "広範囲1(選択)", "ヘイト2"]
RULES = [
    "対象に［【魔力】＋（ＳＲ＋２）Ｄ］の魔法ダメージを与える。〔因果力１〕ダメージに＋７する。",
    "あなたは２Ｓｑまで［即時移動］してもよい。〔ＣＲ１１〕＋３ではなく＋６になる。",
    "あなたが［火炎］ダメージを受けた時、［障壁：ＳＲ×３］と［再生：２］を得る。この効果はＣＳとして扱う。",
    "Deal [2D + (Magic Power)] magic damage to a target, and the target takes [Dazed].\n(Fate 1): Gain [Barrier: 4].",
    "During this Main Process, you gain a + 2 bonus to [Hit Checks] and [Dodge Checks]. Recover [SR x 2] [HP].",
]


def mangled(random, seeds, longest=4000):
    """Cut, spliced, nested or stuttering: a repeated stretch is what blows up a pattern or a grammar."""
    text = random.choice(seeds)
    for _ in range(random.randint(1, 3)):
        start = random.randint(0, len(text))
        end = min(len(text), start + random.choice((0, 1, 1, 2, 3, 6, 15)))
        piece, times = text[start:end], random.choice((2, 5, 30, 60, 95, 190, 900, longest))
        opening, closing = random.choice(("()", "[]", "［］", "（）", "〔〕", "【】", "{}", "「」"))
        new = random.choice(
            (
                "",
                random.choice(ODD),
                random.choice(seeds)[random.randrange(9) :],
                piece * min(times, (longest - len(text)) // max(1, len(piece))),
                (random.choice(ODD) * times)[: max(0, longest - len(text))],
                opening * (deep := min(times, (longest - len(text)) // 2)) + piece + closing * deep,
            )
        )
        text = text[:start] + new + text[end:]
    return text[:longest]


def _places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from _places(inner)


def damaged(random, document, longest=5000):
    document = json.loads(json.dumps(document))
    for _ in range(random.randint(1, 2)):
        places = list(_places(document))
        holder, key = random.choice(places)
        other, place = random.choice(places)
        new = random.choice((random.choice(VALUES), other[place], mangled(random, [str(holder[key])[:300]], longest)))
        if isinstance(holder, dict) and random.random() < 0.2:
            key = random.choice((mangled(random, [key], 90), str(place)))
        holder[key] = json.loads(json.dumps(new))
    return document


@cache
def _demos():
    return [{"ruleset": ruleset.id} | ruleset.demo() for ruleset in every()]


@cache
def _tables():
    return [tables.new_table(read_encounter(demo)) for demo in _demos()]


def _notation(text):
    for kind in Notation.__subclasses__():
        with suppress(Unreadable):
            kind.of(kind.of(text).written())


def _rules(text):
    compile_skill("it", {"timing": "Major", "target": "Single"} if len(text) % 2 else {"timing": "Constant"}, text)


def _block(text):
    compile_skill("it", dict.fromkeys(("timing", "check", "target", "range", "cost", "limit"), text), "")


def _chat(text):
    for table in _tables():
        command = {"do": "say", "text": text, "unit": next(iter(table.live_state.units))}
        with suppress(Refusal):
            commands.apply(table, command, Context(GM, Dice(Random(0)), 1))


def _opens(table):
    """What was accepted can be stored, read back and shown."""
    table = tables.load(tables.dump(table))
    for viewer in (GM, Viewer()):
        table.ruleset.project(table.live_state, viewer)
        table.ruleset.report(table.live_state, viewer)


def _encounter(text):
    _opens(tables.new_table(read_encounter(examine(text.encode(), "it.json").document)))


def _scenario(files):
    packed = {path: data if isinstance(data, bytes) else data.encode() for path, data in files}
    folder = Folder((path, partial(packed.get, path)) for path in packed)
    _opens(table_of(read_scenario(folder, "ja"), {}))


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {_toml(inner)}" for key, inner in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return "1979-05-27" if value is None else json.dumps(value, ensure_ascii=False)


def _as_file(document):
    return "\n".join(f"{json.dumps(key)} = {_toml(value)}" for key, value in document.items())


def _damaged_scenario(random):
    files = dict(FILES)
    if random.random() < 0.5:
        demo = random.choice(_demos()[1:])
        index = {"name": "It", "ruleset": demo["ruleset"], "scenes": ["one.toml"]}
        files = {"scenario.toml": _as_file(index), "one.toml": _as_file(demo)}
    path = random.choice([path for path in files if path.endswith(".toml")])
    text = files[path]
    text = mangled(random, [text], 20_000) if random.random() < 0.2 else _as_file(damaged(random, tomllib.loads(text)))
    return list((files | {path: text}).items())


@cache
def _skills():
    return list(starter()["skills"].values())


def _damaged_encounter(random):
    document = random.choice(_demos())
    if "skills" in document and "board" in document and random.random() < 0.8:
        unit = {"side": "party", "at": "A1", "hp": 9, "skills": ["it"]}
        document = {"units": {"hero": unit}, "skills": {"it": random.choice(_skills())}}
    text = json.dumps(damaged(random, document))
    return mangled(random, [text], 100_000) if random.random() < 0.1 else text


def _damaged_record(random, longest=5000):
    if random.random() < 0.3:
        sheet = columns.template(random.choice(sorted(columns.COLUMNS)), random.choice(("en", "ja")))
        return mangled(random, [sheet], longest)
    record = getattr(samples, random.choice([name for name in dir(samples) if name.isupper() and name != "CHECKS"]))
    return json.dumps(damaged(random, record, longest))


# By name: what makes an input, and what reads it.
TARGETS = {
    "dice": (lambda random: mangled(random, DICE), lambda text: roll_line(text, Dice(Random(0)))),
    "chat": (lambda random: mangled(random, CHAT), _chat),
    "notation": (lambda random: mangled(random, NOTATION, 200), _notation),
    "data block": (lambda random: mangled(random, BLOCK), _block),
    "rules text": (lambda random: mangled(random, RULES), _rules),
    "records": (_damaged_record, lambda text: examine(text.encode(), "it")),
    "encounter": (_damaged_encounter, _encounter),
    "scenario": (_damaged_scenario, _scenario),
}


def attempt(target, seed):
    make, read = TARGETS[target]
    with suppress(Refusal):
        read(make(Random(f"{target} {seed}")))
        return True
    return False
