"""A turn as the course's staff should see it."""

from core.catalogue import say
from core.display.clipping import clip
from core.gate import Aim
from core.marking.marks import Remark
from core.maths.verdict import Verdict
from core.problem import Source
from core.speaking.situation import Situation
from core.staff.desk import Dissent, Flag, Status, ThreadCard
from core.teaching.misconceptions import name_of
from core.thread import Standing, Thread

SUMMARY_WORK_LENGTH = 160


def card(thread: Thread, standing: Standing) -> ThreadCard:
    attempt = thread.attempt
    earned = attempt.earned.value if attempt and attempt.earned else ""
    statuses = {
        Status.WITH_TA: thread.held_by,
        Status.WAITING: thread.flags,
        Status.RESOLVED: thread.is_resolved,
        Status.SOLVED: earned,
        Status.TUTORING: True,
    }
    return ThreadCard(
        thread.address,
        next(status for status, applies in statuses.items() if applies),
        attempt.problem if attempt else None,
        standing.layer,
        standing.tries,
        earned,
        thread.held_by.name if thread.held_by else "",
        thread.flags,
        thread.waiting_since,
        thread.held_by.id if thread.held_by else "",
    )


def reason(now: Situation, language: str) -> str:
    """The gate's row, in a line."""
    if now.rule.aim is Aim.WAIT:
        return say(language, "gate.paused")
    keys = [f"setup.{now.assessment.setup.name}", f"calculator.{now.rule.calculator}"]
    keys += [f"judged.{now.verdict}"] if now.verdict else []
    named = [name_of(kind, language)] if (kind := mistake(now)) else []
    return " · ".join([*(say(language, key.lower()) for key in keys), *named])


def mistake(now: Situation) -> str | None:
    """Its kind, which has a name under `mistake.` or is a teacher's own name."""
    if now.misconception:
        return now.misconception.kind
    if now.verdict not in (Verdict.INCORRECT, Verdict.CLOSE):
        return None
    if now.remark in (Remark.MISSES, Remark.BREAKS):
        return "set-up"
    judgement = now.receipt.judgement if now.receipt else None
    return str(judgement.reason) if judgement and judgement.reason else "arithmetic"


def dissent(now: Situation) -> Dissent | None:
    assessment = now.assessment
    value = assessment.claim if now.remark is Remark.MISSES else assessment.unsure_claim
    if assessment.problem.basis == Source.KEY and value and not assessment.ledger.is_open:
        return Dissent(assessment.problem.id, assessment.work or assessment.ledger.shown, value)
    return None


def summary(flag: Flag, thread: Thread, standing: Standing, language: str) -> str:
    attempt = thread.attempt
    lines = [say(language, f"flag.{flag}")]
    if attempt and flag is not Flag.DISTRESS:
        work = [w.text for w in attempt.work if w.has_maths and w.text != attempt.problem.text]
        latest = clip(" / ".join(work[-2:]), SUMMARY_WORK_LENGTH) or "–"
        lines.append(
            say(language, "flag.summary", title=standing.title, tries=standing.tries, work=latest)
        )
    return " ".join(lines)
