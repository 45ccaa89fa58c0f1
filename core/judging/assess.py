"""Judge the set-up from all that a student wrote about one problem."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from core.course import Law
from core.cues import Cue
from core.gate import Move, Setup
from core.judging.claims import completed_by_unit, is_claim, is_result_of
from core.judging.findings import Finder, Finding
from core.judging.law_reference import law_problem
from core.judging.lines import line_of_rewriting, line_of_solving, substitutes_back
from core.judging.literals import dimension, face_value, is_literal, same
from core.judging.reading import Statement, read_statements
from core.judging.reference import Fit, Reference
from core.maths.evaluate import free_symbols
from core.maths.parse import parse
from core.maths.prose import find_maths
from core.maths.show import show
from core.maths.steps import first_wrong_line
from core.maths.tree import Group, Node, children
from core.problem import Problem, Source
from core.sheet import bundled_laws

MAX_READINGS = 2


class Doubt(StrEnum):
    """Why real work cannot be confirmed."""

    NO_REFERENCE = "no reference"
    DRAFT_DISAGREES = "the draft disagrees"


@dataclass(frozen=True, slots=True)
class Assessment:
    """The set-up as it now stands, and what the latest message did."""

    reference: Reference
    setup: Setup
    move: Move = Move.ASKS
    is_new: bool = False  # the latest message made the set-up what it is
    shown: str = ""  # the work that counts, without its result
    route: str = ""  # the same traced to the givens, for a badge: it may hold the answer
    claim: Node | None = None
    claim_text: str = ""
    stuck_on: Node | None = None
    expressions: tuple[Node, ...] = ()  # all that the student wrote, for the executor
    values: tuple[Node, ...] = ()  # stated in the latest message
    wrong_line: int | None = None
    adds_up: bool = False  # the claim is what the student's own route really comes to
    wrong_dimension: bool = False
    doubt: Doubt | None = None

    @property
    def problem(self) -> Problem:
        return self.reference.problem

    @property
    def shown_claim(self) -> str:
        return show(self.claim) if self.claim else ""

    def summary(self) -> dict[str, object]:
        return {
            "problem": self.problem.title,
            "problem_id": self.problem.id,
            "source": self.problem.source,
            "work": self.shown,
            "claim": self.shown_claim,
            "doubt": self.doubt,
        }


def assess(
    problem: Problem,
    work: Sequence[str],
    opened_by_staff: bool,
    earlier_answers: tuple[Problem, ...],
    formulas: Sequence[Law],
    wants_calculation: bool,
) -> Assessment:
    """`work` is the student's messages, the latest last. A tap adds an empty one."""
    sheet = (*formulas, *bundled_laws())
    has_readings = any(len(f.readings) > 1 for text in work for f in find_maths(text))
    assessments = []
    for reading in range(MAX_READINGS if has_readings else 1):
        reference, doubt = _reference(problem, work, earlier_answers, sheet, reading)
        judge = Judge(reference, sheet, reading)
        for text in work[:-1]:
            judge.read(text)
        assessments.append(_with_doubt(judge.read(work[-1], wants_calculation), doubt))
        if assessments[-1].setup is Setup.SOUND:
            break
    # A less usual reading may vouch for a set-up, but never against one.
    best = assessments[-1] if assessments[-1].setup is Setup.SOUND else assessments[0]
    if opened_by_staff and (best.problem.answer or not best.claim):
        best = replace(best, setup=Setup.SOUND, is_new=False, doubt=None)
    return replace(best, wrong_line=_wrong_line(best, work))


