"""What a text that the table cannot carry out seems to be about, going by its words in English or Japanese.

A cue only decides where the text is shown, when its skill is offered and how a form is filled in. A person confirms
whatever follows, so a cue errs on the side of showing.
"""

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from engine.core.errors import Unreadable
from engine.core.reading import tidy
from engine.rulesets.log_horizon.model.conditions import Condition
from engine.rulesets.log_horizon.model.effects import Manual, every_effect
from engine.rulesets.log_horizon.model.formulas import Formula
from engine.rulesets.log_horizon.model.notation import per_record
from engine.rulesets.log_horizon.model.skills import Entry, Skill
from engine.rulesets.log_horizon.model.statuses import StatusFormula
from engine.rulesets.log_horizon.model.vocabulary import ELEMENTS, OTHER_SPELLINGS

# It lasts, but who knows how long.
UNTIL_REMOVED = "removed"
_SOMEONE_ELSE = Condition.parse("not Target: Self")


def _table(**patterns: str) -> dict[str, re.Pattern[str]]:
    return {name.replace("_", " "): re.compile(pattern, re.IGNORECASE) for name, pattern in patterns.items()}


_END = r"(?:end|rest|remainder) of (?:the |this |that |your |its )?(?:current )?"
# In each of these three the first that fits counts.
_DURATIONS = _table(
    scenario=rf"シナリオの?(終了時?まで|間|中)|{_END}(scenario|session)",
    scene=rf"シーンの?(終了時?まで|間)|このシーン中|{_END}(scene|combat|fight)",
    next_round=rf"次のラウンド|{_END}next round",
    round=rf"ラウンドの?(終了時?まで|間)|このラウンド|クリンナップ.{{0,6}}まで|{_END}round|this round",
    next_turn=r"次のメインプロセスの?開始時?まで|(start|beginning) of (your|its) next",
    their_turn=rf"次のメインプロセス|{_END}(their )?next (main process|turn)",
    turn=rf"このメインプロセス|メインプロセスの?終了時?まで|{_END}(main process|turn)|this (main process|turn)",
    bad_status=r"BSとして|as an? \[?(bad status|BS)",
    combat_status=r"CSとして|as an? \[?(combat status|CS)",
    removed=r"持続|(時|る|了)まで|の間|いる間|限り|以[降後]|次[にの]|たびに|解除(した|され)"
    r"|\b(until|while|lasts?|next|whenever|as long|is (cured|removed))\b",
)
_HAPPENINGS = _table(
    Defeats=r"戦闘不能.{0,12}(させた|にした)|\byou (defeat|incapacitate)",
    Incapacitated=r"戦闘不能.{0,12}(にな|した)|(becomes?|are|is) \[?incapacitated",
    Turn_Start=r"メインプロセス[をの]?開始|(start|beginning) of .{0,24}(main process|turn)",
    Turn_End=r"メインプロセス[をのが]?終了|end of .{0,24}(main process|turn)",
    Post_Action=r"行動済.{0,6}にな|becomes? \[?post-action",
    Deals_Damage=r"ダメージを与えた|\bdeals? .{0,20}damage",
    Damaged=r"ダメージを.{0,6}受けた|HP.{0,12}以下にな|(takes?|receives?|suffers?) .{0,20}damage",
    Loses_Status=r"解除され|\]を失った|\b(is|are) (removed|cured)",
    Gains_Status=r"(BS|CS|状態|ステータス|\])を(得た|受けた)|状態になった|(gains?|receives?) .{0,20}status",
    Healed=r"回復(した|され)|\b(is|are) healed",
    Rolls_Damage=r"ダメージロールを|damage roll",
    Hit=r"(防御判定|回避).{0,4}失敗|\bfails? .{0,12}dodge|\b(is|are) hit",
    Dodged=r"(防御判定|回避).{0,4}成功|\bdodges?\b",
    Hits=r"命中(した|させた)|\bhits?\b",
    Targeted=r"対象[にと](なった|された|して選)|\b(is|are) targeted",
    Moved=r"移動|\bmoves?\b|movement",
    Acts=r"(使用|宣言)した|攻撃.?を行|\b(uses|declares)\b",
    Scene_Start=r"シーンの?開始|登場|(start|beginning) of (the|a) scene",
)
_STATS = _table(
    hit=r"命中判定|攻撃判定|hit check|attack check|accuracy",
    dodge=r"防御判定|dodge",
    damage_taken=r"受ける.{0,8}ダメージ|damage (taken|received)",
    damage=r"ダメージ|damage",
    physical_defense=r"物理防御力|physical defen[sc]e",
    magic_defense=r"魔法防御力|magic(al)? defen[sc]e",
    attack=r"攻撃力|attack power",
    magic=r"魔力|magic power",
    recovery=r"回復力|recovery",
    evasion=r"回避|evasion",
    resistance=r"抵抗|resistance",
    initiative=r"行動力|initiative",
    speed=r"移動力|speed",
    range=r"射程|range",
    checks=r"判定|checks?",
)
_TOPICS = _table(
    offence=r"攻撃|命中|ダメージ(ロール|に|は|を与)|魔力|射程|対象を"
    r"|attack|\bhit|damage roll|\bdeals?\b|accuracy|range",
    defence=r"受け|防御|回避|抵抗|軽減|弱点|障壁|対象にな|に対す|dodge|evasion|resist|defen[sc]e|cancel|weakness|immun"
    r"|\b(takes?|taken|receives?|suffers?|targeted)\b",
    check=r"判定|\bchecks?\b",
    hate=r"ヘイト上昇|コスト|\bcosts?\b",
    healing=r"回復|\b(heal|recover|restore)",
    move=r"移動|転移|飛行|阻止|\b(mov(e|ing)|teleport|fly|push|pull|hinder)",
    damage=r"(点|\]|】)の.{0,8}ダメージ(?!ロール)|ダメージを(与|あた)"
    r"|\b(deals?|takes?|suffers?)\b[^.]*\bdamage",
    hate_change=r"ヘイト】|\bhate\b(?! (cost|top|under|multiplier))",
    Setup=r"セットアップ|ラウンド(の開始|開始|のみ)|シーン(の?開始|登場)"
    r"|setup|(start|beginning) of (the|each|every|a) ",
    Turn_Start=r"メインプロセスの?(開始|終了)時(?!まで)|(start|beginning|end) of (your|its) (main process|turn)",
    Cleanup=r"クリンナップ|ラウンドの?終了時(?!まで)|cleanup|at the end of (the|each|every) round",
    campaign=r"消耗表|財宝表|探索表|ドロップ|取得|購入|exhaustion|treasure|drop roll|\blearn",
    Cure=r"解除|\b(cured?|removed?)\b",
    inflicting=r"(あなた|このエネミー)(が|の攻撃)[^。]{0,24}与え|\byou (deal|inflict)",
    own=r"(あなた|このエネミー)(?!以外|が選)|\b(you|your|this enemy)\b",
    hit_check=r"命中|攻撃判定|\bhit|attack check|accuracy",
    dodge_check=r"防御判定|回避|抵抗|dodge|evasion|resistance",
    target=r"対象(は|に|を|の|が)|\btargets?\b",
    others=r"^(?!あなたが|このエネミー)[^。]*(対象|以外|味方|配下|キャラクター|PC)[^。]*が"
    r"|\b(target|ally|allies|another)\b",
)
_AMOUNT = r"(\[[^\[\]]+\]|【[^】]+】|\d+D?(?: ?\+ ?\d+D?)?)"
_TYPES = {"物理": "physical", "魔法": "magic", "貫通": "penetrating", "直接": "direct", "magical": "magic"}
_DAMAGE = re.compile(
    rf"(?i){_AMOUNT}(?:点?の| points? of | )\[?(物理|魔法|貫通|直接|physical|magical|magic|penetrating|direct)"
)
_HEALING = re.compile(rf"(?i){_AMOUNT}点?回復|(?:heal|recover|restore)s? [^.\[\d]{{0,30}}{_AMOUNT}")
_SIGNED = re.compile(rf"([+-]) ?{_AMOUNT}")
_BRACKETED = re.compile(
    r"(?i)\[([^\[\]]+)\](?=状態[にと](?:な|す)|を(?:与|あた|得)|する)"
    r"|(?:inflict|gain|give)s? [^.\[]*\[([^\]]+)\]"
)
_SENTENCES = re.compile(r"[^。.]+")


