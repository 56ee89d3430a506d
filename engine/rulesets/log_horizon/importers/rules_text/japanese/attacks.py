"""Clauses on how an attack is resolved: what it sets off, what it passes over, and how its check comes out."""

from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure
from engine.rulesets.log_horizon.importers.rules_text.japanese.actions import Hurt, Quantity
from engine.rulesets.log_horizon.importers.rules_text.japanese.amounts import Number
from engine.rulesets.log_horizon.importers.rules_text.japanese.arguments import BARE, Arguments, adverb
from engine.rulesets.log_horizon.importers.rules_text.japanese.clauses import Said, main, subject
from engine.rulesets.log_horizon.importers.rules_text.japanese.predicates import owned
from engine.rulesets.log_horizon.importers.rules_text.japanese.things import Things
from engine.rulesets.log_horizon.importers.rules_text.japanese.verbs import rule
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import OBJECT, SOMEONE, USER, Act, Party, Span
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import ALL, Alter, Change, Happens, Ref, Status
from engine.rulesets.log_horizon.model.vocabulary import ELEMENTS

_THIS = Act(which="this")
_BY_WHAT = "は で に には"


def _attack(arguments: Arguments) -> Act | None:
    """The skill's own, or those of its user."""
    if arguments.take(Ref, _BY_WHAT, Ref("damage").__eq__):
        return _THIS
    hurt = arguments.take(Hurt, _BY_WHAT, lambda one: one.act.by == "self")
    return hurt.act if hurt else arguments.take(Act, _BY_WHAT, lambda one: one == _THIS or one.by == "self")


@main("set off", "plain, not, cannot")
def _sets_off(arguments: Arguments) -> Said:
    attack, things = _attack(arguments), arguments.need(Things, "を が は")
    number = arguments.take(Number, BARE, lambda one: one.unit == "count")
    arguments.take(Number, "ではなく", Number("1", "count").__eq__)
    count = str(getattr(things.items[0], "count", "")) or (number.formula if number else "1")
    arguments.said("as if undodged")
    ensure(len(things.items) == 1 and (count == ALL or count.isdecimal()))
    which = "none" if arguments.verb.mood != "plain" else {ALL: "all", "1": "one"}.get(count)
    if things.items[0] == Status("Weakness") and attack == _THIS and which == "one":
        return (Clause(Alter(Ref("damage"), (("weakness", True),))),)
    ensure(things.names == ("Pursuit",))
    if attack == _THIS and which:
        return (Clause(Alter(Ref("damage"), (("pursuit", which),))),)
    if attack:
        ensure(which in ("all", None))
        more = Change("pursuits_set_off", "99" if which else str(int(count) - 1), act=attack.but(by="", span=Span()))
        return (Clause(more, USER, span=attack.span),)
    ensure(which in ("one", "all"))
    return (Clause(Happens("set off pursuit", which or ""), owned(subject(arguments), things)),)


adverb(
    r"(?:(?:二次)?対象が)?\[(?:防御|回避|抵抗)判定\]に失敗した(?:かのように|ものとして|時と同(?:様|じよう)に)",
    "as if undodged",
)


def _by_an_attack(arguments: Arguments) -> tuple[Act, str]:
    """With the particles of what it passes over."""
    attack = _attack(arguments)
    ensure(attack and (arguments.verb.sense, arguments.verb.mood) in (("negate", "plain"), ("work", "not")))
    assert attack
    return attack, "は が" if arguments.verb.voice == "passive" else "を"


@main("negate, work", "plain, not")
def _passes_over_cancel(arguments: Arguments) -> Said:
    attack, cases = _by_an_attack(arguments)
    things = arguments.need(Things, cases, lambda one: one.owner != "self" and len(one.items) == 1)
    (cancel,) = things.items
    ensure(isinstance(cancel, Status) and cancel == Status("Cancel", against=cancel.against))
    against = getattr(cancel, "against", ())
    ensure(set(against) <= set(ELEMENTS))
    words = [f"{element} Cancel" for element in against] or ["Cancel"]
    act = attack.but(by="", span=Span())
    return tuple(Clause(Happens("ignore", word, act), USER, span=attack.span) for word in words)


@main("negate, work", "plain, not")
def _passes_over_defenses(arguments: Arguments) -> Said:
    attack, cases = _by_an_attack(arguments)
    defenses = arguments.need(Quantity, cases, lambda one: all(stat.endswith("_defense") for stat in one.stats))
    ensure(attack == _THIS and defenses.owner in (SOMEONE, Party("target")) and not defenses.act)
    return tuple(Clause(Change(stat, "0", "set", act=_THIS, against=True), OBJECT) for stat in defenses.stats)


@main("become, do, treat", "plain")
def _comes_out_so(arguments: Arguments) -> Said:
    if not arguments.take(Act, "は を", _THIS.__eq__):
        made = arguments.need(Quantity, "は を", lambda one: not (one.act.groups or one.act.span))
        ensure(made.stats == ("checks",) or (made.stats == ("hit",) and made.act == _THIS))
    return (Clause(arguments.need(Happens, "に と として")),)


rule("noun", r"\[?クリティカル\]?(?:したもの|扱い)?", Happens("outcome", "critical"))
rule("noun", r"\[?ファンブル\]?(?:したもの|扱い)?", Happens("outcome", "fumble"))
rule("noun", r"\[?自動成功\]?", Happens("outcome", "sure"))
rule("idiom", "この(?:攻撃|特技)は(?:必ず|自動的に|自動で)命中する", Happens("outcome", "sure"))
rule(
    "idiom",
    r"(?:この(?:攻撃|特技)は、?)\[隠密\](?:状態)?の(?:キャラクター|対象)(?:も|でも|であっても)対象に(?:選択)?(?:できる|することができる)",
    Clause(Happens("ignore", "Hidden", _THIS), USER),
)
rule(
    "idiom",
    r"この(?:攻撃|特技)は、?(?:至近(?:距離)?|同じSq)(?:の対象|にいる対象)?(?:にも|に対しても|でも)(?:使用できる|行える|使用可能)",
    Clause(Happens("ignore", "Point Blank", _THIS), USER),
)
rule(
    "idiom",
    r"(?:この(?:攻撃|特技)の)?対象(?:の?数)?[にをがは]?(?:\+(\d)体(?:する|される)?|(?:さらに)?(\d)体(?:追加する|追加できる|増やす|増える))",
    lambda signed, more: Clause(Change("targets", signed or more, act=_THIS), USER),
)
rule(
    "idiom",
    r"この(?:(?:攻撃|特技)(?:の|による))?ダメージは、?\[軽減\](?:できない|されない|の(?:効果|影響)を受けない)",
    Clause(Happens("ignore", "Cancel", _THIS), USER),
)
