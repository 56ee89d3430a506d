"""Clauses joined into sentences, and the headings of riders."""

import re

from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure
from engine.rulesets.log_horizon.importers.rules_text.japanese.amounts import Number
from engine.rulesets.log_horizon.importers.rules_text.japanese.arguments import Arguments, Marked
from engine.rulesets.log_horizon.importers.rules_text.japanese.clauses import Said, finish, main
from engine.rulesets.log_horizon.importers.rules_text.japanese.states import holding
from engine.rulesets.log_horizon.importers.rules_text.japanese.things import GROUPS, STATUS_NAMES, listing, word
from engine.rulesets.log_horizon.importers.rules_text.japanese.verbs import JAPANESE, Verb, rule
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    SOMEONE,
    TARGET,
    USER,
    Compare,
    Event,
    Figure,
    Has,
    Joined,
    Party,
    Rider,
    Role,
    Test,
    about,
    any_of,
    negated,
    roles_in,
)
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import Statement
from engine.rulesets.log_horizon.model.statuses import BAD

Idiom = Statement | Clause | tuple[Statement | Clause, ...]

_OF_THE_ROUND = ("Scene Start", "Setup", "Cleanup")

rule("part", "<setting>")
rule("part", "<argument>")
rule("predicate", "<idiom>", lambda idiom: (idiom, False))


def _said_once(marked: tuple[Marked, ...]) -> tuple[Marked, ...]:
    """In "When you fall, you..." and "When you fall, the target...", Japanese may mark both subjects as topics."""
    topics = [at for at, one in enumerate(marked) if one.case == "は" and isinstance(one.value, Party)]
    if len(topics) != 2 or marked[topics[0]].value not in (USER, TARGET):
        return marked
    first, second = topics
    who, between = marked[first].value, marked[first + 1 : second]
    assert isinstance(who, Party)
    ensure(between and all(one.case in ("if", "when", "adverb") for one in between))
    ensure(any(one.case != "adverb" for one in between))
    return (*marked[:first], *(_of(who, one) for one in between), *marked[second:])


def _of(who: Party, setting: Marked) -> Marked:
    value = setting.value
    if isinstance(value, Event):
        return Marked("when", value.but(who=who) if value.who == SOMEONE and value.kind not in _OF_THE_ROUND else value)
    return Marked("if", about(value, who.role)) if isinstance(value, Test) else setting


@JAPANESE("clause", "<part*><predicate>")
def _idiomatic(marked: tuple[Marked, ...], predicate: tuple[Idiom, bool]) -> tuple[Said, bool]:
    idiom, opened = predicate
    said = tuple(
        one if isinstance(one, Clause) else Clause(one) for one in (idiom if isinstance(idiom, tuple) else (idiom,))
    )
    arguments = Arguments(_said_once(marked), Verb())
    arguments.topic = said[0].topic
    said = finish(arguments, said)
    ensure(not arguments.left)
    return said, opened


@JAPANESE("clause", "<part*><verb>")
def _clause(marked: tuple[Marked, ...], verb: Verb) -> tuple[Said, bool]:
    return main.read(_said_once(marked), verb), verb.open


# "With +5 to its damage, use 《X》" is one clause.
@JAPANESE("linked", "<clause>(?!(?<=[\\dD]を得て)(?:即座に)?《)(?:つつ|ながら)?、?")
def _goes_on(clause: tuple[Said, bool]) -> tuple[Said, str]:
    ensure(clause[1])
    return clause[0], ""


@JAPANESE(
    "linked",
    "<clause>(。|か、?(?:もしくは)?|が、|と同時に、?|とともに、?|(?<=[るう])、(?=その後|さらに|また|ただし|この))",
)
def _joined_on(clause: tuple[Said, bool], joint: str) -> tuple[Said, str]:
    ensure(not clause[1])
    return clause[0], "or" if joint.startswith("か") else ""


@JAPANESE("linked", "<part+>(?<=[」点体q]に、)")
def _with_the_verb_left_out(marked: tuple[Marked, ...]) -> tuple[Said, str]:
    return main.read(marked, Verb("change")), ""


@JAPANESE("linked", "<part*><verb>(?:後[にで]?|上で|うえで|のちに?)、?")
def _and_afterwards(marked: tuple[Marked, ...], verb: Verb) -> tuple[Said, str]:
    ensure(verb.tense == "past")
    return main.read(marked, verb.but(tense="")), ""


@JAPANESE("sentence", "<linked*><clause>")
def _sentence(earlier: tuple[tuple[Said, str], ...], last: tuple[Said, bool]) -> Said:
    ensure(not last[1])
    clauses: list[Clause] = []
    link = ""
    for said, next_link in (*earlier, (last[0], "")):
        ensure(not link or len(said) == len(clauses) == 1)
        clauses += [clause.but(link=link or clause.link) for clause in said]
        link = next_link
    # Only the party of a clause can be two.
    ensure("also=Party" not in repr(clauses))
    return tuple(clauses)


