"""What a file really is, whatever its name says. Pictures are drawn afresh, so nothing else in them is kept."""

import io
import math
import threading
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from PIL import Image, ImageOps, UnidentifiedImageError

from app.features.uploads import decoding
from engine.core.errors import Refusal, TooLarge
from engine.core.words import say
from engine.formats.uploads import Kind

MEGABYTE = 1024 * 1024
MOST_BYTES: dict[Kind, int] = {
    "map": 48 * MEGABYTE,
    "token": 16 * MEGABYTE,
    "portrait": 16 * MEGABYTE,
    "backdrop": 24 * MEGABYTE,
    "handout": 24 * MEGABYTE,
    "music": 32 * MEGABYTE,
}
BACKDROP = (15, 19, 26)

# A large picture takes hundreds of megabytes once unpacked, so they take turns.
UNPACKING = threading.Lock()


class _Fit(NamedTuple):
    side: int
    pixels: int


_FITS: dict[Kind, _Fit] = {
    "map": _Fit(8000, 16_000_000),
    "token": _Fit(512, 512 * 512),
    "portrait": _Fit(1200, 900_000),
    "backdrop": _Fit(2560, 2560 * 1440),
    "handout": _Fit(4000, 6_000_000),
}


@dataclass(frozen=True, slots=True)
class Content:
    """`width` and `height` are as the picture came, before any scaling down: a GM knows offsets in those pixels."""

    media_type: str
    data: bytes
    width: int = 0
    height: int = 0


def too_many_bytes(kind: Kind) -> TooLarge:
    return TooLarge("too_large", say("The file is larger than {most} MB.", most=MOST_BYTES[kind] // MEGABYTE))


def checked(file: bytes | IO[bytes], kind: Kind, shared: bool = False) -> Content:
    """The file as it will be stored, or a Refusal. Slow: call it off the event loop.

    A `shared` picture that is already as we store them is kept, or it would lose detail at every table that it came to.
    """
    file = io.BytesIO(file) if isinstance(file, bytes) else file
    if file.seek(0, io.SEEK_END) > MOST_BYTES[kind]:
        raise too_many_bytes(kind)
    if kind == "music":
        return Content(_sound_type(data := _whole(file)), data)
    try:
        with UNPACKING:
            return _picture(file, kind, shared)
    except UnidentifiedImageError:
        raise Refusal("not_a_picture", say("That file is not a PNG, JPEG, WebP, GIF, AVIF or HEIC picture.")) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, Image.DecompressionBombError):
        raise Refusal("damaged_picture", say("That picture is damaged or cut short.")) from None


def spilled(data: bytes) -> IO[bytes]:
    """On disk, so that it need not be in memory beside its own pixels."""
    file = TemporaryFile()  # noqa: SIM115  (the caller's to close)
    file.write(data)
    return file


def _whole(file: IO[bytes]) -> bytes:
    file.seek(0)
    return file.read()


def _picture(file: IO[bytes], kind: Kind, shared: bool) -> Content:
    image, fit = decoding.opened(file), _FITS[kind]
    if shared and _is_as_stored(image, kind):
        image.load()
        return Content(Image.MIME[str(image.format)], _whole(file), *image.size)
    width, height = image.size
    scale = min(1, fit.side / max(width, height), math.sqrt(fit.pixels / (width * height)))
    size = max(1, round(width * scale)), max(1, round(height * scale))
    # Under the one name, so that each step frees the last.
    image = decoding.scaled(image, size)
    image = _turned_upright(image)
    if image.size != size:
        width, height = height, width
    if kind == "map":
        return Content("image/jpeg", as_jpeg(image), width, height)
    packed = io.BytesIO()
    image.save(packed, "WEBP", quality=88, method=2)
    return Content("image/webp", packed.getvalue(), width, height)


def _is_as_stored(image: Image.Image, kind: Kind) -> bool:
    fit = _FITS[kind]
    # Scaling rounds each side, so one that was scaled to fit may have a row and a column too many.
    fits = max(image.size) <= fit.side and (image.width - 1) * (image.height - 1) <= fit.pixels
    bare = not any(image.info.get(key) for key in ("exif", "xmp", "icc_profile", "comment", "photoshop"))
    still = image.mode in ("RGB", "RGBA") and not getattr(image, "is_animated", False)
    return image.format == ("JPEG" if kind == "map" else "WEBP") and fits and bare and still


def _turned_upright(image: Image.Image) -> Image.Image:
    try:
        return ImageOps.exif_transpose(image)
    except Exception:
        # Damaged metadata makes Pillow fail in many ways, and the picture itself is sound.
        return image


def as_jpeg(image: Image.Image) -> bytes:
    """Maps are JPEG because each change to the fog packs them again, and no other format does that as fast."""
    if image.mode == "RGBA":
        flat = Image.new("RGB", image.size, BACKDROP)
        flat.paste(image, mask=image)
        image = flat
    packed = io.BytesIO()
    image.save(packed, "JPEG", quality=86, comment=b"")
    return packed.getvalue()


def _sound_type(data: bytes) -> str:
    head = data[:4]
    if head == b"OggS":
        return "audio/ogg"
    if head == b"fLaC":
        return "audio/flac"
    if head == b"RIFF" and data[8:12] == b"WAVE":
        return "audio/wav"
    if data[4:8] == b"ftyp" and data[8:11] in (b"M4A", b"M4B", b"mp4", b"iso", b"das"):
        return "audio/mp4"
    # An MP3 opens with a tag, or with a frame of layer III.
    if head[:3] == b"ID3" or (len(head) == 4 and head[0] == 0xFF and head[1] & 0xE6 == 0xE2):
        return "audio/mpeg"
    raise Refusal("not_a_sound", say("That file is not MP3, Ogg, WAV, FLAC or M4A audio."))
