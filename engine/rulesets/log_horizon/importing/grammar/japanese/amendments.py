"""Japanese clauses about the skill's use, and those that amend an effect already read."""

from engine.rulesets.log_horizon.importing import blocks
from engine.rulesets.log_horizon.importing.grammar import actions
from engine.rulesets.log_horizon.importing.grammar.draft import SELF, Draft, ensure, negated
from engine.rulesets.log_horizon.importing.grammar.japanese import conditions, words
from engine.rulesets.log_horizon.importing.grammar.japanese.frames import ATTACKS, HURT_BY, damage_with
from engine.rulesets.log_horizon.importing.grammar.japanese.words import (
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
from engine.rulesets.log_horizon.importing.grammar.parser import Clauses
from engine.rulesets.log_horizon.model.formulas import RATED

clause = Clauses()
_USE = "(?:時|直後|直前)(?:に|、)?(?:即座に)?使用(?:する|できる|可能|し)"
_THAT = rf"(?:この効果|これ|この状態|この\[(?P<status>{STATUS_NAME})\])は、?"
_OF_STATUS = rf"(?:(?:この特技で)?与える|この)?(?:\[(?P<status>{STATUS_NAME})\]の)?"
_PERIODS = {"ラウンド": "round", "シーン": "scene", "シナリオ": "scenario", "メインプロセス": "turn"}
_CHECKS = r"(?P<checks>(?:\[..判定\](?:と|、|または|もしくは|か)?)+)"


@clause(r"CR(?P<rank>\d{1,2})以上で取得可能")
def least_rank(draft: Draft, rank: str) -> None:
    draft.amend(min_rank=int(rank))


@clause(r"1?(?P<limit>(?:ラウンド|シーン|シナリオ)に?\d回)(?:まで)?使用可能")
def limit(draft: Draft, limit: str) -> None:
    ensure(draft.block.get("limit", "") in ("", "Refer", blocks.limit(limit)))
    draft.amend(limit=blocks.limit(limit))


@clause("1回の攻撃に対して1回まで使用可能")
def once_an_attack(draft: Draft) -> None:
    """The rule against using one action twice in a process sees to it."""
    ensure(draft.reacts)


@clause("この特技は同じメインプロセスで複数回使用できる")
def repeatable(draft: Draft) -> None:
    draft.amend(repeatable=True)


@clause(r"あなたは\[?所持品スロット\]?を\d+[つ個]持つ")
def holds_slots(draft: Draft) -> None:
    """A bag's record has the number too."""
    ensure("Bag" in draft.tags)


@clause(rf"アイテムに(?P<tags>{TAGS})タグを追加する")
def tags_the_item(draft: Draft, tags: str) -> None:
    ensure(draft.constant and not draft.rider)
    draft.tags += tuple(bracketed(tags))


@clause(rf"使用時に(?P<tags>{TAGS})(?:から|のうち)1つを?選ぶ")
def choose_tag(draft: Draft, tags: str) -> None:
    draft.offer(bracketed(tags))


@clause("この特技のタグに選択したタグを追加する")
def take_chosen_tag(draft: Draft) -> None:
    actions.take_chosen_element(draft)


@clause("この(?:行動|特技)はEXパワーとして扱う")
def ex_power(draft: Draft) -> None:
    draft.tags += ("EX Power",)


@clause(r"複数の《(?P<family>[^《》:]+):~》の効果を同時に受けることはできない")
def one_of_a_family(draft: Draft, family: str) -> None:
    piece = draft.latest("bonus_damage", "modify")
    draft.swap(piece, piece.but(unique=family))


@clause(rf"この特技のヘイト上昇値は(?P<amount>{FORMULA})[にと]等しい")
def hate_cost(draft: Draft, amount: str) -> None:
    ensure(draft.block.get("cost", "") in ("", "Refer"))
    draft.amend(cost=f"Hate {formula(amount)}")


@clause("(?:コストとして)?(?:あなたは)?直後のマイナー(?:アクション)?(?:を1回|1回を|を)(?:失う|消費する)")
def spends_minor(draft: Draft) -> None:
    ensure(draft.timing == "Move")
    draft.require("Minor")


@clause(r"コストとして\[?疲労:(?P<rating>" + FORMULA + r")\]を受ける")
def costs_fatigue(draft: Draft, rating: str) -> None:
    ensure(not draft.rider)
    draft.conditions = ("Effect",)
    draft.add(SELF, {"status": "Fatigue", "rating": formula(rating)})


@clause(r"コストとして(?:【ヘイト】を\+(?P<hate>\d)する|【因果力】(?P<fate>\d)点を消費する)")
def costs(draft: Draft, hate: str = "", fate: str = "") -> None:
    ensure(draft.block.get("cost", "") in ("", "Refer"))
    draft.amend(cost=f"Hate {hate}" if hate else f"Fate {fate}")


@clause("再利用可能")
def again(draft: Draft) -> None:
    ensure(any(map(actions.is_paid_for, draft.rider)))
    actions.regain_use(draft)


@clause("この特技の使用回数(?:は消費されない|を消費しない)")
def not_spent(draft: Draft) -> None:
    actions.regain_use(draft)


@clause(
    r"(?:この特技は)?(?P<test>[^。]{2,90}?)(?:時|場合)(?:のみ|に|には|は)?、?(?:使用|実行)(?:可能|できる|(?P<never>できない))"
)
def usable_if(draft: Draft, test: str, never: str = "") -> None:
    condition = conditions.stated(test)
    draft.require(negated(condition) if never else condition, "only" if "Target" in condition else "requires")


@clause("(?:この特技は)?シーン最初の(?:ラウンド|セットアップ)に?のみ使用(?:可能|できる)")
def first_round_only(draft: Draft) -> None:
    draft.require("Round = 1")


@clause(r"(?P<test>[^。]{2,90}?)(?:時|場合)(?:のみ|に)?効果を発揮する")
def effective_if(draft: Draft, test: str) -> None:
    actions.only_if(draft, conditions.stated(test))


@clause(r"この(?:特技|アイテム|\[.{2,3}\])は効果を(?:発揮しない|表わ?さない)")
def no_effect(draft: Draft) -> None:
    actions.void(draft)


@clause(r"この追加効果は(?P<test>.{2,40}?)(?:時|場合)は起動できない")
def rider_barred(draft: Draft, test: str) -> None:
    actions.bar_rider(draft, conditions.stated(test))


@clause(
    rf"(?:(?P<tags>{TAGS})(?:状態の|タグを持つ)?|(?P<ailing>何らかのBSを持つ))(?:キャラクター|エネミー|対象)"
    "(?:のみ(?:対象にできる|選択できる|を?対象とする)|を対象とする)",
    "(?P<ally>あなた以外の(?:味方|エネミー))(?:のみ対象にできる|のみ対象に選択できる|を対象とする)",
    "この特技はあなたを対象にできない",
)
def only_targets(draft: Draft, tags: str = "", ailing: str = "", ally: str = "") -> None:
    ensure(draft.aims and not draft.constant)
    traits = "Ally" if ally else "Bad Status" if ailing else ", ".join(bracketed(tags))
    draft.require(f"Target: {traits}" if traits else "not Target: Self", "only")


@clause("(?P<other>あなた以外の)?同意する者のみ対象にできる")
def willing_only(draft: Draft, other: str = "") -> None:
    ensure(draft.block.get("check", "None") == "None")
    if other:
        draft.require("not Target: Self", "only")


@clause("〈(?P<name>[^〈〉、]+)〉はこの特技の対象[とに]ならない")
def spares(draft: Draft, name: str) -> None:
    draft.require(f"not Target: {name}", "only")


@clause("直前の攻撃でHPダメージを受けたキャラクター(?:を対象とする|のみ対象に(?:選択)?できる)")
def the_one_just_hurt(draft: Draft) -> None:
    actions.target_the_hurt(draft)


@clause(rf"(?P<who>あなた|対象)が\[(?P<stage>行動済|戦闘不能)\](?:状態)?になった{_USE}")
def when_becoming(draft: Draft, who: str, stage: str) -> None:
    ensure(who == "あなた" or (stage == "行動済" and draft.block.get("target") in ("Self", "Single")))
    ensure(stage == "行動済" or not draft.aims or str(draft.block["target"]).endswith(")"))
    actions.react_to(draft, STATUS_NAMES[stage])
    draft.subject = words.who(who)


@clause(
    rf"あなたが(?:(?P<near>至近(?:距離)?(?:以外)?)からの攻撃で)?(?:{HURT_BY}|(?P<attack>攻撃|{ATTACKS}))を受けた{_USE}",
    rf"あなたが(?P<without>{TAGS})タグ(?:の付いていない|を持たない)ダメージを受けた{_USE}",
)
def when_hurt(draft: Draft, tags: str = "", attack: str = "", near: str = "", without: str = "") -> None:
    kind = negated(damage_with(without)) if without else damage_with(tags or attack.removeprefix("攻撃"))
    distance = near and ("Damage: Distant" if "以外" in near else "Damage: Close")
    actions.react_to(draft, "Hit" if attack else "Damaged", kind, distance)


@clause(rf"対象が(?:HP)?ダメージを受けた{_USE}")
def when_target_hurt(draft: Draft) -> None:
    actions.target_the_hurt(draft)


@clause(rf"あなたが\[防御判定\]に成功した{_USE}")
def when_dodging(draft: Draft) -> None:
    ensure(draft.timing in ("Refer", "After Check"))
    draft.amend(timing="Refer", on="Dodged")


@clause(rf"あなた以外の(?:味方|エネミー)が攻撃を受けた{_USE}")
def when_ally_hurt(draft: Draft) -> None:
    ensure(draft.timing == "After Damage" and draft.block.get("target") == "Single")
    draft.require("Target: Ally")


@clause(rf"あなたがダメージを与えた{_USE}")
def when_dealing(draft: Draft) -> None:
    actions.react_to(draft, "Deals Damage")


@clause(rf"(?:あなたの)?【?HP】?が(?P<most>\d+)以下になった{_USE}")
def when_low(draft: Draft, most: str) -> None:
    ensure(draft.block.get("target") != "Single" and draft.block.get("limit") in ("1/scene", "1/scenario"))
    actions.react_to(draft, "Damaged", f"HP <= {most}")


@clause(rf"あなたがエネミーを\[戦闘不能\](?:にするか|もしくは)\[死亡\]させた{_USE}")
def when_defeating(draft: Draft) -> None:
    ensure(draft.block.get("target") != "Single")
    actions.react_to(draft, "Defeats")


@clause(rf"(?P<who>あなた|対象)が(?:HP)?ダメージを受ける{_USE}")
def before_damage(draft: Draft, who: str) -> None:
    ensure(draft.timing == "Before Damage" and draft.aims == (who == "対象"))


@clause(rf"(?:(?P<tags>{ATTACKS})に対して?)?(?P<who>あなた|対象)が{_CHECKS}を?(?:行う|する|行った|した){_USE}")
def at_a_check(draft: Draft, who: str, checks: str, tags: str = "") -> None:
    actions.at_check(draft, words.who(who), words.stats(checks))
    if tags:
        draft.require(f"Action: {', '.join(bracketed(tags))}")


@clause(
    rf"(?:あなたの)?(?P<names>{words.NAMES})と同時に使用する",
    rf"(?:あなたの)?(?:「対象:(?P<target>[^「」/、]+)」の)?(?P<tags>{TAGS})(?:タグを持つ(?:行動|特技))?と同時に使用する",
)
def along_with(draft: Draft, names: str = "", tags: str = "", target: str = "") -> None:
    ensure(draft.timing == "Action" and not draft.aims)
    draft.require(f"Action: {', '.join(words.actions(names) + bracketed(tags))}")
    if target:
        draft.require(f"Action: {blocks.target(target)}")


@clause(r"あなたの攻撃ではヘイトダメージが発生せず、?\[ヘイトアンダー\]の防御ボーナスも得られない")
def gimmick_attacks(draft: Draft) -> None:
    """The Gimmick tag has this rule."""
    ensure("Gimmick" in draft.bearer_tags)


@clause(
    r"あなたを対象として「解除難易度:(?P<number>\d{1,3})」の《プロップ解除》に成功すると、?あなたは\[戦闘不能\][とに]なる"
)
def gimmick_disabled(draft: Draft, number: str) -> None:
    ensure("Gimmick" in draft.bearer_tags and not draft.rider)
    draft.bearer = {"disable_difficulty": int(number)}


@clause(
    rf"(?:{_THAT})?(?P<group>BS|CS)として扱[うい](?:、シーン終了時もしくは解除されるまで持続する)?",
    rf"(?:{_THAT})?(?:この)?(?P<period>{'|'.join(_PERIODS)})の?終了時?まで(?:持続する|続く)",
    rf"(?:{_THAT})?(?P<once>(?:一度効果が|効果が一度)発揮され(?:ると解除される|るかシーン終了時(?:まで持続する|に解除される)))",
    rf"(?:{_THAT})?(?P<next_turn>あなたが次のメインプロセスを開始するまで(?:持続する|続く))",
    rf"(?:{_THAT})?(?P<their_turn>対象が次のメインプロセスを終了するまで(?:持続する|続く))",
)
def lasts(draft: Draft, status: str = "", group: str = "", period: str = "", **others: str) -> None:
    until = {"BS": "bad status", "CS": "combat status"}.get(group) or _PERIODS.get(period) or next(iter(others))
    actions.last_for(draft, until.replace("_", " "), STATUS_NAMES.get(status, ""))


@clause(rf"{_THAT}\[封印\]タグ(?:を持つ|の[付つ]いた)LSとして扱い、シーン終了時まで持続する")
def sealed(draft: Draft, status: str = "") -> None:
    """No cure for a Bad Status ends it. A status that is really given would be cured, so none fits."""
    ensure(draft.pieces and draft.pieces[-1].kind != "status")
    actions.last_for(draft, "scene")


@clause(rf"(?:その|どちらの|{_OF_STATUS})強度[はも](?P<amount>{FORMULA})[にと]等しい")
def rating(draft: Draft, amount: str, status: str = "") -> None:
    actions.rate(draft, formula(amount), STATUS_NAMES.get(status, ""))


@clause(rf"{_OF_STATUS}(?P<what>強度|個数)[をはに](?:さらに)?(?P<amount>{SIGNED})個?(?:{DO}|$)")
def stronger(draft: Draft, what: str, amount: str, status: str = "") -> None:
    ensure(not draft.named_subject)
    actions.raise_amount(draft, "rating" if what == "強度" else "count", formula(amount), STATUS_NAMES.get(status, ""))


@clause(rf"{_OF_STATUS}強度は(?:(?P<old>{FORMULA})ではなく、?)?(?P<new>{FORMULA}){BECOME}")
def other_rating(draft: Draft, new: str, old: str = "", status: str = "") -> None:
    ensure(not draft.named_subject)
    actions.replace_amount(draft, old and formula(old), formula(new), ("rating",), STATUS_NAMES.get(status, ""))


@clause(rf"\[追撃\]は(?P<old>\d)[個つ]ではなく、?(?P<new>\d)[個つ]{BECOME}")
def other_count(draft: Draft, old: str, new: str) -> None:
    actions.replace_amount(draft, old, new, ("count",))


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
    actions.replace_amount(draft, old[reduces:], formula(new), stat=named)


@clause(rf"(?:与える)?(?:直接)?ダメージ[はを](?P<new>\d+)点{BECOME}")
def other_damage(draft: Draft, new: str) -> None:
    actions.replace_amount(draft, "", new, ("damage",))


@clause(rf"移動距離は(?P<new>\d+)Sqまで{BECOME}")
def other_distance(draft: Draft, new: str) -> None:
    actions.replace_amount(draft, "", new, ("move",))


@clause(rf"(?:移動は)?\[即時移動\]{BECOME}")
def safe_instead(draft: Draft) -> None:
    actions.make_move_safe(draft)


@clause(rf"\[(?P<old>{STATUS_NAME})\](?:ではなく|の代わりに)、?\[(?P<new>{STATUS_NAME})\]を与える")
def other_status(draft: Draft, old: str, new: str) -> None:
    ensure(STATUS_NAMES[old] not in RATED)
    piece = draft.latest("status", status=STATUS_NAMES[old])
    ensure(sum(other.kind == "status" and other.sentence == piece.sentence for other in draft.pieces) == 1)
    actions.revise(draft, piece, lambda variant: variant.but(status=STATUS_NAMES[new]))
