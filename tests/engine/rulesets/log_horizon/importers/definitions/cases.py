"""A definition's played cases. docs/definitions.md describes how they are written."""

import json
import re
import shlex
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

from engine.core.dice import Dice
from engine.core.errors import Refusal, WrongTarget
from engine.core.reading import fold, spelling
from engine.core.ruleset import Context
from engine.core.viewer import GM
from engine.core.words import plain
from engine.formats.encounter import read_encounter
from engine.rulesets.log_horizon.importers import blocks
from engine.rulesets.log_horizon.importers.definitions.shelf import files, shelf
from engine.rulesets.log_horizon.importers.readings import defined_item, defined_skill
from engine.rulesets.log_horizon.rules.queries.usable import usables

CASES = Path(__file__).with_name("cases")
CAST = tomllib.loads(Path(__file__).with_name("cast.toml").read_text(encoding="utf-8"))
KEYS = {"block", "play", "name", "by", "sr", "figures", "item", "units", "skills", "items", "props", "board", "options"}
KEYS |= {"shop"}
_OF_A_TURN = ("Move", "Minor", "Major", "Instant", "Main Process")
_MOST_TURNS, _MOST_PROMPTS = 12, 200


class Mismatch(AssertionError):
    """The table did something else than the case expects."""


class Threes(Dice):
    """The given faces, and then 3s, so that a case need not count its dice."""

    def _face(self, sides):
        return self.waiting.popleft() if self.waiting else min(3, sides)


@cache
def cases():
    """By the id of their definition. A case takes from the first one each key that it lacks."""
    found = {}
    for file, document in files(CASES).items():
        for key, written in document.items():
            listed = written if isinstance(written, list) else [written]
            found[f"{file}.{key}"] = [listed[0] | case for case in listed]
    return found


def block_of(written):
    """The lines and the tags of "timing | check | target | range | cost | limit | tags"."""
    parts = [part.strip() for part in written.split("|")]
    *lines, tags = parts + [""] * (len(blocks.LINES) + 1 - len(parts))
    return dict(zip(blocks.LINES, lines, strict=True)), [tag.strip() for tag in tags.split(",") if tag.strip()]


def _entry(definition, case):
    """The skill or the item, as an import would make it, and what it says of its bearer."""
    fields = definition.written({letter: str(value) for letter, value in case.get("figures", {}).items()})
    lines, tags = block_of(case.get("block", ""))
    name = case.get("name", definition.id.rpartition(".")[2])
    if definition.kind == "items":
        return defined_item(name, lines, "", tags, fields) | case.get("item", {}), {}
    compiled = defined_skill(name, lines, "", tags, fields)
    return compiled.skill, compiled.bearer


def encounter(definition, case):
    assert case.keys() <= KEYS, f"a case has no {case.keys() - KEYS}"
    changes = case.get("units", {})
    units = {name: CAST["units"].get(name, {}) | changes.get(name, {}) for name in (*CAST["units"], *changes)}
    units = {name: CAST[unit.pop("is", "enemy")] | unit for name, unit in units.items()}
    entry, bearer = _entry(definition, case)
    user = units[case.get("by", "me")]
    user |= bearer
    skills, items = dict(case.get("skills", {})), dict(case.get("items", {}))
    for key, other in skills.items():
        if isinstance(other, str):
            skills[key] = _entry(shelf().definitions[other], cases()[other][0])[0]
    dealt = {skill for unit in units.values() for skill in unit.get("skills", ())}
    user["skills"] = [*user.get("skills", ()), *(skill for skill in skills if skill not in dealt)]
    for unit in units.values():
        unit["skills"] = [*unit.get("skills", ()), *CAST["skills"]]
    if definition.kind == "skills":
        skills["it"] = entry
        user["skill_ranks"] = {"it": case.get("sr", 1)} | user.get("skill_ranks", {})
    else:
        items["it"] = entry
        if not any("it" in unit.get(held, ()) for unit in units.values() for held in ("equipment", "inventory")):
            held = "equipment" if entry.get("slot") else "inventory"
            user[held] = ["it", *user.get(held, ())]
    carried = {item for unit in units.values() for item in (*unit.get("equipment", ()), *unit.get("inventory", ()))}
    return {
        "board": CAST["board"] | case.get("board", {}),
        "units": units,
        "skills": CAST["skills"] | skills,
        "items": {name: item for name, item in CAST["items"].items() if name in carried} | items,
    } | {name: case[name] for name in ("props", "options") if name in case}


