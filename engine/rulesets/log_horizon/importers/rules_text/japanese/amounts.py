"""Formulas, and numbers with their units."""

from dataclasses import dataclass

from engine.rulesets.log_horizon.importers import terms
from engine.rulesets.log_horizon.importers.rules_text.formulas import bracketed, unwrapped
from engine.rulesets.log_horizon.importers.rules_text.grammar import ensure
from engine.rulesets.log_horizon.importers.rules_text.japanese.verbs import JAPANESE, rule
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import Figure, Node, Role
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import ALL


@dataclass(frozen=True)
class Number(Node):
    """`sign` is "+", "-" or "x" if one was written. `bound` is the comparison that 以上 and its kin make."""

    formula: str
    unit: str = ""
    sign: str = ""
    at_most: bool = False
    bound: str = ""

    @property
    def signed(self) -> str:
        return f"-{bracketed(self.formula)}" if self.sign == "-" else self.formula


JAPANESE.words("role", {"あなた": "self", "自身": "self", "対象": "target", "その対象": "target", "GM": "self"})
rule("role", "(?:その|この)?攻撃の(?:対象|目標)", "other")
rule("owner", "<role>(?:(?:が|の)(?:現在)?(?:持つ|持っている|受けている|所持している|所持する)|の)、?")
rule("owner", "(?:所持している|受けている|持っている)", "")


def _spoken(name: str) -> str:
    words = name.split("_")
    return " ".join(word.upper() if word.isupper() or word == "hp" else word.capitalize() for word in words)


_FIGURES = {word: _spoken(name) for word, name in terms.FIGURES.items() if name != "inventory_slots"}
_FIGURES |= {"HP": "HP", "ヘイト": "Hate", "因果力": "Fate"}
JAPANESE.words("figure_name", {f"【{word}】": name for word, name in _FIGURES.items()})
JAPANESE.words("figure_name", {"HP": "HP", "ヘイト": "Hate", "因果力": "Fate", "CR": "CR", "ランク": "CR"})
JAPANESE.words(
    "figure_name",
    {
        "BSの数": "Bad Statuses",
        "BSの種類": "Bad Statuses",
        "BSの個数": "Bad Statuses",
        "コネクションの数": "Connections",
    },
)
rule("figure_name", "CSの個?数", "Combat Statuses")
rule("figure_name", r"\[<status_name>\](?:状態)?の強度")
rule("figure_name", r"\[<word>\]タグの個?数", lambda tag: f"Tags({tag})")
rule("figure", "<owner?>(?:現在の|残りの?)?<figure_name>(?:の値|の数値)?", lambda who, name: Figure(who or "", name))


@JAPANESE("value", "<figure>")
def _read_of(figure: Figure) -> str:
    # In a formula an unsaid owner is the user, but whose status is meant is anyone's guess.
    ensure(figure.who or figure.name not in ("Decay", "Pursuit", "Regen", "Barrier", "Bad Statuses"))
    return figure.name if figure.who in ("", "self") else f"Target {figure.name}"


@JAPANESE("value", "<role>が(?:このメインプロセス(?:中に|に|で))移動したSq数")
def _squares_moved(who: Role) -> str:
    return "Squares Moved" if who == "self" else "Target Squares Moved"


JAPANESE.words("value", {"SR": "SR", "対象の数": "Targets", "武器の【攻撃力】": "Weapon Attack"})
rule("value", "2つの武器の【攻撃力】の合計", "(Weapon Attack + Off Hand Attack)")
rule("value", "攻撃に使わない武器の【攻撃力】", "Off Hand Attack")
rule("value", "《([^《》(),]{1,40})》のSR", lambda name: f"SR({name})")
rule("value", r"効果発揮中の\[従者召喚\]特技のSR", "SR(Servant Summon)")
rule("value", "(?:現在の)?ラウンド数", "Round")
rule("value", "このメインプロセス(?:中に|に|で)移動したSq数", "Squares Moved")
rule("value", "この特技で移動(?:した|させた)Sq数", "Target Squares Moved")
rule("value", "(?:あなた(?:のいるSq)?から)?対象(?:のいるSq)?(?:まで|と)の(?:Sq数|距離)", "Distance")
rule("value", "(?:この(?:攻撃|特技)で)?(?:対象に)?与えた(?:HP)?ダメージ(?:の合計)?", "Damage Dealt")
rule("value", r"(?:あなたが)?装備している\[盾\]1つの【物理防御力】", "Shield Defense")
rule("value", r"(?:あなたが)?装備している\[盾\]1つの【魔法防御力】", "Shield Magic Defense")
rule("value", "<headcount>の人?数")
rule(
    "value",
    r"(?:対象の|対象が持つ)?\[?(?:アイテム|所持品)スロット\]?にある<tag>の個?数",
    lambda tag: f"Target Items({tag})",
)
rule("value", r"(?:あなたが)?(?:この攻撃で)?受けた(?:HP)?ダメージ(?=[とにx÷の\])」])", "Event Amount")
rule(
    "value", r"この(?:攻撃|特技)で\[戦闘不能\]に(?:なった|した)(?:対象|キャラクター|PC)の人?数", "Times(Turn: Defeats)"
)
rule("value", "(?:その|この|ダイスの)?出目", "Rolled")
rule("value", "あなたが(?:失っている|受けている)(?:【HP】|(?:HP)?ダメージの合計)", "(Max HP - HP)")
rule(
    "value",
    r"(?:\[ヘイトトップ\]|ヘイトトップ)の(?:PC|キャラクター)の【?ヘイト】?|もっとも高い【ヘイト】",
    "Highest Hate",
)

