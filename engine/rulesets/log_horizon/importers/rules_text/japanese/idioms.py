"""The book's set phrases for rules of which the wording never varies much."""

from engine.rulesets.log_horizon.importers.rules_text.japanese.verbs import rule
from engine.rulesets.log_horizon.importers.rules_text.tree.clauses import Clause
from engine.rulesets.log_horizon.importers.rules_text.tree.phrases import (
    SOMEONE,
    TARGET,
    USER,
    Act,
    Party,
    Span,
)
from engine.rulesets.log_horizon.importers.rules_text.tree.statements import (
    Alter,
    Change,
    Happens,
    Immune,
    Lasts,
    Ref,
    Reminder,
    Targets,
    Unique,
)


def _alters(kind: str, pattern: str, **fields: object) -> None:
    rule("idiom", pattern, Alter(Ref().but(kind=kind), tuple(fields.items())))


_alters(
    "damage",
    r"この(?:攻撃|特技|ダメージ)(?:(?:で|によって)起動(?:した|された|する)|では)\[追撃\]は(?:解除され|失われ|消費され|消え)ない",
    keeps_pursuit=True,
)
rule(
    "idiom",
    r"この\[<status_name>\]は、?(?:(?:(?:対象|あなた)が)?(?:すでに)?(?:受けて|持って)いる\[..\]を|複数回与えた場合"
    r"|対象に(?:すでに)?\[..\]があ(?:った|る)場合(?:でも|は)?、?)?上書き(?:せず|されず)に?、?"
    "強度[にをが]加算(?:する|される|できる)",
    lambda name: Alter(Ref("status", (name,)), (("adds", True),)),
)
_alters("status", "複数回(?:与えた|受けた)場合は?、?(?:上書きせず、?)?強度[をに]加算する", adds=True)
rule(
    "idiom",
    "このダメージには<tag>タグが(?:優先的に継承される|付属する)",
    lambda tag: Alter(Ref("damage"), (("tags", (tag,)),)),
)

rule(
    "idiom",
    "(?:すべて|いずれも|どちらも)?(?:GM|あなた)が(?:任意に)?(?:(?:選択|指定|決定)(?:する|できる)?|選ぶ)",
    Reminder("user chooses"),
)
rule("idiom", "対象が(?:選択|決定)(?:できる|する)?", Reminder("target chooses"))
rule("idiom", "同値(?:がいる|の)場合は?、?GMが(?:選択|決定)(?:する)?", Reminder("user chooses"))
rule("idiom", "最低0", Reminder("not below zero"))
rule("idiom", "最大SRを超えてもよい", Reminder("past max rank"))
rule("idiom", "対象はダメージを受けることはない", Reminder("covered takes none"))
rule("idiom", "このタグは複数得ることもあり得る", Reminder("tags add up"))
rule(
    "idiom",
    "<things>は、?この特技の効果終了によってのみ解除される",
    lambda things: Lasts(things.ref, Span(cure="none")),
)
rule("idiom", "複数の《([^《》:]+):~》の効果を同時に受けることはできない", Unique)
rule("idiom", r"([^、()]{1,12})\(等級問わず\)の効果は複数使用しても累積しない", Unique)
rule("predicate", r"([^、()]{1,12})\(等級問わず\)の効果は複数使用しても累積せず", lambda label: (Unique(label), True))
rule("idiom", "(?:この効果は)?(?:累積|重複)しない", Unique())
rule(
    "predicate",
    "(?:この(?:効果|修正)は)?(?:(?:《[^《》]+》を|この特技を)?使用するたびに)?(?:累積|重複)(する|し)",
    lambda ending: (Reminder("stacks"), ending == "し"),
)
rule(
    "idiom",
    r"(?:あなたは)?(?:\[ダメージ適用ステップ\]で)?(あなた以外の)?対象が受ける(?:予定の)?ダメージを、?(?:あなたが)?代わりに受ける",
    lambda other: (*[Targets(Party("self"), barred=True)] * bool(other), Clause(Happens("redirect"), TARGET)),
)
rule("idiom", "その判定[はに]クリティカルしたように成功する", Happens("outcome", "critical"))
rule("predicate", r"(?:その判定|\[防御判定\])にクリティカルしたように成功し", (Happens("outcome", "critical"), True))
rule(
    "idiom",
    "(?:その|対象の|対象が使用した)(?:行動|特技)(?:は(?:失敗(?:する|[とに]なる)|無効[とに]なる)|(?:の効果)?を(?:無効(?:に|化)する|失敗させる))",
    Happens("negate", "action"),
)
rule(
    "idiom",
    "その(?:ステータス|[BC]S)(?:は(?:即座に)?(?:解除される|無効[とに]なる)|を(?:即座に)?(?:解除|無効[に化])する)",
    Happens("negate", "status"),
)
rule("idiom", "対象が直前に受けたBS(?:から|のうち)1つを?(?:選んで)?解除する", Happens("negate", "one status"))
rule("idiom", "その判定は失敗[とに]なる", Happens("outcome", "hit"))
rule("idiom", "この特技の判定を2回振って好きな方を採用できる", Happens("outcome", "best of two"))
rule(
    "idiom",
    r"あなたに適用される予定のダメージは、?あなたが\[防御判定\]に成功したかのようにすべて無効となる",
    Happens("outcome", "dodged"),
)
rule(
    "idiom",
    "(?:あなた[はの])?《([^《》]+)》の使用回数[をがは](?:1回分?)?回復する",
    lambda name: Clause(Happens("restore use", name), USER),
)
rule("idiom", r"強度が0以下になった場合は(?:その)?(?:\[..\])+を受けない", Reminder("none at zero"))
rule(
    "idiom",
    "この攻撃に(?:対して)?は?、?「タイミング:ダメージ適用直前(?:、|」「タイミング:)(?:ダメージ適用)?直後」の(?:行動|特技)[はを]"
    "(?:行えない|使用できない|行うことはできない)",
    Clause(Happens("rule", "unanswered"), USER),
)
rule(
    "idiom",
    "(?:あなたの【HP】と対象の|対象とあなたの)【(HP|ヘイト)】を交換する",
    lambda what: Clause(Happens("swap", "Hate" if what == "ヘイト" else what), TARGET),
)
_alters(
    "use",
    "(?:攻撃の目標は、?あなたが選択する|行動の?内容(?:の選択は対象決定も含めて|や対象は)あなたが(?:行う|決定する))",
    giver_chooses=True,
)
_alters("move", r"この移動に対し、?対象の\[阻止能力\]は無効となる", unhindered=True)
_alters("use", "対象の行動のヘイト上昇はあなたが代わりに請け負う", giver_pays=True)
_alters("use", r"現在効果発揮中の\[従者召喚\]特技(?:は選択|を使用することは)できない", fresh=True)
_alters("use", r"効果発揮中の\[従者召喚\]特技も(?:選択|使用)できる", fresh=False)
_alters("move", "移動先は対象が(?:選択|決定)(?:する)?", self_steered=True)
rule(
    "idiom",
    "この移動はプロップ【([^【】]{1,20})】(?:上|の位置)にしか(?:進行|動くことが)できない",
    lambda prop: Alter(Ref("move"), (("over", prop),)),
)