class Judge:
    """Follows the work in order. Only a new sound or unsound set-up replaces an earlier one."""

    def __init__(self, reference: Reference, sheet: Sequence[Law], reading: int) -> None:
        self._reference = reference
        self._reading = reading
        self._finder = Finder(reference, sheet)
        self._setup = Setup.MISSING if reference.needs_setup else Setup.NOT_NEEDED
        self._deciding: Finding | None = None  # the line that made the set-up what it is
        self._work: list[Finding] = []
        self._claim: Node | None = None
        self._solved: dict[frozenset[str], Node] = {}

    def read(self, text: str, wants_calculation: bool = False) -> Assessment:
        reference, before = self._reference, (self._setup, self._deciding)
        statements = read_statements(text, reference.unknowns, self._reading)
        ends_on = next((s.terms[-1] for s in statements[::-1] if is_literal(s.terms[-1])), None)
        findings: list[Finding] = []
        claims: list[Finding] = []
        for statement in statements:
            finding = self._find(statement, ends_on)
            if self._is_check(finding, claims):
                self._weigh(finding, findings)
                continue
            last = self._work[-1] if self._work else None
            self._weigh(finding, findings)
            findings.append(finding)
            if is_claim(finding, last, reference, self._setup is Setup.SOUND):
                claims.append(finding)
            elif finding.is_work and len(reference.values) < 2:
                claims.clear()

        claim = self._gathered(claims)
        if not statements and self._claim is not None:
            claim = completed_by_unit(self._claim, text, reference)
        if claim is not None:
            self._claim = claim
            self._weigh_claim(claim, findings)
        in_words = not statements and Cue.METHOD.found_in(text) and bool(reference.quantities)
        if in_words and self._setup is Setup.MISSING:
            self._setup = Setup.UNDECIDED

        worked = [finding for finding in findings if finding.is_work]
        asked = [finding for finding in findings if finding.statement.asks]
        is_stuck = wants_calculation or bool(asked) or Cue.STUCK.found_in(text)
        if claim is not None and not (asked and asked[-1] is findings[-1]):
            move = Move.CLAIMS
        elif is_stuck:
            move = Move.IS_STUCK
        else:
            move = Move.WORKS if worked or in_words else Move.ASKS
        sums = [term for finding in asked or self._work for term in finding.sums]
        shown = self._deciding if self._setup is Setup.SOUND else next(iter(worked[::-1]), None)
        return Assessment(
            reference,
            self._setup,
            move,
            is_new=self._setup is not before[0] or self._deciding is not before[1],
            shown=show(shown.shown) if shown and shown.fit is not Fit.NONE else "",
            route=show(shown.route) if shown else "",
            claim=claim if move is Move.CLAIMS else None,
            claim_text=claims[-1].statement.text if len(claims) == 1 else "",
            stuck_on=sums[-1] if sums else None,
            expressions=tuple(term for finding in self._work for term in finding.work),
            values=tuple(finding.result for finding in findings if finding.result),
            wrong_line=self._line_to_blame(worked),
            adds_up=bool(claim and shown and is_result_of(claim, replace(shown, result=None))),
            wrong_dimension=self._has_wrong_dimension(),
        )

    def _find(self, statement: Statement, ends_on: Node | None) -> Finding:
        reference = self._reference
        if reference.task and reference.needs_setup:
            if line := line_of_solving(statement, reference.task):
                return line
            finding = self._finder.find(statement, ends_on)
            if substitutes_back(finding, reference):
                return replace(finding, fit=Fit.SOUND, result=None, comes_to=None)
            return finding
        is_algebra = reference.task and free_symbols(reference.task.subject)
        if not reference.needs_setup and (is_algebra or not reference.values):
            return line_of_rewriting(statement, reference)
        return self._finder.find(statement, ends_on)

    def _is_check(self, finding: Finding, claims: Sequence[Finding]) -> bool:
        """After a claim, a sum that leads back to a given or an earlier step only tests it."""
        if not (claims and finding.sums):
            return False
        if finding.fit is Fit.SOUND:
            return finding.result is None and not finding.statement.asks
        if finding.result is None:
            return False
        value = face_value(finding.result)
        if self._reference.is_given(value):
            return self._setup is Setup.SOUND or bool(self._reference.task)
        route = claims[-1].comes_to if claims[-1].fit is Fit.SOUND else None
        return route is not None and any(same(value, face_value(p)) for p in children(route))

    def _weigh(self, finding: Finding, this_message: Sequence[Finding]) -> None:
        if finding.is_work:
            self._work.append(finding)
        if finding.fit is Fit.SOUND:
            self._setup, self._deciding = Setup.SOUND, finding
        elif finding.fit is Fit.BROKEN and self._may_replace(finding, this_message):
            self._setup, self._deciding = Setup.UNSOUND, finding
        elif finding.fit is not Fit.NONE and self._setup is Setup.MISSING:
            self._setup = Setup.UNDECIDED

    def _weigh_claim(self, claim: Node, this_message: Sequence[Finding]) -> None:
        """Work that yields something else is a step, until its result is offered as the answer."""
        last = self._work[-1] if self._work else None
        is_offered = last and last.fit is Fit.OTHER and is_result_of(claim, last)
        if last and is_offered and self._may_replace(last, this_message):
            self._setup, self._deciding = Setup.UNSOUND, last

    def _may_replace(self, finding: Finding, this_message: Sequence[Finding]) -> bool:
        if not self._reference.needs_setup:
            return False
        if self._setup is not Setup.SOUND or self._deciding is None:
            return True
        # Numbers written under a sound formula are its substitution, slip or not.
        substitutes = self._deciding in this_message and not self._deciding.sums and finding.sums
        return finding.is_fresh and not substitutes and not self._reference.task

    def _gathered(self, claims: Sequence[Finding]) -> Node | None:
        """One claim, unless the answer has several parts or the student hedges."""
        results = list(dict.fromkeys(claim.result for claim in claims if claim.result))
        if not results:
            return None
        if len(self._reference.unknowns) > 1:
            parts = [p for r in results for p in (r.items if isinstance(r, Group) else [r])]
            self._solved |= {free_symbols(part): part for part in parts if free_symbols(part)}
            if any(map(free_symbols, parts)):
                is_whole = len(self._solved) == len(self._reference.unknowns)
                return Group("list", tuple(self._solved.values())) if is_whole else None
        latest = claims[-1]
        if len(self._reference.values) > 1 and not isinstance(latest.result, Group):
            return Group("list", tuple(results)) if len(results) > 1 else latest.result
        hedges = len(results) > 1 and Cue.HEDGE.found_in(latest.statement.before)
        return Group("or", tuple(results)) if hedges else latest.result

    def _line_to_blame(self, worked: Sequence[Finding]) -> int | None:
        """When several steps lead somewhere else, nothing says which of them went astray."""
        deciding = self._deciding
        if deciding and deciding in worked and (deciding.fit is Fit.BROKEN or len(worked) == 1):
            return deciding.statement.line
        return None

    def _has_wrong_dimension(self) -> bool:
        reference, deciding = self._reference, self._deciding
        if not (deciding and deciding.comes_to and reference.values and not deciding.sums):
            return False
        return dimension(deciding.comes_to) not in (None, dimension(reference.values[0]))


