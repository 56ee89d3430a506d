import pytest

from engine.core.errors import Refusal
from engine.formats.text import decode

JAPANESE = ("狼", "直継", "アカツキ", "にゃん太", "髙橋①号", "ゴブリン,30\nスライム,30\nスケルトン")
WESTERN = ("Éowyn", "João", "Größe", "Dragon’s Lair", "Orc – big", "“Boss”", "3×4")
UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")


def files_with(name):
    """Each is mostly ASCII, which is what misleads a statistical detector."""
    yield f"Name,HP\n{name},30\n"
    yield f'{{"name": "{name}"}}'
    yield '[[units]]\nside = "party"\nhp = 30\n' * 10_000 + f'name = "{name}"\n'


@pytest.mark.parametrize(("names", "legacy"), [(JAPANESE, "cp932"), (WESTERN, "cp1252")])
def test_a_few_names_in_an_english_file_are_read_in_every_encoding(names, legacy):
    for text in (text for name in names for text in files_with(name)):
        for encoding in (*UNICODE, legacy):
            assert decode(text.replace("\n", "\r\n").encode(encoding)) == text


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "名前".encode("utf-16")[:-1]])
def test_what_is_not_text_is_refused(data):
    with pytest.raises(Refusal, match="not text"):
        decode(data)
