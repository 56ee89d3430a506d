"""How long an effect lasts, as the fields of an ongoing effect."""

from engine.core.reading import Json
from engine.rulesets.log_horizon.importers.rules_text.lowering.conditions import both, times, written
from engine.rulesets.log_horizon.importers.rules_text.lowering.happenings import happening_of
from engine.rulesets.log_horizon.importers.rules_text.setting import Setting, supported
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import Role, Span
from engine.rulesets.log_horizon.model.statuses import BAD, USED_UP


def lasting(span: Span, bearer: Role, status: str, setting: Setting) -> Json:
    sealed = "封印" in span.tags or "Seal" in span.tags
    supported(
        (len(span.tags) <= sealed or status in BAD) and (sealed or not span.price),
        "a status with a tag or a price of its own",
    )
    if span.cure == "afterwards":
        supported(status in BAD and not (span.ends or span.until or sealed), "a hold on anything but a Bad Status")
        return {}
    fields = _ends(span, bearer, setting)
    kept_up = bool(span.ends or span.during)
    supported(not (kept_up and status in USED_UP), "an end to a status that is used up")
    until = span.until or "scene" * bool(kept_up or span.counts_as)
    if sealed and span.counts_as != "bad status":
        supported(status not in USED_UP, "a seal that is used up")
        return fields | {"until": until, "counts_as": "seal", "release": span.price}
    group = span.counts_as if span.counts_as in ("bad status", "combat status") and span.cure != "none" else ""
    if status in BAD:
        # The engine lets nobody cure a Bad Status that is kept up so. `locks` sees to those that are not.
        supported(not kept_up or span.cure == "none", "a Bad Status that can be cured and also ends by itself")
        supported(span.counts_as in ("", "bad status"), "a Bad Status that counts as another kind")
        return fields | {"until": until if kept_up or span.until else ""}
    if span.counts_as == "other status" and status in USED_UP:
        # `locks` keeps it from being removed as a Combat Status.
        supported(status == "Barrier" and not span.until, "a Barrier that is no Combat Status")
        return fields
    supported(span.cure != "not by fate" or group == "bad status", "an effect that Fate cannot cure")
    return fields | ({"until": group} if group and until == "scene" else {"until": until, "counts_as": group})


def _ends(span: Span, bearer: Role, setting: Setting) -> Json:
    view: dict[Role, str] = {"self": "Target", "other": "Target", "": "Self", bearer: "Self"}
    during, fields = [written((span.during,), view, setting)], {}
    for event in span.ends:
        supported(event.who.role in ("", "self", bearer), "an end that a third party brings")
        if event.act or event.kind in ("Passed", "Failed"):
            # Nothing of the kind can have happened yet in the round.
            supported(setting.timing == "Setup" and event.who.role in ("", bearer), "an end on a condition")
            # What ends as its bearer acts still counts for that action.
            during.append(f"{times('Round', event.but(kind='Acted') if event.kind == 'Acts' else event)} = 0")
            continue
        supported(not event.test, "an end on a condition")
        happening, words = happening_of(event)
        field = "ends_on_giver" if event.who.role == "self" != bearer else "ends_on"
        if event.kind == "Gains":
            during.append(f"not {view[event.who.role]}: {', '.join(event.words)}")
        else:
            supported(field not in fields and words in ((), ("Willing",)), "an end on a condition")
            fields[field] = happening
    return {"during": both(*during), **fields}


def locks(span: Span, status: str, bearer: Role, setting: Setting) -> Json | None:
    """What keeps a Bad Status from being cured, if it is not kept up."""
    if (status, span.counts_as) == ("Barrier", "other status"):
        return {"lock": [status], "during": "Self: Barrier", "until": "scene"}
    if status not in BAD and span.cure == "not by fate":
        return {"lock": [setting.name], "from_fate": True} | lasting(span, bearer, "", setting)
    if status not in BAD or not span.cure or span.ends or (span.during and span.cure != "afterwards"):
        return None
    return {
        "lock": [status],
        "from_fate": span.cure == "not by fate",
        "during": both(f"Self: {status}", _ends(span, bearer, setting)["during"]),
        "until": span.until or "scene",
    }


def companions(span: Span, status: str) -> Json | None:
    """The tags of a Bad Status are its bearer's while it lasts."""
    tags = [tag for tag in span.tags if tag not in ("封印", "Seal")]
    return {"tag": tags, "during": f"Self: {status}", "until": "scene"} if tags and status in BAD else None
