"""Each viewer's language. A message's key is its English text, and translations/ holds the catalogues."""

from functools import cache

from babel import negotiate_locale
from babel.messages.pofile import read_po
from starlette.requests import HTTPConnection

from app import paths

LANGUAGES = {"en": "English", "ja": "日本語"}
COOKIE = "entaku_language"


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


def language_of(connection: HTTPConnection) -> str:
    chosen = connection.cookies.get(COOKIE, "")
    if chosen in LANGUAGES:
        return chosen
    # Browsers list languages by preference, so the weights add nothing.
    accepted = [part.partition(";")[0].strip() for part in connection.headers.get("accept-language", "").split(",")]
    return (negotiate_locale(accepted, LANGUAGES, sep="-", aliases={}) or "en").lower()
