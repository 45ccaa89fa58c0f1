import asyncio
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from typer.testing import CliRunner

from adapters.courses import importing, loading, merging
from adapters.courses.answer_key import AnswerKey
from adapters.courses.library import Library
from adapters.courses.live import LiveCourses
from adapters.pictures.gallery import Gallery
from adapters.pictures.scaling import BadPicture, as_png
from adapters.store import keys
from adapters.store.connection import connect
from adapters.store.store import Store
from bot.commands.course import app
from bot.terminal.screen import Screen
from core.course import Course, Entry
from core.courses.varying import vary_slips
from core.messages import Button, Reply
from core.problem import Problem
from core.problems.twins import twins_of
from core.staff.merging import merge
from tests.bot.web.site import open_site, refusal
from tests.lesson import COURSE, OHM, InlinePool, Lesson
from tests.standins.redis_server import RedisServer

MOODLE = Path(__file__).with_name("quizzes") / "moodle.xml"
DRAWN = replace(OHM, image="ohm.png")


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    def with_pool(work, *_):
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(asyncio.run, work(InlinePool())).result()

    for module in (importing, loading, merging):
        monkeypatch.setattr(module, "with_pool", with_pool)


def picture(size=(30, 10), mode="RGB", format="PNG", **options):
    Image.new(mode, size).save(saved := BytesIO(), format, **options)
    return saved.getvalue()


def opened(png):
    return Image.open(BytesIO(png), formats=["PNG"])


def course_with(folder, *images, more=""):
    rows = (
        f"- {{id: p{n}, text: Side {n}?, answer: 5, image: '{x}'}}" for n, x in enumerate(images)
    )
    (file := folder / "c.yaml").write_text("\n".join(["problems:", *rows, more]))
    return file


def test_pictures_are_scaled_turned_upright_joined_and_put_on_white():
    (turned := Image.Exif())[0x0112] = 6
    assert opened(as_png([picture((2400, 600), format="JPEG", exif=turned)])).size == (300, 1200)
    joined = opened(as_png([picture(mode="RGBA"), picture(format="GIF")]))
    assert (joined.size, joined.getpixel((0, 0))) == ((30, 44), (255, 255, 255))


@pytest.mark.parametrize("says", ["not a PNG", "damaged", "pixels", "over 10 MB"])
def test_a_bad_picture_is_named(says):
    data = {
        "not a PNG": lambda: b"<svg/>",
        "damaged": lambda: picture((300, 300))[:-60],
        "pixels": lambda: picture((6000, 5000), "1"),
        "over 10 MB": lambda: picture() + bytes(10 * 2**20),
    }
    with pytest.raises(BadPicture, match=says):
        as_png([data[says]()])


async def test_the_picture_comes_once_with_the_problem_and_never_with_other_numbers():
    ada = Lesson(course=replace(COURSE, problems=(DRAWN,)))
    assert (await ada.says("ohm-1")).image == "ohm.png"
    assert (await ada.says("I = V/R")).image == ""
    assert (await ada.says("I = 24/3 = 8 A")).badge
    assert (await ada.says("what if V = 48 V")).image == ""
    assert (await Lesson(course=ada.course).taps(Button.PRACTICE)).image == "ohm.png"


@pytest.mark.parametrize(
    "entry", [DRAWN, replace(OHM, text=f"{OHM.text}\nhttps://a.example/c.png")]
)
def test_a_problem_with_a_picture_has_no_twin(entry):
    assert next(twins_of(Problem.from_entry(OHM), ""))
    assert not [*twins_of(Problem.from_entry(entry), "")]
    assert "picture" in next(vary_slips(entry))[0]


def test_the_same_words_with_another_picture_are_another_problem():
    old = Entry("Q1", "What is the area of this shape?", "12", image="a.png")
    course, new = Course("c", "c", problems=(old,)), replace(old, answer="20", image="b.png")
    assert [entry.id for entry in merge(course, [new], {}).added] == ["Q2"]
    assert merge(course, [replace(old, image="")], {}).unchanged == (old,)


def test_check_names_a_picture_that_is_outside_missing_or_no_picture(tmp_path):
    (folder := tmp_path / "course").mkdir()
    for file in (tmp_path / "out.png", folder / "in.png"):
        file.write_bytes(picture())
    (folder / "link.png").symlink_to(tmp_path / "out.png")
    images = ("in.png", "../out.png", tmp_path / "out.png", "link.png", "none.png", "c.yaml")
    loaded = loading.load(course_with(folder, *images), thorough=True)
    assert [(fault.line, fault.effect) for fault in loaded.faults] == [
        *((line, "left out") for line in (3, 4)),
        *((line, "warning") for line in (5, 6, 7)),
    ]


async def test_the_api_serves_only_the_picture_of_a_problem_that_students_can_see(tmp_path):
    (folder := tmp_path / "course").mkdir()
    for file in (tmp_path / "out.png", folder / "a.png"):
        file.write_bytes(picture())
    (folder / "link.png").symlink_to(tmp_path / "out.png")
    later = "sets: [{id: later, problems: [p1], opens: 2099-01-01}]"
    library = Library.open(course_with(folder, "a.png", "a.png", "link.png", more=later))
    async with open_site(library) as site:
        path = (await site.post("/api/chat", json={"message": "p0"})).json()["data"]["image"]
        shown = (await site.get(path)).json()
        assert opened(b64decode(shown["png"])).size == (30, 10)
        assert shown["alt"] == "The picture for problem p0"
        for query in ("c&problem=p1", "c&problem=p2", "c&problem=a.png", "art&problem=p0", "c"):
            assert refusal(await site.get(f"/api/image?course={query}")) == (404, "no_image")


def test_import_saves_pictures_beside_the_course(tmp_path):
    output = str(tmp_path / "c.yaml")
    assert "only with --output" in CliRunner().invoke(app, ["import", str(MOODLE)]).stderr
    CliRunner().invoke(app, ["import", str(MOODLE), "-o", output])
    assert CliRunner().invoke(app, ["check", output]).stdout == "c: 4 problems, no faults.\n"
    assert len([*tmp_path.glob("pictures/*.png")]) == 1


async def test_an_uploaded_picture_lives_in_redis_until_it_is_exported(tmp_path, capsys):
    (file := tmp_path / "c.yaml").write_text("name: C\n")
    with RedisServer(tmp_path) as server:
        async with connect(server.url) as redis:
            store, files = Store(redis), Library.open(file)
            key = AnswerKey(LiveCourses(files, store), store, InlinePool())
            upload = await key.upload("c", "quiz.xml", MOODLE.read_bytes())
            [(name, png)] = upload.merge.images.items()
            assert await redis.ttl(keys.image("c", name)) > 3600
            await key.confirm("c", upload.id, "slack-U1")
            await store.images.hold("c", {name: png})  # as another upload would
            assert await redis.ttl(keys.image("c", name)) == -1
            assert name.encode() in await redis.get(keys.changes("c"))

            gallery = Gallery(files, store.images, InlinePool())
            assert await gallery.png("c", name) == png and not await gallery.png("other", name)
            copy = await gallery.file("c", name, tmp_path)
            Screen("en").show(Reply("r", "Look.", "en", image=name), [], copy)
            assert f"has a picture: {copy}" in capsys.readouterr().out and copy.read_bytes() == png
        env = {"REDIS_URL": server.url}
        await asyncio.to_thread(CliRunner().invoke, app, ["export", str(file)], env=env)
    assert (tmp_path / name).read_bytes() == png
    assert not loading.load(file, thorough=True).faults
