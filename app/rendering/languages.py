"""Each viewer's language. A message's key is its English text, and translations/ holds the catalogues."""

from functools import cache, partial

from babel import negotiate_locale
from babel.messages.pofile import read_po
from starlette.requests import HTTPConnection

from app import paths
from engine.core.registry import every
from engine.core.shipped import localised, ours, unmarked
from engine.formats.glossary import Glossary
from engine.formats.text import parse_document

LANGUAGES = {"en": "English", "ja": "日本語"}
ORIGINAL = "en"
COOKIE = "entaku_language"
# Ends the key of a shipped name that English spells like a term: an enemy called Spear is not the weapon.
_AS_NAME = "{as_name}"


@cache
def catalogue(language: str, ruleset_folder: str = "") -> dict[str, str]:
    """The shared messages, overlaid with one ruleset's: the same English word may differ from game to game."""
    messages = dict(catalogue(language)) if ruleset_folder else {}
    for file in sorted((paths.TRANSLATIONS / language / ruleset_folder).glob("*.po")):
        with file.open("rb") as stream:
            messages |= {
                str(message.id): str(message.string) for message in read_po(stream) if message.id and message.string
            }
    return messages


@cache
def _shipped_words(language: str, ruleset_folder: str = "") -> dict[str, str]:
    """The translations of one ruleset's content, or of every one's for a page that lists tables."""
    words: dict[str, str] = {}
    for ruleset in (one for one in every() if ruleset_folder in ("", one.folder)):
        words |= catalogue(language, ruleset.folder)
        words |= {key.removesuffix(_AS_NAME): word for key, word in words.items() if key.endswith(_AS_NAME)}
        for overlay in sorted(ruleset.scenarios.rglob(f"*.{language}.toml")) if ruleset.scenarios else ():
            original, glossary = overlay.with_suffix("").with_suffix(".toml"), Glossary()
            glossary.marking(parse_document(original.read_bytes()), parse_document(overlay.read_bytes()))
            words |= glossary
    return words


def shipped_word(language: str, ruleset_folder: str, key: str) -> str:
    """A space at its end joins it to the next word, which Japanese does without."""
    return key if language == ORIGINAL else _shipped_words(language, ruleset_folder).get(key.rstrip(" "), key)


def translations(ruleset_folder: str, text: str) -> list[str]:
    """What a shipped word or a term is in each language that has another word for it."""
    found = (localised(ours(text), partial(shipped_word, language, ruleset_folder)) for language in LANGUAGES)
    return [word for word in found if word != unmarked(text)]


def language_of(connection: HTTPConnection) -> str:
    chosen = connection.cookies.get(COOKIE, "")
    if chosen in LANGUAGES:
        return chosen
    # Browsers list languages by preference, so the weights add nothing.
    accepted = [part.partition(";")[0].strip() for part in connection.headers.get("accept-language", "").split(",")]
    return (negotiate_locale(accepted, LANGUAGES, sep="-", aliases={}) or "en").lower()
