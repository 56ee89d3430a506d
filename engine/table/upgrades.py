"""A table's records, from one stored format to the next."""

from engine.core import saves
from engine.table import state as tables


def to_format_2(records: saves.Records) -> saves.Records:
    table = saves.load(tables.Table, records)
    upgraded = {key: text for key, text in records.items() if not key.startswith("states/")}
    for scene in table.scenes:
        prefix = f"states/{scene}/"
        own = {key.removeprefix(prefix): text for key, text in records.items() if key.startswith(prefix)}
        upgraded |= {prefix + key: text for key, text in table.ruleset.upgrades.get(2, dict)(own).items()}
    return upgraded
