"""Words that every chat platform shows alike."""

from core.catalogue import DEFAULT_LANGUAGE, languages
from core.course import Entry
from core.display import to_unicode
from core.messages import Reply

MAX_SUGGESTIONS = 4  # Discord has five rows of buttons


def nearest_language(locale: str) -> str:
    """The catalogue nearest to the language of a student's app, such as `zh-CN`."""
    family = locale.split("-")[0]
    return next((code for code in languages() if code.split("-")[0] == family), DEFAULT_LANGUAGE)


def request_for(entry: Entry) -> str:
    """What a command says for its student. In a running lesson, a bare 2 would be a guess."""
    return f"#{entry.id}"


def shown_for(entry: Entry) -> str:
    """Above its thread. Where the numbers vary, only the tutor knows this student's."""
    return entry.id if entry.vary else f"{entry.id}: {to_unicode(entry.text)}"


def suggestions(reply: Reply) -> list[str]:
    """As buttons can show them."""
    texts = dict.fromkeys(to_unicode(text).strip() for text in reply.suggestions)
    return [text for text in texts if text][:MAX_SUGGESTIONS]
