import pytest

from adapters.store.platform import Gone
from bot.slack import photos
from tests.standins.mailbox import until
from tests.standins.slack.rules import shown
from tests.standins.slack.server import Fault, SlackServer


async def test_a_photo_is_a_reference_that_a_worker_can_fetch(school, slack, monkeypatch):
    await school.ask("", files=[slack.file(b"pixels"), slack.file(b"%PDF", "application/pdf")])
    (reference,) = school.tutor.heard[0].photos
    worker = school.new_front()
    assert await worker.fetch_photo(reference) == b"pixels"
    monkeypatch.setattr(photos, "MAX_DOWNLOAD_BYTES", 5)
    with pytest.raises(Gone, match="larger"):
        await worker.fetch_photo(reference)
    slack.scopes.remove("files:read")
    with pytest.raises(Gone, match="files:read"):
        await worker.fetch_photo(reference)


async def test_the_token_goes_to_no_other_server(school):
    async with SlackServer() as other:
        with pytest.raises(Gone, match="not kept on Slack"):
            await school.new_front().fetch_photo(other.file(b"pixels")["url_private"])


@pytest.mark.parametrize(
    ("reference", "allowed"),
    [
        ("https://files.slack.com/files-pri/T1-F1/a.png", True),
        ("https://files-origin.slack.com/files-pri/T1-F1/a.png", True),
        ("https://files.notslack.com/a.png", False),
        ("https://files.slack.com:8443/a.png", False),
        ("http://files.slack.com/a.png", False),
        ("https://files.slack.com.example/a.png", False),
        ("https://files.slack.com@files.example/a.png", False),
        ("a.png", False),
    ],
)
def test_slacks_file_host_is_told_from_lookalikes(reference, allowed):
    assert photos.may_see_token(reference, "https://slack.com/api/") is allowed


def test_an_iphones_photo_is_read_from_its_preview():
    file = {"mimetype": "image/heic", "url_private": "whole", "thumb_1024": "preview"}
    assert photos.reference(file) == "preview"


async def test_a_photo_of_ten_mebibytes_is_fetched_whole(school, slack):
    photo = bytes(10 * 2**20)
    await school.ask("", files=[slack.file(photo, thumb_1024="preview")])
    assert len(await school.front.fetch_photo(*school.tutor.heard[0].photos)) == len(photo)


async def test_a_redirect_is_followed_with_the_token_only_within_slack(school):
    slack, fetch = school.slack, school.new_front().fetch_photo
    file, moved = slack.file(b""), slack.file(b"pixels")
    slack.redirects[file["id"]] = f"/files/{moved['id']}"
    assert await fetch(file["url_private"]) == b"pixels"
    async with SlackServer() as other:
        slack.redirects[moved["id"]] = f"{other.url}/signed/{other.file(b'far')['id']}"
        assert await fetch(file["url_private"]) == b"far"
    assert other.download_tokens == [None]


@pytest.mark.parametrize(("location", "cause"), [("{}", "more than 5"), ("ftp:a", "not secure")])
async def test_a_redirect_that_leads_nowhere_is_given_up(school, location, cause):
    file = school.slack.file(b"pixels")
    school.slack.redirects[file["id"]] = location.format(file["url_private"])
    with pytest.raises(Gone, match=cause):
        await school.new_front().fetch_photo(file["url_private"])


@pytest.mark.parametrize("faults", [[], [Fault(429)], [Fault(503)]])
async def test_a_slack_connect_file_is_looked_up(school, slack, faults):
    slack.fail("files.info", *faults)
    await school.ask("", files=[slack.stub(slack.file(b"pixels"))])
    assert await school.front.fetch_photo(*school.tutor.heard[0].photos) == b"pixels"


async def test_a_slack_connect_file_that_is_withheld_cannot_be_fetched(school, slack):
    slack.scopes.remove("files:read")
    await school.ask("", files=[slack.stub(slack.file(b"pixels"))])
    with pytest.raises(Gone, match="files:read"):
        await school.front.fetch_photo(*school.tutor.heard[0].photos)


@pytest.mark.parametrize("kind", [{"mimetype": "application/pdf"}, {"is_external": True}])
async def test_words_beside_an_unreadable_file_are_answered_and_the_student_told(
    school, slack, kind
):
    await school.ask("solve 2x = 8", files=[slack.file(b"", **kind)])
    await until(lambda: slack.ephemeral)
    [heard], [told] = school.tutor.heard, slack.ephemeral
    assert (heard.text, heard.photos) == ("solve 2x = 8", ())
    assert told["user"] == school.ada and "PNG" in shown(told)