_PLAIN_RIDERS = {
    "マイナー": "Minor",
    "マイナーアクション": "Minor",
    "ヘイトトップ": "Hate Top",
    "ヘイトアンダー": "Hate Under",
    "クリティカル": "Critical",
    "ファンブル": "Fumble",
    "確定効果": "Effect",
    "判定成功": "Success",
    "判定失敗": "Failure",
    "取得効果": "Bonus",
    "追加判定": "Extra",
}
_NUMBERED_RIDERS = {"CR": "CR", "SR": "SR", "IR": "IR", "ヘイト": "Hate", "因果力": "Fate", "達成値": "Result"}
_PLAIN_RIDERS |= {"命中": "Success", "攻撃成功": "Success", "攻撃失敗": "Failure", "マイナー消費": "Minor"}
JAPANESE.words("rider", {text + end: Rider(name) for text, name in _PLAIN_RIDERS.items() for end in ("", "時")})
rule(
    "rider",
    r"【?(CR|SR|IR|ヘイト|因果力|達成値)】?:?(\d{1,3})(?:点?消費|点|以上)?",
    lambda name, number: Rider(_NUMBERED_RIDERS[name], int(number)),
)
rule("rider", r"(\d)D:(\d+)(以上|以下)?", lambda dice, face, bound: Rider(f"{dice}D: {_faces(face, bound)}"))
rule("rider", r"(\d)D:(\d)[、・](\d)", lambda dice, one, other: any_of(*(Rider(f"{dice}D: {n}") for n in (one, other))))
rule("rider", "<rounds>")
rule("rider", r"(\d)D:(\d+)[~〜-](\d+)", lambda dice, least, most: Rider(f"{dice}D: {least}-{most}"))


def _faces(face: str, bound: str | None) -> str:
    return {"以上": f"{face}+", "以下": f"1-{face}"}.get(bound or "", face)


@JAPANESE("trait", r"([^\[\]:()【】、・&〕]+?)(?:状態)?(?=$|[、&〕]|もしくは|or)")
def _bare_trait(text: str) -> Test:
    if found := re.fullmatch("(.+?)(?:なし|以外)", text):
        return negated(_bare_trait(found[1]))
    standings = {"ヘイトトップ": "Hate Top", "ヘイトアンダー": "Hate Under"}
    return Has("", (STATUS_NAMES.get(text) or standings.get(text) or word(text),))


rule("specific_trait", "<things>", lambda things: holding("", things))
rule("specific_trait", "<things>以外(?!の)", lambda things: negated(holding("", things)))
rule(
    "specific_trait",
    "<figure_name>が?<number>",
    lambda name, number: _threshold(name, number),
)
rule(
    "specific_trait",
    r"(\d)(?:つ|個|種類)以上のBS|BS(\d)(?:つ|個|種類)以上",
    lambda one, other: Compare(Figure("", "Bad Statuses"), ">=", one or other),
)
rule("specific_trait", "【?HP】?が?(?:半分|50%)以下", Compare(Figure("", "HP x 2"), "<=", Figure("", "Max HP")))
rule("specific_trait", "(BS|CS)なし", lambda group: negated(Has("", (GROUPS[group],))))
rule("specific_trait", "至近(?:距離)?(以外)?", lambda far: Compare("Distance", ">" if far else "=", "0"))
rule("specific_trait", r"\[?<word>\]?タグ(?:なし|を持たない)", lambda tag: negated(Has("", (tag,))))
rule("specific_trait", r"([^\[\]:、&〕]{1,12})タグ(?=[、&〕])", lambda tag: Has("", (word(tag),)))
rule(
    "specific_trait", r"\[?([^\[\]:、&〕\d]{1,12}?)\]?(?:タグ)?(\d)[つ個]以(上|下)", lambda *said: _so_many_tags(*said)
)
rule("specific_trait", "<status_name>以外のBS", lambda name: Has("", tuple(other for other in BAD if other != name)))
rule(
    "specific_trait",
    r"(軽減|弱点)\(<word>\)",
    lambda name, tag: Compare(Figure("", f"{STATUS_NAMES[name]}({tag})"), ">=", "1"),
)
rule("specific_trait", r"CR(\d+)", lambda rank: Compare(Figure("", "CR"), ">=", rank))
rule("specific_trait", "<test>")
rule("any_trait", "<specific_trait>")
rule("any_trait", "<trait>")
listing("traits", "any_trait")


def _so_many_tags(tag: str, count: str, bound: str) -> Test:
    """`Has` lets the word be checked as a tag."""
    held, counted = Has("", (word(tag),)), Figure("", f"Tags({word(tag)})")
    if bound == "上":
        return Joined("and", (held, Compare(counted, ">=", count)))
    return any_of(negated(held), Compare(counted, "<=", count))


def _threshold(name: str, number: Number) -> Test:
    ensure(number.bound)
    return Compare(Figure("", name), number.bound, number.formula)


@JAPANESE("rider", "<role>:<traits>")
def _subject_is(who: Role, listed: tuple[tuple[Test, ...], bool]) -> Test:
    tests = listed[0]
    if all(isinstance(test, Has) for test in tests):
        return Has(who, tuple(word for test in tests if isinstance(test, Has) for word in test.words))
    return about(any_of(*tests), who)


rule(
    "rider",
    "コネ:([^&〕:]+)",
    lambda names: Rider(f"Connection: {'Target' if names == '対象' else ', '.join(names.split('、'))}"),
)
rule("rider", "サブ職業?:([^&〕:]+)", lambda names: Has("self", tuple(names.split("、"))))
rule("rider", "<test>")
rule("other_rider", "(?:もしくは|or)<rider>")
rule("either_rider", "<rider><other_rider*>", lambda first, rest: any_of(first, *rest))
rule("next_rider", "(?:&|〕〔|かつ)<either_rider>")


@JAPANESE("heading", "〔<either_rider><next_rider*>〕")
def _heading(first: Test, rest: tuple[Test, ...]) -> tuple[Test, ...]:
    """A subject is said once for all."""
    return first, *(about(test, next(iter(roles_in(first)), "")) for test in rest)


@JAPANESE("heading", "〔<role>:<traits>&<traits>〕")
def _twice_of_one(who: Role, *listed: tuple[tuple[Test, ...], bool]) -> tuple[Test, ...]:
    return tuple(_subject_is(who, one) for one in listed)
