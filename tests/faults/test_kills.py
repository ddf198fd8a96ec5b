"""SIGKILL at seeded random points of every command that writes."""

import os
from random import Random

import pytest

from tests.faults.writing import LONG_AGO, THOROUGH, WRITERS, Writer

QUICK = ("ingest", "draft", "prune")


@pytest.mark.parametrize("name", WRITERS if THOROUGH else QUICK)
def test_a_killed_command_loses_nothing_and_works_the_next_time(name, root, command, tmp_path):
    writer, random = Writer(name, root, command), Random(name)
    steps = random.sample(range(writer.whole.steps), min(THOROUGH or 2, writer.whole.steps))
    # By the clock too, which reaches inside libraries that write for themselves.
    moments = [writer.whole.seconds * random.uniform(0.5, 1) for _ in range((THOROUGH + 2) // 4)]
    assert steps
    for kill in [*({"step": step} for step in steps), *({"after": moment} for moment in moments)]:
        print(kill)
        copy = writer.copy(tmp_path / "killed")
        ending = command(copy, *writer.args, code=None, **kill).code
        assert ending is None or (ending == 0 and "after" in kill)
        writer.check_nothing_is_lost_or_half_written(copy)
        writer.check_it_works_again(copy)


def test_what_a_killed_command_left_is_cleared(root, command):
    def litter():
        return sorted(
            path for path in root.rglob("*") if ".writing" in path.parts[:-1] or "unfin" in path.name
        )

    def kill_when_littered(*args, stride=2):
        for step in range(1, 200, stride):
            command(root, *args, code=None, step=step)
            if any(path.is_file() for path in litter()):
                return

    kill_when_littered("ingest", "parcels.jsonl", stride=8)
    assert litter()
    command(root, "ingest", "parcels.jsonl")
    assert not litter()

    kill_when_littered("model", "export", "shop", "--out", "osi.json")
    (left,) = litter()
    assert command(root, "prune", "--yes").lines[0]["leftovers"] == []  # Its writer may be alive.
    os.utime(left, LONG_AGO)
    assert command(root, "prune", "--yes").lines[0]["leftovers"] == [left.name]
    assert not litter()
