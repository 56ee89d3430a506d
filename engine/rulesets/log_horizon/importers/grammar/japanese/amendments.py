"""Japanese clauses that amend an effect already read: its duration, its rating, or a rider's other amount."""

from dataclasses import replace

from engine.rulesets.log_horizon.importers import terms
from engine.rulesets.log_horizon.importers.grammar import actions, revising
from engine.rulesets.log_horizon.importers.grammar.draft import Draft, ensure
from engine.rulesets.log_horizon.importers.grammar.japanese import conditions, words
from engine.rulesets.log_horizon.importers.grammar.japanese.words import (
    BECOME,
    DO,
    FORMULA,
    SIGNED,
    STAT,
    STATUS_NAME,
    STATUS_NAMES,
    TAGS,
    bracketed,
    formula,
)
from engine.rulesets.log_horizon.importers.grammar.parser import Clauses
from engine.rulesets.log_horizon.model.formulas import RATED
from engine.rulesets.log_horizon.model.statuses import BAD

clause = Clauses()
_THAT = rf"(?:この効果|これ|この状態|この(?:BS|CS)|(?:この|与えた)\[(?P<status>{STATUS_NAME})\])は、?"
_OF_STATUS = rf"(?:(?:この特技で)?与える|この)?(?:\[(?P<status>{STATUS_NAME})\]の)?"
_MOVE = "|".join(words.MOVES)
_PERIODS = {"ラウンド": "round", "シーン": "scene", "シナリオ": "scenario", "メインプロセス": "turn"}


@clause(rf"使用時に(?P<tags>{TAGS})(?:から|のうち)1つを?選ぶ")
def choose_tag(draft: Draft, tags: str) -> None:
    draft.offer(bracketed(tags))


@clause("この特技のタグに選択したタグを追加する")
def take_chosen_tag(draft: Draft) -> None:
    actions.take_chosen_element(draft)


@clause(r"複数の《(?P<family>[^《》:]+):~》の効果を同時に受けることはできない")
def one_of_a_family(draft: Draft, family: str) -> None:
    piece = draft.latest("bonus_damage", "modify")
    draft.swap(piece, piece.but(unique=family))


@clause(r"この(?:特技|アイテム|\[.{2,3}\])は効果を(?:発揮しない|表わ?さない)")
def no_effect(draft: Draft) -> None:
    revising.void(draft)


@clause(r"この追加効果は(?P<test>.{2,40}?)(?:時|場合)は起動できない")
def rider_barred(draft: Draft, test: str) -> None:
    revising.bar_rider(draft, conditions.stated(test))


@clause(
    rf"(?:{_THAT})?(?P<group>BS|CS)として扱[うい](?:、シーン終了時もしくは解除されるまで持続する)?",
    rf"(?:{_THAT})?(?:この)?(?P<period>{'|'.join(_PERIODS)})の?終了時?まで(?:持続する|続く|継続する|有効(?:である)?)",
    rf"(?:{_THAT})?(?:この)?(?P<period>{'|'.join(_PERIODS)})の?終了時に(?:解除される|失われる)",
    rf"(?:{_THAT})?(?P<once>(?:一度効果が|効果が一度)発揮され(?:ると解除される|るかシーン終了時(?:まで持続する|に解除される)))",
    rf"(?:{_THAT})?(?P<next_turn>あなたが次のメインプロセスを開始するまで(?:持続する|続く))",
    rf"(?:{_THAT})?(?P<their_turn>対象が次のメインプロセスを終了するまで(?:持続する|続く))",
)
def lasts(draft: Draft, status: str = "", group: str = "", period: str = "", **others: str) -> None:
    until = {"BS": "bad status", "CS": "combat status"}.get(group) or _PERIODS.get(period) or next(iter(others))
    revising.last_for(draft, until.replace("_", " "), STATUS_NAMES.get(status, ""))


_APART = "(?:対象があなたと|対象とあなたが|あなたと対象が)別のSqに離れ"


