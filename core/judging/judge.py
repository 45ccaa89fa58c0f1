"""Follow a student's work in order, message by message."""

from collections.abc import Sequence
from dataclasses import replace

from core.course import Law
from core.cues import Cue
from core.gate import Move, Setup
from core.judging.assessment import Assessment
from core.judging.claims import (
    SHORTEST_LIST,
    completed_by_unit,
    is_claim,
    is_final,
    is_result_of,
    offers_a_choice,
)
from core.judging.findings import Finder, Finding
from core.judging.lines import (
    is_about_a_piece,
    is_dressed_root,
    is_part_of_question,
    line_of_rewriting,
    line_of_solving,
    substitutes_back,
)
from core.judging.literals import dimension, face_value, numbers, same
from core.judging.reading import Statement, read_statements
from core.judging.reference import Fit, Reference
from core.maths.evaluate import free_symbols
from core.maths.show import show
from core.maths.tree import Group, Node, children, is_literal
from core.maths.verdict import Reason
from core.reading.questions.statistics import without_data


class Judge:
    """Only a new sound or unsound set-up replaces an earlier one."""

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
        statements = read_statements(
            without_data(text, reference.data), reference.unknowns, self._reading
        )
        completed = self._claim and completed_by_unit(self._claim, text, statements, reference)
        findings, claims = self._follow(() if completed else statements)
        claim = completed or self._gathered(claims)
        if claim is not None:
            self._claim = claim if self._setup in (Setup.SOUND, Setup.NOT_NEEDED) else None
            self._weigh_claim(claim, findings)
        worked = [finding for finding in findings if finding.is_work]
        in_words = not (worked or claim) and self._is_method_in_words(text, statements)
        if in_words and self._setup is Setup.MISSING:
            self._setup = Setup.UNDECIDED

        asked = [finding for finding in findings if finding.statement.asks]
        is_stuck = wants_calculation or bool(asked) or Cue.STUCK.found_in(text)
        if claim is not None and not (asked and asked[-1] is findings[-1]):
            move = Move.CLAIMS
        elif is_stuck:
            move = Move.IS_STUCK
        else:
            move = Move.WORKS if worked or in_words or claims else Move.ASKS
        since = self._work.index(self._deciding) if self._deciding in self._work else 0
        sums = [term for finding in asked or self._work[since:] for term in finding.sums]
        shown = self._deciding if self._setup is Setup.SOUND else next(iter(worked[::-1]), None)
        is_guess = shown and shown.fit is Fit.NONE and reference.needs_setup
        return Assessment(
            reference,
            self._setup,
            move,
            is_new=self._setup is not before[0] or self._deciding is not before[1],
            shown=show(shown.shown) if shown and not is_guess else "",
            route=show(shown.shown if reference.task else shown.route) if shown else "",
            claim=claim if move is Move.CLAIMS else None,
            claim_text=claims[-1].statement.text if len(claims) == 1 else "",
            stuck_on=sums[-1] if sums else None,
            expressions=tuple(term for finding in self._work for term in finding.work),
            wrong_line=self._line_to_blame(worked),
            adds_up=bool(claim and shown and is_result_of(claim, replace(shown, result=None))),
            may_be_step=bool(claims and self._deciding) and not is_final(claims[-1], reference),
            builds_on_work=bool(self._deciding and self._deciding.builds_on_work),
            uses_every_given=bool(
                shown and shown.comes_to and reference.all_given_in(shown.comes_to)
            ),
            wrong_dimension=self._has_wrong_dimension(),
        )

    def _follow(self, statements: Sequence[Statement]) -> tuple[list[Finding], list[Finding]]:
        """What each statement shows, and which of them claim the answer."""
        reference = self._reference
        ends_on = next((s.terms[-1] for s in statements[::-1] if is_literal(s.terms[-1])), None)
        is_hedged = not reference.task and offers_a_choice(statements)
        findings: list[Finding] = []
        claims: list[Finding] = []
        for statement in statements:
            finding = self._find(statement, ends_on)
            if is_hedged and finding.is_work:
                finding = replace(finding, fit=Fit.PARTIAL, result=None)
            elif is_about_a_piece(finding, statements, reference):
                finding = Finding(statement, Fit.PARTIAL, statement.terms)
            is_check, last = self._is_check(finding, claims), next(reversed(self._work), None)
            self._weigh(finding, findings)
            if is_check:
                continue
            findings.append(finding)
            if is_claim(finding, last, reference, self._setup is Setup.SOUND):
                claims.append(finding)
            elif finding.is_work and len(reference.values) < 2:
                claims.clear()
        return findings, claims

    def _is_method_in_words(self, text: str, statements: Sequence[Statement]) -> bool:
        is_the_question = text == self._reference.problem.text or not all(
            is_literal(statement.node) for statement in statements
        )
        return (
            not is_the_question and bool(self._reference.quantities) and Cue.METHOD.found_in(text)
        )

    def _find(self, statement: Statement, ends_on: Node | None) -> Finding:
        reference = self._reference
        is_aside = not is_literal(statement.node) and Cue.ASIDE.found_in(statement.before)
        if is_aside or (reference.task and is_part_of_question(statement, reference.task)):
            return Finding(statement)
        if reference.task and reference.needs_setup:
            if is_dressed_root(statement, reference):
                return Finding(statement, result=statement.terms[-1], is_answer=True)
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
        elif self._is_wrong(finding) and self._may_replace(finding, this_message):
            self._setup, self._deciding = Setup.UNSOUND, finding
        elif finding.fit is not Fit.NONE and self._setup is Setup.MISSING:
            self._setup = Setup.UNDECIDED

    def _is_wrong(self, finding: Finding) -> bool:
        """Work that yields something else is wrong in a sound set-up's place: 24 × 3 for 24/3."""
        if finding.fit is not Fit.OTHER or self._setup is not Setup.SOUND:
            return finding.fit is Fit.BROKEN
        sound = self._deciding.comes_to if self._deciding else None
        reference, own = self._reference, finding.comes_to
        if not (sound and own) or reference.is_on_the_way(own) or reference.is_unconverted(own):
            return False
        retracts = Cue.RETRACTION.found_in(finding.statement.before) and not finding.result
        return retracts or sorted(numbers(sound)) == sorted(numbers(own))

    def _weigh_claim(self, claim: Node, this_message: Sequence[Finding]) -> None:
        """Work that yields something else is a step, until its result is offered as the answer."""
        last = next((work for work in self._work[::-1] if work.fit is not Fit.NONE), None)
        if not (last and last.fit is Fit.OTHER):
            return
        if last.comes_to and self._reference.yields(last.comes_to, claim):
            # 2.7 coaches, rounded a message later; or a sum whose unit comes with the claim.
            self._setup, self._deciding = Setup.SOUND, last
        elif is_result_of(claim, last) and self._may_replace(last, this_message):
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
        if self._reference.needs_setup and len(self._reference.unknowns) > 1:
            parts = [p for r in results for p in (r.items if isinstance(r, Group) else [r])]
            self._solved |= {free_symbols(part): part for part in parts if free_symbols(part)}
            if any(map(free_symbols, parts)):
                is_whole = len(self._solved) == len(self._reference.unknowns)
                return Group("list", tuple(self._solved.values())) if is_whole else None
        latest = claims[-1]
        if len(self._reference.values) > 1 and not isinstance(latest.result, Group):
            if self._claim and self._reference.judge(self._claim).reason is Reason.MISSING_ROOT:
                found = self._claim.items if isinstance(self._claim, Group) else (self._claim,)
                results = list(dict.fromkeys([*found, *results]))
            return Group("list", tuple(results)) if len(results) > 1 else latest.result
        return self._chosen([c for c in claims if c.statement.line == latest.statement.line])

    def _chosen(self, side_by_side: Sequence[Finding]) -> Node | None:
        """The last, unless they are a choice, or an equation's unknown and what follows from it."""
        latest = side_by_side[-1]
        values = tuple(dict.fromkeys(claim.result for claim in side_by_side if claim.result))
        are_bare = not any(claim.is_work for claim in side_by_side)
        words = latest.statement.before
        if len(values) < 2 or Cue.RETRACTION.found_in(words) or Cue.FINAL.found_in(words):
            return latest.result
        if Cue.HEDGE.found_in(words) or (are_bare and len(values) >= SHORTEST_LIST):
            return Group("or", values)
        by_equation = self._deciding and self._deciding.is_equation and not self._reference.task
        if by_equation and are_bare and self._setup is Setup.SOUND:
            return next(filter(self._reference.yields, values), latest.result)
        return latest.result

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
