"""The official database's skills, items and prefixes."""

from engine.core.errors import Unreadable
from engine.core.reading import Json, fold, read, tidy
from engine.core.words import say
from engine.rulesets.log_horizon.importers import blocks, terms
from engine.rulesets.log_horizon.importers.batch import Batch
from engine.rulesets.log_horizon.importers.items import slot_for
from engine.rulesets.log_horizon.importers.readers.fields import Foreign, Name, Signed, TagList, Whole, Words
from engine.rulesets.log_horizon.importers.readings import item_reading, prefix_reading, skill_reading
from engine.rulesets.log_horizon.model.formulas import Amount

_CATEGORIES = {"戦闘": "combat", "一般": "general", "基本": "basic"}
# The list marks no starting skills. They come first in the numbering of their class or archetype, and are so many.
# The Foundry packs tag the same ones Auto. For four classes they tag only two of the rulebook's three,
# and the third is not the next in number: a Swashbuckler made on the official site lacks that one.
_STARTING = {
    **dict.fromkeys(("Guardian", "Samurai", "Monk"), 3),
    **dict.fromkeys(("Cleric", "Druid", "Kannagi", "Assassin", "Sorcerer"), 2),
    **dict.fromkeys(("Swashbuckler", "Bard", "Summoner", "Enchanter", "Healer", "Weapon Master", "Mage"), 1),
}
SLOTS = {"武器": "hand", "盾": "hand", "防具": "armor", "補助": "accessory", "収納": "bag"}


class Block(Foreign):
    id: Words = ""
    name: Name
    timing: Words = ""
    roll: Words = ""
    target: Words = ""
    range: Words = ""
    cost: Words = ""
    limit: Words = ""
    tags: TagList = ()
    function: Words = ""

    @property
    def lines(self) -> dict[str, str]:
        return {line: getattr(self, "roll" if line == "check" else line) for line in blocks.LINES}

    def source(self, kind: str) -> str:
        return f"official:{kind}:{self.id or self.name}"


class OfficialSkill(Block):
    job_type: Words = ""
    type: Words = ""
    skill_rank: Whole = 1
    skill_max_rank: Whole = 1
    explain: Words = ""
    post: Words = ""


class OfficialItem(Block):
    type: Words = ""
    alias: Words = ""
    item_rank: Whole = 0
    physical_attack: Signed = 0
    magic_attack: Signed = 0
    physical_defense: Signed = 0
    magic_defense: Signed = 0
    hit: Signed = 0
    action: Signed = 0
    price: Whole = 0
    recipe: Words = ""
    prefix_function: Words = ""
    slot_size: Whole = 0


class _Prefix(Block):
    rank: Whole = 1
    required_tag: Words = ""
    allow_tags: TagList = ()


def read_skill(batch: Batch, record: object) -> str:
    skill = read(OfficialSkill, record)
    return add_skill(batch, skill, skill.source("skill"))


def category(text: str) -> str:
    word = fold(text).removesuffix("特技")
    return word if word in _CATEGORIES.values() else _CATEGORIES.get(word, "")


def add_skill(batch: Batch, skill: OfficialSkill, source: str) -> str:
    learners = tidy(skill.job_type).rpartition(":")[2].split(",")
    place = int(skill.id[-2:]) if skill.id.isdecimal() and category(skill.type) == "combat" else 0
    more = {
        "starting": any(0 < place <= _STARTING.get(terms.tag(name), 0) for name in learners) or None,
        "category": category(skill.type),
        "max_rank": skill.skill_max_rank,
        "learners": [terms.tag(name) for name in learners if name.lower() not in ("", "共通特技", "共通", "common")],
        "meta": {name: text for name, text in (("flavor", skill.explain), ("book", skill.post)) if text},
    }
    return batch.add_skill(source, skill_reading(skill.name, skill.lines, skill.function, skill.tags), more)


def read_item(batch: Batch, record: object, slot: str = "") -> str:
    item = read(OfficialItem, record)
    own = item.prefix_function or item.alias not in ("", item.name)
    return add_item(batch, item, item.source("item") + (f":{item.alias}:{item.name}" if own else ""), slot)


def add_item(batch: Batch, item: OfficialItem, source: str, slot: str = "") -> str:
    lines, name = item.lines, item.alias or item.name
    if "範囲" in lines["range"] and "範囲" not in lines["target"]:
        lines["range"], lines["target"] = lines["target"], lines["range"]
    fields = item_reading(batch, name, lines, item.function, item.tags, item.prefix_function)
    slot = slot or SLOTS.get(item.type) or slot_for(item.tags)
    figures: Json = {
        "slot": slot,
        "rank": item.item_rank,
        "price": item.price,
        "attack": item.physical_attack,
        "magic": item.magic_attack,
        "accuracy": item.hit,
        "initiative": item.action,
        "physical_defense": item.physical_defense,
        "magic_defense": item.magic_defense,
        "range": squares(batch, name, lines["range"]) if slot == "hand" else 0,
        "inventory_slots": max(0, item.slot_size - _reserved_slots(fields)),
        "recipe": item.recipe,
        "prefix": item.prefix_function and "".join(item.name.partition("の")[:2]),
        "meta": {"type": item.type} if item.type else {},
    }
    return batch.add("items", source, fields | figures)


def _reserved_slots(item: Json) -> int:
    """The printed size of a bag includes the slots that its text keeps for one kind of item."""
    sizes = (effect["slots"] for effect in item["effects"] if effect.get("pouch", ["Any"]) != ["Any"])
    return sum(size for size in sizes if isinstance(size, int))


def squares(batch: Batch, name: str, text: str) -> int:
    """A weapon's range."""
    try:
        return Amount.of(blocks.reach(text).replace("Close", "0").removesuffix(" Sq")).flat
    except Unreadable:
        batch.note(say("The range “{value}” is read as Close.", value=text[:80]), name)
        return 0


def read_prefix(batch: Batch, record: object) -> str:
    prefix = read(_Prefix, record)
    fields = prefix_reading(batch, prefix.name, prefix.function)
    fields |= {"grade": prefix.rank, "fits": [terms.tag(tag) for tag in prefix.allow_tags]}
    if prefix.required_tag:
        fields["meta"] = {"required tag": prefix.required_tag}
        batch.note(say("The tag that the item must also have is kept, but crafting does not check it."), prefix.name)
    return batch.add("prefixes", prefix.source("prefix"), fields, f"{prefix.name}_{prefix.id}")