@clause(
    rf"(?:{_THAT})?(?:通常の方法では解除されず、)?{_APART}(?P<only>た時のみ解除される|ない限り解除(?:でき|され)ない)",
    rf"(?:{_THAT})?(?P<only>通常の方法では解除されず、)?{_APART}(?:るまで持続する|ると解除される|た時に?解除される)",
    rf"{_THAT}{_APART}るか、?(?:もしくは)?(?P<round>ラウンド)終了時まで持続する",
    rf"{_THAT}(?P<falls>あなたが\[(?:死亡|戦闘不能)\](?:か|もしくは)\[(?:死亡|戦闘不能)\]になると解除される)",
    rf"{_THAT}、?(?P<next_turn>あなたが次のメインプロセスを開始するか)、対象があなたのいるSqから離れるまで(?:続く|持続する)",
)
def lasts_during(
    draft: Draft, status: str = "", round: str = "", falls: str = "", next_turn: str = "", only: str = ""
) -> None:
    until = "round" if round else "next turn" if next_turn else ""
    condition = "not Target: Incapacitated, Dead" if falls else "Target: Close"
    revising.last_during(draft, condition, STATUS_NAMES.get(status, ""), until, curable=not only)


@clause(rf"{_THAT}\[識別済\]状態になると解除される")
def lasts_until_identified(draft: Draft, status: str = "") -> None:
    ensure(draft.constant and status and not draft.follows_unread)
    piece = draft.latest("status", status=STATUS_NAMES[status])
    draft.swap(piece, replace(piece, when=(*piece.when, "not Self: Identified")))


@clause(rf"この\[(?P<status>{STATUS_NAME})\]は(?:対象|あなた)が受けている\[(?P=status)\]を上書きせず、強度に加算する")
def adds_up(draft: Draft, status: str) -> None:
    revising.add_to_held(draft, STATUS_NAMES[status])


@clause(
    r"この(?:ダメージ|攻撃)は、?(?:対象が\[防御判定\]に失敗したかのように)?(?:対象の)?"
    r"\[追撃\](?:(?:1つを|を1つ|(?P<every>すべてを|をすべて))起動(?:する|させる)|(?P<none>を起動(?:しない|できない|させない)))"
)
def sets_off_pursuit(draft: Draft, every: str = "", none: str = "") -> None:
    revising.change_the_blow(draft, pursuit="none" if none else "all" if every else "one")


@clause(r"この(?:ダメージ|攻撃|特技)(?:で|によって)起動(?:した|された)\[追撃\]は(?:解除され|失われ|消費され)ない")
def keeps_pursuit(draft: Draft) -> None:
    revising.change_the_blow(draft, keeps_pursuit=True)


@clause(
    rf"(?:{FORMULA}点?(?:の{words.DAMAGE_TYPE}ダメージ)?ではなく|代わりに)、?(?:対象に)?"
    rf"(?P<amount>{FORMULA})点?の(?P<kind>{words.DAMAGE_TYPE})ダメージを与える"
)
def other_blow(draft: Draft, amount: str, kind: str) -> None:
    """With any other effect beside it, "instead" could mean that too."""
    ensure((draft.rider or draft.conditions) and all(piece.kind == "damage" or piece.when for piece in draft.pieces))
    revising.change_the_blow(draft, damage=formula(amount), type=terms.DAMAGE_TYPES[kind])


@clause(rf"このタグは\[(?P<status>{STATUS_NAME})\]が解除される(?:と同時に|と|まで)(?:失われる|持続する)")
def tag_lasts_with(draft: Draft, status: str) -> None:
    tag, given = draft.latest("tag"), draft.latest("status", status=STATUS_NAMES[status])
    ensure(tag.sentence == given.sentence == draft.sentence - 1 and tag.to == given.to)
    draft.swap(tag, tag.but(during=f"Self: {given.status}"))


@clause(rf"{_THAT}\[封印\]タグ(?:を持つ|の[付つ]いた)LSとして扱(?:う|い、シーン終了時まで持続する)")
def sealed(draft: Draft, status: str = "") -> None:
    """No cure for a Bad Status ends it. A status that is really given would be cured, so none fits."""
    ensure(draft.pieces and draft.pieces[-1].status not in BAD)
    revising.last_for(draft, "scene", STATUS_NAMES.get(status, ""))


@clause(rf"(?:その|どちらの|{_OF_STATUS})強度[はも](?P<amount>{FORMULA})[にと]等しい")
def rating(draft: Draft, amount: str, status: str = "") -> None:
    revising.rate(draft, formula(amount), STATUS_NAMES.get(status, ""))


