"""The cards of open prompts. Each holds only what its unit's controller may know."""

from collections.abc import Iterator

from engine.core.choices import Answer
from engine.core.copies import replace
from engine.core.flow import Prompt
from engine.core.knowledge import EVERYTHING
from engine.core.memo import per_table
from engine.core.viewer import Viewer
from engine.core.words import Wording, say, series, term
from engine.rulesets.log_horizon.model.actions import Roll
from engine.rulesets.log_horizon.model.cues import manual_effects
from engine.rulesets.log_horizon.model.orders import Orders
from engine.rulesets.log_horizon.model.state import State
from engine.rulesets.log_horizon.model.steps import (
    Branch,
    CalledCheck,
    ExtraCheck,
    Forfeit,
    Moment,
    Placement,
    Removal,
    Sacrifice,
    Steering,
    Step,
    Window,
)
from engine.rulesets.log_horizon.model.units import Unit
from engine.rulesets.log_horizon.model.wording import lines
from engine.rulesets.log_horizon.rules.queries import adjustments, checks
from engine.rulesets.log_horizon.rules.queries.choices import UseAction, answers
from engine.rulesets.log_horizon.rules.queries.damage import barrier, damage_words, surcharges
from engine.rulesets.log_horizon.rules.queries.figures import max_hp
from engine.rulesets.log_horizon.rules.queries.knowledge import (
    action_name,
    is_open_book,
    is_public,
    knowledge_for,
    named,
    unseen,
)
from engine.rulesets.log_horizon.rules.queries.options import Option, declare_option
from engine.rulesets.log_horizon.rules.queries.questions import (
    candidates,
    course_of,
    removable,
)
from engine.rulesets.log_horizon.rules.queries.scope import target_of
from engine.rulesets.log_horizon.rules.queries.secondary import SECONDARY, TARGETS
from engine.rulesets.log_horizon.rules.queries.threads import asking, open_prompts
from engine.rulesets.log_horizon.rules.queries.usable import SWORN
from engine.rulesets.log_horizon.rules.queries.veils import truth
from engine.rulesets.log_horizon.rules.queries.windows import PROCESSES, options
from engine.rulesets.log_horizon.rules.resolution.log import itemised
from engine.rulesets.log_horizon.views.campaign.checks import called_check_card
from engine.rulesets.log_horizon.views.table.branches import branch_card
from engine.rulesets.log_horizon.views.table.courses import course_marks, course_notes
from engine.rulesets.log_horizon.views.table.forecasts import hate_forecast
from engine.rulesets.log_horizon.views.table.manual import reminder_notes, skill_notes
from engine.rulesets.log_horizon.views.table.odds import loss
from engine.rulesets.log_horizon.views.table.offers import summary
from engine.rulesets.log_horizon.views.table.placements import placement_card, sacrifice_card
from engine.ui.buttons import Act, Button, Chip, Toggle, act
from engine.ui.cards import Card, PromptView, Row

_ANSWER_LABELS: dict[str, Wording] = {
    "fate_die": "+1D",
    "fate_reroll": say("Reroll"),
    "hinder": say("Hinder"),
    "refuse": say("Refuse"),
}
CHOICE_NAMES = {"hinder": say("Hinder"), "fate_die": say("Fate die"), "fate_reroll": say("Fate reroll")}


@per_table
def prompt_views(state: State) -> tuple[PromptView, ...]:
    return tuple(PromptView(p.id, p.unit, p.choices, _adjustable(asking(state, p.id), p)) for p in open_prompts(state))


def prompts_for(state: State, viewer: Viewer) -> tuple[PromptView, ...]:
    return tuple([prompt for prompt in prompt_views(state) if viewer.controls(prompt.unit)])


def _adjustable(state: State, prompt: Prompt) -> Card:
    card = prompt_card(state, prompt)
    if not adjustments.of_question(state, state.flow.steps[0]):
        return card
    unfold = Toggle(say("Adjust"), False, act(open="answer", prompt=prompt.id, adjusting=True))
    return replace(card, footer=(unfold, *card.footer))


def _answer(prompt: Prompt, choice: str, **fields: object) -> Act:
    return act(do="answer", prompt=prompt.id, choose=choice, brisk=True, **fields)


def _name(state: State, asked: Unit | None, unit_id: str) -> Wording:
    unit = state.units.get(unit_id)
    return unit.named if unit and (is_public(state, unit) or asked is None or not asked.is_pc) else unseen()


def _cause(state: State, asked: Unit | None) -> Wording:
    """The action under way, by name, unless that would give away somebody unseen."""
    action = state.actions[-1]
    return unseen() if action.user and _name(state, asked, action.user) == unseen() else action_name(action)


