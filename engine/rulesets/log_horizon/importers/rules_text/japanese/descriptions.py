"""Parties that are known by what they have done, and two parties at once."""

from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure
from engine.rulesets.log_horizon.importers.rules_text.japanese.actions import Quantity, joined
from engine.rulesets.log_horizon.importers.rules_text.japanese.parties import described, merged
from engine.rulesets.log_horizon.importers.rules_text.japanese.things import with_other
from engine.rulesets.log_horizon.importers.rules_text.japanese.verbs import JAPANESE, rule
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    TARGET,
    USER,
    Act,
    Compare,
    Event,
    Happened,
    On,
    Party,
    Place,
    Rider,
    Role,
    all_of,
)

_WHOEVER = "(?:キャラクター|対象|相手|者)"


@JAPANESE("party", "<modifier*><head><how_many?>(?:、?および|と)、?(?:あなた|自身)(?=[はにの])")
def _with_the_user(modifiers: tuple[Party, ...], head: Party, count: str | None) -> Party:
    party = described(modifiers, head, count)
    ensure(party.role == "anyone" and party.place and not party.count)
    return USER.but(also=merged(party, Party(besides="self")))


@JAPANESE("party", "(?:あなた|自身)(?:、?および|と(?!同じ|別の|隣接))、?<modifier+><head><how_many?>")
def _after_the_user(modifiers: tuple[Party, ...], head: Party, count: str | None) -> Party:
    return _with_the_user(modifiers, head, count)


rule("head", "あなたの(?:味方|仲間)", Party(side="friend"))
rule(
    "party",
    r"(?:\[防御判定\]に成功した|この攻撃を回避した|(?:この)?攻撃が命中しなかった)対象",
    Party("target", all_of(Rider("Effect"), Happened("", Event("Passed", words=("dodge",))))),
)
rule(
    "party",
    f"あなたに(?:対して)?<act>を行った{_WHOEVER}(?=[はに].*終了時)",
    lambda act: Party("other", by=Event("Targeted", USER, act)),
)
rule(
    "party",
    f"あなたの<act>が命中した{_WHOEVER}",
    lambda act: Party("other", by=Event("Passed", USER, act, ("hit",))),
)


def _near(place: Place, head: Party) -> Party:
    ensure(place.centre == "self" and place.farthest is not None and not place.nearest and not head.role)
    return merged(head.but(role="anyone"), Party(place=place))


@JAPANESE("party", "<place>でメインプロセスを(開始|終了)した<head>")
def _whose_turn(place: Place, moment: str, head: Party) -> Party:
    party = _near(place, head)
    return party.but(by=Event("Turn Start" if moment == "開始" else "Turn End", party))


@JAPANESE("party", "<place>(?:から|を)(?:離れ(?:る|ようとした)|移動(?:する|しようとした))<head>")
def _leaver(place: Place, head: Party) -> Party:
    ensure(place.farthest == 0)
    party = _near(place, head)
    return party.but(by=Event("Leaves", party))


@JAPANESE(
    "plain_modifier",
    r"(?:あなた(?:から(\d)Sq以内|と同じSq)(?:にいる|の))(?=(?:対象|キャラクター|相手)(?:への|からの|に対する))",
)
def _so_near(squares: str | None) -> Party:
    return Party(test=Compare("Distance", "<=", squares or "0"))


rule("source", "<act>から(?=受ける)")
rule(
    "quantity",
    "<plain_party>から受ける(?:予定の)?<hurt>",
    lambda party, hurt: Quantity(("damage_taken",), act=joined(with_other(party), hurt.act)),
)
rule(
    "quantity",
    "<role>が<plain_party>から受ける(?:予定の)?<hurt>",
    lambda who, party, hurt: Quantity(("damage_taken",), Party(who), joined(with_other(party), hurt.act)),
)
rule(
    "quantity",
    "<source>受ける(?:予定の)?<hurt>",
    lambda act, hurt: Quantity(("damage_taken",), act=joined(act, hurt.act)),
)

rule(
    "party", "対象(?:の|とな(?:った|る))(エネミー|PC)", lambda side: TARGET.but(side="pc" if side == "PC" else "enemy")
)

rule("party", "射程内(?:にいる|の)<head>(?=が)", lambda head: merged(TARGET, head))
rule("party", "あなたの攻撃の対象(?=に.*含まれ)", Party("other"))
rule(
    "plain_modifier",
    "<prop>(?:の中|内|の上|上|[のが]あるSq|の影響下)?に(?:いる|接触している)",
    lambda prop: Party(test=On("", prop.name)),
)


@JAPANESE("party", rf"<act>(?:で|に対する|に対して)\[防御判定\]に失敗した{_WHOEVER}")
def _undodging(act: Act) -> Party:
    ensure(act.by == "self" or act.span)
    return Party("other", by=Event("Hits", USER, act.but(by=""), ("Failed Dodge",)))


rule("head", "あなたの配下(?:の?エネミー)?", Party(side="minion", besides="self"))


rule(
    "party",
    rf"あなたの<act>(?:で|によって)\[戦闘不能\]になった{_WHOEVER}",
    lambda act: Party("other", by=Event("Defeats", USER, act)),
)


@JAPANESE("party", r"<modifier+><head><how_many?>\((?:ただし)?<role>[をは]除く\)")
def _all_but(modifiers: tuple[Party, ...], head: Party, count: str | None, who: Role) -> Party:
    party = described(modifiers, head, count)
    ensure(party.role == "anyone" and party.place)
    return merged(party, Party(besides=who))
