"""Set phrases about equipment, goods, mounts and the rolls made between fights."""

from engine.rulesets.log_horizon.importers.rules_text.japanese.verbs import rule
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import OBJECT, SOMEONE, USER
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import Benefit, Change

rule("above", r"IRが\[CR\+(\d|SR)\]以下(?:まで|の)")
rule(
    "idiom",
    "あなたが装備可能なアイテムのうち、<tags>タグを持つアイテムは、<above>装備可能になる",
    lambda listed, above: Clause(Benefit("equip", listed[0], amount=above), USER),
)
rule(
    "idiom",
    r"(?:あなたは)?<tags>専用の\[?所持品スロット\]?を(\d+)[つ個]持つ",
    lambda listed, slots: Clause(Benefit("pouch", listed[0], slots), USER),
)
rule(
    "idiom",
    r"あなたが使用可能な(?:IR|アイテムランク)以下の<tags>タグを持つ一般アイテムを(\d)つ手に入れる",
    lambda listed, count: Clause(Benefit("voucher", listed[0], count), USER),
)
rule(
    "idiom",
    r"IRが<formula>以下の<tags>タグを持つ一般アイテムを(\d)つ手に入れる",
    lambda rank, listed, count: Clause(Benefit("voucher", listed[0], count, rank), USER),
)
rule(
    "idiom",
    r"あなたは「財宝表:(金銭|魔法素材|換金アイテム)」で財宝表ロールを1回行う",
    lambda table: Clause(
        Benefit("treasure", ({"金銭": "Money", "魔法素材": "Materials"}.get(table, "Valuables"),)), USER
    ),
)
rule(
    "idiom",
    r"<whose?><tags>タグを持つプロップおよび\[ギミック\]を、すべて「探知難易度:自動」であるかのように見ただけで探知することができる",
    lambda who, listed: Clause(Benefit("detect", listed[0]), who or SOMEONE),
)
rule(
    "predicate",
    "EXパワー<skills>を使用可能にな(る|り)",
    lambda listed, ending: (Clause(Benefit("lend", listed[0]), USER), ending == "り"),
)
rule("idiom", "2回ロールして好きな方を選択してもよい", Clause(Change("exhaustion_rerolls", "1"), OBJECT))
rule("idiom", r"そのロールから(-\d)する", lambda amount: Clause(Change("exhaustion_roll", amount), OBJECT))
