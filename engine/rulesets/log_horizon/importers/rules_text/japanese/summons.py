"""Clauses that bring enemies in."""

from dataclasses import dataclass

from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure
from engine.rulesets.log_horizon.importers.rules_text.japanese.amounts import Number
from engine.rulesets.log_horizon.importers.rules_text.japanese.arguments import BARE, Arguments, adverb
from engine.rulesets.log_horizon.importers.rules_text.japanese.clauses import Said, agent, main
from engine.rulesets.log_horizon.importers.rules_text.japanese.things import Things, listing
from engine.rulesets.log_horizon.importers.rules_text.japanese.verbs import JAPANESE, rule
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import USER, Node, Place
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import Alter, Kind, Ref, Reminder, Summon


@dataclass(frozen=True)
class Enemies(Node):
    kinds: tuple[tuple[Kind, str], ...]


rule("kind_part", r"CR(\d{1,2})以下の|CR(1)の", lambda most, least: ("rank", int(most or least)))
rule("kind_part", "<tags>タグを持つ", lambda listed: ("tags", tuple(map(str, listed[0]))))
rule("kind", r"〈([^〈〉]{1,40})〉(?:\(配下エネミーと呼ぶ\))?", Kind)


@JAPANESE("kind", r"(?:配置する)?<kind_part*>(通常|\[モブ\]|モブ)?エネミー")
def _described(parts: tuple[tuple[str, object], ...], grade: str | None) -> Kind:
    ensure(len(dict(parts)) == len(parts))
    return Kind(grade="" if grade is None else "normal" if grade == "通常" else "mob").but(**dict(parts))


rule("troop", r"「?<kind>」?(?:(\d)体)?」?", lambda kind, count: (kind, count or ""))
listing("troops", "troop")


@JAPANESE("noun", "<troops>")
def _enemies(listed: tuple[tuple[tuple[Kind, str], ...], bool]) -> Enemies:
    ensure(not listed[1])
    return Enemies(listed[0])


adverb("配下エネミーとして", "as minions")


@main("place, appear", "plain, may")
def _summons(arguments: Arguments) -> Said:
    ensure(arguments.verb.sense == "place" or arguments.verb.voice == "causative")
    agent(arguments)
    arguments.said("as minions")
    enemies, place = arguments.need(Enemies, "を"), arguments.need(Place, "に")
    number = arguments.take(Number, BARE, lambda one: one.unit == "body" and not one.bound)
    stage = arguments.take(Things, "で", lambda one: one.names in (("Post-Action",), ("Pre-Action",)))
    acted = stage is not None and stage.names == ("Post-Action",)
    ensure(all(bool(count) != bool(number) and kind != Kind() for kind, count in enemies.kinds))
    counted = ((kind, number.formula if number else count) for kind, count in enemies.kinds)
    return tuple(Clause(Summon(kind, count, place, acted), USER) for kind, count in counted)


@main("swap", "may")
def _stand_ins(arguments: Arguments) -> Said:
    old, new = arguments.need(Enemies, "は を"), arguments.need(Enemies, "に と")
    ensure(len(old.kinds) == len(new.kinds) == 1)
    (kind, one), (other, count) = *old.kinds, *new.kinds
    ensure(one == "1" and count and not (kind.tags or kind.rank))
    fields = ("instead", other), ("instead_count", int(count))
    return (Clause(Alter(Ref("summon", (kind.name,) if kind.name else ()), fields)),)


rule("idiom", r"(\d)体配置(?:できる|する|してもよい)", lambda count: Alter(Ref("summon"), (("count", count),)))

_THOSE = "(?:この(?:効果|特技)で配置(?:された|した)|これらの|この|その)?(?:(?:配下)?エネミー|〈[^〈〉]+〉)"
rule(
    "idiom",
    f"{_THOSE}(?:からは?ドロップ品[をは](?:入手でき|得られ)ない|はドロップ品を(?:落とさ|残さ|持た)ない)",
    Reminder("no drops"),
)
rule(
    "idiom",
    rf"{_THOSE}[はの]【最大HP】[がはに]\+(\d{{1,4}})(?:されている|される|する)",
    lambda hp: Alter(Ref("summon"), (("extra_hp", int(hp)),)),
)
