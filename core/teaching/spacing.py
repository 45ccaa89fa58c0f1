"""When a problem should come back. FSRS schedules it, in whole days and with no chance in it."""

from datetime import UTC, datetime

from fsrs import Card, Rating, Scheduler, State

from core.thread import Review


def reviewed(before: Review | None, at: float, *, is_right: bool, was_helped: bool) -> Review:
    """After a first try at a problem, or at one of its twins."""
    scheduler = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    rating = (Rating.Hard if was_helped else Rating.Good) if is_right else Rating.Again
    card = _card(before) if before else Card(0, due=_time(at))
    card, _ = scheduler.review_card(card, rating, _time(at))
    assert card.stability is not None and card.difficulty is not None
    return Review(at, card.due.timestamp(), card.stability, card.difficulty)


def _card(review: Review) -> Card:
    return Card(
        0,
        State.Review,
        stability=review.stability,
        difficulty=review.difficulty,
        due=_time(review.due),
        last_review=_time(review.at),
    )


def _time(at: float) -> datetime:
    return datetime.fromtimestamp(at, UTC)