rule("whose", "<party>は、?")


def _of_someone(pattern: str, says: Immune | Happens) -> None:
    rule("idiom", f"<whose?>(?:{pattern})", lambda who: Clause(says, who or SOMEONE, topic=who.role if who else ""))


_alters("move", r"この移動(?:で|では|によって)\[隠密\](?:状態)?[はが]解除されない", stay_hidden=True)
_of_someone("強制的に移動させられない", Immune(("Forced Movement",)))
rule(
    "idiom",
    r"この移動(?:は|では|に対して)、?\[阻止能力\](?:の対象[にと]は?ならない|を受けない|は使用できない)",
    Clause(Immune(("Hinder",)), USER, span=Span("action")),
)
rule(
    "idiom",
    "この攻撃(?:では|は|による)ヘイトダメージ(?:[はが]発生しない|を発生させない)",
    Clause(Change("hate_multiplier", "0", "set", act=Act(which="this")), USER),
)
_of_someone(r"\[阻止能力\](?:の対象[にと]は?ならない|を無視して移動できる)", Immune(("Hinder",)))
_of_someone(
    r"\[壁\](?:プロップ)?を(?:(?:無視して|すり抜けて|通り抜けて)移動|通過)(?:できる|してもよい|することができる)",
    Immune(("Wall",)),
)
_of_someone(
    r"\[隠密\]状態の(?:キャラクター|対象)[をも](?:行動の)?対象に(?:できる|することができる)",
    Happens("ignore", "Hidden"),
)
rule(
    "predicate",
    r"<whose?>\[阻止能力\]の対象[にと]は?ならず",
    lambda who: (Clause(Immune(("Hinder",)), who or SOMEONE, topic=who.role if who else ""), True),
)
_of_someone(
    r"\[通常移動\]\[即時移動\]を(?:行っ|し)ても\[隠密\]状態[がは]解除されない",
    Immune(("Exposure by Moving",)),
)
_of_someone(
    r"\[隠密\]状態のキャラクターをあたかもそうでないかのように認識し、行動の対象にできる", Happens("ignore", "Hidden")
)
_of_someone(r"(?:\[放心\]\[硬直\]状態になっても|常に)?\[阻止能力\]を失わない", Happens("ignore", "Hinder Limits"))
rule(
    "idiom",
    "(?:あなたは)?このラウンドのイニシアチブプロセス(?:において|で)、?(?:あなたは)?もっとも【行動力】が高いキャラクターとして扱(?:う|われる)",
    Clause(Happens("rule", "acts first"), USER, span=Span("round")),
)
_of_someone(
    r"\[隠密\]状態の(?:キャラクター|対象)[をも](?:視認|認識)(?:できる|することができる)", Happens("ignore", "Hidden")
)
rule("idiom", "その判定[はに](?:自動的に)?成功(?:したものとして扱う|[とに]なる|する)", Happens("outcome", "succeeds"))
_of_someone(r"至近距離への\[射撃攻撃\]が可能[とに]なる", Happens("ignore", "Point Blank"))
_of_someone(r"\[追撃\]が起動しても解除されない状態になる", Happens("lock", "Pursuit"))
_of_someone("(?:現在のヘイト以下に)?ヘイトを低下させることができなくなる", Happens("lock", "Hate"))
rule("predicate", r"\[阻止能力\]を失わず", (Happens("ignore", "Hinder Limits"), True))
rule("idiom", "あなたに対する強制的な移動は効果を発揮しない", Clause(Immune(("Forced Movement",)), Party("self")))
