"""Reading a photo as people's cameras and editors really save it."""

from contextlib import suppress
from io import BytesIO
from pathlib import Path
from struct import error as StructError

from PIL import Image, ImageOps, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

from tablekit import BadInput

MOST_PIXELS = 80_000_000
"""Of what must be held in memory. A JPEG is read at an eighth of its size, so may be larger."""
_MOST_JPEG_PIXELS = 260_000_000


def read_photo(path: Path, longest: int) -> Image.Image:
    """A photo in RGB or RGBA: scaled down, upright, in sRGB, and without the camera's notes."""
    try:
        with path.open("rb") as file:
            is_jpeg = file.read(2) == b"\xff\xd8"
            file.seek(0)
            # Image.open refuses a phone's 200 megapixels, though we never hold that many.
            photo = JpegImageFile(file) if is_jpeg else Image.open(file, formats=("PNG", "WEBP"))
            if photo.width * photo.height > (_MOST_JPEG_PIXELS if is_jpeg else MOST_PIXELS):
                raise Image.DecompressionBombError
            scale = min(longest / max(photo.size), 1)
            photo.draft(None, (int(photo.width * scale) or 1, int(photo.height * scale) or 1))
            photo.load()
            profile = photo.info.get("icc_profile")
            small = _in_eight_bits(photo)
            if max(small.size) > longest * 1.5:  # Scaling is slow, so a little too long will do.
                small.thumbnail((longest, longest))
            ImageOps.exif_transpose(small, in_place=True)
            result = _in_srgb(small, profile)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise BadInput("it has too many pixels; save it smaller") from None
    except UnidentifiedImageError:
        raise BadInput("it is not PNG, JPEG or WebP inside") from None
    except (OSError, ValueError, SyntaxError, EOFError, StructError) as error:
        raise BadInput(getattr(error, "strerror", "") or "it is damaged or cut short") from None
    result.info = {}
    return result


def encoded(photo: Image.Image) -> tuple[str, bytes]:
    """A photo's media type and bytes: PNG if some of it is clear."""
    file = BytesIO()
    if photo.mode == "RGBA" and photo.getchannel("A").getextrema() != (255, 255):
        photo.save(file, "PNG", compress_level=2)
        return "image/png", file.getvalue()
    photo.convert("RGB").save(file, "JPEG", quality=85)
    return "image/jpeg", file.getvalue()


def _in_eight_bits(photo: Image.Image) -> Image.Image:
    if photo.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white.
        return photo.convert("I").point(lambda level: level / 257).convert("L")
    if photo.has_transparency_data:
        return photo.convert("RGBA")
    return photo if photo.mode in ("RGB", "L", "CMYK") else photo.convert("RGB")


def _in_srgb(photo: Image.Image, profile: bytes | None) -> Image.Image:
    mode = "RGBA" if photo.mode == "RGBA" else "RGB"
    if profile:
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError):  # A profile that does not fit is ignored.
            own, srgb = BytesIO(profile), ImageCms.createProfile("sRGB")
            photo = ImageCms.profileToProfile(photo, own, srgb, outputMode=mode) or photo
    return photo if photo.mode == mode else photo.convert(mode)
