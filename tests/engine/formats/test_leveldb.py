"""newts.zip was written by classic-level, which Foundry uses.

Its table has Mud Newt and Gone Newt, each with Nip, and a folder. Its log then deletes Gone Newt and renames Nip.
"""

import zipfile
from pathlib import Path
from random import Random

import pytest

from engine.core.errors import Refusal, TooLarge
from engine.formats.convert import convert, examine
from engine.formats.drops import examine_all
from engine.formats.leveldb import Allowance, pack_documents
from engine.formats.records import zipped

with zipfile.ZipFile(Path(__file__).with_name("newts.zip")) as archive:
    PACK = {name: archive.read(name) for name in archive.namelist()}
STALE = b'{"_id": "z", "name": "Stale Newt", "type": "monster", "system": {"health": {"max": 9}, "hateMultiplier": 1}}'


def inside(folder):
    return [(f"{folder}{name}", data) for name, data in PACK.items()]


def names(document):
    return [entry["name"] for kind in ("units", "skills") for entry in document[kind].values()]


def test_a_modules_zip_gives_its_packs_as_they_are_now():
    module = zipped([("mod/module.json", b"{}"), ("mod/packs/newts.db", STALE), *inside("mod/packs/newts/")])
    assert names(convert(module, "module.zip")) == ["Mud Newt", "Bite"]


@pytest.mark.parametrize("folder", ["", "packs/newts/"])
def test_a_packs_files_are_dropped_as_one(folder):
    drop = examine_all(inside(folder), {})
    assert (names(drop.records.document), drop.unread, len(drop.formats)) == (["Mud Newt", "Bite"], (), 1)


@pytest.mark.parametrize("name", PACK)
def test_one_file_of_a_pack_says_what_to_drop(name):
    with pytest.raises(Refusal, match="whole folder"):
        examine(PACK[name], name)


def test_a_pack_is_limited_by_what_it_unpacks_to():
    with pytest.raises(TooLarge):
        pack_documents({"000005.ldb": PACK["000005.ldb"]}, Allowance(len(PACK["000005.ldb"])))


def test_a_damaged_pack_is_refused_and_never_crashes():
    random, refused = Random(1), []
    for _ in range(150):
        files = {name: bytearray(PACK[name]) for name in ("000004.log", "000005.ldb")}
        data = random.choice(list(files.values()))
        data[random.randrange(len(data))] = random.randrange(256)
        del data[random.choice((len(data), random.randrange(len(data)))) :]
        try:
            pack_documents(files, Allowance(1 << 20))
        except Refusal as refusal:
            refused.append(str(refusal))
    assert len(refused) > 50
    assert not any("JSON" in reason for reason in refused)
