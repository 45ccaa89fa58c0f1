"""Our checker, pool round trip included, beside Math-Verify: one first pass each.

    .venv/bin/pip install --target /tmp/math-verify math-verify==0.9.0
    .venv/bin/python benchmarks/checker.py /tmp/math-verify [CASES.jsonl]

With no file, it runs the rows of `tests/cases/check-*.jsonl` that are marked `acceptance`.
Math-Verify says only yes or no, so both are scored on whether they award "correct".
"""

import asyncio
import json
import statistics
import sys
import time
from pathlib import Path

from adapters.pool import ProcessPool
from core.checking.answers import check
from core.maths.verdict import Verdict

CASES = Path(__file__).parent.parent / "tests" / "cases"

Case = dict[str, str]
Result = tuple[bool, float]


async def ours(cases: list[Case]) -> list[Result]:
    results = []
    async with ProcessPool(workers=1) as pool:
        await pool.run(check, "1", "1")
        for case in cases:
            start = time.perf_counter()
            judgement = await pool.run(check, case["student"], case["reference"])
            results.append((judgement.verdict is Verdict.CORRECT, time.perf_counter() - start))
    return results


def theirs(cases: list[Case]) -> list[Result]:
    from math_verify import parse, verify

    verify(parse("$1$"), parse("$1$"))
    results = []
    for case in cases:
        start = time.perf_counter()
        accepted = verify(parse(f"${case['reference']}$"), parse(f"${case['student']}$"))
        results.append((accepted, time.perf_counter() - start))
    return results


def report(name: str, cases: list[Case], results: list[Result]) -> float:
    pairs = [(c["expect"] == "correct", said) for c, (said, _) in zip(cases, results, strict=True)]
    times = sorted(seconds * 1000 for _, seconds in results)
    median = statistics.median(times)
    print(
        f"{name:12} {sum(due == said for due, said in pairs)}/{len(cases)} right, "
        f"{sum(said and not due for due, said in pairs)} false correct, "
        f"median {median:.2f} ms, 95th percentile {times[len(times) * 95 // 100]:.1f} ms"
    )
    return median


def rows(file: Path) -> list[Case]:
    return [json.loads(line) for line in file.read_text("utf-8").splitlines()]


def acceptance_cases() -> list[Case]:
    files = sorted(CASES.glob("check-*.jsonl"))
    return [row for file in files for row in rows(file) if "acceptance" in row]


def main(peer_folder: str, cases_file: str = "") -> None:
    cases = rows(Path(cases_file)) if cases_file else acceptance_cases()
    our_median = report("tutorgate", cases, asyncio.run(ours(cases)))
    sys.path.append(peer_folder)
    their_median = report("Math-Verify", cases, theirs(cases))
    print(f"{their_median / our_median:.1f} times as fast at the median")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
