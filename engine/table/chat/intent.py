"""A line that nothing could carry out: talk, or a command gone wrong, whose sender is told why."""

import re

from engine.core.errors import Refusal
from engine.core.reading import tidy
from engine.core.words import Wording, say
from engine.table.chat.dice.grammar import notation, parse
from engine.table.chat.dice.line import split_repeat
from engine.table.chat.edits import parse_edits
from engine.table.chat.values import HOLE, Values

_SHOWN = 80
_DICE = re.compile(
    r"""S?(?:
        [-+*/(0-9]* (?: [0-9)] (?: D+[0-9(%] | DF\b | D[-+*/<>=][-+=0-9(] | D?LH | [BRU][0-9(] | T[YZ][0-9] )
                      | [-+*/(] [0-9]*D[0-9] )
      | D[0-9]+ (?: [-+*/<>=!] | [KD][HL] ) | D% | LH[-+<>=]+[0-9(]
      | [0-9]+[-+][0-9]+D\b | C\([-(0-9【] | CHOICE[0-9]*[\[(]
    )""",
    re.VERBOSE | re.ASCII,
)
# Dice that a sentence speaks of: "2d6?", "2d6, I think", "2d6s", "2D6で判定して".
_SPOKEN_OF = re.compile(r"[0-9DH](?:[?,.、。…]+!*|'?S[?,.!]*)$|^[^\[(]*[0-9DH][ぁ-ん、。]")
_APART = re.compile(r"S?[0-9]+ (?:D ?[0-9]|LH)[-+*/<>=0-9 ]*")
_TIMES = re.compile(r"[xX×] ?([0-9]+)(?: |$)")
_ADDED = re.compile(r"\+ ?([^\W\d]+)")
# What other tables and dice bots begin a command with.
_ROLL = re.compile(r"(?:/|! ?)(?:R|ROLL|GMR|GMROLL|GR|BR|BROLL|BLINDROLL|SR|SELFROLL|PR|PUBLICROLL)(?![A-Z/])")
_WRAPPED = re.compile(r"(?:[!/]|\.R ?|\[\[ ?)[0-9]*(?:D[0-9]|[0-9]LH)")
_SPELT_OUT = re.compile(r"R(?:OLL)? [0-9]*(?:D[0-9]|LH)[-+*/<>=0-9D ]*")
_WHISPER = re.compile(r"/(?:W|WHISPER|MSG|TELL|PM|GM) ")
_OTHER = re.compile(r"[/!](?:INIT|CHECK|SAVE|HELP|OOC|IC|ME|EM|EMOTE|DESC)(?: |$)")


def must_be_talk(text: str, values: Values) -> None:
    """`text` has had its values filled in."""
    repeat, rest = split_repeat(text)
    if repeat and parse_edits(rest, values):
        raise Refusal("bad_command", say("An edit cannot be repeated."))
    line = notation(HOLE.sub("1", rest)[:400])
    word = line.partition(" ")[0]
    if reason := _foreign(line):
        raise Refusal("bad_command", reason)
    if _APART.fullmatch(line):
        raise Refusal("bad_dice", say("Type the dice with no spaces: {example}", example=line.replace(" ", "")))
    # A stop after dice that stand alone is a slip of the finger.
    spoken_of = _SPOKEN_OF.search(word.rstrip(",.、。") if word == line else word)
    dice = _DICE.match(word) and not spoken_of
    if dice or (word and HOLE.search(rest) and parse(word.removeprefix("S"))):
        values.must_be_filled(rest)
        raise Refusal("bad_dice", _fault(rest.split()[0][:_SHOWN], word))


def must_lose_no_term(text: str, values: Values) -> None:
    """In "2D6 + Attack" and "2D6 x 2" all but the dice would pass for a comment."""
    word, _, comment = tidy(split_repeat(text)[1][:400]).partition(" ")
    if (added := _ADDED.match(comment)) and _DICE.match(notation(word)) and values.names(added[1]):
        example = f"{word}+{{{added[1]}}}"
        raise Refusal("bad_dice", say("Put a value in braces: {example}", example=example))
    if (times := _TIMES.match(comment)) and _DICE.match(notation(word)):
        words = say("Multiply with *, as in 2D6*{count}, or repeat with x{count} in front.", count=times[1])
        raise Refusal("bad_dice", words)


def _foreign(line: str) -> Wording | None:
    if _ROLL.match(line) or _WRAPPED.match(line) or _SPELT_OUT.fullmatch(line):
        return say("Type the dice alone, as in 2D6+3. An S before them makes the roll secret.")
    if _WHISPER.match(line):
        return say("To whisper, choose a reader in the menu above the box.")
    if _OTHER.match(line):
        return say("This game has no chat command “{word}”.", word=line.split()[0].lower())
    return None


def _fault(typed: str, word: str) -> Wording:
    if "CHOICE" in word:
        return say("A choice needs two items or more, and as many as it picks, as in choice[left,right].")
    if word.removeprefix("S").startswith("C("):
        return say("“{text}” cannot be worked out. It takes numbers and no dice, as in C(7*3/2).", text=typed)
    if not word.isascii():
        return say("“{text}” cannot be rolled. Put a space between the dice and a comment.", text=typed)
    if "LH" in word:
        return say("“{text}” cannot be rolled. A check is dice, numbers and a target, as in 2LH+3>=10.", text=typed)
    if word.count("(") != word.count(")"):
        return say("“{text}” cannot be rolled. Its brackets do not pair up.", text=typed)
    if re.search(r"[0-9)][RU][0-9(]", word):
        return say("“{text}” cannot be rolled. Dice that roll again are typed as 2R6>=5 or 2U6[6]+1.", text=typed)
    return say("“{text}” cannot be rolled. Dice are typed as 2D6+3>=10 or 4D6KH3, with no spaces.", text=typed)