def _reference(
    problem: Problem,
    work: Sequence[str],
    earlier_answers: tuple[Problem, ...],
    sheet: Sequence[Law],
    reading: int,
) -> tuple[Reference, Doubt | None]:
    if problem.source not in (Source.DRAFT, Source.NONE):
        return Reference(problem, earlier_answers), None
    messages = [read_statements(text, reading=reading) for text in work]
    # A late stray value must not unsettle a formula that was already bound.
    for count in range(len(messages), max(len(messages) - 3, 0), -1):
        statements = [statement for message in messages[:count] for statement in message]
        if law := law_problem(problem, statements, sheet):
            draft = Reference(problem)
            if problem.source is Source.NONE or draft.yields(parse(law.answer)):
                return Reference(law), None
            break
    doubt = Doubt.NO_REFERENCE if problem.source is Source.NONE else Doubt.DRAFT_DISAGREES
    return Reference(problem), doubt


def _with_doubt(assessment: Assessment, doubt: Doubt | None) -> Assessment:
    """A draft is often wrong, so it never marks a set-up unsound."""
    if doubt is Doubt.DRAFT_DISAGREES and assessment.setup is Setup.UNSOUND:
        return replace(assessment, setup=Setup.UNDECIDED, doubt=doubt)
    if doubt is Doubt.NO_REFERENCE and assessment.setup is Setup.UNDECIDED:
        return replace(assessment, doubt=doubt)
    return assessment


def _wrong_line(assessment: Assessment, work: Sequence[str]) -> int | None:
    reference, text = assessment.reference, work[-1]
    if assessment.setup is Setup.MISSING or assessment.move is Move.ASKS:
        return None
    if assessment.setup is Setup.UNSOUND and assessment.wrong_line:
        return assessment.wrong_line
    # While the gate is shut, lines are held only against each other, which reveals nothing.
    line = first_wrong_line(text)
    if assessment.setup is not Setup.SOUND:
        return line
    if reference.task:
        return first_wrong_line(text, show(reference.task.subject))
    return line or first_wrong_line(
        text, "\n".join([reference.problem.stated_givens, *work[-2:-1]])
    )
