"""What a target must give up, or else suffer: Fate, EX Powers, items, or its next turn."""

from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure
from engine.rulesets.log_horizon.importers.rules_text.japanese.arguments import Marked
from engine.rulesets.log_horizon.importers.rules_text.japanese.clauses import Said
from engine.rulesets.log_horizon.importers.rules_text.japanese.verbs import JAPANESE, Verb, rule
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    SOMEONE,
    TARGET,
    Compare,
    Figure,
    Party,
    Span,
    Test,
)
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import (
    UNSPENT,
    Avoidable,
    Benefit,
    Happens,
    Reminder,
)

rule("fate", r"(?:即座に)?(?:【因果力】を?(\d)点?を?|(\d)点の【因果力】を)", lambda one, other: int(one or other))
rule(
    "idiom",
    "(?:この効果[はを]、?)?(?:対象[はが]、?)?<fate>(?:支払えば|支払って|支払うこと(?:で|により)|消費(?:すれば|して|すること(?:で|により)))、?"
    "(?:この(?:行動の|特技の)?効果を|これを)?(?:(?:無効に|無効化|無視|回避)(?:できる|してもよい|することができる)|(?:免れる|防ぐ)ことができる"
    "|受けなくてもよい)",
    Avoidable,
)
rule("setting", "(?:対象が)?<fate>(?:支払わ|消費し)ない(?:なら|場合|限り)、?", lambda fate: Marked("unpaid", fate))

_BRANCHES = {"戦": "Warrior", "癒": "Healer"}
rule("power_part", "兵種「(.)」の", lambda branch: ("branch", _BRANCHES.get(branch, branch)))
rule("power_part", r"強度(\d)(?:分)?の", lambda strength: ("strength", strength))
rule("power_part", "使用回数(?:の|が)残っている|未使用の", ("unspent", ""))


@JAPANESE("power", r"<power_part*>\[部隊\](?:タグを持つ|タグの|の)?(?:対象の)?EXパワー(?:を?1つ|を?強度(\d)分)?")
def _power(parts: tuple[tuple[str, str], ...], strength: str | None) -> Benefit:
    said = dict(parts)
    ensure(len(said) == len(parts) and not (strength and "strength" in said))
    words = ("部隊", *[said.get("branch", "")] * ("branch" in said))
    return Benefit("spend_power", words, strength or said.get("strength", ""))


@JAPANESE(
    "predicate",
    "対象[はの]、?(?:即座に)?<power>(?:を?([23])つ)?(?:の使用回数)?(?:を?1つ)?(?:をすべて|すべてを|を|が)?<verb>",
)
def _spends_powers(power: Benefit, count: str | None, verb: Verb) -> tuple[Said, bool]:
    ensure(not (count and power.count))
    ensure(verb.sense in ("spend", "lose") and verb.mood in ("plain", "must") and not verb.tense)
    return (Clause(power, TARGET, topic="target"),) * int(count or 1), verb.open


@JAPANESE("state", "対象が<power>を<verb>")
def _has_powers(power: Benefit, verb: Verb) -> tuple[Test, bool]:
    ensure(verb.sense == "have" and verb.mood in ("plain", "not") and not power.count)
    return Compare(
        Figure("target", f"Powers({', '.join(power.words)})"), "=" if verb.mood == "not" else ">", "0"
    ), verb.open


rule(
    "state",
    "(?:使用回数を消費できる|消費できる|該当する)EXパワー(?:がない|を持たない|を持っていない)",
    (UNSPENT, False),
)
rule("idiom", "(?:EXパワーを複数|複数のEXパワーを)組み合わせてもよい", Reminder("powers add up"))


@JAPANESE(
    "predicate",
    r"<whose?>(?:所持品から|\[所持品スロット\](?:から|の)|所持している)?<tags>(?:タグを持つ|タグの|の)?アイテム(?:1つを|を1つ)"
    r"(?:\(対象が選択\))?(?:選んで|選択して)?失(う|い)",
)
def _loses_an_item(who: Party | None, listed: tuple[tuple[str, ...], bool], ending: str) -> tuple[Clause, bool]:
    # The library's own things to sell have the second word.
    words = (*listed[0], *["Valuable"] * ("換金" in listed[0]))
    return Clause(Benefit("lose_item", words), who or TARGET, topic=who.role if who else ""), ending == "い"


rule(
    "idiom",
    r"<whose?>次のラウンド(?:の?開始時|のセットアップ(?:プロセス)?)?(?:に|は|において)?、?\[未行動\](?:状態)?[にと]"
    "(?:なる(?:権利を失う|こと[がは]でき(?:ない|なくなる))|ならない|なれない)",
    lambda who: Clause(Happens("rule", "no turn"), who or SOMEONE, span=Span("next round")),
)

rule(
    "setting",
    "(?:追加コストとして、?|(?<=あなたは)|(?<=あなたは、))<fate>(?:(?:消費する|支払う)こと(?:で|により)|消費すれば|支払えば)、?",
    lambda fate: Marked("paying", fate),
)

rule(
    "idiom",
    "対象は、?<fate>(?:支払えば|(?:支払う|消費する)ことで|支払って|消費すれば|消費して)、?(?:この)?<things>を"
    "(?:無効[に化](?:できる|してもよい|することができる)|受けなくてもよい)",
    lambda fate, things: Avoidable(fate, about=things.ref),
)
