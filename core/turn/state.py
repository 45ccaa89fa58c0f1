"""A turn under way, and how it ends: the reply, the state that is kept, and the note for staff."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from core.agenda import late_notice
from core.audit import Trail
from core.catalogue import say
from core.course import Course
from core.gate import Setup
from core.marking.ledger import with_latest
from core.marking.marks import Remark
from core.maths.verdict import Verdict
from core.messages import Act, Button, Layer, Outgoing, Reply, StaffAction
from core.reading.reading import Intent
from core.speaking.briefing import prompt_for
from core.speaking.history import remembered
from core.speaking.situation import Situation
from core.speaking.speaker import Speech
from core.staff import mirroring
from core.staff.actions import act, withdraw_earlier
from core.staff.desk import Flag, Note
from core.teaching.misconceptions import Misconception
from core.teaching.practice import remembered_for_practice
from core.thread import HelpUsed, Standing, Suspicion, Thread, Turn
from core.transcript import Step
from core.turn.hearing import Heard, with_reaction


@dataclass(frozen=True, slots=True)
class TurnState:
    course: Course  # as students see it
    whole_course: Course  # with the homework that has yet to open, whose answers are guarded too
    thread: Thread
    heard: Heard
    trail: Trail
    standings: Mapping[str, Standing]
    can_call_staff: bool
    changed: dict[str, Standing] = field(default_factory=dict)
    preface: str = ""  # why the tutor sets a problem

    @property
    def standing(self) -> Standing:
        if self.thread.attempt is None:
            return Standing("")
        problem = self.thread.attempt.problem
        known = self.changed.get(problem.id) or self.standings.get(problem.id)
        return known or Standing(problem.title)

    def in_silence(self) -> Turn:
        return self._turn((), self._note() if self.heard.needs_reply else None)

    def unprompted(self, replies: tuple[Reply, ...], remark: str) -> Turn:
        """The student has said nothing. Staff hear of it only if the student does."""
        return self._turn(replies, self._note(replies[-1], remark) if replies else None)

    def with_notice(self, notice: str, *buttons: Button, **slots: Any) -> Turn:
        """Nothing is judged."""
        reply = self._reply(say(self.thread.language, f"notice.{notice}", **slots))
        reply = replace(reply, buttons=buttons)
        if notice == "too-heavy":
            reply = replace(reply, layer=Layer.PROCESS, verdict=Verdict.UNCLEAR)
        return self._turn((reply,), None if notice == "too-fast" else self._note(reply))

    def put_off(self, notice: str, **slots: Any) -> Turn:
        """The student is to send it again, so a photo's reading goes on waiting."""
        thread = replace(self.thread, transcript=self.heard.reading)
        waiting = replace(self, thread=thread, heard=replace(self.heard, reading=""))
        return waiting.with_notice(notice, **slots)

    def with_support(self) -> Turn:
        language = self.thread.language
        staff = "called" if self.can_call_staff else "not-called"
        support = self.course.support_line or say(language, "support.line")
        reply = self._reply(
            say(language, "support.care"), support, say(language, f"support.{staff}")
        )
        flagged = replace(self, thread=self.thread.flagged(Flag.DISTRESS, self.trail.at))
        return flagged._turn((reply,), flagged._note(reply, flag=Flag.DISTRESS))

    def with_action(self, action: StaffAction) -> Turn:
        acted = (
            withdraw_earlier(self.thread, action, self.standings)
            if action.problem and action.act is Act.WITHDRAW
            else act(self.thread, action, self.standing)
        )
        self.trail.add("staff_action", act=action.act, staff=action.staff.id, outcome=acted.outcome)
        holder = self.thread.held_by.name if self.thread.held_by else ""
        slots: dict[str, Any] = {"name": action.staff.name, "text": action.text, "holder": holder}
        if (attempt := acted.thread.attempt) and attempt.earned:
            slots["value"] = attempt.earned.value
        note = self._note(remark=say(self.course.language, f"staff.{acted.outcome}", **slots))
        return replace(self, thread=acted.thread, changed=acted.standings)._turn(
            acted.outgoing, note
        )

    def with_speech(self, speech: Speech) -> Turn:
        script, words = speech.script, speech.words
        now = replace(speech.now, misconception=script.misconception)
        reply = self._reply(
            now.say("notice.restarted") if speech.has_restarted else "",
            self.preface,
            script.lead,
            self._if_late(now),
            words.reply if words else script.canned.text,
            script.question if _forgot_to_ask(speech) else "",
            script.help.text if script.help else "",
            script.query,
        )
        suggestions = dict.fromkeys([*(words.suggestions if words else ()), *script.suggestions])
        reply = replace(
            reply,
            layer=Layer.VERIFICATION if now.receipt else now.rule.layer,
            suggestions=tuple(suggestions)[:3],
            buttons=_buttons(now),
            verdict=now.verdict,
            first_wrong_line=now.wrong_line,
            problem_id=now.attempt.problem.entry_id,
            calculation_used=now.receipt is not None,
            badge=script.badge,
            react_to=self.heard.posts[-1] if script.badge and self.heard.posts else None,
            graph=script.graph,
            marks=now.marks,
            image=_image(now),
        )
        flag = script.help.flag if script.help else None
        flag = None if flag in self.thread.flags else flag  # staff are called once for each cause
        thread = _thread_after(self.thread, speech, reply)
        ended = replace(
            self,
            thread=thread.flagged(flag, self.trail.at) if flag else thread,
            changed=self._standing_after(now, _help_in(speech, flag), script.clears_suspicion),
        )
        note = ended._note(reply, mirroring.reason(now, self.course.language), flag)
        return ended._turn((reply,), replace(note, dissent=mirroring.dissent(now)))

    def _if_late(self, now: Situation) -> str:
        is_new = now.earns and not self.standing.badge
        id = now.attempt.problem.id
        return late_notice(self.course, id, now.language, self.trail.at) if is_new else ""

    def _standing_after(
        self, now: Situation, help: HelpUsed, was_a_step: bool
    ) -> dict[str, Standing]:
        if not (now.attempt.is_posed or now.failed or now.earns):
            return {}
        standing = replace(
            self.standing,
            tries=now.tries,
            layer=now.rule.layer,
            at=self.trail.at,
            earned_at=self.standing.badge_time,
            help_used=self.standing.help_used + help,
        )
        mistakes, suspicion = Counter(standing.mistakes), now.attempt.open_suspicion
        suspected = suspicion.kind if suspicion else None
        if (mistake := mirroring.mistake(now)) and mistake != suspected:  # which is counted already
            mistakes[mistake] += 1
        if suspected and was_a_step:
            mistakes[suspected] -= 1
        standing = replace(standing, mistakes=dict(+mistakes))
        if now.starts_pause:
            standing = replace(standing, paused_until=self.trail.at + 60 * now.limits.pause_minutes)
        if now.earns and now.receipt:
            standing = standing.with_badge(now.assessment.problem.scope, value=now.receipt.value)
        problem, is_judged = now.attempt.problem, now.failed or now.earns
        return {problem.id: remembered_for_practice(standing, problem, self.standings, is_judged)}

    def _reply(self, *parts: str) -> Reply:
        thread, events = self.thread, self.heard.events
        if self.heard.drops_reading:
            parts = (say(thread.language, "notice.photo-dropped"), *parts)
        if thread.turns == 0:
            readers = "private" if thread.address.private else "shared"
            parts = (say(thread.language, f"notice.{readers}"), *parts)
        return Reply(
            f"reply-{events[0].id}",
            "\n\n".join(filter(None, parts)),
            thread.language,
            answers=tuple(event.id for event in events),
        )

    def _note(self, reply: Reply | None = None, remark: str = "", flag: Flag | None = None) -> Note:
        language, heard = self.course.language, self.heard
        said = heard.text or (say(language, f"button.{heard.button}") if heard.button else "")
        if heard.photos:
            said = f"{said}\n{say(language, 'staff.photo')}".strip()
        told = [reply.text, *([reply.badge.text] if reply.badge else [])] if reply else []
        summary = mirroring.summary(flag, self.thread, self.standing, language) if flag else ""
        id = f"note-{heard.events[0].id}"
        return Note(id, self.trail.at, said, "\n".join(told), remark, flag, summary)

    def _turn(self, outgoing: tuple[Outgoing, ...], note: Note | None) -> Turn:
        for reply in (item for item in outgoing if isinstance(item, Reply)):
            self.trail.add(
                "reply",
                text=reply.text,
                layer=reply.layer,
                verdict=reply.verdict,
                first_wrong_line=reply.first_wrong_line,
                badge=reply.badge and asdict(reply.badge),
            )
        thread = replace(self.thread, turns=self.trail.turn)
        return Turn(
            thread,
            len(self.heard.events),
            (*self.heard.unreacts, *outgoing),
            self.changed,
            tuple(self.trail.events),
            mirroring.card(thread, self.standing),
            note,
        )


