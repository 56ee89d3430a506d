"""Where an imported text becomes effects: by its checked definition if it has one, and otherwise by the parser."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from engine.core import limits
from engine.core.errors import Refusal
from engine.core.reading import Json, read, spelling
from engine.core.words import say, series
from engine.rulesets.log_horizon.importers import blocks, terms
from engine.rulesets.log_horizon.importers.batch import Batch
from engine.rulesets.log_horizon.importers.definitions import shelf
from engine.rulesets.log_horizon.importers.items import item_rules, without_flavour
from engine.rulesets.log_horizon.importers.skills import Compiled, compile_skill, read_block
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.origins import EDITION
from engine.rulesets.log_horizon.model.skills import Skill
from engine.rulesets.log_horizon.model.vocabulary import ATTACK_TAGS

Lines = Mapping[str, str]


def skill_reading(
    name: str,
    lines: Lines,
    text: str,
    tags: Sequence[str],
    bearer_tags: Sequence[str] = (),
    rules: str | None = None,
    known_tags: Iterable[str] = (),
) -> Compiled:
    """Takes what `compile_skill` takes. Raises Refusal."""
    if (fields := shelf.defined("skills", text)) is not None:
        # Other figures than were foreseen may be more than the notation takes.
        with suppress(Refusal):
            return _marked(defined_skill(name, lines, text, tags, fields), "definition", lines)
    return _marked(compile_skill(name, lines, text, tags, bearer_tags, rules, known_tags), "parser", lines)


def item_reading(batch: Batch, name: str, lines: Lines, text: str, tags: Sequence[str], prefix: str = "") -> Json:
    """An item's name, text, tags and rules. `prefix` is the text of its prefix, which is read by itself."""
    item = _part(batch, name, lines, text, tags, without_flavour(text))
    if not prefix:
        return item
    added = prefix_reading(batch, name, prefix, tags)
    # An item has one action.
    surplus = [{"manual": prefix}] if "action" in item and "action" in added else []
    marks = {part["automation"] for part in (item, added) if part["effects"] or "action" in part}
    return (added | item) | {
        "text": "\n".join(part for part in (item["text"], added["text"]) if part),
        "tags": list(dict.fromkeys((*item["tags"], *added["tags"]))),
        "effects": [*item["effects"], *(surplus or added["effects"])],
        "automation": "partial" if surplus or len(marks) > 1 else next(iter(marks), "full"),
        "origin": _origin(min(item["origin"]["by"], added["origin"]["by"]), lines),
    }


def prefix_reading(batch: Batch, name: str, text: str, tags: Sequence[str] = ()) -> Json:
    return _part(batch, name, {}, text, tags, text)


def _part(batch: Batch, name: str, lines: Lines, text: str, tags: Sequence[str], rules: str) -> Json:
    if (fields := shelf.defined("items", text)) is not None:
        with suppress(Refusal):
            return defined_item(name, lines, text, tags, fields) | {"origin": _origin("definition", lines)}
    return item_rules(batch, name, text, tags, lines, rules) | {"origin": _origin("parser", lines)}


def names_for(name: str, text: str) -> list[str]:
    """A skill that is named for a choice, and has none in its name yet, is one skill for each choice."""
    choices = () if ":" in name else (shelf.defined("skills", text) or {}).get("named", ())
    return [f"{name}: {choice}" for choice in choices]


def _as_named(name: str, fields: Json) -> Json:
    if (choice := spelling(fields["named"], name.partition(":")[2])) is None:
        raise Refusal("unreadable", say("“{value}” is not one of: {words}", value=name, words=series(*fields["named"])))
    own: Json = fields["named"][choice]
    return {field: value for field, value in fields.items() if field != "named"} | own


def defined_skill(name: str, lines: Lines, text: str, tags: Sequence[str], fields: Json) -> Compiled:
    """The printed block, under a definition's fields. Its tags are added, and `bearer` has fields of the unit."""
    if "named" in fields:
        fields = _as_named(name, fields)
    known = read(Skill, {"name": name, "text": text, "tags": [*map(terms.tag, tags), *fields.get("tags", ())]})
    block, unread = read_block(lines, text, not set(known.tags).isdisjoint(ATTACK_TAGS))
    unread = {line: value for line, value in unread.items() if line not in fields}
    left = [{"manual": f"{line.title()}: {value}"[: limits.NAME_LENGTH]} for line, value in unread.items()]
    skill: Json = {"name": known.name, "text": known.text} | block | fields
    skill |= {"tags": list(known.tags), "effects": [*fields.get("effects", ()), *left]}
    bearer = skill.pop("bearer", {})
    return Compiled(skill | {"automation": read(Skill, skill).automated}, unread, bearer)


def defined_item(name: str, lines: Lines, text: str, tags: Sequence[str], fields: Json) -> Json:
    """The printed block is its action's."""
    known = read(Item, {"name": name, "text": text, "tags": [*map(terms.tag, tags), *fields.get("tags", ())]})
    item: Json = {"name": known.name, "text": known.text, "effects": []} | fields | {"tags": list(known.tags)}
    marks = set()
    if "action" in fields:
        action = defined_skill(name, lines, "", known.tags, fields["action"]).skill
        item["action"] = {key: value for key, value in action.items() if value != ""}
        marks.add(action["automation"])
    if (whole := read(Item, item)).effects:
        marks.add(whole.automated)
    return item | {"automation": "partial" if len(marks) > 1 else next(iter(marks), "full")}


def _marked(compiled: Compiled, by: str, lines: Lines) -> Compiled:
    return replace(compiled, skill=compiled.skill | {"origin": _origin(by, lines)})


def _origin(by: str, lines: Lines) -> Json:
    printed = {line: text[: limits.NAME_LENGTH] for line, text in lines.items() if not blocks.is_blank(text)}
    return {"by": by, "edition": EDITION, "block": printed}
