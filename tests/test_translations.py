"""Every message is in every language."""

from string import Formatter

import pytest

from app.rendering.languages import LANGUAGES, catalogue
from engine.core.registry import every
from scripts import translations

OTHERS = sorted(LANGUAGES.keys() - {"en"})


def holes(message):
    return {name for _, name, _, _ in Formatter().parse(message) if name is not None}


@pytest.mark.parametrize("language", OTHERS)
def test_no_translation_is_missing(language):
    assert [f"{message.file}: {message.key}" for message in translations.missing(language)] == []


@pytest.mark.parametrize("language", OTHERS)
def test_a_translation_has_no_hole_that_its_message_lacks(language):
    for ruleset in every():
        for key, translation in catalogue(language, ruleset.folder).items():
            assert holes(translation) <= holes(key), key