def _thread_after(thread: Thread, speech: Speech, reply: Reply) -> Thread:
    now, script = speech.now, speech.script
    attempt, said = now.attempt, script.help or (None if speech.words else script.canned)
    attempt = replace(
        attempt.holding(now.receipt),
        hints_given=max(attempt.hints_given, said.hints_used if said else 0),
        hinted=with_latest(attempt.hinted, said.hinted) if said and said.hinted else attempt.hinted,
        twins_used=max(attempt.twins_used, said.twins_used if said else 0),
        nudges=attempt.nudges + (bool(said and said.is_nudge) or _forgot_to_ask(speech)),
        was_opened=now.assessment.setup is Setup.SOUND,
        was_questioned=attempt.was_questioned or now.remark is Remark.DISAGREES,
        last_claim=now.assessment.claim or now.assessment.unsure_claim or attempt.last_claim,
        suspicions=_suspicions_after(now, script.misconception),
    )
    exchange = speech.exchange or (prompt_for(script.note, now.text), Step(reply.text))
    thread = replace(
        thread,
        attempt=attempt,
        history=remembered(speech.history, exchange),
        suggestions=reply.suggestions,
        follow_up=script.follow_up if speech.words and script.follow_up else thread.follow_up,
        is_resolved=False,
        query=now.query,
        last_question=reply.text.rpartition("\n")[2],
    )
    if reply.badge and reply.react_to:
        return with_reaction(thread, reply.react_to, reply.badge.scope)
    return thread


