"""Japanese clauses that move someone, or bring someone in."""

import re

from engine.rulesets.log_horizon.importing.grammar import actions
from engine.rulesets.log_horizon.importing.grammar.draft import SELF, TARGET, Draft, ensure
from engine.rulesets.log_horizon.importing.grammar.japanese import words
from engine.rulesets.log_horizon.importing.grammar.japanese.words import (
    FORMULA,
    MAY,
    TAGS,
    bracketed,
    formula,
)
from engine.rulesets.log_horizon.importing.grammar.parser import Clauses

clause = Clauses()
_MOVES = {"通常移動": "normal", "即時移動": "safe", "瞬間転移": "teleport"}
_MOVE = rf"[\[「](?P<how>{'|'.join(_MOVES)})(?P<forced>\(強制\))?[\]」]"
_GO = rf"を?(?:(?P<may>{MAY})|させる|させ|する|し|行う|行い)"


@clause(
    r"\[阻止能力\]の対象[にと]なら(?:ない|ず)",
    r"(?:行う)?\[通常移動\]は(?:常に|すべて)?\[即時移動\](?:[にと]な[るり]|として扱う)",
)
def unhindered(draft: Draft) -> None:
    ensure(draft.named_subject or draft.constant)
    draft.add(draft.actor, {"immune": ["Hinder"]})


@clause("(?P<you>あなたに対する)強制的な移動は効果を発揮しない", "強制(?:的な)?移動(?:の効果)?を受け(?:ない|ず)")
def unmoved(draft: Draft, you: str = "") -> None:
    draft.add(SELF if you else draft.actor, {"immune": ["Forced Movement"]})


@clause(
    rf"(?P<tags>{TAGS})(?:タグを持つ)?プロップ"
    r"(?:(?:から|の)(?:望まない効果|効果|影響)を受け(?:ない|ず)|の影響の全体もしくは一部\(GMが選択\)を受けなくてもよ[いく])"
)
def unaffected_by_props(draft: Draft, tags: str) -> None:
    draft.add(draft.actor, {"immune": [f"{tag} Prop" for tag in bracketed(tags)]})


@clause(r"(?:移動時に)?\[高さ\]タグの影響を受け(?:ない|ず)")
def unaffected_by_height(draft: Draft) -> None:
    draft.add(draft.actor, {"immune": ["Height Prop"]})


_SUMMONED = r"〈([^〈〉]+)〉(?:\(配下エネミーと呼ぶ\))?を?(\d)体"


@clause(
    rf"(?:配下エネミーとして)?(?P<who>(?:{_SUMMONED}[と、]?)+)を?、?(?P<acted>\[行動済\](?:状態)?で)?"
    rf"任意の(?:位置|Sq)に(?P<acted_too>\[行動済\](?:状態)?で)?配置(?:する|{MAY})"
)
def summon(draft: Draft, who: str, **acted: str) -> None:
    ensure(not draft.constant or draft.inside)
    for name, count in re.findall(_SUMMONED, who):
        draft.add(SELF, {"summon": name, "count": count, "acted": bool(acted)})


@clause("(?:この(?:効果|特技)で配置された|この|)(?:配下)?エネミーからは?ドロップ品を入手できない")
def no_drops(draft: Draft) -> None:
    """A summoned enemy drops nothing."""
    draft.latest("summon")


@clause(rf"(?P<hidden>それを維持したまま)?(?P<distance>{FORMULA})Sq(?P<extent>まで|の)?{_MOVE}{_GO}")
def move(
    draft: Draft, distance: str, how: str, extent: str = "", forced: str = "", may: str = "", hidden: str = ""
) -> None:
    # The engine lets a move stop short.
    ensure(extent == "まで" or may)
    ensure(not hidden or draft.latest("status").status == "Hidden")
    mover = (draft.recipient or TARGET) if forced else draft.subject or SELF
    ensure(
        bool(draft.recipient) <= bool(forced) and not (forced and (mover == SELF or not (draft.aims or draft.inside)))
    )
    actions.move(draft, mover, formula(distance), _MOVES[how], bool(forced))
    if hidden:
        draft.swap(draft.pieces[-1], draft.pieces[-1].but(stay_hidden=True))


@clause(rf"(?P<distance>{FORMULA})Sqの{_MOVE}を(?:し|行わ)なければなら(?:ない|な?ず)")
def must_move(draft: Draft, distance: str, how: str, forced: str = "") -> None:
    ensure(not forced and draft.inside and "on" in draft.inside and draft.subject == SELF)
    actions.move(draft, SELF, formula(distance), _MOVES[how])
    draft.swap(draft.pieces[-1], draft.pieces[-1].but(must=True))


@clause(r"\[通常移動\]\[即時移動\]を(?:行っ|し)ても\[隠密\]状態[はが]解除されない")
def moves_unseen(draft: Draft) -> None:
    ensure(draft.constant)
    draft.add(SELF, {"immune": ["Exposure by Moving"]})


@clause(rf"(?P<distance>{FORMULA})Sq(?:まで|の){_MOVE}を(?:攻撃|効果発揮)前に行ってもよい")
def move_first(draft: Draft, distance: str, how: str, forced: str = "") -> None:
    ensure(not forced)
    draft.before = True
    actions.move(draft, SELF, formula(distance), _MOVES[how])


@clause(rf"(?P<goal>対象|あなた)(?:と同じ|のいる|がいる|の存在する|の)Sq(?:に|へ|まで){_MOVE}{_GO}")
def move_to(draft: Draft, goal: str, how: str, forced: str = "", may: str = "") -> None:
    toward = words.who(goal)
    if draft.inside and draft.inside.get("on") == "Turn End" and draft.timing in ("Major", "Main Process"):
        # Nothing follows a Major Action, and only now is its target known.
        draft.inside = None
    ensure(draft.aims and not draft.inside and not may and bool(forced) == (toward == SELF))
    actions.move(draft, TARGET if forced else SELF, "Distance", _MOVES[how], bool(forced), toward)
