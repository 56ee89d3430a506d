"""A folder of the publisher's files, text by text, for the scripts that work with them. No test has such a folder."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from unittest.mock import patch

from engine.core.reading import fold, tidy
from engine.formats.markup import plain_text
from engine.rulesets.log_horizon.importers import terms
from engine.rulesets.log_horizon.importers.batch import Batch
from engine.rulesets.log_horizon.importers.definitions import shelf
from engine.rulesets.log_horizon.importers.definitions.fingerprints import Fingerprint
from engine.rulesets.log_horizon.importers.readers.recognition import read_records


def imported(record, filename=""):
    batch = Batch()
    read_records(batch, [record], filename)
    return batch.records


@dataclass
class Sample:
    """Parsing every text takes long, so each is imported only when its reading is wanted."""

    # "skills", "items" or "prefixes".
    kind: str
    name: str
    text: str
    # What it can be asked for by: its class, its family, its enemy.
    groups: tuple[str, ...]
    record: dict
    filename: str
    enemy: str = ""
    # An enemy's skills are read together, since one may give a tag that another asks for.
    position: int = 0
    _imports: dict = field(default_factory=dict)

    @property
    def english(self):
        return self.filename.endswith(".db")

    @property
    def defined_as(self):
        return "skills" if self.kind == "skills" else "items"

    @cached_property
    def fingerprint(self):
        return Fingerprint.of(self.text)

    @cached_property
    def match(self):
        return shelf.shelf().match(self.defined_as, self.text)

    @cached_property
    def entry(self):
        return self._imported("entry")

    @cached_property
    def parsed(self):
        """Its reading by the parser alone."""
        return self._defined_as(None)

    @cached_property
    def printed(self):
        """With nothing read from its text."""
        return self._defined_as({})

    def _defined_as(self, fields):
        with patch.object(shelf, "defined", return_value=fields):
            return self._imported(repr(fields))

    def _imported(self, way):
        if way not in self._imports:
            self._imports[way] = list(imported(self.record, self.filename)[self.kind].values())
        return next(iter(self._imports[way][self.position :]), {})


def _listed(path):
    document = json.loads(path.read_text(encoding="utf-8"))
    return document if isinstance(document, list) else next(v for v in document.values() if isinstance(v, list))


def enemies(folder):
    return _listed(folder / "official/enemies.json")


def samples(folder):
    """The folder has official/{skills,items,prefixed_effects,enemies}.json and foundry/*.db."""
    found = []

    def add(kind, record, groups, text=None, filename="", **more):
        fields = {"name": record["name"], "text": record.get("function") or "" if text is None else text}
        found.append(Sample(kind, groups=tuple(groups), filename=filename, **fields | {"record": record} | more))

    for skill in _listed(folder / "official/skills.json"):
        family, _, learners = tidy(skill["job_type"]).partition(":")
        family = "common" if "共通" in family else family
        names = map(terms.tag, filter(None, learners.split(",")))
        add("skills", skill, ("pc", *names, family, {"戦闘": "combat", "一般": "general"}.get(skill["type"], "basic")))
    for item in _listed(folder / "official/items.json"):
        add("items", item, ("items", item["type"], *map(terms.tag, item.get("tags") or ())))
    for prefix in _listed(folder / "official/prefixed_effects.json"):
        add("prefixes", prefix, ("prefixes", f"M{prefix['rank']}"))
    for enemy in enemies(folder):
        tags = [terms.tag(tag) for tag in (enemy.get("rank") or "", *enemy["tags"]) if tag]
        groups = ("enemies", enemy["name"], f"CR{enemy['character_rank']}", *tags)
        shared = {}
        for position, skill in enumerate(enemy["skills"]):
            text = skill.get("function") or ""
            found.append(Sample("skills", skill["name"], text, groups, enemy, "", enemy["name"], position, shared))
    for path in sorted(folder.glob("foundry/*.db")):
        # The official list has the sub classes' skills among the common ones.
        pack = path.stem.removesuffix("-skills").replace("subclass", "common")
        for record in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
            fields = record.get("system") or record.get("data") or {}
            kind = "skills" if record.get("type") == "skill" else "items" if "price" in fields else ""
            if kind:
                groups = ("pc" if kind == "skills" else "items", pack, "english")
                add(kind, record, groups, plain_text(fields.get("description") or ""), path.name)
    return found


def chosen(everything, groups):
    """Those that are in every group, or have that name. "a,b" is either."""
    wanted = [set(map(fold, group.split(","))) for group in groups]
    return [one for one in everything if all(some & set(map(fold, (one.name, *one.groups))) for some in wanted)]
