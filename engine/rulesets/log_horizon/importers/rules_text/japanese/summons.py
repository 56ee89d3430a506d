"""Clauses that bring enemies in."""

from dataclasses import dataclass

from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure
from engine.rulesets.log_horizon.importers.rules_text.japanese.amounts import Number
from engine.rulesets.log_horizon.importers.rules_text.japanese.arguments import BARE, Arguments, Marked, adverb
from engine.rulesets.log_horizon.importers.rules_text.japanese.clauses import Said, agent, main
from engine.rulesets.log_horizon.importers.rules_text.japanese.things import Things, listing
from engine.rulesets.log_horizon.importers.rules_text.japanese.verbs import JAPANESE, rule
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import USER, Node, Place
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import Alter, Kind, Ref, Reminder, Summon


@dataclass(frozen=True)
class Enemies(Node):
    kinds: tuple[tuple[Kind, str], ...]
    either: bool = False


rule("kind_part", r"CR(\d{1,2})以下の|CR(1)の", lambda most, least: ("rank", int(most or least)))
rule("kind_part", "<tags>タグを持つ", lambda listed: ("tags", tuple(map(str, listed[0]))))
rule("kind", "配下の?エネミー", Kind())
rule("kind", r"〈([^〈〉]{1,40})〉(?:\(配下エネミーと呼ぶ\))?", Kind)


@JAPANESE("kind", r"(?:配置する)?<kind_part*>(通常|\[モブ\]|モブ)?エネミー")
def _described(parts: tuple[tuple[str, object], ...], grade: str | None) -> Kind:
    ensure(len(dict(parts)) == len(parts))
    return Kind(grade="" if grade is None else "normal" if grade == "通常" else "mob").but(**dict(parts))


rule(
    "troop",
    r"「?<kind>」?(?:(?:最大)?(\d)体(?:まで)?|x(\d))?」?",
    lambda kind, count, times: (kind, count or times or ""),
)
rule("troop", "<formula>体の<kind>", lambda count, kind: (kind, count))
rule("troop", r"<kind>を(\d)体(?=、)", lambda kind, count: (kind, count))
rule("argument", r"<troops>(?<=\d体)、", lambda listed: Marked(BARE, Enemies(*listed)))
listing("troops", "troop")


rule("noun", "(?:配下(?:エネミー)?の)?<troops>", lambda listed: Enemies(*listed))


adverb("配下(?:エネミー)?として", "as minions")
adverb("新たに", "anew")


@main("place, appear", "plain, may")
def _summons(arguments: Arguments) -> Said:
    ensure(arguments.verb.sense == "place" or arguments.verb.voice == "causative")
    agent(arguments)
    arguments.said("as minions")
    arguments.said("anew")
    arguments.take(
        Place, "に", lambda one: one == Place() and sum(isinstance(m.value, Place) for m in arguments.left) > 1
    )
    enemies, place = arguments.need(Enemies, f"を {BARE}"), arguments.take(Place, "に")
    number = arguments.take(Number, BARE, lambda one: one.unit == "body" and not one.bound)
    stage = arguments.take(Things, "で", lambda one: one.names in (("Post-Action",), ("Pre-Action",)))
    acted = stage is not None and stage.names == ("Post-Action",)
    if enemies.either:
        ensure(len(enemies.kinds) == 2 and all(kind.name for kind, _ in enemies.kinds))
        (first, own), (second, count) = enemies.kinds
        count = number.formula if number else count
        ensure(count.isdecimal() and (own or count) == "1")
        return (Clause(Summon(first, "1", place, acted, instead=second, instead_count=int(count)), USER),)
    ensure(not (number and any(count for _, count in enemies.kinds)))
    ensure(number or len(enemies.kinds) == 1 or all(count for _, count in enemies.kinds))
    counted = ((kind, number.formula if number else count) for kind, count in enemies.kinds)
    return tuple(Clause(Summon(kind, count, place, acted), USER) for kind, count in counted)


@main("swap, change", "may")
def _stand_ins(arguments: Arguments) -> Said:
    old, new = arguments.need(Enemies, "は を"), arguments.need(Enemies, "に と")
    ensure(len(old.kinds) == len(new.kinds) == 1)
    (kind, one), (other, count) = *old.kinds, *new.kinds
    ensure(one == "1" and count and other != Kind() and not (kind.tags or kind.rank))
    fields = ("instead", other), ("instead_count", int(count))
    return (Clause(Alter(Ref("summon", (kind.name,) if kind.name else ()), fields)),)


rule("idiom", r"(\d)体配置(?:できる|する|してもよい)", lambda count: Alter(Ref("summon"), (("count", count),)))

rule(
    "idiom",
    r"(?:登場|配置|召喚)(?:する|される|できる)(?:〈[^〈〉]+〉|エネミー)(?:の数)?は(\d)体[にと]なる",
    lambda count: Alter(Ref("summon"), (("count", count),)),
)

_THOSE = (
    "(?:(?:この(?:効果|特技)(?:で|によって|により)|こうして)?(?:配置|召喚|登場)(?:された|した|させた)|これらの|この|その)?"
    "(?:(?:配下の?)?エネミー|〈[^〈〉]+〉)"
)
rule(
    "idiom",
    f"{_THOSE}(?:からは?、?ドロップ品[をはが](?:入手でき|獲得でき|得られ|(?:得る|入手する)こと[がは]でき)ない"
    "|(?:は|からは)、?ドロップ品[をはが](?:落とさ|残さ|持た|発生し)ない|(?:に|には|の)ドロップ品は(?:存在し)?ない)",
    Reminder("no drops"),
)
rule(
    "idiom",
    rf"{_THOSE}[はの]、?【最大HP】[がはにを]\+(\d{{1,4}})点?(?:されている|される|する)",
    lambda hp: Alter(Ref("summon"), (("extra_hp", int(hp)),)),
)
rule(
    "idiom",
    rf"{_THOSE}は、?\[(行動済|未行動)\](?:状態)?(?:[とに]なる|として扱う|で(?:配置される|登場する)|([とに]なり、ドロップ品を落とさない))",
    lambda stage, bare: (Alter(Ref("summon"), (("acted", stage == "行動済"),)), *[Reminder("no drops")] * bool(bare)),
)

rule(
    "idiom",
    rf"{_THOSE}は、?(?:この)?シーン(?:に|中に?|内に)?(?:同時に)?(?:最大で?)?(\d)体までしか存在できない",
    lambda most: Alter(Ref("summon"), (("most", int(most)),)),
)
rule(
    "idiom",
    rf"{_THOSE}はドロップ品を(?:落とさ|残さ|持た)ず、\[行動済\](?:状態)?[とに]なる",
    (Alter(Ref("summon"), (("acted", True),)), Reminder("no drops")),
)
