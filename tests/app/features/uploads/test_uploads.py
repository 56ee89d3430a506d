import io
import struct
import zlib
from random import Random

import pytest
from PIL import Image, ImageChops

from app.features.uploads import content, decoding, store
from engine.core.errors import Refusal, TooLarge
from tests.kit.maps import FIGHT, picture

MP3 = b"ID3" + bytes(range(256))


def upload(seat, data, kind):
    return seat.request("POST", f"uploads?kind={kind}", content=data)


def opened(data):
    return Image.open(io.BytesIO(data))


@pytest.mark.parametrize(
    ("format", "mode", "colour"),
    [
        ("PNG", "RGBA", "grey"),
        ("PNG", "P", (128, 128, 128)),
        ("PNG", "I;16", 32896),
        ("PNG", "LA", (128, 255)),
        ("JPEG", "CMYK", (0, 0, 0, 127)),
        ("WEBP", "RGB", "grey"),
        ("WEBP", "RGBA", (128, 128, 128, 254)),
        ("GIF", "P", (128, 128, 128)),
        ("AVIF", "RGB", "grey"),
        ("HEIF", "RGB", "grey"),
    ],
)
@pytest.mark.parametrize("kind", ["map", "token"])
def test_a_picture_keeps_its_colour_however_it_was_saved(format, mode, colour, kind):
    kept = opened(content.checked(picture((20, 10), colour, format, mode), kind).data)
    assert kept.size == (20, 10)
    assert kept.convert("RGB").getpixel((5, 5)) == pytest.approx((128, 128, 128), abs=3)


def test_a_photograph_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = 6, "Home address"
    kept = content.checked(picture((40, 20), format="JPEG", exif=exif, comment="Home address"), "map")
    assert opened(kept.data).size == (kept.width, kept.height) == (20, 40)
    assert b"Home address" not in kept.data


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF"])
def test_every_format_is_turned_upright_once_and_served_as_any_browser_shows_it(site, format):
    image, exif, packed = Image.new("RGB", (128, 64), "blue"), Image.Exif(), io.BytesIO()
    image.paste("red", (0, 0, 64, 64))
    exif[0x0112] = 6
    image.save(packed, format, exif=exif.tobytes())
    gm = site.create(FIGHT)
    served = gm.request("GET", "uploads/" + upload(gm, packed.getvalue(), "token").json()["id"])
    kept = opened(served.content)
    assert (served.headers["content-type"], kept.size, dict(kept.getexif())) == ("image/webp", (64, 128), {})
    assert kept.getpixel((32, 20)) == pytest.approx((255, 0, 0), abs=12)
    assert upload(gm, packed.getvalue()[:-40], "token").status_code == 422


def test_an_animation_gives_its_first_frame_with_its_transparency():
    first, packed = Image.new("RGBA", (40, 40)), io.BytesIO()
    first.paste("red", (0, 0, 20, 40))
    first.save(packed, "GIF", save_all=True, append_images=[Image.new("RGBA", (40, 40), "blue")])
    kept = opened(content.checked(packed.getvalue(), "token").data)
    assert kept.getpixel((5, 5)) == pytest.approx((255, 0, 0, 255), abs=5)
    assert kept.getpixel((35, 5))[3] == 0


@pytest.mark.parametrize("size", [(1100, 1030), (733, 687), (300, 281)])
def test_scaling_by_tiles_leaves_no_seam(size):
    noise = Image.frombytes("L", (1100, 1030), Random(1).randbytes(1100 * 1030)).point(lambda level: 64 + level // 2)
    whole = noise.resize(size, Image.Resampling.BICUBIC).convert("RGB")
    assert max(most for _, most in ImageChops.difference(decoding.scaled(noise, size), whole).getextrema()) <= 1


def test_damaged_metadata_does_not_spoil_a_picture():
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = 6, "abc def"
    text_under_a_numbers_tag = exif.tobytes().replace(b"\x01\x3b", b"\x01\x1a")
    assert content.checked(picture(format="JPEG", exif=text_under_a_numbers_tag), "token").width == 400


def test_a_large_picture_is_scaled_down():
    assert opened(content.checked(picture((2048, 1024)), "token").data).size == (512, 256)


@pytest.mark.parametrize(
    ("data", "kind", "code"),
    [
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "map", "not_a_picture"),
        (picture(format="TIFF"), "token", "not_a_picture"),
        (b"", "token", "not_a_picture"),
        (picture()[:200], "map", "damaged_picture"),
        (picture(), "music", "not_a_sound"),
    ],
    ids=["svg", "tiff", "empty", "cut short", "not music"],
)
def test_a_file_is_judged_by_its_content(data, kind, code):
    with pytest.raises(Refusal) as refused:
        content.checked(data, kind)
    assert refused.value.code == code


