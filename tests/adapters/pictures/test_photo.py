import random
from io import BytesIO

import pytest
from PIL import ExifTags, Image

from adapters.pictures.photo import FITTED_BYTES, FITTED_PIXELS, Unfit, fitted


def saved(image, format, **options):
    image.save(file := BytesIO(), format, **options)
    return file.getvalue()


def opened(data):
    return Image.open(BytesIO(data))


@pytest.mark.parametrize("data", [saved(Image.new("RGB", (60, 40)), "PNG"), b"%PDF-1.7", b""])
def test_what_needs_no_scaling_or_is_no_photo_is_left_alone(data):
    assert fitted(data) == data


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_a_large_photo_keeps_its_shape(format):
    photo = opened(fitted(saved(Image.new("RGB", (2800, 2100)), format, method=0)))
    assert 0.99 * FITTED_PIXELS < photo.width * photo.height <= FITTED_PIXELS
    assert photo.width / photo.height == pytest.approx(4 / 3, rel=0.01)


def test_a_heavy_file_of_pure_noise_is_brought_under_the_limit():
    noise = Image.frombytes("RGB", (2000, 2000), random.Random(1).randbytes(12_000_000))
    heavy = saved(noise, "PNG", compress_level=0)
    assert len(fitted(heavy)) <= FITTED_BYTES < len(heavy)


def test_a_long_screenshot_is_cut_to_the_longest_side_that_providers_take():
    assert opened(fitted(saved(Image.new("L", (200, 16000)), "PNG"))).size == (100, 8000)


def test_a_photo_taken_sideways_comes_out_upright():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    photo = opened(fitted(saved(Image.new("RGB", (4000, 3000)), "JPEG", exif=exif)))
    assert photo.height > photo.width and not photo.getexif()


def test_ink_on_a_clear_ground_lands_on_white():
    notes = Image.new("RGBA", (2100, 2100))
    notes.paste("black", (0, 0, 100, 100))
    photo = opened(fitted(saved(notes, "PNG"))).convert("L")
    assert (photo.getpixel((20, 20)), photo.getpixel((500, 500))) == (0, 255)


@pytest.mark.parametrize("side", [8100, 14000])
def test_a_small_file_of_too_many_pixels_is_refused(side):
    with pytest.raises(Unfit, match="65,000,000 pixels"):
        fitted(saved(Image.new("1", (side, side)), "PNG"))


def test_a_file_that_was_cut_short_is_refused():
    with pytest.raises(Unfit, match="damaged"):
        fitted(saved(Image.new("RGB", (4000, 3000)), "JPEG")[:5000])
