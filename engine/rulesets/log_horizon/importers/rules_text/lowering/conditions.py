"""Tests, as conditions of the notation."""

import re
from collections.abc import Iterable, Mapping

from engine.core.errors import Unreadable
from engine.rulesets.log_horizon.importers.rules_text.lowering.happenings import happening_of, without_its_source
from engine.rulesets.log_horizon.importers.rules_text.setting import Setting, Unread, missing, need, supported
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    Act,
    Compare,
    Equipped,
    Event,
    Figure,
    Happened,
    Has,
    Joined,
    Lacking,
    On,
    Party,
    Present,
    Rider,
    Role,
    Test,
    about,
)
from engine.rulesets.log_horizon.model.conditions import Condition
from engine.rulesets.log_horizon.model.statuses import GROUPS, STAGES, STATUSES

# Which of the text's parties the notation calls Self, and which Target, where the condition is tested.
View = Mapping[Role, str]

_PERIODS = {"turn": "Turn", "round": "Round", "last round": "Last Round"}
_OPPOSITE = {">=": "<", "<=": ">", "<": ">=", ">": "<="}
_OUT_OF_REACH = "a condition on someone who takes no part"
# `Count` knows only names, tags and sides.
_UNCOUNTED = {*STATUSES, *STAGES, *GROUPS, "Hate Top", "Hate Under"}


def both(*conditions: str) -> str:
    parts = list(dict.fromkeys(part for part in conditions if part))
    return " and ".join(f"({part})" if " or " in part and len(parts) > 1 else part for part in parts)


def denied(condition: str) -> str:
    if " and " in condition or " or " in condition:
        return f"not ({condition})"
    if found := re.fullmatch(r"((?!not ).+) (>=|<=|<|>) (.+)", condition):
        return f"{found[1]} {_OPPOSITE[found[2]]} {found[3]}"
    return condition[4:] if condition.startswith("not ") else f"not {condition}"


def users_view(setting: Setting) -> View:
    """Where a skill has no target of its own, the Target is the other party of the action in hand."""
    if setting.aims:
        return {"self": "Self", "target": "Target", "other": "Target"}
    if setting.reacts or setting.constant or setting.timing == "Refer":
        return {"self": "Self", "target": "Target", "other": "Target"}
    return {"self": "Self", "target": "Self"} if "target" in setting.block else {"self": "Self"}


def bearers_view(bearer: Role) -> View:
    return {"other": "Target", "": "Self", bearer: "Self"}


def is_writable(tests: Iterable[Test], setting: Setting) -> bool:
    try:
        Condition.of(written(tests, users_view(setting), setting))
    except (Unread, Unreadable):
        return False
    return True


def written(tests: Iterable[Test | None], view: View, setting: Setting) -> str:
    return both(*(_written(test, view, setting) for test in tests if test is not None))


def _subject(role: Role, view: View) -> str:
    need(role in view, _OUT_OF_REACH)
    return view[role]


def _of(role: Role, name: str, view: View) -> str:
    return name if _subject(role, view) == "Self" else f"Target {name}"


def _written(test: Test, view: View, setting: Setting) -> str:
    match test:
        case Joined("not", (part,)):
            return denied(_written(part, view, setting))
        case Joined("and", parts):
            return written(parts, view, setting)
        case Joined(_, parts):
            return " or ".join(_written(part, view, setting) for part in parts)
        case Rider("IR", number):
            return f"Item Rank >= {number}"
        case Rider(name, number, repeat):
            return name + (f" {number}" if number is not None else "") + (f" #{repeat}" if repeat > 1 else "")
        case Has(_, words, "all" | "enemies" as among):
            return f"Any Target: {', '.join(word + ' Enemy' * (among == 'enemies') for word in words)}"
        case Has(who, words):
            return f"{_subject(who, view)}: {', '.join(words)}"
        case Compare(left, sign, right):
            # It is the sum over all the targets.
            supported(left != "Damage Dealt" or right == "0" or setting.target == "Single", "the damage to each target")
            sides = (_of(side.who, side.name, view) if isinstance(side, Figure) else side for side in (left, right))
            return f" {sign} ".join(sides)
        case Act():
            return of_action(test, view, setting)
        case Equipped():
            return _equipped(test, view)
        case On(who, prop):
            return f"{_of(who, 'Square', view)}: {prop}"
        case Present():
            return _present(test, view, setting)
        case Happened(who, event, period, least):
            event = event.but(act=Act(((setting.name,),))) if event.act == Act(which="this") else event
            return f"{_of(who, times(_PERIODS[period], event), view)} >= {least}"
        case Lacking(mechanism):
            raise missing(mechanism)


def times(period: str, event: Event) -> str:
    happening, words = happening_of(event)
    act, between = without_its_source(event.act)
    supported(event.kind != "Passed" or event.words in (("dodge",), ("hit",)), "telling dodges apart afterwards")
    supported(act == Act(act.groups) and not event.test, "counting such happenings")
    groups = (*[words] * bool(words), *act.groups, *[("Target",)] * between)
    return f"Times({period}: {', '.join((happening, *map('/'.join, groups)))})"


def of_action(act: Act, view: View, setting: Setting, subject: str = "Action") -> str:
    groups = (group[0] if group == ("This Weapon",) else f"{subject}: {', '.join(group)}" for group in act.groups)
    without = f"not {subject}: {', '.join(act.without)}" if act.without else ""
    return both(*groups, without, written((act.test,), {"": "Self", "other": "Target", **view}, setting))


