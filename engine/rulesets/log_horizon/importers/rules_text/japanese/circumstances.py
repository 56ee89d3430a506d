"""Conditions on the ground underfoot, on what a round has brought, and on how a roll or an attack came out."""

from engine.rulesets.log_horizon.importers import terms
from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure
from engine.rulesets.log_horizon.importers.rules_text.japanese.states import Prop
from engine.rulesets.log_horizon.importers.rules_text.japanese.things import STATUS_NAMES
from engine.rulesets.log_horizon.importers.rules_text.japanese.verbs import JAPANESE, rule
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    SOMEONE,
    USER,
    Act,
    Compare,
    Event,
    Happened,
    Test,
    any_of,
)

# The rulebook's props, by the name or tag that the table's own have.
_PROPS = {"暗闇": "Darkness", "水中": "Liquid, 水中"}
_AND_THE_LIKE = "(?:(?:や|および|もしくは)類似の?(?:プロップ|効果))?"

rule("prop", f"(?:プロップ)?【([^【】]{{1,20}})】(?:プロップ)?{_AND_THE_LIKE}", lambda name: _prop(name))
rule("prop", r"\[<word>\](?:タグを持つ)?プロップ", lambda tag: Prop(f"{tag} Prop"))
rule("state_noun", "<prop>(?:の中|内|の上|上|[のが](?:ある|存在する)Sq|のSq|の影響下|の効果範囲内|と同じSq|(?=に接触))")


def _prop(name: str) -> Prop:
    ensure(name not in terms.FIGURES and name not in STATUS_NAMES and name not in ("HP", "ヘイト", "因果力"))
    return Prop(_PROPS.get(name, name))


@JAPANESE("way", "<prop>(?:[のが](?:ある|存在する)Sq|のSq|の上)[にへ]")
def _onto(prop: Prop) -> tuple[str, str]:
    return "ends_on", prop.name


@JAPANESE("rounds", "<happening>ラウンド")
def _round_in_which(event: Event) -> Test:
    ensure(event.who in (SOMEONE, USER) and event.kind in ("Damaged", "Hit", "Acted", "Moved", "Gains"))
    ensure(not event.test)
    return Happened(event.who.role, event.but(who=SOMEONE), "round")


rule(
    "state",
    "(?:あなたが)?前のラウンドに(?:も)?(?:この特技を)?使用し(?:てい)?た",
    (Happened("self", Event("Acted", act=Act(which="this")), "last round"), False),
)


@JAPANESE("state", "(?:(?:ダイスの|その)?出目が)?(奇|偶)数(?:だった|である|の(?!ラウンド)|(?=なら))")
def _odd_or_even(kind: str) -> tuple[Test, bool]:
    return any_of(*(Compare("Rolled", "=", str(face)) for face in range(1 if kind == "奇" else 2, 13, 2))), False


rule(
    "state",
    r"(?:この攻撃で)?(?:対象に)?与えた(?:HP)?ダメージが(\d+)点?以上(?:だった|である|の|(?=なら))",
    lambda least: (Compare("Damage Dealt", ">=", least), False),
)
