"""Happenings other than damage, statuses and checks: hits and misses, comings and goings, healing and Hate."""

from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure
from engine.rulesets.log_horizon.importers.rules_text.japanese.actions import Going, Quantity, joined
from engine.rulesets.log_horizon.importers.rules_text.japanese.amounts import Number
from engine.rulesets.log_horizon.importers.rules_text.japanese.arguments import BARE, Arguments, Marked
from engine.rulesets.log_horizon.importers.rules_text.japanese.events import happening
from engine.rulesets.log_horizon.importers.rules_text.japanese.parties import merged
from engine.rulesets.log_horizon.importers.rules_text.japanese.things import GROUPS, Things, with_other
from engine.rulesets.log_horizon.importers.rules_text.japanese.verbs import rule
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    ANY_ACT,
    SOMEONE,
    USER,
    Act,
    Compare,
    Event,
    EventKind,
    Figure,
    Party,
    Place,
)


def _is_an_attack(act: Act) -> bool:
    return act.which == "this" or any("Attack" in word for group in act.groups for word in group)


def _bare(act: Act) -> Act:
    return act.but(by="", groups=tuple(group for group in act.groups if group != ("Attack",)))


@happening("hit, succeed, fail, dodge", "plain, not")
def _lands_or_not(arguments: Arguments) -> Event:
    verb = arguments.verb
    attack = arguments.need(Act, "が を に", _is_an_attack)
    if verb.sense == "dodge" and not verb.voice:
        ensure(verb.mood == "plain" and attack.by != "self")
        return Event("Passed", act=_bare(attack), words=("dodge",))
    ensure((attack.by == "self" or arguments.has(Party, "が")) and attack.which != "this" and verb.tense == "past")
    lands = (verb.sense in ("hit", "succeed")) == (verb.mood == "plain")
    return Event("Passed" if lands else "Failed", Party(attack.by), _bare(attack), ("hit",))


rule("event_argument", "<act>の対象(?:[にと]|として)", lambda act: Marked("aimed_by", act))


@happening("become, do, pick", "plain")
def _is_targeted(arguments: Arguments) -> Event:
    act = arguments.need(Act, "aimed_by", lambda one: not (one.by or one.which) and one.groups != (("Hinder",),))
    ensure((arguments.verb.sense == "become") != (arguments.verb.voice == "passive"))
    return Event("Targeted", act=act)


@happening("do, become", "plain")
def _defeats(arguments: Arguments) -> Event:
    arguments.need(Party, "を", lambda one: one == Party(one.role, side=one.side) and one.role != "self")
    arguments.need(Things, "に と -", lambda one: set(one.names) <= {"Incapacitated", "Dead"})
    act = arguments.take(Act, "で") or ANY_ACT
    return Event("Defeats", Party(act.by), act.but(by=""))


def _mover(arguments: Arguments, place: Place) -> tuple[Party, tuple[str, ...]]:
    ensure(place.centre == "self" and place.farthest is not None and not place.nearest)
    who = arguments.need(Party, "が", lambda one: one.role in ("target", "anyone"))
    going = arguments.take(Going, "で", lambda one: not (one.squares or one.forced))
    return merged(who, Party(place=place)), going.types if going else ()


@happening("leave, move", "plain")
def _leaves(arguments: Arguments) -> Event:
    place = arguments.need(Place, "から を", lambda one: one.farthest == 0)
    ensure(not arguments.verb.tense)
    who, kinds = _mover(arguments, place)
    return Event("Leaves", who, words=kinds)


@happening("enter, move", "plain")
def _enters(arguments: Arguments) -> Event:
    place = arguments.need(Place, "に")
    ensure(arguments.verb.tense == "past")
    who, kinds = _mover(arguments, place)
    return Event("Enters", who, words=kinds, test=Compare("Distance Before", ">", str(place.farthest)))


rule("happening", "(?:現在の|その|いまいる)Sq(?:を|から)(?:離れ|移動し)た", Event("Moved"))


