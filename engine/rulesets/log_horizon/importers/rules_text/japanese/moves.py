"""Clauses that move someone, and those that say which way."""

from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure
from engine.rulesets.log_horizon.importers.rules_text.japanese.actions import Going, named
from engine.rulesets.log_horizon.importers.rules_text.japanese.amounts import Number
from engine.rulesets.log_horizon.importers.rules_text.japanese.arguments import BARE, Arguments, Marked, adverb
from engine.rulesets.log_horizon.importers.rules_text.japanese.clauses import Said, agent, main, subject
from engine.rulesets.log_horizon.importers.rules_text.japanese.things import Things
from engine.rulesets.log_horizon.importers.rules_text.japanese.verbs import rule
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    OBJECT,
    SOMEONE,
    TARGET,
    USER,
    Event,
    Party,
    Place,
    Span,
)
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import (
    Alter,
    Change,
    Forbid,
    Happens,
    Immune,
    Move,
    Ref,
    Reminder,
    Remove,
    Status,
    Void,
)

_ANCHOR = "(?:(?:対象|あなた)[がを])?(?:あなた|自身|対象)(?:のいる(?:Sq|位置)|のSq)?"
_SO = "(?:ように|方向(?:に|へと?)|形で)"
rule("way", f"{_ANCHOR}[にへ](?:接近(?:する|させる)|近づ(?:く|ける)|向かう|引き寄せる){_SO}", ("direction", "nearer"))
rule(
    "way",
    "(?:あなた|自身|対象)(?:の(?:いる)?方向?[にへ]|(?:の(?:いる)?Sq)?[にへ]向[かけ]っ?て)",
    ("direction", "nearer"),
)
rule("way", f"{_ANCHOR}から(?:離れ(?:させ)?る|離す|遠ざ(?:かる|ける)){_SO}", ("direction", "farther"))
rule("way", "(?:あなた|自身)と(?:は)?(?:反対|逆)の?方向[にへ]", ("direction", "farther"))
rule(
    "way",
    "(?:(?:あなたの)?現在(?:位置|地|のSq)(?:から|を起点[にと]して))?(?:直線的に|[一1]直線に|直線[にで]|直線上(?:の(?:位置|Sq))?[にを]|"
    "(?:まっすぐ|真っ直ぐ)に?)",
    ("straight", True),
)
rule("way", "(?:Sqを)?斜め(?:方向)?にも?", ("diagonal", True))
rule("next_way", "<way>、?")
rule("argument", "<next_way>", lambda way: Marked("way", way))
adverb("強制的に", "by force")

_THIS_MOVE = "(?:この(?:特技による)?)?(?:(?:強制)?移動(?:先|方向|する方向|の方向)?は、?)?(?:対象は|あなたは)?"
_STEERED = (
    "(?:のみ|しか)?(?:(?:指定|移動|選択)(?:させ|し)なければならない|(?:行わ|動かさ)なければならない|(?:指定|移動|選択)"
    "(?:する|させる)(?:こと)?|(?:行う|動かす)(?:こと)?|行われる|(?<=のみ)(?:(?:指定|移動|選択)できる|行える)"
    "|(?<=しか)(?:(?:動く|行う|移動する|動かす)ことができ|移動でき|移動させられ|行え|動け)ない)"
)
rule("idiom", f"{_THIS_MOVE}<next_way+>{_STEERED}", lambda ways: Alter(Ref("move"), ways))
rule(
    "idiom",
    "Sqを斜めにも移動(?:することが(?:可能|できる)|できる|してもよい)",
    Alter(Ref("move"), (("diagonal", True),)),
)
rule(
    "idiom",
    r"(?:この(?:特技による)?)?移動の最初の1Sq(?:のみ|だけ|は)\[即時移動\](?:[にと]なる|として扱う)",
    Alter(Ref("move"), (("safe_for", 1),)),
)


def _mover(arguments: Arguments, forced: bool) -> tuple[Party, bool]:
    causes = arguments.verb.voice == "causative"
    forced |= arguments.said("by force")
    if who := arguments.take(Party, "を"):
        agent(arguments)
        return who, forced or (causes and who.role == "target")
    who = subject(arguments)
    return OBJECT if who == SOMEONE and (forced or causes) else who, forced


def _going(arguments: Arguments) -> Going:
    if arguments.verb.sense != "move":
        return arguments.need(Going, f"を {BARE}", lambda one: len(one.types) == 1)
    # "When it Dashes it may move 5 Sq" is about the Dash.
    ensure(arguments.has(Going, "で") or not arguments.has(Event, "when"))
    ensure(arguments.has(Going, "で") or arguments.verb.voice != "causative")
    return arguments.take(Going, "で", lambda one: len(one.types) == 1) or Going(("normal",))


rule("argument", "<party>(?:と同じ|のいる)Sq(?:に|へ|まで)、?", lambda party: Marked("beside", party))


def _destination(arguments: Arguments, place: Place | None) -> Party | None:
    if place is None:
        other = arguments.take(Party, "beside", lambda one: one.role == "anyone" and one.count in ("", "1"))
        return other if other is None or other.aim else other.but(count="1", place=other.place or Place())
    return arguments.take(Party, "を対象に") if place.centre in ("target", "anyone") and place.farthest == 0 else None


@main("move", "plain, may")
def _goes_so_far_with_it(arguments: Arguments) -> Said:
    act = arguments.need(Event, "when", lambda one: one.kind in ("Acts", "Acted") and one.who in (SOMEONE, USER)).act
    number = arguments.need(Number, BARE, lambda one: one.unit == "square" and one.at_most)
    ensure(act in (named("run"), named("dash"), named("shift")))
    return (Clause(Change("move", number.formula, "set", act=act), subject(arguments)),)


