import io

import pytest
from PIL import Image

from storage import pictures
from storage.pictures import Pictures, prepare
from trivet.errors import BadInput, NotFound, TooLarge


def saved(image, kind="JPEG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def opened(data):
    return Image.open(io.BytesIO(data))


def test_a_sideways_photo_is_upright_and_has_no_metadata():
    image, exif = Image.new("RGB", (80, 40), "white"), Image.Exif()
    image.paste("red", (0, 0, 40, 40))
    exif.update({0x0112: 6, 0x010F: "A secret camera"})
    prepared = prepare(saved(image, exif=exif, comment="A secret place"))
    assert opened(prepared).size == (40, 80)
    assert opened(prepared).getpixel((20, 10)) == pytest.approx((255, 0, 0), abs=8)
    assert b"secret" not in prepared


def test_what_follows_the_end_of_a_jpeg_is_dropped():
    assert b"secret" not in prepare(saved(Image.new("RGB", (8, 8))) + b"secret\xff\xd9")


@pytest.mark.parametrize(("kind", "mode"), [("JPEG", "CMYK"), ("PNG", "L"), ("WEBP", "RGB"), ("GIF", "P")])
def test_any_picture_becomes_a_small_jpeg_once(kind, mode):
    prepared = prepare(saved(Image.new(mode, (1500, 500)), kind))
    assert (opened(prepared).format, opened(prepared).size) == ("JPEG", (1200, 400))
    assert prepare(prepared) == prepared


def test_transparency_becomes_paper_not_black():
    assert min(opened(prepare(saved(Image.new("RGBA", (8, 8)), "PNG"))).getpixel((4, 4))) > 240


@pytest.mark.parametrize("data", [b"", b"<svg/>", saved(Image.effect_noise((200, 200), 50))[:2000]], ids=len)
def test_what_is_not_a_whole_picture_is_refused(data):
    with pytest.raises(BadInput, match="not a picture"):
        prepare(data)


def test_too_many_pixels_are_refused(monkeypatch):
    monkeypatch.setattr(pictures, "MAX_PIXELS", 99)
    with pytest.raises(TooLarge):
        prepare(saved(Image.new("1", (10, 10)), "PNG"))


def test_a_picture_is_kept_once_and_found_only_by_its_id(tmp_path):
    store, red, blue = Pictures(tmp_path), *(saved(Image.new("RGB", (8, 8), colour)) for colour in ("red", "blue"))
    assert store.put(red) == store.put(red) != store.put(blue)
    assert store.path(store.put(red)).read_bytes() == red
    for unknown in ("0" * 24, "../x", ""):
        with pytest.raises(NotFound):
            store.path(unknown)
