"""Print the messages that have no translation yet, as entries to fill in and add to a .po file.

    python scripts/translations.py [PATH...]

With paths, only the messages of the source files under them.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from babel.messages.extract import extract_from_file

from app.rendering.languages import LANGUAGES, catalogue

ROOT = Path(__file__).resolve().parent.parent
_SOURCES = (
    ("python", "say", "app/**/*.py"),
    ("python", "say", "engine/**/*.py"),
    ("jinja2", "_", "templates/**/*.html"),
)


class Message(NamedTuple):
    key: str
    file: Path

    @property
    def ruleset_folder(self) -> str:
        parts = self.file.parts
        return parts[2] if parts[1] == "rulesets" and len(parts) > 3 else ""


def messages() -> Iterator[Message]:
    for method, keyword, pattern in _SOURCES:
        for file in sorted(ROOT.glob(pattern)):
            for _, key, _, _ in extract_from_file(method, file, {keyword: None}, options={"silent": "false"}):
                yield Message(str(key), file.relative_to(ROOT))


def missing(language: str) -> list[Message]:
    lacking = (message for message in messages() if message.key not in catalogue(language, message.ruleset_folder))
    return list(dict.fromkeys(lacking))


def main(*paths: str) -> None:
    for language in LANGUAGES.keys() - {"en"}:
        wanted = [each for each in missing(language) if not paths or any(map(each.file.is_relative_to, paths))]
        for key in dict.fromkeys(message.key for message in wanted):
            print(f'msgid {json.dumps(key, ensure_ascii=False)}\nmsgstr ""\n')


if __name__ == "__main__":
    main(*sys.argv[1:])