def _equipped(test: Equipped, view: View) -> str:
    plain = len(test.groups) == 1 and test.count == 1 and not test.alone
    if _subject(test.who, view) == "Target":
        # A character has the tags of its equipment, but for its weapons.
        supported(plain and set(test.groups[0]) <= _WORN, "the target's weapon")
        return f"Target: {', '.join(test.groups[0])}"
    if test.groups == (("Empty",),):
        room = {"hand": "Free Hands", "accessory": "3 - Equipped(accessory)"}.get(test.slot, "1 - Equipped(armor)")
        return f"{room} >= {test.count}"
    if not test.groups:
        return "Free Hands < 2" if test.slot == "hand" else f"Equipped: {test.slot}"
    if plain:
        return f"Equipped: {', '.join(test.groups[0])}"
    main, off = (both(*(f"{hand} Hand: {', '.join(group)}" for group in test.groups)) for hand in ("Main", "Off"))
    if test.count == 2:
        return both(main, off, "not Main Hand: Two-Handed")
    return both(main, "Free Hands = 1 or Main Hand: Two-Handed") if test.alone else f"{main} or {off}"


_WORN = {"Shield", "Light Armor", "Medium Armor", "Heavy Armor", "頭部", "腕部", "脚部", "外套"}


def side_of(party: Party, setting: Setting) -> str:
    """ "friend", "foe" or nothing. A skill of a list is a PC's."""
    if party.side in ("enemy", "pc"):
        return "friend" if (party.side == "enemy") == setting.of_an_enemy else "foe"
    return "friend" if party.side == "minion" else party.side


def _present(test: Present, view: View, setting: Setting) -> str:
    party, place = test.party, test.party.place
    assert place
    supported(not place.nearest and (not place.farthest or place.centre == "self"), "counting those at a distance")
    if party.side == "minion" and party.test is None:
        party = party.but(side="", test=Has("", ("Summoned",)))
    side = side_of(party, setting)
    match party.test, place.farthest, test.sign, test.count:
        case Compare(Figure(_, "Hate"), ">=" | ">" as sign, str(hate)), None, ">=", 1 if not party.besides:
            return f"Highest Hate {sign} {hate}"
    if isinstance(party.test, Has):
        # Those of a kind are all on one side, so its name says enough.
        by_kind = party.side in ("", "enemy") or (side == "friend" and setting.of_an_enemy)
        supported(by_kind, "counting by side and kind at once")
        supported(_UNCOUNTED.isdisjoint(party.test.words), "counting by a status")
        words = ", ".join(party.test.words)
    else:
        supported(party.test is None, "counting by a figure")
        words = {"friend": "Ally", "foe": "Opponent"}.get(side, "Ally, Opponent")
    centre = place.centre if place.farthest == 0 else "self"
    if centre == "target" and party.test is None and side:
        # The count is made from the target's side, which in an attack is the other one.
        supported(setting.attacks, "counting a side from the target")
        words = "Ally" if side == "foe" else "Opponent"
        supported(party.besides and side == "foe", "counting a side from the target")
    where = {0: "Square", None: "Scene"}.get(place.farthest, f"Within {place.farthest}")
    others = _of(centre, f"Count({where}: {words})", view)
    # Beside someone else, the others are those other than that one.
    besides_centre = party.besides in (centre, "object") or (
        party.besides == "self" and centre == "target" and party.side
    )
    # Nobody asks whether it is there itself.
    besides_centre = besides_centre or ((centre, test.sign, test.count) == ("self", ">=", 1) and not party.besides)
    if besides_centre or (party.test is None and side == "foe" and not party.besides):
        return f"{others} {test.sign} {test.count}"
    if party.besides:
        supported(party.besides == "target" and side == "foe" and party.test is None, "counting all but one")
        near = {0: "Target: Close", None: "Target: Opponent"}.get(place.farthest)
        supported(near, "counting all but one")
        among, shift = near or "", 1
    else:
        among, shift = f"{_subject(centre, view)}: {words}" if party.test else "", -1
    counted = f"{others} {test.sign} {test.count + shift}"
    return f"({among} and {counted}) or (not {among} and {others} {test.sign} {test.count})" if among else counted


def whom(party: Party, setting: Setting) -> str:
    """That the Target is of this party, wherever it is picked from."""
    if party.role == "self":
        return "Target: Self"
    parts = [written((party.test and about(party.test, "target"),), {"self": "Self", "target": "Target"}, setting)]
    supported(party.besides in ("", "self"), "leaving out the first target")
    side = {"friend": "Ally" if party.besides else "Ally, Self", "foe": "Opponent"}.get(side_of(party, setting))
    parts.append(f"Target: {side}" if side else "not Target: Self" if party.besides else "")
    return both(*parts)


def near(party: Party) -> str:
    """That the Target is at the party's place."""
    if (place := party.place) is None:
        return ""
    supported(place.centre == "self", "a distance from someone else")
    bounds = (
        f"Distance >= {place.nearest}" * bool(place.nearest),
        f"Distance <= {place.farthest}" * (place.farthest is not None),
    )
    return both(*bounds)


def conditions_of(event: Event, view: View, setting: Setting) -> str:
    happening, words = happening_of(event)
    whole = event.words in (("dodge",), ("hit",)) or event.kind == "Failed"
    supported(event.kind not in ("Passed", "Failed") or whole, "telling dodges apart afterwards")
    supported(not (event.act.by or event.act.which), "a trigger on one user's actions alone")
    subject = "Damage" if happening in ("Damaged", "Hit") else "Action"
    act = of_action(without_its_source(event.act)[0], view, setting, subject)
    return both(f"Event: {', '.join(words)}" * bool(words), act, written((event.test,), view, setting))


def checks_of(event: Event) -> str:
    return f"Check: {', '.join(word.title() for word in event.words)}" * bool(event.words)
