"""What every main clause may have, whatever its verb: a subject, a link, conditions, a moment and a duration."""

import re
from functools import reduce

from engine.rulesets.log_horizon.importers import blocks
from engine.rulesets.log_horizon.importers.rules_text.formulas import times
from engine.rulesets.log_horizon.importers.rules_text.grammar import Misfit, ensure
from engine.rulesets.log_horizon.importers.rules_text.japanese.arguments import Arguments, Frames, Marked, adverb
from engine.rulesets.log_horizon.importers.rules_text.japanese.parties import BOTH
from engine.rulesets.log_horizon.importers.rules_text.japanese.verbs import rule
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    OBJECT,
    SOMEONE,
    TARGET,
    USER,
    Event,
    Party,
    Rider,
    Span,
    Test,
    all_of,
    sooner,
)
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import (
    ALL,
    Change,
    Damage,
    Effect,
    Heal,
    Mark,
    Price,
    Remove,
    Statement,
    Status,
)

Said = tuple[Clause, ...]

_LINKS = {
    "then": (
        "その後[にで]?|そして|続けて|その(?:上|うえ)で|(?:その|この効果が(?:実行|適用|発揮)された)場合は?"
        "|(?:(?:この)?攻撃(?:の|の?終了|した|を行った)?|ダメージの?適用の?|ダメージを与えた|効果発揮の?)直?後に?"
    ),
    "also": "さらに|(?:それと|これと)?同時に|一緒に|あわせて|[そこ]れに加え(?:て)?",
    "meanwhile": "[こそ]の(?:時(?![点に])|際に?)|ただし",
    "always": "常に",
    "apart": "また(?!は)|加えて|なお",
    "else": "そうで(?:は)?ない(?:場合は?|なら)|それ以外の(?:場合は?|(?=対象))",
}
_ORDERS = {
    "before the check": (
        r"(?:(?:この)?(?:攻撃|特技の効果発揮)|効果発揮|判定|\[(?:命中|攻撃)判定\])の?直?前(?:に|(?=、))"
        r"|(?:ダメージを与える|攻撃する|(?:攻撃|判定|\[(?:命中|攻撃)判定\])を行う)直?前に"
    ),
    "before the move": r"(?:この)?(?:移動(?:の|する)|\[(?:通常|即時)移動\](?:の|する))前に",
    "after the move": (
        "(?:この|その|攻撃後に)?移動(?:の?終了(?:後|時(?!の))に?|(?:[をが]?終了)?した(?:時点で|後に?)|の?後に?)"
    ),
    "with the move": "(?:あなたの|この)移動と同時に",
}
_DUE = ("Turn End", "Cleanup", "Setup")
for _name, _pattern in (_LINKS | _ORDERS).items():
    adverb(_pattern, _name)
adverb("即座に|自動的に|その場で(?=[、\\[《])", "at once")
adverb("再び|再度|もう1[度回]", "again")
adverb("それぞれ", "each")
adverb(r"(?:それ|\[隠密\](?:状態)?)(?:を維持した|を保った|の)ままで?", "stays so")
adverb("(?:任意の|好きな)方向[にへ]", "any way")
adverb("(?:この(?:特技|行動)[のを]?)?使用(?:した)?後に?|この(?:特技|行動)を使用すると", "in any case")
adverb(
    "(?:この)?(?:攻撃|命中|(?:攻撃|命中)?判定|\\[(?:攻撃|命中)判定\\])の成否(?:に(?:かか|関)わらず|に関係なく|を問わず)",
    "in any case",
)
rule(
    "argument",
    r"(?:(?:1?(ラウンド|シーン|シナリオ)(?:に|中に?|につき)?)1[回度](?:だけ|のみ|まで)|1度だけ)、?",
    lambda per: Marked("limit", blocks.limit(f"{per or 'シーン'}1回")),
)
adverb("コストとして", "as a cost")


def finish(arguments: Arguments, said: Said) -> Said:
    """What any clause may have: a link, conditions, a moment, a duration and a party announced as its target."""
    verb = arguments.verb
    # "It is flying" and "its HP is raised" say what "it flies" does.
    ensure(
        not verb.tense
        or (verb.tense == "state" and verb.sense in ("have", "gain", "become", "do") and verb.mood == "plain")
    )
    arguments.said("at once")
    arguments.said("each")
    if fate := arguments.take(int, "unpaid"):
        said = tuple(clause.but(avoided_by=fate) for clause in said)
    links = [name for name in _LINKS if arguments.said(name)]
    orders = [name for name in _ORDERS if arguments.said(name)]
    tests, events, span = _settings(arguments)
    ensure(len(orders) <= 1)
    if len(events) == 2:
        # "When it is hit, at the end of that Main Process..."
        ensure(
            events[0].kind not in _DUE and events[1].kind in _DUE and events[1].which != "each" and not events[1].test
        )
        said = tuple(clause.but(later=events[1]) for clause in said)
    ensure(len(events) <= 2)
    if fate := arguments.take(int, "paying", lambda _: arguments.topic in ("", "self")):
        ensure(not events and all(isinstance(clause.says, Effect) for clause in said))
        tests.append(Rider("Fate", fate))
    if arguments.said("in any case"):
        tests.append(Rider("Effect"))
    if events and all(isinstance(clause.says, Effect) for clause in said) and (limit := arguments.take(str, "limit")):
        said = tuple(clause.but(limit=limit) for clause in said)
    if arguments.said("as a cost"):
        said = tuple(Clause(_price(clause)) for clause in said)
    if per := arguments.take(str, "per"):
        said = tuple(clause.but(says=_for_each(clause.says, per)) for clause in said)
    if most := arguments.take(str, "most"):
        said = tuple(clause.but(says=_capped(clause.says, most, bool(per))) for clause in said)
    aimed = arguments.take(Party, "を対象に")
    link = "always" if "always" in links else next(iter(links), "")
    clauses = []
    for clause in said:
        who = aimed if aimed and clause.who in (SOMEONE, OBJECT, TARGET) else clause.who
        ensure(not aimed or who == aimed)
        done = clause.but(who=who, topic=arguments.topic, tests=(*tests, *clause.tests), span=sooner(clause.span, span))
        done = done.but(event=next(iter(events), clause.event), optional=verb.mood == "may" or clause.optional)
        done = done.but(link=clause.link or link, order=next(iter(orders), clause.order))
        both = (TARGET, USER) if who == BOTH else (who.but(also=None), who.also) if who.also else (who,)
        clauses += [done.but(who=one) for one in both]
    return tuple(clauses)


