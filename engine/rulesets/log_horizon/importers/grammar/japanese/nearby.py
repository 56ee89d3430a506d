"""Japanese clauses on those who stand near: in a Constant skill an aura, and otherwise secondary targets."""

from engine.rulesets.log_horizon.importers.grammar import actions
from engine.rulesets.log_horizon.importers.grammar.draft import SELF, Draft, both, ensure
from engine.rulesets.log_horizon.importers.grammar.japanese.words import TAGS, bracketed
from engine.rulesets.log_horizon.importers.grammar.parser import Clauses

clause = Clauses()
_NEARBY = (
    r"(?:あなたと同じSq|(?:あなた(?:から|より)(?:見て)?)?(?P<squares>\d{1,2})Sq以内)(?:に(?:いる|存在する)|の)、?"
    rf"(?P<other>他の|あなた以外の)?(?:(?P<tags>{TAGS})(?:タグを持つ|状態の))?(?P<kind>エネミー|味方|PC|敵|対象(?=\d体)|キャラクター(?=\d体))"
)


def _are_friends(draft: Draft, kind: str) -> bool:
    """A skill of a list does not say which side will learn it."""
    ensure(kind in ("味方", "敵") or "Enemy" in draft.bearer_tags)
    return kind in ("味方", "エネミー")


@clause.lead(rf"{_NEARBY}(?:すべて)?(?:が行う|[のは])")
def aura(draft: Draft, kind: str, squares: str = "0", other: str = "", tags: str = "") -> None:
    ensure(draft.constant and not (draft.pending and draft.named_subject))
    draft.name_subject(SELF)
    side = "opponents" if not _are_friends(draft, kind) else "allies" if other else "party"
    draft.circle = {"to": side, "aura": int(squares), "only": tags and f"Self: {', '.join(bracketed(tags))}"}


@clause.lead(rf"{_NEARBY}(?:すべて|(?P<count>\d)体)[にのはを]")
def secondary(draft: Draft, kind: str, squares: str = "0", other: str = "", tags: str = "", count: str = "") -> None:
    ensure(not draft.about_target)
    if kind in ("対象", "キャラクター"):
        ensure(not draft.aims)
        side = "Ally, Opponent"
    else:
        side = "Opponent" if not _are_friends(draft, kind) else "Ally" if other else "Ally, Self"
    only = both(f"Target: {side}", tags and f"Target: {', '.join(bracketed(tags))}")
    if count:
        actions.pick_secondary(draft, f"{count} targets", f"{squares} Sq", only)
    else:
        actions.pick_secondary(draft, f"Wide {squares} (All)", "Close", only)