def _first(table: dict[str, re.Pattern[str]], text: str) -> str:
    return next((name for name, pattern in table.items() if pattern.search(text)), "")


@lru_cache(1024)
def duration(text: str) -> str:
    """Empty if it does not seem to last."""
    return _first(_DURATIONS, tidy(text))


@lru_cache(1024)
def topics(text: str) -> frozenset[str]:
    plain = tidy(text)
    return frozenset(name for name, pattern in _TOPICS.items() if pattern.search(plain))


def is_one_sentence(text: str) -> bool:
    return len(_SENTENCES.findall(tidy(text))) < 2


@per_record
def manual_effects(entry: Entry) -> tuple[Manual, ...]:
    return tuple(effect for effect in every_effect(entry.effects) if isinstance(effect, Manual))


def with_occasion(skill: Skill) -> Skill:
    """A Refer skill whose manual text says when to use it, with that as its `on`. Any other is itself."""
    return skill if skill.timing != "Refer" or skill.on else _with_cued_occasion(skill) or skill


@per_record
def _with_cued_occasion(skill: Skill) -> Skill | None:
    """Never the skill itself, which would then hold itself and could not be compared."""
    sentences = (one for effect in manual_effects(skill) for one in _SENTENCES.findall(tidy(effect.manual)))
    for sentence in sentences:
        occasion = re.match(r"(?i)(.*)(?:時|とき|直[前後]|際)|.*?\b(?:when|whenever|after|at the)\b([^,]*)", sentence)
        if occasion and (happening := _first(_HAPPENINGS, occasion[0])):
            watch = _SOMEONE_ELSE if "others" in topics(occasion[0].strip()) else skill.watch
            return skill.but(on=happening.replace("Post Action", "Post-Action"), watch=watch)
    return None


