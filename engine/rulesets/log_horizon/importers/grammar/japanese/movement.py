"""Japanese clauses that move someone, or bring someone in."""

from engine.rulesets.log_horizon.importers.grammar import actions, revising
from engine.rulesets.log_horizon.importers.grammar.draft import SELF, TARGET, Draft, ensure
from engine.rulesets.log_horizon.importers.grammar.japanese import words
from engine.rulesets.log_horizon.importers.grammar.japanese.words import FORMULA, MAY, MOVES, TAGS, bracketed, formula
from engine.rulesets.log_horizon.importers.grammar.parser import Clauses

clause = Clauses()
_MOVE = rf"[\[「](?P<how>{'|'.join(MOVES)})(?P<forced>\(強制\))?[\]」]"
_GO = rf"を?(?:(?P<may>{MAY})|させる|させ|する|し|行う|行い)"


@clause(
    r"\[阻止能力\](?:の対象[にと]は?なら(?:ない|ず)|(?:の影響|の効果)?を受け(?:ない|ず)|を無視(?:して移動できる|する|できる))",
    r"(?:行う)?\[通常移動\]は(?:常に|すべて)?\[即時移動\](?:[にと]な[るり]|として扱う)",
)
def unhindered(draft: Draft) -> None:
    ensure(draft.named_subject or draft.constant)
    draft.add(draft.actor, {"immune": ["Hinder"]})


@clause(
    "(?P<you>あなたに対する)強制的な移動は効果を発揮しない",
    "強制(?:的[なに])?移動(?:(?:の効果)?を受け|させられ|され)(?:ない|ず)",
)
def unmoved(draft: Draft, you: str = "") -> None:
    draft.add(SELF if you else draft.actor, {"immune": ["Forced Movement"]})


@clause(
    rf"(?P<tags>{TAGS})(?:タグを持つ|タグの|の)?プロップ"
    r"(?:(?:からの?|の|による)(?:望まない|不利な)?(?:効果|影響)を(?:受け(?:ない|ず|なくてもよ[いく])|無視(?:する|し|できる))|の影響の全体もしくは一部\(GMが選択\)を受けなくてもよ[いく])"
)
def unaffected_by_props(draft: Draft, tags: str) -> None:
    draft.add(draft.actor, {"immune": [f"{tag} Prop" for tag in bracketed(tags)]})


@clause(r"(?:移動時[には]|\[(?P<how>通常移動|即時移動)\]する時[には])?、?\[高さ\]タグの影響を受け(?:ない|ず)")
def unaffected_by_height(draft: Draft, how: str = "") -> None:
    only = how and f"Self: {MOVES[how].title()} Move"
    draft.add(draft.actor, {"immune": ["Height Prop"], "only": only})


@clause(r"\[水泳\](?:状態)?(?:による|の)(?:不利益|ペナルティ|不利な効果)を受け(?:ない|ず)")
def swims_well(draft: Draft) -> None:
    """That is what the Aquatic tag does."""
    draft.add(draft.actor, {"tag": ["Aquatic"]})


@clause(r"この移動(?:は|では|に対して)、?\[阻止能力\](?:の対象[にと]は?ならない|を受けない|は使用できない)")
def cannot_be_hindered(draft: Draft) -> None:
    ensure(draft.latest("move").fields["type"] != "teleport")
    revising.change_last(draft, "move", type="safe")


@clause(r"この移動(?:で|では|によって)\[隠密\](?:状態)?[はが]解除されない")
def stays_hidden(draft: Draft) -> None:
    revising.change_last(draft, "move", stay_hidden=True)


@clause(
    rf"(?:(?P<hidden>それ|\[隠密\](?:状態)?)を維持したまま、?)?(?P<distance>{FORMULA})Sq(?P<extent>まで|の)?{_MOVE}{_GO}"
)
def move(
    draft: Draft, distance: str, how: str, extent: str = "", forced: str = "", may: str = "", hidden: str = ""
) -> None:
    # A move that is aimed as its action is declared can always stop short.
    must = extent != "まで" and not may
    ensure(not must or draft.aims or draft.inside)
    ensure(hidden != "それ" or draft.latest("status").status == "Hidden")
    mover = (draft.recipient or TARGET) if forced else draft.subject or SELF
    ensure(
        bool(draft.recipient) <= bool(forced) and not (forced and (mover == SELF or not (draft.aims or draft.inside)))
    )
    actions.move(draft, mover, formula(distance), MOVES[how], bool(forced), must=must)
    if hidden:
        draft.swap(draft.pieces[-1], draft.pieces[-1].but(stay_hidden=True))


@clause(rf"(?P<distance>{FORMULA})Sqの{_MOVE}を(?:し|行わ)なければなら(?:ない|な?ず)")
def must_move(draft: Draft, distance: str, how: str, forced: str = "") -> None:
    ensure(not forced and draft.inside and "on" in draft.inside and draft.subject == SELF)
    actions.move(draft, SELF, formula(distance), MOVES[how], must=True)


@clause(r"\[通常移動\]\[即時移動\]を(?:行っ|し)ても\[隠密\]状態[はが]解除されない")
def moves_unseen(draft: Draft) -> None:
    ensure(draft.constant)
    draft.add(SELF, {"immune": ["Exposure by Moving"]})


@clause(rf"(?P<distance>{FORMULA})Sq(?:まで|の){_MOVE}を(?:攻撃|効果発揮)前に行ってもよい")
def move_first(draft: Draft, distance: str, how: str, forced: str = "") -> None:
    ensure(not forced)
    draft.before = True
    actions.move(draft, SELF, formula(distance), MOVES[how])


@clause(
    rf"(?P<goal>対象|あなた)(?:と同じ|のいる|がいる|[のが]存在する|が移動(?:終了)?した|の)Sq(?:に|へ|まで){_MOVE}{_GO}"
)
def move_to(draft: Draft, goal: str, how: str, forced: str = "", may: str = "") -> None:
    toward = words.who(goal)
    if draft.inside and draft.inside.get("on") == "Turn End" and draft.timing in ("Major", "Main Process"):
        # Nothing follows a Major Action, and only now is its target known.
        draft.inside = None
    ensure(draft.aims and not draft.inside and not may and bool(forced) == (toward == SELF))
    actions.move(draft, TARGET if forced else SELF, "Distance", MOVES[how], bool(forced), toward)


@clause(rf"(?:この時、?)?(?:同意する)?対象も(?:同時に|一緒に)?同じ(?:場所|Sq)(?:まで|に|へ){_MOVE}(?:する|させる)")
def brought_along(draft: Draft, how: str, forced: str = "") -> None:
    ensure(draft.latest("move").to == SELF and draft.aims and (forced or draft.block.get("check", "None") == "None"))
    actions.move(draft, TARGET, "Distance", MOVES[how], forced=True, toward=SELF)