@pytest.mark.parametrize("side", [9_000, 12_000, 60_000])
@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_too_many_pixels_are_refused_from_the_header_alone(side):
    small = picture((1, 1))
    header = b"IHDR" + struct.pack(">II", side, side) + small[24:29]
    with pytest.raises(TooLarge, match="80 million"):
        content.checked(small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:], "map")


def test_too_many_bytes_are_refused(site):
    assert upload(site.create(FIGHT), bytes(content.MOST_BYTES["token"] + 1), "token").status_code == 413


def test_an_upload_is_served_only_to_its_tables_seats(site):
    gm, other_gm = site.create(FIGHT), site.create(FIGHT)
    address = "uploads/" + upload(gm, picture(), "token").json()["id"]
    assert gm.join("Ann").request("GET", address).headers["content-type"] == "image/webp"
    assert other_gm.request("GET", address).status_code == 404
    assert site.http.get(f"/tables/{gm.table}/{address}").status_code == 401


@pytest.mark.parametrize("kind", ["map", "handout", "music"])
def test_a_player_neither_sends_nor_fetches_the_gms_files(site, kind):
    gm, data = site.create(FIGHT), MP3 if kind == "music" else picture()
    player, address = gm.join("Ann"), "uploads/" + upload(gm, data, kind).json()["id"]
    assert upload(player, data, kind).status_code == 403
    assert [seat.request("GET", address).status_code for seat in (gm, player)] == [200, 404]


def test_music_is_served_in_parts(site):
    gm = site.create(FIGHT)
    address = "uploads/" + upload(gm, MP3, "music").json()["id"]
    for asked, expected in (("3-9", MP3[3:10]), ("250-", MP3[250:]), ("-4", MP3[-4:]), ("0-9999", MP3)):
        part = gm.request("GET", address, headers={"Range": f"bytes={asked}"})
        assert (part.status_code, part.content) == (206, expected)
    assert gm.request("GET", address, headers={"Range": "bytes=999-"}).status_code == 416
    for ignored in ("bytes=0-1,5-6", "bytes=9-3", "bytes=-", "bytes=a-b", "lines=1-2", "bytes=" + "9" * 5000 + "-"):
        whole = gm.request("GET", address, headers={"Range": ignored})
        assert (whole.status_code, whole.content) == (200, MP3)


def test_at_the_quota_unused_uploads_make_way_and_used_ones_stay(site, monkeypatch):
    gm = site.create(FIGHT)
    player = gm.join("Ann", "mio", "bram")
    monkeypatch.setattr(store, "PLAYER_BYTES", 2 * len(content.checked(picture(), "token").data))
    used, unused = (upload(player, picture(), "token").json()["id"] for _ in range(2))
    player.do("dress", unit="mio", picture=used)
    player.do("dress", unit="bram", picture=upload(player, picture(), "token").json()["id"])
    assert [gm.request("GET", f"uploads/{each}").status_code for each in (used, unused)] == [200, 404]
    assert upload(player, picture(), "token").status_code == 413


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP"])
def test_a_corrupted_picture_is_redrawn_or_refused(format):
    random, whole, outcomes = Random(1), picture((16, 16), format=format), set()
    for _ in range(60):
        data = bytearray(whole)
        data[random.randrange(len(data))] ^= 1 << random.randrange(8)
        try:
            outcomes.add(content.checked(bytes(data), "token").media_type)
        except Refusal:
            outcomes.add("refused")
    assert outcomes == {"image/webp", "refused"}


@pytest.mark.parametrize("animated", [False, True])
@pytest.mark.parametrize(("size", "kept"), [((2000, 1000), (512, 256)), ((3, 2000), (1, 512))])
def test_a_webp_is_scaled_as_it_is_unpacked(size, kept, animated):
    image, packed = Image.new("RGB", size, "blue"), io.BytesIO()
    image.paste("red", (0, 0, size[0], size[1] // 2))
    later = [Image.new("RGB", size, "green")] * animated
    image.save(packed, "WEBP", lossless=True, method=0, save_all=animated, append_images=later)
    token = opened(content.checked(packed.getvalue(), "token").data)
    assert token.size == kept
    assert token.getpixel((0, 20))[:3] == pytest.approx((255, 0, 0), abs=12)
    assert token.getpixel((0, kept[1] - 20))[:3] == pytest.approx((0, 0, 255), abs=12)