def _value(text):
    if re.fullmatch(r"-?\d+|true|false|null|[\[{].*", text):
        return json.loads(text)
    return [_value(part.strip()) for part in text.split(",") if part.strip()] if "," in text or not text else text


def _words(text):
    """The bare words of a line, and its NAME=VALUE fields."""
    parts = [word.partition("=") for word in shlex.split(text)]
    return [name for name, sign, _ in parts if not sign], {name: _value(value) for name, sign, value in parts if sign}


def _listed(value):
    return value if isinstance(value, list) else [value]


@dataclass
class _Answer:
    text: str
    unit: str
    choose: str
    fields: dict
    # It must not be offered.
    barred: bool


class Table:
    """Plays the lines of a case, and keeps a log of them for whoever has to find out why it fails."""

    def __init__(self, document, shop=None):
        self.library = {"items": {item: {"name": item} | fields for item, fields in (shop or {}).items()}}
        read = read_encounter(document)
        self.ruleset, self.state = read.ruleset, read.state
        self.log, self.seq, self.played = [], 0, ""
        self.dice, self.answers = Threes(Random(0)), []

    def play(self, script):
        lines = [line.strip() for line in re.split("[\n;]", script) if line.strip()]
        if not re.match(r"(start|briefing|peace)\b", next((line for line in lines if line[0] != "?"), "peace")):
            lines.insert(0, "start")
        for line in lines:
            self.log.append(line)
            if line[0] == "?":
                self._expect(*_words(line[1:]))
            elif line != "peace":
                self._step(line)

    def story(self):
        return "\n".join(
            line if isinstance(line, str) else "      " + " ".join(map(plain, (line.text, line.value, line.aside)))
            for line in self.log
        )

    def _step(self, line):
        self.played = line
        command, *answers = line.removeprefix("!").split(" > ")
        words, fields = _words(command)
        dice = _listed(fields.pop("dice", []))
        self.answers, self.dice = [], Threes(Random(0))
        if words[0] in self.state.units:
            self._reach(words[0], words[1])
        self.answers, self.dice = list(map(self._answer, answers)), Threes(Random(0), dice)
        try:
            self._command(words, fields)
        except Refusal as refusal:
            if not line.startswith("!") or refusal.code == "invalid":
                raise Mismatch(f"refused: {refusal}") from None
            self.log.append(f"      refused: {refusal}")
            return
        if line.startswith("!"):
            raise Mismatch("it was not refused")
        if unused := [answer.text for answer in self.answers if not answer.barred]:
            raise Mismatch(f"never offered: {', '.join(unused)}")
        if self.dice.waiting:
            raise Mismatch(f"{len(self.dice.waiting)} of the dice were not rolled")

    def _answer(self, text):
        (unit, choose, *targets), fields = _words(text.strip().removeprefix("!"))
        fields |= {"targets": targets} if targets else {}
        return _Answer(text, unit, self._action(unit, choose), fields, text.strip().startswith("!"))

    def _usable(self, unit, name):
        known = usables(self.state, self.state.units[unit]) if unit in self.state.units else ()
        return next((one for one in known if fold(name) in (fold(one.id), fold(one.id.partition(":")[2]))), None)

    def _action(self, unit, name):
        """An item's action goes by the item's id."""
        return usable.id if (usable := self._usable(unit, name)) else name

    def _reach(self, unit, action):
        usable = self._usable(unit, action)
        if self.state.fighting and usable and usable.skill.timing in _OF_A_TURN:
            self._end_turns(lambda: self.state.round.active == unit)

    def _end_turns(self, arrived):
        for _ in range(_MOST_TURNS):
            if arrived():
                return
            self._run({"do": "end_turn", "unit": self.state.round.active})
        raise Mismatch("that turn never comes")

    def _command(self, words, fields):
        number = self.state.round.number
        match words:
            case [unit, action, *targets] if unit in self.state.units:
                fields |= {"targets": targets} if targets else {}
                if "along" in fields:
                    fields["along"] = [self._action(unit, name) for name in _listed(fields["along"])]
                self._run({"do": "use", "unit": unit, "action": self._action(unit, action)} | fields)
            case ["end"]:
                self._run({"do": "end_turn", "unit": self.state.round.active})
            case ["turn", unit]:
                self._end_turns(lambda: self.state.round.active == unit)
            case ["round"]:
                self._end_turns(lambda: self.state.round.number > number)
            case [do, unit]:
                self._run({"do": do, "unit": unit} | fields)
            case _:
                self._run({"do": " ".join(words)} | fields)

    def _run(self, command):
        self._apply(command)
        for _ in range(_MOST_PROMPTS):
            if not (prompts := self.ruleset.prompts(self.state)):
                return
            self._reply(prompts)
        raise Mismatch("the questions never end")

    def _reply(self, prompts):
        self.log += [f"    [{prompt.unit or 'gm'}: {' '.join(prompt.choices)}]" for prompt in prompts]
        for answer in self.answers:
            for prompt in prompts:
                if (prompt.unit or "gm") != answer.unit or not spelling(prompt.choices, answer.choose):
                    continue
                if answer.barred:
                    raise Mismatch(f"offered: {answer.text}")
                try:
                    self._apply({"do": "answer", "prompt": prompt.id, "choose": answer.choose} | answer.fields)
                except WrongTarget:
                    continue
                self.answers.remove(answer)
                return
        self._apply({"do": "answer", "prompt": prompts[0].id})

    def _apply(self, command):
        self.seq += 1
        context = Context(GM, self.dice, self.seq, library=self.library)
        self.state = self.ruleset.apply(self.state, command, context)
        self.log += context.events

    def _expect(self, words, fields):
        assert fields, "a ? line expects something"
        report = self.ruleset.report(self.state, GM)
        found = report | {"units": len(report["units"]), "props": len(report["props"])}
        found["loot"] = [item.name for item in self.state.session.loot]
        for field, flag in (("found", "detected"), ("analyzed", "analyzed"), ("stopped", "broken")):
            found[field] = [name for name, prop in self.state.props.items() if getattr(prop, flag)]
        found["rolled"] = len(self.dice.rolled)
        if words:
            found = (report["units"] | report["props"]).get(words[0])
            if found is None:
                raise Mismatch(f"there is no {words[0]}, but: {' '.join(report['units'] | report['props'])}")
            found |= {"lost": found["max_hp"] - found["hp"]} if "max_hp" in found else {}
        held = [name for kind in ("statuses", "tags", "effects") for name in found.get(kind, ())]
        names = {fold(spelt) for name in held for spelt in (name, re.split(" ?[:(]", name)[0])}
        for name, wanted in fields.items():
            if name in ("has", "lacks"):
                actual, right = held, all((fold(one) in names) == (name == "has") for one in _listed(wanted))
            elif name in ("told", "untold"):
                actual = self.story().rpartition(f"\n{self.played}\n")[2].rpartition("\n?")[0]
                right = all((one in actual) == (name == "told") for one in _listed(wanted))
            elif isinstance(actual := found[name], list):
                right = sorted(map(fold, actual)) == sorted(map(fold, _listed(wanted)))
            else:
                right = fold(str(actual)) == fold(str(wanted)) if isinstance(wanted, str) else actual == wanted
            if not right:
                raise Mismatch(f"{name}: expected {wanted}, found {actual}")


def play(definition, case):
    """Raises Mismatch, with the log so far. Returns the log."""
    table = Table(encounter(definition, case), case.get("shop"))
    try:
        table.play(case["play"])
    except Mismatch as mismatch:
        raise Mismatch(f"{mismatch}\n{table.story()}\n^ {mismatch}") from None
    return table


def is_missed(definition):
    """Whether some case fails for this changed definition."""
    try:
        for case in cases()[definition.id]:
            play(definition, case)
    except (Mismatch, Refusal):
        return True
    return False


def emptied(fields):
    """Without its effects; or, if it has none, without what it amends."""
    action = fields.get("action", {})
    if not (fields.get("effects") or action.get("effects")):
        return {}
    return fields | {"effects": []} | ({"action": action | {"effects": []}} if action else {})


def lessened(fields):
    """Each effect, with the fields as they would be without that one."""
    for index, effect in enumerate(effects := fields.get("effects", [])):
        yield effect, fields | {"effects": effects[:index] + effects[index + 1 :]}
    for effect, action in lessened(fields["action"]) if "action" in fields else ():
        yield effect, fields | {"action": action}
