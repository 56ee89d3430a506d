"""Japanese clauses that bring enemies in."""

import re

from engine.core.reading import Json
from engine.rulesets.log_horizon.importers.grammar.draft import SELF, Draft, ensure
from engine.rulesets.log_horizon.importers.grammar.japanese.words import DO, MAY
from engine.rulesets.log_horizon.importers.grammar.parser import Clauses

clause = Clauses()
_ONE_KIND = r"〈([^〈〉]+)〉(?:\(配下エネミーと呼ぶ\))?を?(\d)体"
_FROM_USER = "(?:あなた|自身)(?:から|より|の)(?:見て)?"
_SITE = "(?:の?任意の|の)?(?:位置|Sq|場所)"
# Who, where and in what state come in any order.
_PART = (
    rf"配下エネミーとして|(?:{_ONE_KIND}と?)+を?|\[(?:行動済|未行動)\](?:状態)?で|、|任意の(?:位置|Sq|場所)に"
    rf"|(?:あなた|自身)(?:と同じ|のいる)Sqに|{_FROM_USER}\d+Sq(?:以内|以上離れた)(?:{_SITE})?に"
)
_THOSE = "(?:この(?:効果|特技)で配置(?:された|した)|これらの|この|その)?(?:配下)?エネミー"


def _bounds(text: str) -> Json:
    if found := re.search(r"(\d+)Sq(以内|以上)", text):
        return {"farthest" if found[2] == "以内" else "nearest": int(found[1])}
    return {"farthest": 0} if re.search("(?:同じ|のいる)Sq", text) else {}


@clause(rf"(?P<said>(?:{_PART}){{2,8}})(?:配置(?:{MAY}|する)|登場させ(?:る|てもよい))")
def summon(draft: Draft, said: str) -> None:
    kinds = re.findall(_ONE_KIND, said)
    ensure(kinds and (not draft.constant or draft.inside) and not draft.about_target)
    ensure(len(re.findall("(?:位置|Sq|場所|以内)に", said)) == 1)
    for name, count in kinds:
        draft.add(SELF, {"summon": name, "count": count, "acted": "[行動済]" in said} | _bounds(said))


@clause(f"{_THOSE}(?:からは?ドロップ品[をは](?:入手でき|得られ)ない|はドロップ品を(?:落とさ|残さ|持た)ない)")
def no_drops(draft: Draft) -> None:
    """A summoned enemy drops nothing."""
    draft.latest("summon")


@clause(
    r"〈(?P<name>[^〈〉]+)〉1体(?:は|を|につき)〈(?P<other>[^〈〉]+)〉(?P<count>\d)体[にと]置き換え(?:てもよい|られる)"
)
def stand_ins(draft: Draft, name: str, other: str, count: str) -> None:
    found = [piece for piece in draft.pieces if piece.fields.get("summon") == name and "instead" not in piece.fields]
    ensure(len(found) == 1 and found[0].passage == draft.passage and not draft.conditions)
    draft.swap(found[0], found[0].but(instead=other, instead_count=int(count)))


@clause(rf"{_THOSE}[はの]【最大HP】[がはに]\+(?P<hp>\d{{1,4}})(?:されている|{DO})")
def sturdier(draft: Draft, hp: str) -> None:
    last = draft.latest("summon")
    ensure(last.passage == draft.passage and not draft.conditions)
    for piece in draft.pieces:
        if piece.kind == "summon" and piece.sentence == last.sentence:
            draft.swap(piece, piece.but(extra_hp=int(hp)))
