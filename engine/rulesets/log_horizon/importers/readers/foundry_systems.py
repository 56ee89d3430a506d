"""Which of Foundry's two Log Horizon systems a document is from. Older documents do not say, so their fields tell."""

from engine.core.errors import Refusal
from engine.core.reading import Json, read
from engine.core.words import say
from engine.rulesets.log_horizon.importers.batch import Batch
from engine.rulesets.log_horizon.importers.readers import foundry, lhtrpg
from engine.rulesets.log_horizon.importers.readers.lhtrpg_monsters import read_monster


def _stated(record: Json) -> str:
    for path in (("_stats", "systemId"), ("flags", "exportSource", "system")):
        found: object = record
        for key in path:
            found = found.get(key) if isinstance(found, dict) else None
        if found and isinstance(found, str):
            return found[:80]
    return ""


def read_foundry(batch: Batch, record: Json, filename: str) -> None:
    document, system = read(foundry.Document, record), _stated(record)
    if system not in ("", "lhtrpg", "loghorizontrpg"):
        raise Refusal("unreadable", say("This is from Foundry’s “{system}” system, not Log Horizon.", system=system))
    other = system == "lhtrpg" or lhtrpg.is_shaped_so(document.fields)
    if other and document.type == "monster":
        read_monster(batch, document)
    elif document.type not in ("skill", *foundry.ITEM_TYPES, *lhtrpg.ITEM_TYPES, "monster") and not (
        "price" in document.fields and document.type != "character"
    ):
        batch.note(say("Only skills, items and lhtrpg’s monsters are taken from Foundry."), document.name)
    elif other:
        if document.type == "skill":
            lhtrpg.read_skill(batch, document, filename)
        else:
            lhtrpg.read_item(batch, document)
        lhtrpg.note_active_effects(batch, document.name, [document])
    elif document.type != "monster" and (system or foundry.is_shaped_so(document.fields)):
        foundry.read_document(batch, document, filename)
    else:
        raise Refusal("unreadable", say("Its fields are those of neither Foundry system for Log Horizon."))
