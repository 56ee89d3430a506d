"""English clauses about the skill's use, and those that amend an effect already read."""

import re

from engine.rulesets.log_horizon.importers.grammar import actions, revising
from engine.rulesets.log_horizon.importers.grammar.draft import Draft, ensure
from engine.rulesets.log_horizon.importers.grammar.english import conditions, words
from engine.rulesets.log_horizon.importers.grammar.english.words import FORMULA, STATUS_NAME, formula
from engine.rulesets.log_horizon.importers.grammar.parser import Clauses

clause = Clauses(re.IGNORECASE)
_THAT = rf"(?:this|these|the) (?:effects? |\[?(?P<status>{STATUS_NAME})\]? )?"
_USE = "(?:use (?:this skill|this|it)|used) (?:when|(?:just|immediately) (?:before|after))"
_RATING = rf"(?:its|the|this)? ?rating(?: of (?:the|this) \[?(?P<status>{STATUS_NAME})\]?)?"


def _status(name: str) -> str:
    return str(words.status(name)["status"]) if name else ""


@clause(
    r"(?:this skill (?:can|may) )?(?:only )?(?:be )?(?:available|acquired) "
    r"(?:at|with) CR ?(?P<rank>\d{1,2}) or (?:higher|above)"
)
def least_rank(draft: Draft, rank: str) -> None:
    draft.amend(min_rank=int(rank))


@clause(
    "(?:this skill may only be used|you (?:can|may) only use this skill) "
    "once in response to (?:a single|any given) attack"
)
def once_an_attack(draft: Draft) -> None:
    """The rule against using one action twice in a process sees to it."""
    ensure(draft.reacts)


@clause(rf"this skill's \[Hate\] cost is equal to (?P<amount>{FORMULA})")
def hate_cost(draft: Draft, amount: str) -> None:
    ensure(draft.block.get("cost", "") in ("", "Refer"))
    draft.amend(cost=f"Hate {formula(amount)}")


@clause(r"(?:you may )?(?:reduce|set) (?:the \[Hate\] cost of this (?:skill|action)|its \[Hate\] cost) to 0")
def free_of_hate(draft: Draft) -> None:
    actions.shape(draft, {"modify": "hate_cost", "by": "0", "set": True})


_AT_THE_LIMIT = "(?:if|when) you have (?:reached|used up) (?:your|the|its) Limit(?: (?:for|of) this skill)?"


@clause(
    rf"(?:{_AT_THE_LIMIT}, )?(?:you (?:may|can) (?:pay (?:this|the) cost to )?use (?:it|this skill)"
    "|(?:may|can) use this skill|this skill (?:may|can) be used) again"
)
def again(draft: Draft) -> None:
    ensure(any(map(revising.is_paid_for, draft.rider)))
    actions.regain_use(draft)


@clause(
    "(?:the|this) use of this skill does not count towards? (?:your|its|the) Limit",
    "no (?:limit|use) of this skill is (?:consumed|spent)",
    "do(?:es)? not (?:consume|spend) (?:the number of uses|a use) of this skill",
)
def not_spent(draft: Draft) -> None:
    actions.regain_use(draft)


@clause(r"(?:this skill|it) (?:only produces an effect|is only (?:active|effective)) (?:when|while|if) (?P<test>.+)")
def effective_if(draft: Draft, test: str) -> None:
    actions.only_if(draft, conditions.stated(test))


@clause(r"(?:this skill (?:may|can) only be used|you (?:may|can) only use this skill) (?:when|while|if) (?P<test>.+)")
def usable_if(draft: Draft, test: str) -> None:
    condition = conditions.stated(test)
    draft.require(condition, "only" if "Target" in condition else "requires")


@clause("this (?:item|skill) has no effect")
def no_effect(draft: Draft) -> None:
    revising.void(draft)


@clause("this additional effect (?:cannot|may not) be (?:activated|used) (?:if|while|when) (?P<test>.+)")
def rider_barred(draft: Draft, test: str) -> None:
    revising.bar_rider(draft, conditions.stated(test))


@clause(
    "you (?:cannot|may not) target yourself with this (?:skill|ability)",
    "(?:this skill may only )?target (?P<ally>an ally other than yourself)(?! who)",
)
def not_yourself(draft: Draft, ally: str = "") -> None:
    ensure(draft.aims and not draft.constant)
    draft.require("Target: Ally" if ally else "not Target: Self", "only")


@clause("this skill may only be used on willing targets|you may only target willing characters with this skill")
def willing_only(draft: Draft) -> None:
    ensure(draft.block.get("check", "None") == "None")


