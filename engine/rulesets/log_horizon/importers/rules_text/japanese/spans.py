"""How long something lasts."""

from functools import reduce

from engine.rulesets.log_horizon.importers.rules_text.japanese.arguments import Marked
from engine.rulesets.log_horizon.importers.rules_text.japanese.verbs import JAPANESE, rule
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import SOMEONE, Event, Has, Span, sooner

_PERIODS = {"メインプロセス": "turn", "ラウンド": "round", "シーン": "scene", "シナリオ": "scenario"}
_PERIOD = f"({'|'.join(_PERIODS)})"
rule(
    "period",
    "[こそ]の(メインプロセス|ラウンド)(?:の間(?:のみ|だけ|は)?|中[には]?|"
    "において|では?|に限り|のみ|に|は|(?<=ラウンド)(?=[、\\[【]))、?",
    lambda name: Span(_PERIODS[name]),
)
rule("period", "(ラウンド|シーン)(?:中ずっと|の間)、?", lambda name: Span(_PERIODS[name]))
rule(
    "period",
    r"この移動(?:(?:中|の間)(?:のみ|だけ|は|に限り)?|では?|は)、?(?=(?:あなたは)?(?:\[(?:飛行|阻止能力)\]|(?:\[[^\[\]]+\])+(?:タグを持つ)?プロップ))",
    Span("action"),
)
rule("period", "以[降後]、?(?!シーン|ラウンド)", Span("scene"))
rule("period", "このラウンドのメインプロセス(?:において|で)、?", Span("round"))
rule(
    "period",
    "次のメインプロセス(?:において|の間|中|では?|の(?=(?:ムーブ|マイナー|メジャー)アクション))、?",
    Span("their turn"),
)
rule("period", "この(シーン|シナリオ)(?:の間|中に?)、?", lambda name: Span(_PERIODS[name]))
_OVER = "(?:の?終了(?:時|後)?|が(?:終了する|終わる))"
rule("ending", f"(?:以[降後]、?)?(?:この|その|現在の)?{_PERIOD}{_OVER}", lambda name: Span(_PERIODS[name]))
rule("ending", f"戦闘{_OVER}", Span("scene"))
rule("ending", f"次のラウンド{_OVER}", Span("next round"))
rule(
    "ending", "次の(?:ラウンドの?開始時?|(?:ラウンドの)?セットアップ(?:プロセス)?(?:の?開始時)?)(?=まで)", Span("round")
)
rule("ending", "(?:この|その)?(?:ラウンドの)?クリンナップ(?:プロセス)?(?:の?終了時)?(?=まで)", Span("round"))
rule("ending", "あなたの次のメインプロセスの?開始時?", Span("next turn"))
rule("ending", "(?:あなたが)?次の(?:あなたの)?メインプロセス(?:の?開始時?|が始まる|を開始する)", Span("next turn"))
rule("ending", "対象(?:が次のメインプロセスを終了する|の次のメインプロセスの?終了時?)", Span("their turn"))
rule("ending", "(?:効果が)?1度(?:でも)?(?:効果[がを])?発揮(?:される|された|した|する)", Span("once"))
rule(
    "ending",
    "(?:対象が)?(?:別のSqに移動する|(?:現在の|その|いまいる)Sq(?:を|から)(?:離れる|移動する))",
    Span(ends=(Event("Moved"),)),
)
rule("ending", "次のメインプロセスの?終了時?", Span("their turn"))
rule("ending", "解除される", Span("scene"))
_PARTED = (
    "(?:別のSq[にへ](?:離れ[るた]|な(?:る|った)|移動(?:する|した))|(?:のいる|同じ)Sqから離れ[るた]"
    "|同じSqにいなくな(?:る|った))"
)
rule(
    "ending",
    f"(?:対象[とが]あなた[がと]?|あなた[とが]対象[がと]?|あなたと){_PARTED}",
    Span(during=Has("other", ("Close",))),
)
rule("ending", "(?:対象が)?<fate>(?:消費する|支払う)", lambda fate: Span(price=fate))
rule("ending", "<happening>", lambda event: Span(ends=(event,)))
rule("next_ending", "(?:か、?(?:もしくは)?|、?もしくは)<ending>")


@JAPANESE("endings", "<ending><next_ending*>")
def _endings(first: Span, rest: tuple[Span, ...]) -> Span:
    """A subject is said once for all."""
    span = reduce(sooner, rest, first)
    named = next((event.who for event in span.ends), SOMEONE)
    return span.but(ends=tuple(event if event.who != SOMEONE else event.but(who=named) for event in span.ends))


rule("argument", "<period>", lambda span: Marked("span", span))
rule("setting", "<endings>まで(?:の間)?、?", lambda span: Marked("span", span))
rule(
    "setting",
    "<endings>(?:と同時に|と|ら|時に|時|場合に|場合|ことで|に|(?<=[後時]))(のみ)?(?:自動的に)?、?",
    lambda span, only: Marked("ends", span.but(cure="none") if only else span),
)
