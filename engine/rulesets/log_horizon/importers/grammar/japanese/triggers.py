"""Japanese clauses that name the occasion on which the rest of the sentence happens."""

from engine.rulesets.log_horizon.importers.grammar import actions
from engine.rulesets.log_horizon.importers.grammar.draft import SELF, TARGET, Draft, both, ensure
from engine.rulesets.log_horizon.importers.grammar.japanese import words
from engine.rulesets.log_horizon.importers.grammar.japanese.frames import ATTACKS, HURT_BY, NEAR, SOMEONE, damage_with
from engine.rulesets.log_horizon.importers.grammar.japanese.words import NAMES, TAGS
from engine.rulesets.log_horizon.importers.grammar.parser import Clauses
from engine.rulesets.log_horizon.model.vocabulary import TURN_TIMINGS

clause = Clauses()
_WHEN = "(?:時|場合)(?:には?|は)?"


def _on_own(draft: Draft, happening: str, only: str = "") -> None:
    ensure(draft.actor == SELF and draft.constant)
    actions.on(draft, happening, only)
    draft.subject = SELF


@clause.lead(rf"{NEAR}{HURT_BY}を(?:受け[たる]{_WHEN}|受けると)")
def on_damage(draft: Draft, tags: str = "", attack: str = "", near: str = "") -> None:
    _on_own(draft, "Damaged", damage_with(tags, attack, near))


@clause.lead(rf"{NEAR}(?:(?P<tags>{TAGS})タグを持つ)?攻撃を受けた{_WHEN}", rf"{NEAR}(?P<tags>{ATTACKS})を受けた{_WHEN}")
def on_being_hit(draft: Draft, tags: str = "", near: str = "") -> None:
    _on_own(draft, "Hit", damage_with(tags, near=near))


@clause.lead(rf"あなたに{NEAR}{HURT_BY}を与えた{SOMEONE}(?P<case>[にはの])")
def whoever_hurts(draft: Draft, case: str, tags: str = "", attack: str = "", near: str = "") -> None:
    _on_own(draft, "Damaged", both(damage_with(tags, attack, near), "Target: Ally, Opponent"))
    draft.name_subject(TARGET)
    draft.recipient = TARGET if case == "に" else ""


@clause.lead(rf"\[戦闘不能\](?:状態)?[にと](?:なった{_WHEN}|なると)")
def on_falling(draft: Draft) -> None:
    _on_own(draft, "Incapacitated")


@clause.lead(rf"\[防御判定\]に成功した{_WHEN}")
def on_dodging(draft: Draft) -> None:
    _on_own(draft, "Dodged")


@clause.lead(
    rf"(?:(?P<tags>{TAGS})タグを持つ)?(?:攻撃の(?:ダメージロールの結果、)?|行った攻撃のダメージロールの結果、|攻撃を行い、その対象に"
    rf"|攻撃(?:で|によって)(?:対象に)?)(?:HP)?ダメージを(?:1点でも)?与えた{_WHEN}",
    rf"(?P<tags>{ATTACKS})(?:で|によって)(?:対象に)?(?:HP)?ダメージを与えた{_WHEN}",
    rf"(?P<names>{NAMES})でダメージを与えた{_WHEN}",
    "ダメージを与えた(?:相手|対象)には?",
    rf"攻撃(?:で|によって)(?:HP)?ダメージを受けた{SOMEONE}(?P<victim>は)",
)
def on_dealing(draft: Draft, names: str = "", tags: str = "", victim: str = "") -> None:
    ensure(draft.actor == SELF)
    named = words.actions(names) + words.bracketed(tags)
    actions.on(draft, "Deals Damage", f"Action: {', '.join(named) or 'Attack'}")
    if victim:
        draft.name_subject(TARGET)


@clause.lead("(?:シーン)?登場時に?|シーンに登場(?:した|する)時に?|シーン開始時に?|戦闘開始時に?")
def on_entering(draft: Draft) -> None:
    ensure(draft.constant)
    actions.on(draft, "Scene Start")


@clause.lead(
    "(?P<each>[毎各]ラウンドの?、?)?(?P<this>このラウンドの)?(?P<moment>セットアップ|クリンナップ)(?:プロセス)?(?P<each_>ごと)?に",
    "(?:(?P<each>[毎各])|(?P<this>この))?ラウンドの?(?P<moment>開始|終了)時(?!まで)(?P<each_>ごと)?に?",
)
def in_the_round(draft: Draft, moment: str, this: str = "", **each: str) -> None:
    happening = "Setup" if moment in ("セットアップ", "開始") else "Cleanup"
    if not each:
        once = (
            happening == "Cleanup" and (this or moment == "終了") and draft.timing != "Cleanup" and not draft.sustained
        )
        ensure(not this if draft.constant else once)
    actions.on(draft, happening, until="" if each or draft.constant else "round")


@clause.lead("(?P<whose>この|あなたの|自身の)?メインプロセスの?(?P<moment>終了|開始)(?:時|後)に?(?!まで)")
def at_own_turn(draft: Draft, moment: str, whose: str = "") -> None:
    if draft.constant:
        ensure(whose != "この" and (whose or draft.named_subject))
        _on_own(draft, "Turn End" if moment == "終了" else "Turn Start")
    else:
        ensure(
            moment == "終了" and (draft.timing in TURN_TIMINGS or (draft.timing == "Damage Roll" and not draft.aims))
        )
        actions.on(draft, "Turn End", until="turn")
