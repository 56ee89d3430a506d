"""How long an effect lasts, as the fields of an ongoing effect."""

from engine.core.reading import Json
from engine.rulesets.log_horizon.importers.rules_text.lowering.conditions import both, written
from engine.rulesets.log_horizon.importers.rules_text.lowering.events import happening_of
from engine.rulesets.log_horizon.importers.rules_text.setting import Setting, supported
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import Role, Span
from engine.rulesets.log_horizon.model.statuses import BAD, USED_UP


def lasting(span: Span, bearer: Role, status: str, setting: Setting) -> Json:
    supported(not (span.price or span.tags), "seals")
    supported(span.cure != "not by fate", "a Bad Status that Fate cannot cure")
    until, group = span.until, span.counts_as if span.counts_as in ("bad status", "combat status") else ""
    fields: Json = {}
    view: dict[Role, str] = {"self": "Target", "other": "Target", "": "Self", bearer: "Self"}
    during = [written((span.during,), view, setting)]
    for event in span.ends:
        happening, words = happening_of(event)
        supported(not (event.act or event.test), "an end on a condition")
        supported(event.who.role in ("", "self", bearer), "an end that a third party brings")
        field = "ends_on_giver" if event.who.role == "self" != bearer else "ends_on"
        if event.kind == "Gains":
            during.append(f"not {view[event.who.role]}: {', '.join(event.words)}")
        else:
            supported(field not in fields and words in ((), ("Willing",)), "an end on a condition")
            fields[field] = happening
    fields["during"] = both(*during)
    kept_up = bool(span.ends or span.during)
    supported(not (kept_up and status in USED_UP), "an end to a status that is used up")
    if status in BAD:
        # The engine lets nobody cure a Bad Status that is kept up so, and anybody cure another.
        incurable = span.cure == "none" or span.counts_as in ("life status", "other status")
        supported(incurable == kept_up, "a Bad Status with a cure of its own")
        group = ""
    elif span.counts_as == "other status":
        supported(status not in USED_UP, "a Barrier that is no Combat Status")
    if span.cure == "none":
        group = ""
    if group and until in ("", "scene"):
        return fields | {"until": group}
    return fields | {"until": until or ("scene" if kept_up or span.counts_as else ""), "counts_as": group}