@happening("attack", "plain")
def _attacks(arguments: Arguments) -> Event:
    ensure(not arguments.verb.voice)
    if such := arguments.take(Party, "を に", lambda one: one.test):
        ensure(not arguments.verb.tense)
        return Event("Acts", act=joined(Act((("Attack",),)), with_other(such)))
    ensure(arguments.has(Party, "が"))
    victim = arguments.take(Party, "を に", USER.__eq__)
    kind: EventKind = "Acted" if arguments.verb.tense == "past" else "Acts"
    return Event(kind, act=Act((("Attack",), *[("At Self",)] * bool(victim))))


@happening("attack", "plain")
def _is_attacked(arguments: Arguments) -> Event:
    ensure(arguments.verb.voice == "passive" and arguments.verb.tense == "past")
    return Event("Hit")


rule("happening", "<subject?><act>(?:の使用)?を宣言した", lambda who, act: Event("Acts", who or SOMEONE, act))
rule("event_argument", "(BS|CS)(?:解除の?|を解除する)効果を", lambda group: Marked("purge", GROUPS[group]))


rule(
    "event_argument",
    r"\[<status_name>\](?:状態)?を(?:失う|失わせる|解除する)効果を",
    lambda name: Marked("purge", name),
)


@happening("receive", "plain")
def _is_purged(arguments: Arguments) -> Event:
    return Event("Purged", words=(arguments.need(str, "purge"),))


@happening("recover", "plain")
def _is_healed(arguments: Arguments) -> Event:
    hp = arguments.need(Quantity, "が", lambda one: one.stats == ("hp",) and not one.act)
    return Event("Healed", hp.owner)


@happening("raise, lower", "plain")
def _hate_changes(arguments: Arguments) -> Event:
    hate = arguments.need(Quantity, "が", lambda one: one.stats == ("hate",) and not one.act)
    return Event("Hate Changes", hate.owner, words=("Up" if arguments.verb.sense == "raise" else "Down",))


@happening("become", "plain")
def _runs_out_of_hp(arguments: Arguments) -> Event:
    hp = arguments.need(Figure, "が", lambda one: one.name == "HP")
    arguments.need(Number, "に と", lambda one: one.formula == "0" and one.bound in ("", "<="))
    act = arguments.take(Act, "で", lambda one: one.which == "this") or ANY_ACT
    return Event("Gains", Party(hp.who), act, ("Incapacitated",))


@happening("below", "plain")
def _sinks_under(arguments: Arguments) -> Event:
    hp = arguments.need(Figure, "が", lambda one: one.name == "HP")
    number = arguments.need(Number, "を", lambda one: one.formula.isdecimal() and not (one.sign or one.bound))
    return Event("Falls To", Party(hp.who), words=("HP",), test=Compare(hp, "<", number.formula))


rule("event_argument", "(?:【最大HP】の|最大値の)?半分以下[にと]", Marked("に", Number("Max HP / 2", bound="<=")))
rule(
    "happening",
    "<subject?>ダメージロールで(?:HP)?ダメージを与えた",
    lambda who: Event("Deals Damage", who or SOMEONE, words=("Main Damage",)),
)

rule("event_argument", r"<number>(?<=以[上下])の(?=\[|HP|ダメージ|..ダメージ)", lambda number: Marked(BARE, number))
rule("act_modifier", "1[回度]の(?=攻撃で)", ANY_ACT)
rule(
    "happening",
    r"あなた[がの](?:\[阻止能力\](?:で|によって))?(?:対象の|他のキャラクターの)?移動を阻止した",
    Event("Hinders", USER),
)
rule("happening", r"<subject?>1Sq移動する(?=ごと|たび)", lambda who: Event("Enters", who or SOMEONE))
rule(
    "happening",
    "(?:その判定に)?(成功|失敗)(?:した|する(?=と))",
    lambda how: Event("Passed" if how == "成功" else "Failed"),
)
rule(
    "occasion",
    "<role>の次のメインプロセスの?開始時(?!まで)",
    lambda who: Event("Turn Start", Party(who), words=("next",), which="this"),
)
