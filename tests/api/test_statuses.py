"""What each status means to a script, to the gate and to the figures."""

import pytest

from assetmatch.api.runs import fail_on
from assetmatch.calibrate.figures import marks
from assetmatch.calibrate.question import Question
from assetmatch.matcher import gate
from assetmatch.workspace.errors import Refused
from tests.matcher.reports.runs import PAY, SHOP, likely, partial, run_of

STATUSES = ("supported", "likely", "partial", "unsupported", "unreviewed")


@pytest.mark.parametrize(
    ("option", "passing"),
    [("unsupported", STATUSES[:3]), ("partial", ("supported",)), ("likely", ("supported",))],
)
@pytest.mark.parametrize("status", STATUSES)
def test_fail_on_lets_only_better_answers_pass(option, passing, status):
    run = run_of(partial(status=status))
    if status in passing:
        fail_on(run, option)
    else:
        with pytest.raises(Refused, match=f"r1 is {status}"):
            fail_on(run, option)


def test_likely_is_yellow_at_the_gate():
    submission = gate.Submission(run_of(likely()), {}, "")
    assert gate.findings(gate.YELLOW, submission) == [("not_supported", "r1 is likely.")]


def test_likely_counts_as_served_and_catches_no_gap():
    served = marks(Question("q", "", tables=(PAY, SHOP)), likely()).values
    assert served["served_supported"] and "supported_complete" not in served
    assert not marks(Question("q", "", gap="field"), likely()).values["gap_caught"]