def _price(clause: Clause) -> Price:
    ensure(clause.who in (SOMEONE, USER))
    match clause.says:
        case Status("Fatigue", amount):
            return Price("Fatigue", amount)
        case Change("hate", amount, "add") if not amount.startswith("-"):
            return Price("Hate", amount)
        case Remove((tag,), count, True) if count != ALL:
            return Price("Tag", count or "1", (tag,))
    raise Misfit


def _capped(statement: Statement, most: str, multiplied: bool) -> Statement:
    if isinstance(statement, Mark) and statement.count and not multiplied:
        return statement.but(most=most)
    amount = str(getattr(statement, "amount", ""))
    ensure(multiplied and isinstance(statement, Change | Damage | Heal) and not re.search(r"^-|[\d)]D", amount))
    return statement.but(amount=f"min({amount}, {most})")


rule("argument", r"上限(\d+)で、?", lambda most: Marked("most", most))


def _held(who: str, group: str) -> str:
    ensure(who)
    return f"{'Target ' * (who != 'self')}{group} Statuses"


def _for_each(statement: Statement, count: str) -> Statement:
    if isinstance(statement, Status) and statement.amount and statement.name != "Pursuit":
        # Only Pursuit comes in stacks.
        ensure(not statement.count)
        return statement.but(amount=times(statement.amount, count))
    if isinstance(statement, Status | Mark):
        return statement.but(count=count if statement.count in ("", "1") else times(statement.count, count))
    ensure(isinstance(statement, Change | Damage | Heal) and getattr(statement, "how", "add") == "add")
    amount = str(getattr(statement, "amount", ""))
    size = amount.removeprefix("-")
    dice = re.fullmatch(r"(\d+)D", size)
    total = f"({times(dice[1], count)})D" if dice else times(size, count)
    return statement.but(amount="-" * amount.startswith("-") + total)


rule("per", r"<owner?>\[<word>\]タグ1[つ個]", lambda who, tag: f"{'Target ' * (who == 'target')}Tags({tag})")
rule("per", "<owner>(BS|CS)1(?:つ|個|種類)", lambda who, group: _held(who, {"BS": "Bad", "CS": "Combat"}[group]))
rule("per", "対象の【ヘイト】1点?", "Target Hate")
rule("per", "<headcount>1[体人]")
rule("per", "対象1[体人]", "Targets")
rule("per", r"この(?:攻撃|特技)で\[戦闘不能\]に(?:なった|した)(?:対象|キャラクター|PC)1[体人]", "Times(Turn: Defeats)")
rule(
    "per",
    "(?:この(?:攻撃|特技)で)?ダメージを与えた(?:対象|キャラクター)1[体人]",
    "Times(Turn: Deals Damage, Main Damage)",
)
rule("per", "(?:あなたが)?(?:このメインプロセス(?:中に|に|で))移動した(?:距離)?1Sq", "Squares Moved")
rule("argument", "<headcount>の人?数だけ、?", lambda count: Marked("per", count))
rule("argument", "<per>(?:につき|ごとに|あたり)、?", lambda count: Marked("per", count))


def _settings(arguments: Arguments) -> tuple[list[Test], list[Event], Span]:
    """A condition that follows the moment is tested then."""
    tests: list[Test] = []
    events: list[Event] = []
    for setting in arguments.every("if when"):
        if isinstance(setting, Event):
            events.append(setting)
        elif events:
            events[-1] = events[-1].but(test=all_of(events[-1].test, setting))
        else:
            tests.append(setting)
    return tests, events, reduce(sooner, arguments.every("span"), Span())


main: Frames[Said] = Frames(finish)


def subject(arguments: Arguments) -> Party:
    party = arguments.take(Party, "は も") or SOMEONE
    arguments.topic = party.role if party != BOTH and not party.also else ""
    return party


def agent(arguments: Arguments) -> None:
    """It is always the user who gives."""
    if arguments.take(Party, "は", USER.__eq__):
        arguments.topic = "self"