def prompt_card(state: State, prompt: Prompt) -> Card:
    question, unit = state.flow.steps[0], state.units.get(prompt.unit or "")
    if isinstance(question, CalledCheck):
        return called_check_card(state, question, prompt)
    if not isinstance(question, Window) or unit is None:
        # These are asked in the course of an effect, which has read the truth already.
        return _choice_card(truth(state), prompt, question, unit)
    found = options(state, question, unit)
    buttons = [_button(prompt, unit, one) for one in answers(state, prompt) if not _is_default(prompt, one)]
    card = _about(state, question, unit, found)
    if any(option.id == prompt.default for option in found):
        return replace(
            card,
            detail=say("It must be used now."),
            notes=tuple(_notes(state, question, unit, found)),
            buttons=tuple(buttons),
        )
    if question.moment == Moment.ROLL:
        pool = checks.pool(state, state.actions[-1], question.slot)
        buttons.insert(0, Button(say("Roll"), _answer(prompt, "roll"), str(pool.amount), primary=True))
    elif question.moment == Moment.CONSENT:
        buttons.insert(0, Button(say("Accept"), _answer(prompt, "accept"), primary=True))
    else:
        keeping = question.moment == Moment.AFTER_CHECK
        if len(buttons) == 1 and not keeping:
            buttons[0] = buttons[0]._replace(primary=True)
        buttons.append(Button(say("Keep") if keeping else say("Pass"), _answer(prompt, "pass"), primary=keeping))
    notes = (*card.notes, *_hate_notes(state, unit, found), *_notes(state, question, unit, found))
    return replace(card, notes=notes, buttons=tuple(buttons), footer=tuple(_footer(question, unit, found)))


def _at_once(option: Option) -> bool:
    """Whatever leaves a choice opens its aiming card first. Action skills that fit are asked about afterwards."""
    if option.usable is None or option.orders is None or option.usable.skill.leaves_a_choice:
        return False
    # A manual reaction needs its card, to adjust the action that it answers.
    return not (option.occasion and option.occasion.reaction and manual_effects(option.usable.skill))


def _notes(state: State, question: Window, unit: Unit, found: list[Option]) -> Iterator[Chip]:
    """What each skill on offer does, and the manual texts that may bear on the roll or the damage."""
    for option in found:
        if (usable := option.usable) and not usable.basic and usable.id != "secondary":
            yield from skill_notes(state, unit, usable.skill, usable.rank, usable.name)
    if adjustments.of_question(state, question):
        action, subject = state.actions[-1], state.units[question.unit]
        targets = [subject] if question.slot >= 0 and (not unit.is_pc or is_public(state, subject)) else []
        yield from reminder_notes(state, action, targets, not unit.is_pc, user=unit.id == action.user)


def _hate_notes(state: State, unit: Unit, found: list[Option]) -> Iterator[Chip]:
    """For the actions that leave nothing to choose. The others have theirs on the aiming card."""
    for option in found:
        if option.usable and option.orders and not (option.usable.basic or option.usable.skill.leaves_a_choice):
            forecast = hate_forecast(
                state, declare_option(state, knowledge_for(state, unit), unit, option, Orders())[0]
            )
            yield from (forecast.note(unit, option.usable.name),) if forecast.changes else ()


def _is_default(prompt: Prompt, choice: Answer[State] | UseAction) -> bool:
    return isinstance(choice, Answer) and choice.choose == prompt.default


def _button(prompt: Prompt, unit: Unit, choice: Answer[State] | UseAction) -> Button:
    if isinstance(choice, Answer):
        detail: Wording = say("1 Fate") if choice.choose.startswith("fate") else ""
        return Button(_ANSWER_LABELS[choice.choose], _answer(prompt, choice.choose), detail)
    usable, at_once = choice.usable, choice.option and _at_once(choice.option)
    pressed = (
        _answer(prompt, usable.id) if at_once else act(open="aim", unit=unit.id, action=usable.id, prompt=prompt.id)
    )
    detail = "" if usable.basic or usable.id in (SECONDARY, TARGETS) else summary(usable.skill, timed=False)
    if choice.option and choice.option.orders and choice.option.orders.targets == ():
        detail = series(say("Use with no target"), detail, separator=" · ")
    return Button(usable.name, pressed, detail, usable.skill.glyph)