@main("do, perform, receive, move", "plain, may, must")
def _moves(arguments: Arguments) -> Said:
    verb, going = arguments.verb, _going(arguments)
    ensure(verb.sense != "receive" or going.forced)
    who, forced = _mover(arguments, going.forced)
    number = arguments.take(Number, BARE, lambda one: one.unit == "square" and not (one.sign or one.bound))
    place = arguments.take(Place, "に まで")
    if who in (SOMEONE, USER) and (picked := _destination(arguments, place)):
        # The clause is about whoever is picked, and the move stays the user's.
        who, place, arguments.topic = picked, Place("anyone", 0, 0), ""
    replaces = arguments.take(Number, "ではなく", lambda one: one.unit == "square") or arguments.said("instead")
    instead = Ref("move") if replaces else None
    if place == Place("self", 1, 1) and not (number or going.squares) and who in (SOMEONE, USER):
        number, place = Number("1", "square"), None
    ways = dict(arguments.every("way"))
    ensure((bool(number) + bool(going.squares) + bool(place) or "ends_on" in ways) == 1)
    at_most = going.at_most or (number and number.at_most) or verb.mood == "may" or place or "ends_on" in ways
    move = Move(number.formula if number else going.squares, going.types[0], forced, not at_most)
    if place:
        move = move.but(toward=place.centre) if place.farthest == 0 else move.but(onto=place)
    arguments.said("any way")
    flight = arguments.take(Things, "で", lambda things: things.names == ("Flying",))
    moved = Clause(move.but(stay_hidden=arguments.said("stays so"), **ways), who)
    moved = moved.but(instead_of=instead)
    return (Clause(Status("Flying"), who, span=Span("action")), moved) if flight else (moved,)


adverb("(?:あなたと対象|対象とあなた)の(?=位置|Sq|場所)", "of the two")
adverb("(?:互いの|お互いの|いる)?(?:位置|Sq|場所)を(?=入れ替|交換)", "places")
adverb("(?:元(?:の|いた)|(?:この)?メインプロセス開始時にいた)(?:Sq|位置|場所)(?:と同じSq)?[にへ]", "back")


@main("swap", "plain, may")
def _changes_places(arguments: Arguments) -> Said:
    ensure(arguments.said("places") and subject(arguments) in (SOMEONE, USER))
    ensure(arguments.said("of the two") or arguments.take(Party, "と", TARGET.__eq__))
    arguments.take(Going, "で", Going(("teleport",)).__eq__)
    return (Clause(Move("", "teleport", swaps=True), USER),)


@main("return, do", "plain")
def _goes_back(arguments: Arguments) -> Said:
    ensure(arguments.said("back") and subject(arguments) in (SOMEONE, USER))
    going = arguments.need(Going, "で" if arguments.verb.sense == "return" else BARE, lambda one: not one.squares)
    return (Clause(Move("", going.types[0], returns=True), USER),)


@main("appear", "plain")
def _comes_back(arguments: Arguments) -> Said:
    """After a time out of the scene."""
    ensure(not arguments.verb.voice and arguments.has(Event, "when"))
    who, stage = subject(arguments), arguments.need(Things, "で", lambda one: one.names == ("Post-Action",))
    arguments.take(Place, "に", Place().__eq__)
    place = arguments.need(Place, "に", lambda one: one.farthest)
    said = Remove(("Absent From Scene",)), stage.items[0], Move("", "teleport", forced=True, onto=place)
    return tuple(Clause(one, who, order="on its return") for one in said)


_WILLING = {"normal": "Normal Move", "safe": "Safe Move", "teleport": "Teleport"}


@main("move", "cannot")
def _stays_then(arguments: Arguments) -> Said:
    """ "But not while it is in Rigor." """
    ensure(arguments.has(object, "if") and arguments.said("meanwhile"))
    return (Clause(Void(Ref("move"))),)


rule("idiom", "(?:この)?移動(?:先|方向)は(?:GM|あなた)が(?:選択|指定|決定)する", Alter(Ref("move"), ()))
rule(
    "idiom",
    r"この移動(?:は|では|に際して)、?\[高さ\]タグの影響を受けない",
    Clause(Immune(("Height Prop",)), USER, span=Span("action")),
)
rule(
    "idiom",
    "<whose?>シーンから(?:(?:退場|離脱)する|取り除かれる|除外される)",
    lambda who: Clause(Status("Absent From Scene"), who or SOMEONE, topic=who.role if who else ""),
)
rule("idiom", "強制(?:的な)?移動[はを]除く", Reminder("forced moves go on"))


@main("move, perform, do", "cannot")
def _is_held_fast(arguments: Arguments) -> Said:
    going = arguments.take(Going, f"を が は で {BARE}", lambda one: not (one.forced or one.squares))
    ensure((going or arguments.verb.sense == "move") and arguments.has(Party, "は"))
    kinds = (_WILLING[kind] for kind in (going.types if going else _WILLING))
    return (Clause(Forbid(named(*kinds)), subject(arguments)),)


rule(
    "idiom",
    "(?:対象の|その)移動(?:は(?:失敗(?:する|となる|し、(?:あなたのいる|その|元の)Sqにとどまる)|無効[とに]なる|中[止断]される)|を(?:無効に|中[止断]|失敗さ)(?:する|せる|させる))",
    Happens("negate", "move"),
)