@clause(
    "(?:you may )?target an? character who (?:has )?just (?:received|taken|took) (?:HP )?damage"
    "(?: from an attack)?(?: with this skill)?"
)
def the_one_just_hurt(draft: Draft) -> None:
    actions.target_the_hurt(draft)


@clause(f"{_USE} you (?:would )?(?:receive|take) (?:HP )?damage")
def on_own_damage(draft: Draft) -> None:
    if draft.timing == "Before Damage":
        ensure(not draft.aims)
    else:
        actions.react_to(draft, "Damaged")


@clause(rf"{_USE} you make an enemy \[Incapacitated\] or \[Dead\]")
def when_defeating(draft: Draft) -> None:
    ensure(draft.block.get("target") != "Single")
    actions.react_to(draft, "Defeats")


@clause(rf"{_USE} (?P<who>you|the target) makes? an? (?P<checks>\[\w+ Check\](?: or (?:an? )?\[\w+ Check\])*)")
def at_a_check(draft: Draft, who: str, checks: str) -> None:
    ensure(len(named := words.stats(checks)) == checks.count("["))
    actions.at_check(draft, words.who(who), named)


@clause(
    rf"treat {_THAT}as (?:an? )?(?P<group>Bad|Combat) Status(?:es)?"
    "(?P<once> that is removed after being applied once)?",
    rf"(?:{_THAT}lasts? )?until the end of (?:the|this) (?P<period>round|scene|Main Process)",
    rf"{_THAT}lasts? until the (?:beginning|start) of your next (?P<next_turn>Main Process)",
)
def lasts(
    draft: Draft, status: str = "", group: str = "", period: str = "", once: str = "", next_turn: str = ""
) -> None:
    ensure(not draft.pending)
    until = f"{group} status" if group else period.lower().replace("main process", "turn") or "next turn"
    for end in (until.lower(), *["once"] * bool(once)):
        revising.last_for(draft, end, _status(status))


@clause(
    rf"{_THAT}lasts until the (?:beginning|start) of your next (?:Main Process|turn),? or (?:until )?the target leaves "
    "(?:the square you are in|your square)"
)
def lasts_while_close(draft: Draft, status: str = "") -> None:
    revising.last_during(draft, "Target: Close", _status(status), "next turn")


@clause(rf"{_RATING} is equal to (?P<amount>{FORMULA})")
def rating(draft: Draft, amount: str, status: str = "") -> None:
    revising.rate(draft, formula(amount), _status(status))


@clause(rf"increase {_RATING} by (?P<amount>{FORMULA})")
def stronger(draft: Draft, amount: str, status: str = "") -> None:
    revising.raise_amount(draft, "rating", formula(amount), _status(status))


@clause(
    rf"{_RATING} (?:increases to|becomes) (?P<new>{FORMULA})(?:,? instead of (?P<old>{FORMULA}))?",
    rf"increase the \[(?P<status>{STATUS_NAME})\] rating to (?P<new>{FORMULA})",
)
def other_rating(draft: Draft, new: str, old: str = "", status: str = "") -> None:
    revising.replace_amount(draft, old and formula(old), formula(new), ("rating",), _status(status))


@clause(
    r"(?:increase (?:the )?bonus to|the (?:damage roll bonus|penalty|bonus(?: to damage rolls)?) "
    rf"(?:becomes|changes to)) (?P<new>{FORMULA})(?:,? instead of (?P<old>{FORMULA}))?",
    rf"change (?P<old>{FORMULA}) to (?P<new>{FORMULA})",
)
def other_bonus(draft: Draft, new: str, old: str = "") -> None:
    revising.replace_amount(draft, old and formula(old), formula(new), ("by", "bonus_damage", "reduce_damage"))


@clause(rf"when using(?: this skill)?, (?:select|choose) one (?:from|of):? (?P<tags>{words.TAGS})")
def choose_tag(draft: Draft, tags: str) -> None:
    draft.offer(words.bracketed(tags))


@clause("add the (?:selected|chosen) tag to (?:the tags of )?this skill")
def take_chosen_tag(draft: Draft) -> None:
    actions.take_chosen_element(draft)


@clause(r"the move becomes a \[Safe Move\]")
def safe_instead(draft: Draft) -> None:
    revising.change_move(draft, "safe")


@clause(r"(?:in addition )?to that damage,? add an? (?P<tags>\[\w+\]) tag")
def tag_that_damage(draft: Draft, tags: str) -> None:
    actions.tag_boosted_damage(draft, words.bracketed(tags))