def _footer(question: Window, unit: Unit, found: list[Option]) -> Iterator[Toggle]:
    if question.moment == Moment.ROLL:
        yield Toggle(say("Roll for me from now on"), False, act(do="habit", unit=unit.id, auto_roll=True))
    elif question.moment not in (*PROCESSES, Moment.CONSENT, Moment.SECONDARY, Moment.TARGETS, Moment.GRANTED):
        for option in found:
            name = option.usable.name if option.usable else CHOICE_NAMES[option.id]
            muting = act(do="habit", unit=unit.id, choice=option.id, mode="mute")
            yield Toggle(say("Don't ask me about {action} this round", action=name), False, muting)


def _about(state: State, question: Window, unit: Unit, found: list[Option]) -> Card:
    word, subject = question.title, _name(state, unit, question.unit)
    kicker = series(unit.name, term("Before Check" if word == "Roll" else word.removeprefix("on ")), separator=" · ")
    match word:
        case "Setup" | "Initiative" | "Cleanup":
            return Card(say("Any {process} action?", process=term(word)), unit.name)
        case "Hinder":
            return Card(say("Hinder {unit}?", unit=subject), unit.name, say("It is leaving your square."))
        case "Consent":
            return Card(say("Accept {action}?", action=_cause(state, unit)), unit.name)
        case "Granted" if question.unit != unit.id:
            return Card(say("What does {unit} do?", unit=subject), unit.name, _cause(state, unit))
        case "Granted" | "Secondary":
            title = say("Use an action now?") if word == "Granted" else say("Choose secondary targets")
            return Card(title, unit.name, _cause(state, unit))
        case "Targets":
            return Card(say("Choose the targets"), unit.name, _cause(state, unit))
        case "Before Check" | "Roll" | "After Check":
            return replace(_about_check(state, question, unit), kicker=kicker)
        case "Before Damage":
            return replace(_about_damage(state, question, unit, found), kicker=kicker)
        case "Action":
            return Card(say("Add a skill to {action}?", action=_cause(state, unit)), kicker)
        case "Damage Roll":
            whose = subject if question.unit != unit.id else None
            return Card(say("Change the Damage Roll?"), kicker, series(_cause(state, unit), whose, separator=" · "))
        case "After Damage":
            return Card(say("React to the damage?"), kicker, _cause(state, unit), rows=_wounds(state, question, unit))
    cause = question.cause
    if cause and cause.happening in ("Rolls Exhaustion", "Rolls Treasure"):
        return Card(say("Change the roll?"), kicker, say("{unit} rolled {total}.", unit=subject, total=cause.amount))
    # Only what everyone is told of it: never an amount, which may be an enemy's secret.
    status = lines.word(cause.status.name) if cause and cause.status else None
    whom = subject if question.unit != unit.id else None
    return Card(
        say("React?"), kicker, series(_cause(state, unit) if state.actions else None, whom, status, separator=" · ")
    )


def _wounds(state: State, question: Window, asked: Unit) -> tuple[Row, ...]:
    """What a healer goes by."""
    hurt, name = state.units[question.unit], _name(state, asked, question.unit)
    if asked.is_pc and not (is_open_book(hurt) and is_public(state, hurt)):
        return (Row(name),)
    return (Row(say("{unit}'s HP", unit=name), f"{hurt.hp} / {max_hp(state, hurt)}", strong=True),)


def _faces(state: State, asked: Unit, roller: str, roll: Roll) -> tuple[int, ...]:
    """An enemy's dice beside its total would tell its figure."""
    return roll.faces if roll.shown or not asked.is_pc or is_open_book(state.units.get(roller)) else ()


def _about_check(state: State, question: Window, unit: Unit) -> Card:
    action, slot = state.actions[-1], question.slot
    rows: list[Row] = []
    attribute, role = checks.check_words(action, slot)
    what = checks.attribute_words(attribute) if attribute else say("Check")
    if action.extra:
        for blow in action.blows:
            if blow.roll and is_public(state, target_of(state, blow)):
                faces = _faces(state, unit, blow.target, blow.roll)
                rows.append(Row(say("To beat"), checks.roll_words(blow.roll), "enemy", dice=faces))
        what = say("Extra check") if question.moment == Moment.AFTER_CHECK else what
    elif slot != checks.OWN and action.roll:
        rows.append(
            Row(
                say("To beat"),
                checks.roll_words(action.roll),
                "enemy",
                dice=_faces(state, unit, action.user, action.roll),
            )
        )
    elif isinstance(action.skill.check.against, int) and question.unit == unit.id:
        rows.append(Row(say("Difficulty"), action.skill.check.against))
    if question.moment == Moment.AFTER_CHECK and (roll := checks.roll_in(action, slot)):
        known = _name(state, unit, question.unit) != unseen()
        rows += [Row(what, checks.roll_words(roll), strong=True, dice=_faces(state, unit, question.unit, roll))] * known
    if question.unit != unit.id:
        title = say("React to {unit}'s check?", unit=_name(state, unit, question.unit))
    elif question.moment == Moment.AFTER_CHECK:
        failed = slot != checks.OWN and checks.went_badly(state, action, slot)
        title = say("You are hit. Keep the roll?") if failed and role else say("Keep the roll?")
    else:
        rows.append(Row(itemised(checks.pool(state, action, slot).parts), tone="quiet"))
        title = (
            say("Dodge {action}", action=_cause(state, unit)) if role == "dodge" else say("Roll {check}", check=what)
        )
    return Card(title, detail="" if question.moment == Moment.ROLL else _cause(state, unit), rows=tuple(rows))