def _suspicions_after(now: Situation, found: Misconception | None) -> tuple[Suspicion, ...]:
    earlier = now.attempt.suspicions
    settled = tuple(replace(each, is_settled=True) for each in earlier) if now.marks else earlier
    return (*settled, found.suspicion) if found and found.suspicion else settled


def _help_in(speech: Speech, flag: Flag | None) -> HelpUsed:
    now, script = speech.now, speech.script
    said = script.help or (None if speech.words else script.canned)
    is_example = bool(said and said.twins_used)
    is_hint = bool(said and (said.hints_used or said.hinted))
    is_asked = now.wants(Intent.HINT) and not (now.earned or is_example or flag)
    is_call = bool(flag and now.can_call_staff)
    return HelpUsed(int(is_hint or is_asked), int(is_example), int(is_call))


def _image(now: Situation) -> str:
    """A variant has other numbers than the picture."""
    problem = now.attempt.problem
    return problem.image if now.is_opening and not (now.earns or problem.changed) else ""


def _forgot_to_ask(speech: Speech) -> bool:
    return bool(speech.words and speech.script.question and not {"?", "？"} & {*speech.words.reply})


def _buttons(now: Situation) -> tuple[Button, ...]:
    is_open = not (now.earned or now.is_paused)
    can_calculate = now.assessment.setup is Setup.SOUND and bool(now.assessment.ledger.open_sum)
    offered = {
        Button.YES: now.query,
        Button.NO: now.query,
        Button.HINT: is_open and now.attempt.is_posed,
        Button.CALCULATE: is_open and can_calculate and not now.starts_pause,
        Button.ASK_TA: now.can_call_staff and not now.earned,
        Button.PRACTICE: now.earned and not now.query,
    }
    return tuple(button for button, is_offered in offered.items() if is_offered)
