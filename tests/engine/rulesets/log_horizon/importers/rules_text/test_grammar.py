"""The parser that front ends are built on, and its bound."""

import pytest

from engine.rulesets.log_horizon.importers.rules_text.grammar import Grammar, ensure
from engine.rulesets.log_horizon.importers.rules_text.japanese import front_end
from engine.rulesets.log_horizon.importers.rules_text.japanese.verbs import JAPANESE
from engine.rulesets.log_horizon.importers.skills import compile_skill
from tests.engine.rulesets.log_horizon.importers.test_compiled_skills import ATTACK


def sums():
    grammar = Grammar()
    grammar.rule("number", r"(\d+)", int)
    grammar.words("number", {"one": 1, "two": 2})
    grammar.rule("more", r"\+<number>")
    grammar.rule("sum", "<number><more*>(!)?", lambda first, rest, loud: (first + sum(rest)) * (10 if loud else 1))
    return grammar


@pytest.mark.parametrize(("text", "value"), [("7", 7), ("one+20+two", 23), ("1+2!", 30), ("1+", None), ("1+2?", None)])
def test_a_reading_covers_every_character(text, value):
    assert sums().parse("sum", text) == value


def test_a_meaning_may_refuse_and_leave_the_phrase_to_a_later_rule():
    grammar = sums()
    grammar.rule("kind", "<number>", lambda number: ensure(number % 2) or "odd")
    grammar.rule("kind", "<number>", "even")
    assert [grammar.parse("kind", text) for text in ("3", "4")] == ["odd", "even"]


def test_a_sentence_with_too_many_readings_is_given_up():
    grammar, calls = Grammar(), []
    for name in "abcdef":
        grammar.rule("letter", "x", name)
    grammar.rule("word", "<letter+>", calls.append)
    assert grammar.parse("word", "x" * 12) is None
    assert not calls


def test_every_japanese_rule_compiles_and_names_symbols_that_exist():
    assert JAPANESE.parse("verb", "する")
    used = {part for rules in JAPANESE.rules.values() for rule in rules for part in rule.parts if isinstance(part, str)}
    assert {symbol.rstrip("?*+") for symbol in used} <= {*JAPANESE.rules, *JAPANESE.lexicon}
    assert front_end.read("対象に［放心］を与える。", False).passages[0].sentences[0].clauses


@pytest.mark.parametrize(
    "text",
    [
        "［" * 190 + "1" + "］" * 190,
        "［放心］" * 95 + "を与える。",
        "対象の【魔力】と" * 45 + "に＋1する。",
        "［火炎］タグを持つ" * 40 + "対象に［放心］を与える。",
        "「" * 1900,
        "〔因果力1〕ダメージに＋1する。" * 100,
        "対象に［追撃:1］を与える。" + "".join(f"〔因果力{n}〕［追撃］の強度に＋1する。" for n in range(1, 28)),
    ],
    ids=range(7),
)
def test_a_text_built_to_explode_is_left_to_the_gm(text):
    assert compile_skill("it", ATTACK, text).skill["automation"] != "full"