def _would_lose(state: State, question: Window, unit: Unit) -> Wording:
    action = state.actions[-1]
    lost = loss(state, action, action.blows[question.slot], unit)
    return say("{lost} of {hp} HP", lost=lost, hp=min(unit.hp, max_hp(state, unit)))


def _about_damage(state: State, question: Window, unit: Unit, found: list[Option]) -> Card:
    blow = state.actions[-1].blows[question.slot]
    victim, name = state.units[blow.bearer], _name(state, unit, blow.bearer)
    rows = [Row(series(_cause(state, unit), damage_words(blow.damage_type)), blow.damage or 0)]
    rows = [Row(_cause(state, unit), say("No damage of its own"))] if blow.damage is None else rows
    if is_open_book(victim) or not unit.is_pc:
        rows += (Row(label, amount) for label, amount in surcharges(blow))
        rows.append(Row(say("{unit} would lose", unit=name), _would_lose(state, question, victim), strong=True))
    redirects = [o for o in found if o.usable and any(effect.kind == "redirect" for effect in o.usable.skill.effects)]
    if not redirects:
        return Card(say("React to the damage?"), rows=tuple(rows))
    shield = barrier(unit)
    label = say("You would lose, after Barrier {rating}", rating=shield) if shield else say("You would lose")
    rows.append(Row(label, _would_lose(state, question, unit), strong=True))
    ends_turn = any(one.id == "cover" and one.usable and SWORN not in one.usable.skill.tags for one in redirects)
    notes = [Chip(say("Covering ends your turn for this round."))] * ends_turn
    return Card(say("Cover {unit}?", unit=name), rows=tuple(rows), notes=tuple(notes))


def _extra_targets(state: State, prompt: Prompt) -> Iterator[Button]:
    for choice, blow in candidates(state).items():
        to_beat = series(say("To beat"), checks.roll_words(blow.roll), separator=" ") if blow.roll else ""
        yield Button(named(target_of(state, blow)), _answer(prompt, choice), to_beat)


def _choice_card(state: State, prompt: Prompt, question: Step, unit: Unit | None) -> Card:
    known, cause = knowledge_for(state, unit) if unit else EVERYTHING, _cause(state, unit)
    if isinstance(question, Branch):
        seen = (one for one in question.units if _name(state, unit, one) != unseen())
        return branch_card(state, question, prompt, cause, series(*(state.units[one].named for one in seen)))
    if isinstance(question, ExtraCheck):
        return Card(say("Make the Extra check against whom?"), cause, buttons=tuple(_extra_targets(state, prompt)))
    if isinstance(question, Removal):
        found = removable(state, question)
        labels = ((name, lines.status(held) if (held := found[name]) else term(name)) for name in prompt.choices)
        buttons = tuple(Button(label, _answer(prompt, name)) for name, label in labels)
        return Card(say("Remove which from {unit}?", unit=_name(state, unit, question.unit)), cause, buttons=buttons)
    if isinstance(question, Placement):
        return placement_card(state, question, prompt, known, cause)
    if isinstance(question, Sacrifice):
        return sacrifice_card(state, question, prompt, cause)
    if isinstance(question, Forfeit):
        carried = ((name, state.items[name]) for name in prompt.choices if name in state.items)
        buttons = tuple(Button(term(item.name), _answer(prompt, name), glyph=item.glyph) for name, item in carried)
        return Card(say("Lose which item?"), cause, buttons=buttons)
    assert isinstance(question, Steering)
    course = course_of(state, question, known)
    marks = tuple(course_marks(course, lambda square: _answer(prompt, "move", square=square)))
    notes = tuple(course_notes(course))
    stay = Button(say("Stay here") if prompt.default == "stay" else say("Any of them"), _answer(prompt, prompt.default))
    title = say("Move {unit}", unit=_name(state, unit, question.unit))
    return Card(title, cause, say("Choose a square."), notes=notes, marks=marks, buttons=(stay,))
