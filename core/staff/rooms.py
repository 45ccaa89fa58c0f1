"""A course's channels, in the same terms on every platform."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from core.course import Course


@dataclass(frozen=True, slots=True)
class Room:
    """A channel where the tutor can read and write."""

    is_private: bool  # hidden from the workspace or the server at large
    roles: Mapping[str, str] = field(default_factory=dict)  # that can read it: names by id

    def outsiders(self, course: Course) -> dict[str, str]:
        """Any of these roles may be the students'."""
        return {id: name for id, name in self.roles.items() if id != course.discord_staff_role}

    def is_only_for_staff_of(self, course: Course) -> bool:
        return self.is_private and not self.outsiders(course)


def students_channels(course: Course, platform: str) -> tuple[str, ...]:
    return course.slack_channels if platform == "slack" else course.discord_channels


def with_students_in(course: Course, platform: str, channels: Iterable[str]) -> Course:
    ids = tuple(dict.fromkeys(channels))
    if platform == "slack":
        return replace(course, slack_channels=ids)
    return replace(course, discord_channels=ids)


def with_desk_in(course: Course, platform: str, channel: str) -> Course:
    """A course has one desk, so it leaves any other."""
    in_slack, in_discord = (channel, "") if platform == "slack" else ("", channel)
    return replace(course, ta_channel=in_slack, discord_ta_channel=in_discord)
