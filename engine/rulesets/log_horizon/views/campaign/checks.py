"""The dialogs and cards of checks that the GM asks for."""

from typing import Annotated

from engine.core.flow import Prompt
from engine.core.reading import one_of, read, split_off
from engine.core.ruleset import Query
from engine.core.words import say
from engine.rulesets.log_horizon.campaign.characters.figures import CHECKS, shown
from engine.rulesets.log_horizon.campaign.members import career_of, own_character, party_rank
from engine.rulesets.log_horizon.campaign.play.inquiries import contacts, inquiry_for, open_to
from engine.rulesets.log_horizon.commands.campaign.checks import Gathering
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.steps import CalledCheck
from engine.rulesets.log_horizon.model.tables import difficulty
from engine.rulesets.log_horizon.rules.queries.knowledge import common_knowledge
from engine.rulesets.log_horizon.rules.resolution.checks import FATE_DIE, ROLL
from engine.rulesets.log_horizon.views.adjustments import Adjusting, Form, with_form
from engine.rulesets.log_horizon.views.campaign.cues import CueQuery, Saved
from engine.rulesets.log_horizon.views.campaign.parts import face_of, sheet
from engine.ui.buttons import Button, Toggle, act
from engine.ui.cards import Card, Row, Sheet


class AskQuery(CueQuery):
    tab: Annotated[str, one_of("basic", "opposed", "gather")] = "basic"
    # The opponent is someone with no sheet.
    extra: bool = True


def called_check_card(state: State, call: CalledCheck, prompt: Prompt) -> Card:
    assert prompt.unit
    unit = state.units[prompt.unit]
    rows = [Row(CHECKS[call.attribute], shown(state, unit, call.attribute))]
    if bonus := dict(call.rollers)[unit.id]:
        rows.append(Row(say("Modifier"), f"{bonus:+}"))
    if opponent := state.units.get(call.opponent):
        seen = common_knowledge(state).sees(opponent.id)
        rows.append(Row(say("Against"), opponent.named if seen else say("An unseen enemy")))
    elif call.difficulty is not None:
        rows += [Row(say("Against"), call.extra)] if call.extra else []
        rows.append(Row(say("Difficulty"), call.difficulty))
    labels = {ROLL: say("Roll"), FATE_DIE: say("Roll with +1D (1 Fate)")}
    buttons = tuple(
        Button(labels[choice], act(do="answer", prompt=prompt.id, choose=choice), primary=choice == ROLL)
        for choice in prompt.choices
    )
    kicker = say("The GM asks {unit} for a check", unit=unit.name)
    return Card(call.name or CHECKS[call.attribute], kicker, rows=tuple(rows), buttons=buttons)


def gather_card(state: State, query: Query) -> Card:
    adjusting, others = split_off(Adjusting, query.draft)
    asked, form = read(Gathering, others), Form.of(adjusting, ("hit",))
    typed = {"adjust": form.typed or None, "adjusting": form.unfolded or None}
    unit = own_character(state, query.viewer, asked.unit)
    inquiry, topics = inquiry_for(state, unit, asked.topic), open_to(state, unit)
    asked = asked.model_copy(update={"topic": inquiry.topic})
    here = asked.model_dump() | typed
    toggles = tuple(
        Toggle(other.topic, other is inquiry, act(open="gather", **here | {"topic": other.topic}))
        for other in (topics if len(topics) > 1 else ())
    )
    toggles += tuple(
        Toggle(
            say("Ask {name}", name=name),
            name == asked.connection,
            act(open="gather", **here | {"connection": "" if name == asked.connection else name}),
            f"{inquiry.connection_bonus:+}",
        )
        for name in (contacts(unit)[:8] if inquiry.connection_bonus else ())
    )
    usual = ("negotiation", "knowledge", "analyze", "perception")
    buttons = (
        Button(CHECKS[name], act(do="gather", attribute=name, **asked.model_dump()), shown(state, unit, name))
        for name in dict.fromkeys((*usual, *CHECKS))
    )
    detail = say("Tell the table how you go about it, and choose the attribute that fits.")
    card = Card(inquiry.topic, say("Gather Information"), detail, toggles=toggles, buttons=tuple(buttons))
    folding, draft = (act(open="gather", adjusting=way, **asked.model_dump()) for way in (not form.unfolded, True))
    return with_form(card, form, ("hit",), None, folding, draft)


def topics_dialog(state: State, query: Query) -> Sheet:
    """A player is not told how much is left to find."""
    gm = query.viewer.gm
    topics = [
        {
            "name": inquiry.topic,
            "found": inquiry.found,
            "secret": inquiry.findings if gm else (),
            "tries": [
                (face_of(unit), query.viewer.controls(unit.id))
                for unit in state.party
                if unit.id in inquiry.units and not unit.down
            ],
        }
        for inquiry in state.session.inquiries
    ]
    return sheet(say("What the party knows"), "topics", {"gm": gm, "topics": topics})


def dialog(state: State, query: Query) -> Sheet:
    query.viewer.must_be_gm()
    asked = read(AskQuery, query.draft)
    saved = Saved.of(asked, "ask_check", "open_inquiry")
    # A cue that is being edited opens as the kind of check that it is.
    opposed = saved.get("against") or saved.get("against_roll")
    standing = [unit for unit in state.units.values() if unit.standing]
    data = {
        "saved": saved,
        "tab": "opposed" if opposed else asked.tab,
        "party": [face_of(unit) for unit in standing if unit.is_pc],
        "others": [face_of(unit) for unit in sorted(standing, key=lambda unit: unit.is_pc)],
        "extra": bool(saved.get("against_roll")) if opposed else asked.extra,
        "sub_classes": sorted({career_of(member).sub_class for member in state.party} - {""}),
        "attributes": CHECKS,
        "rank": party_rank(state),
        "table": difficulty.CHECKS,
        "must_exceed": bool(state.reading.margin),
        "topics": bool(state.session.inquiries),
    }
    return sheet(say("Ask for a check"), "ask_check", data)
