"""The guided builder. It keeps nothing: every button carries the whole draft as it would be after the click."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from engine.core.errors import Refusal
from engine.core.reading import Json, one_of, read, spelling, split_off
from engine.core.ruleset import Library, Query
from engine.core.shipped import ours
from engine.core.words import Wording, say
from engine.rulesets.log_horizon.campaign import shelves, sources
from engine.rulesets.log_horizon.campaign.characters import drafts, newcomers, picks
from engine.rulesets.log_horizon.campaign.characters.drafts import Draft, Made
from engine.rulesets.log_horizon.campaign.goods import belongings
from engine.rulesets.log_horizon.model.items import Item
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.tables import build, classes, personal
from engine.rulesets.log_horizon.model.tables.advancement import STARTING_SKILLS
from engine.rulesets.log_horizon.views.campaign import search, shop, skill_list
from engine.rulesets.log_horizon.views.campaign.figures import figure_rows
from engine.rulesets.log_horizon.views.campaign.parts import confirm, sheet
from engine.ui.buttons import Act, Button, act
from engine.ui.cards import Sheet

STEPS = ("class", "race", "stats", "skills", "gear", "self", "review")
# These are typed into the step "self", whose form sends them itself.
TYPED = ("name", "sex", "level", "creed", "sub_class", "connection", "relationship")


class Place(search.Search):
    step: Annotated[str, one_of(*STEPS)] = "class"
    category: Annotated[str, one_of(*picks.CATEGORIES)] = "combat"
    aisle: shop.Aisle = ""


@dataclass(frozen=True, slots=True)
class Builder:
    place: Place
    draft: Draft | None

    def to(self, **changes: object) -> Act:
        """This dialog after the changes. Another step starts with a fresh search."""
        place = {"step": self.place.step} if "step" in changes else self.place.model_dump(exclude_defaults=True)
        fields = self.draft.fields if self.draft else {}
        return act(**{"open": "builder"} | fields | place | changes)

    def sent(self, **changes: object) -> Act:
        """For a form or its submit button, which add what was typed."""
        return self.to(**dict.fromkeys(TYPED if self.place.step == "self" else ("search", "page")) | changes)

    def as_class(self, name: str, language: str) -> Act:
        same = self.draft is not None and self.draft.main_class == name
        race = self.draft.race if self.draft else "Human"
        afresh = {} if same else {"skills": None, "language": language}
        return self.to(step="race", race=race, **{"class": name}, **afresh)

    def as_race(self, name: str) -> Act:
        return self.to(step="stats", race=name, **({} if name == "Human" else {"human": None}))

    def with_bonus(self, stat: str, change: int) -> Act:
        assert self.draft
        return self.to(bonus=self.draft.bonus.model_dump() | {stat: self.draft.bonus.of(stat) + change})

    def with_human(self, stat: str) -> Act:
        """A third choice takes the place of the first."""
        assert self.draft
        chosen = self.draft.human
        return self.to(human=[other for other in chosen if other != stat] if stat in chosen else [*chosen[-1:], stat])


def _ready(draft: Draft) -> tuple[str, Json]:
    return draft.name, {"open": "builder", "step": "review"} | draft.fields | {"sub_class": ours(draft.sub_class)}


def _unfinished(draft: Draft, made: Made) -> Iterator[Wording]:
    if (points := build.BONUS_POINTS - draft.bonus.spent) > 0:
        yield say("Bonus points not yet spent: {count}.", count=points)
    if (points := classes.RACES[draft.race].free_points - len(draft.human)) > 0:
        yield say("A Human’s base stats still to raise: {count}.", count=points)
    if (picks := sum(max(0, left) for left in made.student.left)) > 0:
        yield say("Skills still to choose: {count}. You can also choose them later.", count=picks)
    if not any(made.alone.items[item].is_weapon for item in made.unit.equipment):
        yield say("No weapon is equipped.")
    if not (draft.sub_class and draft.creed):
        yield say("A sub class and a creed can also be added later, on the sheet.")


def _ware(state: State, builder: Builder, made: Made, item_id: str, item: Item) -> shop.Ware:
    assert builder.draft
    basket = list(builder.draft.items)
    remark = say("Too dear") if item.price > made.gold else ""
    more = Button(say("Buy"), builder.to(items=[*basket, item_id]), remark)
    count, warning = (
        basket.count(item_id),
        belongings.unsuited(state.session, made.alone, made.unit, builder.draft.main_class, item),
    )
    if count:
        basket.remove(item_id)
    less = Button(say("Put back"), builder.to(items=basket)) if count else None
    return shop.Ware(item, more, less, count, warning, item_id)


def _step_data(state: State, query: Query, builder: Builder, draft: Draft, made: Made) -> Json:
    place = builder.place
    if place.step == "skills":
        page = skill_list.options(
            state, made.student, query, place.category, place, lambda picks: builder.to(skills=picks)
        )
        return {"page": page, "unfixed": max(0, STARTING_SKILLS - len(made.student.ranks))}
    if place.step == "gear":
        stock = shop.stock(state, query, place.search, place.aisle, draft.rank, state.session.magic_for_sale)
        stock.sort(
            key=lambda entry: (
                belongings.unsuited(state.session, made.alone, made.unit, draft.main_class, entry[1]) is not None
            )
        )
        shown = search.page_of(stock, place.page, sources.shortage(state, query.library, "items"))
        return {
            "page": shown,
            "wares": [_ware(state, builder, made, *entry) for entry in shown.entries],
            "basket": [_ware(state, builder, made, *entry) for entry in made.bought.items()],
        }
    if place.step == "self":
        party = [member.name for member in state.party]
        trades = sorted(query.translate(ready.sub_class) for ready in drafts.ready_characters().values())
        return {"creeds": personal.CREEDS, "relationships": personal.RELATIONSHIPS, "party": party, "trades": trades}
    return {}


def _still_offered(draft: Draft, library: Library) -> Draft:
    """A draft may be kept for days, and is not lost because the GM has removed something that it picked."""
    for kind, picked in (("skills", draft.skills), ("items", draft.items)):
        shelf = shelves.shelf(library, kind)
        if (kept := tuple(entry for entry in picked if spelling(shelf, entry))) != tuple(picked):
            draft = draft.model_copy(update={kind: kept})
    return draft


def dialog(state: State, query: Query) -> Sheet:
    place, fields = split_off(Place, query.draft)
    asked = read(Draft, fields) if fields else None
    draft = asked and _still_offered(asked, query.library)
    builder = Builder(place if draft else Place(), draft)
    jobs = [classes.main_class(name, state.reading.summoner_stats) for name in classes.CLASSES]
    data: Json = {"builder": builder, "steps": STEPS, "classes": jobs, "races": classes.RACES, "stats": classes.STATS}
    ready = {} if state.session.official_only else drafts.ready_characters()
    data["ready"] = {name: _ready(character) for name, character in ready.items()}
    data["shortage"] = sources.shortage(state, query.library, "skills")
    data["has_one"] = any(newcomers.second_character(state, query.viewer))
    if draft is not None:
        made = drafts.make(state, draft, query.library)
        objections = [*made.objections, *newcomers.second_character(state, query.viewer)]
        unnamed = [] if draft.name else [Refusal("no_name", say("The character needs a name."))]
        lost = [] if draft is asked else [say("A pick that is no longer in the library was left out.")]
        command = {"do": "create_character"} | draft.fields
        data |= _step_data(state, query, builder, draft, made) | {
            "glyph": made.unit.look.glyph,
            "figures": figure_rows(made.alone, made.unit, draft),
            "points": build.BONUS_POINTS - draft.bonus.spent,
            "left": made.student.left,
            "gold": made.gold,
            "skills": [(made.alone.skills[skill], rank) for skill, rank in made.unit.skills],
            "equipment": [made.alone.items[item] for item in made.unit.equipment],
            "inventory": [made.alone.items[item] for item in made.unit.inventory],
            "warnings": [*lost, *(objection.reason for objection in objections)],
            "unfinished": list(_unfinished(draft, made)),
            "finish": confirm(say("Join the party"), command, objections + unnamed, query.viewer),
        }
    return sheet(say("Build a character"), "builder", data, wide=True)
