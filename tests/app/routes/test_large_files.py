"""What keeps a large file's memory in bounds. `benchmarks.memory` measures it."""

import base64
import io
import json
import struct
import sys
import threading
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from app.features.map import scene_pictures
from app.features.uploads import content, decoding, store
from app.storage import inspection
from engine.core import limits
from engine.core.errors import TooLarge
from engine.formats.cells import read_cells
from engine.formats.convert import examine
from engine.formats.drops import examine_all
from engine.formats.text import parse_document, write_document
from engine.rulesets.log_horizon.views import imports
from tests.kit.maps import FIGHT, picture

BASE64 = base64.b64encode(bytes(range(256)) * 3000).decode()


@pytest.fixture
def little_text(monkeypatch):
    monkeypatch.setattr(limits, "TEXT_BYTES", 20_000)


@pytest.mark.parametrize("as_json", [True, False])
def test_pictures_do_not_count_as_text_and_are_never_widened_by_it(little_text, as_json):
    pictures = {"a": BASE64, "b": BASE64[::-1]}
    file = write_document({"name": "🎲 <a>"}, as_json, pictures)
    tracemalloc.start()
    document = parse_document(file)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert document == {"name": "🎲 <a>", "pictures": pictures}
    assert peak < 2 * len(file)


def test_a_large_universal_map_is_read_with_its_slashes_escaped(little_text):
    file = json.dumps({"resolution": {"map_size": {"x": 4, "y": 3}}, "image": BASE64}).replace("/", "\\/").encode()
    assert parse_document(file)["image"] == BASE64
    assert examine(file, "cave.dd2vtt").kind == "map"


@pytest.mark.parametrize(
    "text", ["name,timing\n" + "a b,Major\n" * 3000, json.dumps({"name": f'a "{BASE64}'})], ids=len
)
def test_too_much_text_is_refused(little_text, text):
    with pytest.raises(TooLarge, match="not counting its pictures"):
        examine(text.encode(), "file")


def test_the_files_of_a_drop_share_one_allowance(little_text):
    with pytest.raises(TooLarge, match="Drop fewer"):
        examine_all([(name, b"name,timing\n" + b"a b,Major\n" * 1500) for name in "ab"], {})


def jpeg_header(size, mode="RGB", **options):
    """A small picture that claims that size."""
    Image.new(mode, (16, 17)).save(packed := io.BytesIO(), "JPEG", **options)
    return packed.getvalue().replace(struct.pack(">HH", 17, 16), struct.pack(">HH", *size[::-1]), 1)


@pytest.mark.parametrize(
    ("options", "most"), [({"subsampling": 2}, 52), ({"subsampling": 0}, 49), ({"mode": "CMYK"}, 34)]
)
def test_a_format_that_is_costly_to_unpack_has_a_lower_limit(options, most):
    assert decoding.opened(io.BytesIO(jpeg_header((10_000, 8000), **options))).size == (10_000, 8000)
    assert decoding.opened(io.BytesIO(jpeg_header((1000, most * 1000), progressive=True, **options)))
    with pytest.raises(TooLarge, match=f"{most} million"):
        decoding.opened(io.BytesIO(jpeg_header((1001, most * 1000), progressive=True, **options)))


def test_a_jpeg_with_a_scan_for_each_channel_counts_as_progressive():
    header, scan, _ = jpeg_header((10_000, 8000)).partition(b"\xff\xda")
    with pytest.raises(TooLarge, match="52 million"):
        decoding.opened(io.BytesIO(header + scan + bytes((0, 8, 1, 1, 0, 0, 63, 0))))


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "L"])
def test_a_heic_photograph_is_scaled_from_its_decoders_own_pixels(monkeypatch, mode):
    monkeypatch.setattr(decoding, "_TILE_SIDE", 50)
    Image.effect_mandelbrot((203, 131), (-2, -1, 1, 1), 50).convert(mode).save(packed := io.BytesIO(), "HEIF")
    expected = decoding.scaled(Image.open(packed).copy(), (101, 65))
    image = decoding.opened(packed)
    monkeypatch.setattr(image, "load", None)
    assert decoding.scaled(image, (101, 65)).tobytes() == expected.tobytes()


def test_a_sheet_is_read_with_no_copy_of_its_whole_text():
    text = "name,timing\n" + f'"🎲\n{"x" * 4000}",Major\n' * 200
    tracemalloc.start()
    rows = read_cells(text, str).rows
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert [row.cells["name"] for row in rows] == ["🎲\n" + "x" * 4000] * 200
    assert peak < 1.5 * sys.getsizeof(text)


def test_a_preview_quotes_only_so_much_and_the_import_keeps_all(site, monkeypatch):
    monkeypatch.setattr(imports, "MOST_QUOTED", 200)
    sheet = f"name,timing,text\nLong,Major,{'x' * 300}\nShort,Major,{'y' * 100}".encode()
    page = site.create(FIGHT).request("POST", "import", content=sheet).text
    assert f" {'x' * 100}…<" in page
    assert f" {'y' * 100}<" in page
    assert examine(sheet, "").document["skills"]["long"]["effects"] == [{"manual": "x" * 300}]


def test_files_take_turns_while_play_goes_on_and_a_refusal_ends_its_turn(site, monkeypatch):
    gm, entered, go_on = site.create(FIGHT), [], threading.Event()

    def slow(file, kind):
        entered.append(kind)
        go_on.wait(30)
        return content.checked(file, kind)

    monkeypatch.setattr(store, "checked", slow)
    with ThreadPoolExecutor(2) as pool:
        sent = [pool.submit(gm.request, "POST", "uploads?kind=token", content=b"no picture") for _ in range(2)]
        while not entered:
            time.sleep(0.01)
        for _ in range(5):
            gm.do("say", text="Still playing.")
        at_once = len(entered)
        go_on.set()
    assert (at_once, [answer.result().status_code for answer in sent]) == (1, [422, 422])


def test_a_track_is_served_whole_and_in_part_across_its_pieces(open_site, database_url, monkeypatch):
    monkeypatch.setattr(store, "PIECE_BYTES", 100)
    gm, track = open_site(database_url=database_url).create(FIGHT), b"ID3" + bytes(range(256))
    address = "uploads/" + gm.request("POST", "uploads?kind=music", content=track).json()["id"]
    assert gm.request("GET", address).content == track
    assert gm.request("GET", address, headers={"Range": "bytes=50-220"}).content == track[50:221]


def test_an_export_that_would_not_open_is_refused(site, monkeypatch):
    gm = site.create(FIGHT)
    gm.request("POST", "map/file", content=picture())
    monkeypatch.setattr(scene_pictures, "FILE_BYTES", 1000)
    monkeypatch.setattr(inspection, "STATE_BYTES", 1000)
    scene = gm.request("POST", "dialog", json={"open": "export_scene", "id": "1", "pictures": True})
    assert "as a scenario instead" in scene.json()["message"]
    assert "entaku backup" in gm.request("GET", "export").json()["message"]
