"""The offer of better readings for what an earlier release imported."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.core.memo import per_table
from engine.core.reading import Count, read
from engine.core.ruleset import Query
from engine.core.words import Wording, say
from engine.rulesets.log_horizon.commands.revisions import Reread
from engine.rulesets.log_horizon.importers.rereading import is_dated
from engine.rulesets.log_horizon.importers.revisions import Revision, has_reading, has_sheet_totals, revisions
from engine.rulesets.log_horizon.model.skills import Entry
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.views.blocks import AUTOMATION
from engine.rulesets.log_horizon.views.campaign.parts import sheet
from engine.rulesets.log_horizon.views.campaign.search import page_of
from engine.ui.buttons import Act, Button, act
from engine.ui.cards import Sheet

_OFFER = (
    Button(say("Update imported rules"), act(open="reread"), say("Reading them again takes a few seconds"), "upgrade"),
)


class _Asked(Reread):
    page: Count = 0

    def again(self, **changes: object) -> Act:
        return act(**{"open": "reread"} | self.model_dump() | changes)


@dataclass(frozen=True, slots=True)
class Row:
    revision: Revision
    ticked: bool
    toggle: Act
    # Why it is not ticked at first.
    doubt: Wording | None


@per_table
def _offer(skills: Mapping[str, Entry], items: Mapping[str, Entry]) -> tuple[Button, ...]:
    imported = (entry for entry in (*skills.values(), *items.values()) if has_reading(entry))
    return _OFFER if any(is_dated(entry.export()) for entry in imported) else ()


def offer(state: State) -> tuple[Button, ...]:
    return _offer(state.skills, state.items)


def _row(revision: Revision, asked: _Asked) -> Row:
    doubt = None
    if not revision.untouched:
        doubt = say("It may have been changed by hand, in a file. Compare the two before you tick it.")
    elif revision.less_automatic:
        doubt = say("Less of it would be automatic. The old reading may be wrong: compare the two.")
    toggle = asked.again(toggled=sorted({*asked.toggled} ^ {revision.key}))
    return Row(revision, asked.ticks(revision), toggle, doubt)


def dialog(state: State, query: Query) -> Sheet:
    query.viewer.must_be_gm()
    asked = read(_Asked, query.draft)
    found = revisions(query.library, (state, *query.other_scenes())).values()
    # Those that need a look come first.
    offered = sorted((one for one in found if one.rereading.differs), key=lambda one: one.advised)
    ticked = [one for one in offered if asked.ticks(one)]
    page = page_of(offered, asked.page)
    holders = {name for one in ticked for name in one.holders}
    data = {
        "asked": asked,
        "page": page,
        "rows": [_row(one, asked) for one in page.entries],
        "marks": AUTOMATION,
        "ticked": len(ticked),
        "gained": sum(one.rereading.new.automated == "full" != one.rereading.old.automated for one in ticked),
        "unchanged": len(found) - len(offered),
        "sheets": [unit.name for unit in state.party if unit.name in holders and has_sheet_totals(state, unit)],
        "command": act(do="reread", all=asked.all, toggled=asked.toggled),
    }
    return sheet(say("Update imported rules"), "revisions", data, wide=True)
