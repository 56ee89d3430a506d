"""Unpacking a picture, and scaling it down, within the memory that one picture may take."""

import io
import math
from collections.abc import Iterator
from importlib import import_module
from itertools import product
from tempfile import TemporaryFile
from typing import IO, NamedTuple

import pillow_heif
from PIL import Image, JpegImagePlugin, WebPImagePlugin

from engine.core.errors import TooLarge
from engine.core.words import say

pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)

MOST_PIXELS = 80_000_000
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "AVIF", "HEIF")
# A progressive JPEG of more is unpacked at half size.
_WHOLE_PROGRESSIVE_PIXELS = 30_000_000
_TILE_SIDE = 1000
# How far the bicubic filter reaches, in pixels of the result.
_REACH = 2


def opened(file: IO[bytes]) -> Image.Image:
    """With only its header read. Of an animation, the first frame."""
    file_bytes = file.seek(0, io.SEEK_END)
    file.seek(0)
    try:
        image = Image.open(file, formats=_FORMATS)
    except Image.DecompressionBombError:
        raise _too_many_pixels(MOST_PIXELS) from None
    if isinstance(image, JpegImagePlugin.JpegImageFile) and not _is_interleaved(image, file):
        # Its decoder must hold every scan, just as for a progressive one.
        image.info["progressive"] = True
    # A long thin picture takes memory for each of its rows, and would be read nearly whole for each tile.
    if max(image.width, _TILE_SIDE) * max(image.height, _TILE_SIDE) > (most := _most_pixels(image, file_bytes)):
        raise _too_many_pixels(most)
    return image


def _is_interleaved(image: JpegImagePlugin.JpegImageFile, file: IO[bytes]) -> bool:
    """Whether its first scan has every channel. Opening stops just after that scan's header, two bytes to a channel."""
    file.seek(-8 - 2 * image.layers, io.SEEK_CUR)
    return file.read(2) == b"\xff\xda"


def _too_many_pixels(most: int) -> TooLarge:
    words = say("The picture has more than {most} million pixels. Save it smaller.", most=most // 10**6)
    return TooLarge("too_large", words)


def _most_pixels(image: Image.Image, file_bytes: int) -> int:
    """As many as its decoder unpacks in about 320 MB. Most hold the whole picture several times over."""
    match image.format:
        case "JPEG" | "MPO" if image.info.get("progressive"):
            return 34_000_000 if image.mode == "CMYK" else 49_000_000 if _has_full_colour(image) else 52_000_000
        case "WEBP" if getattr(image, "is_animated", False):
            return 18_000_000
        case "WEBP":
            # Its decoder holds the file too.
            return 50_000_000 if file_bytes <= 16 << 20 else 34_000_000
        case "AVIF":
            return 25_000_000
        case "HEIF" if image.mode == "RGB" and image.info.get("chroma") == 420 and "tiling" in image.info:
            # As phones save them.
            return 52_000_000 if image.info["bit_depth"] == 8 else 25_000_000
        case "HEIF":
            return 18_000_000
    return MOST_PIXELS


def _has_full_colour(image: Image.Image) -> bool:
    """Most JPEGs keep their colour at half size."""
    return JpegImagePlugin.get_sampling(image) not in (1, 2)


def scaled(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """As RGB or RGBA. The image is closed, and the result waits on disk until then: both may be large."""
    mode = "RGBA" if image.has_transparency_data else "RGB"
    with TemporaryFile() as waiting:
        places = _write_tiles(_unpacked(image, size), mode, size, waiting)
        # Only now, since a PNG may keep its orientation after its pixels.
        orientation = {key: image.info[key] for key in ("exif", "xmp") if key in image.info}
        image.close()
        result = Image.new(mode, size)
        waiting.seek(0)
        for across, down in places:
            pixels = waiting.read(len(across) * len(down) * len(mode))
            result.paste(Image.frombytes(mode, (len(across), len(down)), pixels), (across.start, down.start))
    result.info.update(orientation.items())
    return result


class _Rows(NamedTuple):
    """Pixels as a decoder left them, to be cropped like an image."""

    data: memoryview
    stride: int
    layout: str
    mode: str
    width: int
    height: int

    def crop(self, box: tuple[int, int, int, int]) -> Image.Image:
        left, top, right, bottom = box
        rows = self.data[top * self.stride :]
        band = Image.frombytes(self.mode, (right, bottom - top), rows, "raw", self.layout, self.stride)
        return band.crop((left, 0, right, bottom - top))


def _write_tiles(
    source: Image.Image | _Rows, mode: str, size: tuple[int, int], file: IO[bytes]
) -> list[tuple[range, range]]:
    """A tile at a time, since converting or resizing the whole would copy the whole. Gives where each belongs."""
    tiles = list(product(_spans(source.width, size[0]), _spans(source.height, size[1])))
    for across, down in tiles:
        tile = source.crop((across.read.start, down.read.start, across.read.stop, down.read.stop))
        if tile.mode.startswith("I"):
            # Converting 16-bit grey would clip it to white.
            tile = tile.point(lambda level: level / 256)
        box = across.start, down.start, across.stop, down.stop
        tile = tile.convert(mode).resize((len(across.made), len(down.made)), Image.Resampling.BICUBIC, box, 3)
        file.write(tile.tobytes())
    return [(across.made, down.made) for across, down in tiles]


class _Span(NamedTuple):
    """One side of a tile: its pixels in the result, those to read for it, and its exact ends among those."""

    made: range
    read: range
    start: float
    stop: float


def _spans(source: int, result: int) -> Iterator[_Span]:
    step = source / result
    length, margin = max(1, int(_TILE_SIDE / step)), math.ceil(_REACH * step) + 1
    for first in range(0, result, length):
        made = range(first, min(first + length, result))
        start, stop = made.start * step, min(made.stop * step, source)
        read = range(max(0, int(start) - margin), min(source, int(stop) + margin))
        yield _Span(made, read, start - read.start, stop - read.start)


def _scaled_webp(file: IO[bytes], scale: float) -> _Rows:
    """Pillow's decoder cannot scale, and holds the picture four times. Maps for other tabletops are often WebP."""
    # It takes 18 MB, which a server that meets no WebP is spared.
    vips = import_module("pyvips")
    vips.cache_set_max(0)
    file.seek(0)
    try:
        picture = vips.Image.webpload_buffer(file.read(), scale=scale, access="sequential", fail_on="truncated")
        pixels = picture.write_to_memory()
    except vips.Error as error:
        raise OSError(error) from None
    mode = "RGBA"[: picture.bands]
    return _Rows(memoryview(pixels), picture.width * picture.bands, mode, mode, picture.width, picture.height)


def _unpacked(image: Image.Image, size: tuple[int, int]) -> Image.Image | _Rows:
    if isinstance(image, pillow_heif.HeifImageFile) and image._heif_file:
        # `load` would copy the decoder's three bytes to a pixel into four more.
        frame = image._heif_file[image.tell()]
        return _Rows(memoryview(frame.data), frame.stride, frame.mode, image.mode, *frame.size)
    if isinstance(image, WebPImagePlugin.WebPImageFile) and image.fp:
        return _scaled_webp(image.fp, max(size[0] / image.width, size[1] / image.height))
    if isinstance(image, JpegImagePlugin.JpegImageFile):
        if image.info.get("progressive") and image.width * image.height > _WHOLE_PROGRESSIVE_PIXELS:
            size = min(size[0], image.width // 2), min(size[1], image.height // 2)
        image.draft("RGB", size)
    image.load()
    return image