@clause(rf"{_OF_STATUS}(?P<what>強度|個?数)[をはに](?:さらに)?(?P<amount>{SIGNED})[個つ点]?(?:{DO}|$)")
def stronger(draft: Draft, what: str, amount: str, status: str = "") -> None:
    ensure(not draft.named_subject)
    revising.raise_amount(draft, "rating" if what == "強度" else "count", formula(amount), STATUS_NAMES.get(status, ""))


@clause(rf"{_OF_STATUS}強度は(?:(?P<old>{FORMULA})ではなく、?)?(?P<new>{FORMULA}){BECOME}")
def other_rating(draft: Draft, new: str, old: str = "", status: str = "") -> None:
    ensure(not draft.named_subject)
    revising.replace_amount(draft, old and formula(old), formula(new), ("rating",), STATUS_NAMES.get(status, ""))


@clause(rf"(?:与える)?\[追撃\](?:の個?数)?[はを](?:(?P<old>\d)[個つ]ではなく、?)?(?P<new>\d)[個つ]{BECOME}")
def other_count(draft: Draft, new: str, old: str = "") -> None:
    revising.recount(draft, old, new)


@clause(
    rf"(?:(?P<stat>{STAT})(?:への修正|修正)?[はにを])?(?P<old>{FORMULA})点?ではなく、?(?P<new>{FORMULA})点?(?:{BECOME}|{DO})",
    rf"(?P<stat>{STAT})への修正は(?P<new>{SIGNED}){BECOME}",
    rf"(?P<new>{FORMULA})(?:{BECOME})",
    rf"(?P<new>{SIGNED})される",
)
def other_amount(draft: Draft, new: str, old: str = "", stat: str = "") -> None:
    ensure(old or stat or draft.opening)
    named = {"damage": "bonus_damage", "checks": ""}.get(found := words.stats(stat)[0], found) if stat else ""
    old = formula(old) if old else ""
    reduces = draft.does("reduce_damage") and old.startswith("-")
    revising.replace_amount(draft, old[reduces:], formula(new), stat=named)


@clause(rf"(?:与える)?(?:直接)?ダメージ[はを](?P<new>\d+)点{BECOME}")
def other_damage(draft: Draft, new: str) -> None:
    revising.replace_amount(draft, "", new, ("damage",))


@clause(
    rf"移動距離[はを](?:\d+Sq(?:まで)?ではなく、?)?(?P<new>\d+)Sq(?:まで)?{BECOME}",
    rf"\d+Sq(?:まで)?ではなく、?(?P<new>\d+)Sqまで(?:移動{words.MAY}|{BECOME})",
)
def other_distance(draft: Draft, new: str) -> None:
    revising.replace_amount(draft, "", new, ("move",))


@clause(rf"(?:(?:この)?移動[はを])?(?:\[(?P<old>{_MOVE})\](?:ではなく|は|を)、?)?\[(?P<new>{_MOVE})\]{BECOME}")
def other_move(draft: Draft, new: str, old: str = "") -> None:
    ensure(not draft.named_subject)
    revising.change_move(draft, words.MOVES[new], words.MOVES.get(old, ""))


@clause(rf"\[(?P<old>{STATUS_NAME})\](?:ではなく|の代わりに)、?\[(?P<new>{STATUS_NAME})\]を与える")
def other_status(draft: Draft, old: str, new: str) -> None:
    ensure(STATUS_NAMES[old] not in RATED)
    piece = draft.latest("status", status=STATUS_NAMES[old])
    ensure(sum(other.kind == "status" and other.sentence == piece.sentence for other in draft.pieces) == 1)
    revising.revise(draft, piece, lambda variant: variant.but(status=STATUS_NAMES[new]))


@clause.lead(
    rf"\[(?P<old>{STATUS_NAME})(?::\d+)?\](?:を?(?P<count>\d)[つ個])?(?:を?与える代わりに|の代わりに|ではなく)、?"
)
def in_place_of_a_status(draft: Draft, old: str, count: str = "") -> None:
    ensure(not draft.objects and not draft.conditions)
    revising.withdraw(draft, STATUS_NAMES[old], count)
