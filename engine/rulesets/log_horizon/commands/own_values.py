"""The `own_value` command, for whoever controls the unit."""

from engine.core.errors import Refusal
from engine.core.events import EVERYONE, Audience, Event
from engine.core.reading import Count, Document, Id, fold
from engine.core.words import Wording, say, series
from engine.rulesets.log_horizon.model.own_values import MOST_OWN_VALUES, OwnLabel, OwnValue, Worth
from engine.rulesets.log_horizon.rules.queries.knowledge import own_unit
from engine.rulesets.log_horizon.rules.resolution.game import Game


class SetOwnValue(Document):
    """A new label adds one. Fields that are left out stay as they are."""

    unit: Id
    label: OwnLabel
    value: Worth | None = None
    max: Count | None = None
    remove: bool = False


def _shown(own: OwnValue | None) -> Wording:
    return "—" if own is None else f"{own.value}/{own.max}" if own.max else str(own.value)


def set_own_value(game: Game, command: SetOwnValue) -> None:
    unit = own_unit(game.state, game.context.actor, command.unit)
    known = {fold(own.label): own for own in unit.own_values}
    key = fold(command.label)
    old = known.get(key)
    if command.remove:
        if known.pop(key, None) is None:
            raise Refusal("unknown_label", say("This character has no number called “{label}”.", label=command.label))
    else:
        changes = command.model_dump(include={"value", "max"}, exclude_none=True)
        known[key] = (old or OwnValue(label=command.label)).but(**changes)
    if len(known) > MOST_OWN_VALUES:
        raise Refusal("too_many_values", say("A character has at most {most} values of its own.", most=MOST_OWN_VALUES))
    if known.get(key) == old:
        return
    game.change(unit.id, own_values=tuple(known.values()))
    words = say(
        "{name} sets {unit}'s {value}: {change}",
        name=game.context.actor.name,
        unit=unit.named,
        value=old.label if old else command.label,
        change=series(_shown(old), _shown(known.get(key)), separator=" → "),
    )
    game.context.log(Event("own_value", words, EVERYONE if unit.is_pc else Audience(units=(unit.id,)), "override"))
