"""Clauses on when, on whom and at what cost a skill is used."""

from engine.rulesets.log_horizon.importers import blocks
from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure
from engine.rulesets.log_horizon.importers.rules_text.japanese.actions import Hurt
from engine.rulesets.log_horizon.importers.rules_text.japanese.arguments import Arguments, Marked, adverb
from engine.rulesets.log_horizon.importers.rules_text.japanese.clauses import Said, main
from engine.rulesets.log_horizon.importers.rules_text.japanese.things import Things
from engine.rulesets.log_horizon.importers.rules_text.japanese.verbs import Verb, rule
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    USER,
    Act,
    Compare,
    Event,
    Happened,
    Has,
    Party,
    Place,
    Rider,
    Span,
    Test,
    all_of,
    negated,
)
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import (
    Happens,
    Line,
    Price,
    Ref,
    Reminder,
    Requires,
    Targets,
    UsedOn,
    Void,
)


def _of_this_skill(arguments: Arguments) -> None:
    arguments.take(Act, "は を", Act(which="this").__eq__)


def _conditions(arguments: Arguments) -> Test | None:
    during = arguments.take(Span, "span", lambda span: span == Span(during=span.during))
    return all_of(*arguments.every("if"), during.during if during else None)


rule("setting", "<occasion>にも、?", lambda event: Marked("too", event))
adverb("必ず", "without fail")


@main("use", "may")
def _is_usable_then_too(arguments: Arguments) -> Said:
    _of_this_skill(arguments)
    return (Clause(UsedOn(arguments.need(Event, "too"), too=True)),)


@main("use, perform", "plain, must")
def _is_compulsory(arguments: Arguments) -> Said:
    _of_this_skill(arguments)
    ensure(arguments.said("without fail") or arguments.verb.mood == "must")
    return (Clause(Requires(_conditions(arguments) or Compare("Round", ">=", "1"), compels=True)),)


@main("use, perform", "plain, may, cannot")
def _is_usable(arguments: Arguments) -> Said:
    _of_this_skill(arguments)
    arguments.take(Party, "は", USER.__eq__)
    hurt = arguments.take(Hurt, "に には のみ", lambda one: one.act and one.act == Act(one.act.groups))
    test, barred = all_of(_conditions(arguments), hurt.act if hurt else None), arguments.verb.mood == "cannot"
    event = None if barred else arguments.take(Event, "when")
    ensure(test or event)
    said = [Clause(Requires(negated(test) if barred else test))] if test else []
    return (*said, *([Clause(UsedOn(event))] if event else []))


@main("work", "plain")
def _works_if(arguments: Arguments) -> Said:
    _of_this_skill(arguments)
    test = _conditions(arguments)
    ensure(test and arguments.said("its effect"))
    assert test
    return (Clause(Requires(test, to_work=True)),)


@main("set off, use", "cannot")
def _rider_is_barred(arguments: Arguments) -> Said:
    ensure(arguments.has(object, "if"))
    return (Clause(Void(arguments.need(Ref, "は", Ref("rider").__eq__))),)


@main("target, pick, use", "plain, may, not, cannot")
def _picks_its_targets(arguments: Arguments) -> Said:
    verb = arguments.verb
    _of_this_skill(arguments)
    barred = verb.mood in ("not", "cannot")
    if verb.sense == "use":
        party = arguments.need(Party, "には" if barred else "のみ に")
    else:
        party = arguments.need(Party, "を は" if barred else "を のみ" if verb.sense == "target" else "のみ")
    return (Clause(Targets(party, barred)),)


rule("party", "至近(?:距離)?(?=[をは]対象)", Party("anyone", place=Place("self", 0, 0)))

_TARGETING = "(?:この(?:特技|攻撃)の|二次)?対象"
rule("verb", f"{_TARGETING}(?:として|に|と)は?(?:選択|使用)?<suru>", lambda verb: verb.but(sense="target"))
rule("verb", f"{_TARGETING}(?:[とに]ならない|から除外される)", Verb("target", "not"))
rule("verb", f"{_TARGETING}に(?:選ぶことができる|して使用する)", Verb("target", "may"))