def _formula(text: str, sign: str = "") -> Formula | None:
    with suppress(Unreadable):
        return Formula.of(f"{sign}({text})")
    return None


class Suggestion(NamedTuple):
    """What a form may start with."""

    status: StatusFormula | None = None
    modify: str = ""
    by: Formula | None = None
    damage: Formula | None = None
    type: str = ""
    element: str = ""
    heal: Formula | None = None
    hate: Formula | None = None


def _status(text: str) -> StatusFormula | None:
    for found in _BRACKETED.finditer(text):
        with suppress(Unreadable):
            return StatusFormula.of(found[1] or found[2])
    return None


def suggestion(text: str) -> Suggestion:
    plain = tidy(text)
    made = Suggestion(_status(plain))
    if found := _DAMAGE.search(plain):
        spelt = ((other, word) for other, word in (*OTHER_SPELLINGS.items(), *zip(ELEMENTS, ELEMENTS, strict=True)))
        element = next((word for other, word in spelt if word in ELEMENTS and f"[{other}]" in plain), "")
        kind = found[2].lower()
        made = made._replace(damage=_formula(found[1]), type=_TYPES.get(kind, kind), element=element)
    if found := _HEALING.search(plain):
        made = made._replace(heal=_formula(found[1] or found[2]))
    # A sum within brackets is no modifier.
    masked = re.sub(r"(?<![+-])\[[^\[\]]*\]", lambda part: re.sub("[+-]", " ", part[0]), plain)
    for found in _SIGNED.finditer(masked):
        before, after = masked[max(0, found.start() - 12) : found.start()], masked[found.end() : found.end() + 40]
        near = after.partition(".")[0] if re.match(r"( \w+)? (to|on) ", after) else before
        if re.search(r"(?i)ヘイト】|hate\]? (by )?$", before):
            made = made._replace(hate=made.hate or _formula(found[2], found[1]))
        elif not made.modify and (stat := _first(_STATS, near)):
            made = made._replace(modify=stat.replace(" ", "_"), by=_formula(found[2], found[1]))
    return made