_BESIDES = "あなた(?:を除いた|を除く|以外の)|他の"
rule("counted", rf"(?:{_BESIDES})、?\[<word>\]タグを持つ(?:エネミー|キャラクター|味方)")
rule("counted", rf"\[<word>\]タグを持つ(?:{_BESIDES})(?:エネミー|キャラクター|味方)")
rule("counted", f"(?:{_BESIDES}|配下の)?<name>")
rule("counted", f"(?:{_BESIDES})味方|味方(?=1[体人](?:につき|ごと))", "Ally")
rule("counted", "配下の?エネミー", "Summoned")
rule("counted", "敵(?:対的な?キャラクター)?", "Opponent")
_THERE = "(?:に(?:いる|存在する)|の)、?"
rule("headcount", f"(?:(?:あなた|自身)と)?同じSq{_THERE}<counted>", lambda word: f"Count(Square: {word})")
rule(
    "headcount", rf"(?:あなた(?:から|の))?(\d)Sq以内{_THERE}<counted>", lambda far, word: f"Count(Within {far}: {word})"
)
rule("headcount", f"対象と同じSq{_THERE}<name>", lambda name: f"Target Count(Square: {name})")
rule("headcount", f"(?:この|同じ)?シーン[内中]?{_THERE}<counted>", lambda word: f"Count(Scene: {word})")

rule("atom", r"(\d{1,7})")
rule("atom", "<value>")
rule("atom", "あなたの持つ「<formula>」", lambda inner: f"({inner})")
for _opening, _closing in ((r"\(", r"\)"), (r"\[", r"\]"), ("「", "」")):
    rule("atom", f"{_opening}<formula>{_closing}", lambda inner: f"({inner})" if " " in inner else inner)
rule("term", "<atom>D", lambda atom: f"{atom}D" if atom.isdecimal() or atom.startswith("(") else f"({atom})D")
rule("term", "<atom>")
rule("term", "<atom>の半分(?!以)", lambda atom: f"({atom} / 2)")
rule("term", r"<atom>の(\d)倍", lambda atom, factor: f"({atom} x {factor})")
rule("operation", "([-+x÷/])<term>", lambda sign, term: f" {sign.replace('÷', '/')} {term}")
rule("cap", r"\(最(大|低)(\d+)\)", lambda which, bound: ("min" if which == "大" else "max", bound))
JAPANESE.greedy.add("formula")


@JAPANESE("formula", "<term><operation*><cap?>")
def _formula(first: str, rest: tuple[str, ...], cap: tuple[str, str] | None) -> str:
    text = unwrapped(first + "".join(rest))
    return f"{cap[0]}({text}, {cap[1]})" if cap else text


_UNITS = {"点": "point", "Sq": "square", "つ": "count", "個": "count", "回": "time", "倍": "times"}
_UNITS |= {"体": "body", "人": "body", "名": "body"}
_BOUNDS = {"以上": ">=", "以下": "<=", "未満": "<", "以内": "<="}


@JAPANESE(
    "number",
    "(最大で?)?([-+x])?<formula>(点|Sq|つ|個|回(?![復避])|倍|体|人|名)?(まで|でも|だけ|ずつ|分(?![のだ]))?(以上|以下|未満)?",
)
def _number(
    most: str | None, sign: str | None, formula: str, unit: str | None, until: str | None, bound: str
) -> Number:
    compared = ">=" if until == "でも" else _BOUNDS.get(bound, "")
    return Number(formula, _UNITS.get(unit or "", ""), sign or "", bool(most or until == "まで"), compared)


rule("number", "半分(?=[にと](?:な|す|し))", Number("1 / 2", "times"))
rule("number", "(?:すべて|(?:最大値|【最大HP】)まで(?=回復))", Number(ALL, "count"))
rule(
    "number",
    "<formula>(?:と|に)(?:等しい|同じ)(?:(?:点数|数値|値|量)?(?:だけ|分)|(?:点数|数値|値|量)を?(?=回復))",
    lambda formula: Number(formula, "point"),
)
# "[~x4]" quotes the end of a formula.
rule("number", r"\[~x(\d+)\]", lambda factor: Number(f"~ x {factor}"))