rule("idiom", r"CR(\d{1,2})以上で取得可能", lambda rank: Line("min_rank", int(rank)))
rule(
    "idiom",
    r"(?:この(?:特技|効果|行動)は、?)?(?:1|同一)?(ラウンド|シーン|シナリオ)(?:につき|中に?|には?)?(\d|\[SR\])[回度]"
    "(?:(?:まで|のみ|だけ)?(?:使用(?:可能|できる)|適用される|発揮される|効果を発揮する|有効)|まで|のみ|だけ|しか(?:適用|発揮)されない)",
    lambda per, count: Line("limit", blocks.limit(f"{per}{count}回")),
)
rule(
    "idiom",
    "(?:この特技は)?1回の(?:攻撃|メインプロセス)に(?:対して|対し|つき)1回(?:まで|のみ|だけ)?(?:使用可能|使用できる|有効)",
    Reminder("once an attack"),
)
rule(
    "idiom",
    "この効果は1回の(?:攻撃|メインプロセス)(?:につき|中に|に対して)1[回度](?:(?:だけ|のみ|まで)(?:適用される|発揮される|有効)?|しか(?:適用|発揮)されない)",
    Reminder("once an attack"),
)
rule("idiom", "この特技は同じメインプロセスで複数回使用できる", Line("repeatable", True))
rule("idiom", r"あなたは\[?所持品スロット\]?を\d+[つ個]持つ", Reminder("bag slots"))
rule("idiom", "(?:この)?アイテムに<tag>タグを追加する", lambda tag: Line("tag", str(tag)))
rule("idiom", "この特技のタグに<tag>を追加する", lambda tag: Line("tag", str(tag)))
rule("idiom", "この特技のタグに選択したタグを追加する", Line("tag", "Chosen"))
rule("idiom", "この特技をブリーフィングで使用する時、1つのブリーフィングで複数回使用できる", Line("repeatable", True))
rule("idiom", "取得には<skills>(?:の?いずれか)?の取得が必要", lambda listed: Line("needs", listed[0]))
rule("idiom", r"\[([男女])性\]専用", lambda sex: Line("needs", ("Male" if sex == "男" else "Female",)))
rule(
    "idiom",
    "(?:あなたは|使用時に)?<thing_list>(?:から|のうち)(?:いずれか)?1つを?選(?:ぶ|択する)",
    lambda listed: Line("choose", Things(listed[0]).names),
)
rule(
    "idiom",
    "(?:この(?:特技|攻撃)の)?(?:「対象」|対象)(?:の数)?は、?<formula>(?:体(?:[にと]なる|とする|まで)?$|[にと]等しい)",
    lambda count: Line("target", f"{count} targets"),
)
rule(
    "idiom",
    "選択する対象の数は、?<formula>以下でなければならない",
    lambda most: Requires(Compare("Targets", "<=", most)),
)
rule(
    "idiom",
    r"すべての対象は互いに(\d)Sq(?:同士の距離|以内)に(?:収まって)?いなければならない",
    lambda most: Requires(Compare("Spread", "<=", most)),
)
rule(
    "idiom",
    r"(?:この(?:行動|特技|攻撃)|これ)は\[?EXパワー\]?(?:として扱う|として扱われる|である)",
    Line("tag", "EX Power"),
)
rule("idiom", "この特技のヘイト上昇値は<formula>[にと]等しい", lambda amount: Price("Hate", amount))
rule("price", "【因果力】<formula>点を消費する", lambda fate: Price("Fate", fate))
rule("price", r"(\d)以下の【因果力】を消費する", lambda most: Price("Fate", f"0 to {most}"))
rule("price", "【HP】を?<formula>点を?(?:消費する|失う|支払う)", lambda hp: Price("HP", hp))
rule("price", "<formula>点の【HP】を消費する", lambda hp: Price("HP", hp))
rule("price", r"<tag>タグを任意の数失う", lambda tag: Price("Tag", "1 or more", (tag,)))
rule("idiom", "コストとして、?(?:あなた[はの])?<price>")
rule("idiom", "0でもよい", Reminder("not below zero"))
rule("value", r"消費した【因果力】|コストとして失う\[[^\[\]]+\]タグの数", "Spent")
rule(
    "predicate",
    "(?:コストとして、?)?(あなたは)?(?:直[後前]の|(?<=として))マイナー(?:アクション)?(?:を1回|1回を|を|も)(?:(失う|消費する)|失い|消費し)",
    lambda user, closed: (Clause(Requires(Rider("Minor")), topic="self" if user else ""), not closed),
)
rule(
    "idiom",
    "(?:この特技は)?再利用(?:可能(?:[とに]なる)?|可|してもよい)|この特技[をは](?:再び|もう1回)使用できる|(?:この特技[をは])?再利用できる",
    Happens("regain use", "paid"),
)
rule(
    "idiom",
    "(?:この(?:特技|行動)[のは])?使用回数[はをが](?:消費(?:され|し)ない|(?:1回)?回復する|減らない)",
    Happens("regain use"),
)
rule(
    "idiom",
    "(?:この特技は)?シーンの?最初のセットアップ(?:プロセス)?[にで]?のみ使用(?:可能|できる)",
    Requires(Compare("Round", "=", "1")),
)
rule(
    "idiom",
    "(?:この特技(?:は、?(?:連続した|2)ラウンド(?:で|に|連続で|連続して|続けて)は?|を使用した次のラウンドに?は、?(?:この特技[をは])?)"
    "|次のラウンド(?:の間|には?|は)、?(?:あなたは)?この特技[をは])使用(?:することは|することが)?できない",
    Requires(negated(Happened("self", Event("Acted", act=Act(which="this")), "last round"))),
)
rule(
    "idiom",
    "対象は<things>(?:で|を持ってい|を受けてい)なければならない",
    lambda things: Targets(Party("target", Has("", things.names))),
)
rule("idiom", "同意する者のみ対象にできる", Reminder("willing targets"))
rule(
    "idiom",
    "あなた以外の同意する者のみ対象にできる",
    (Reminder("willing targets"), Targets(Party("self"), barred=True)),
)
rule(
    "idiom",
    "直前の攻撃で(?:HP)?ダメージを受けたキャラクター(?:を対象とする|のみ対象に(?:選択)?できる)",
    UsedOn(Event("Damaged", Party("target"))),
)
rule(
    "idiom",
    "直前の攻撃で(?:HP)?ダメージを受けた、?<party>を対象とする",
    lambda party: (UsedOn(Event("Damaged", Party("target"))), Targets(party)),
)
rule(
    "idiom",
    r"あなたの攻撃ではヘイトダメージが発生せず、?\[ヘイトアンダー\]の防御ボーナスも得られない",
    Reminder("gimmick attacks"),
)
rule(
    "idiom",
    r"(?:あなた(?:を対象として|に対して?|に))?「解除難易度:(\d{1,3})」の《プロップ解除》に成功(?:すると|した場合)、?"
    r"あなたは\[戦闘不能\][とに]なる",
    lambda number: Line("disable_difficulty", int(number)),
)
