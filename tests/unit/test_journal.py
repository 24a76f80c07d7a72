from hypothesis import given, settings
from hypothesis import strategies as st

from electroscope.core.journal import Journal
from electroscope.core.records import ConsoleRecord, WindowRecord

seeded = settings(derandomize=True, deadline=None)


def record(what, text=""):
    if what == "window":
        return WindowRecord(t=0, event="opened")
    return ConsoleRecord(t=0, source="main", type="log", level=what, text=text)


@seeded
@given(st.lists(st.sampled_from(["info", "error", "warning", "window"]), max_size=60), st.integers(0, 60))
def test_every_record_is_kept_or_counted(kinds, since):
    journal = Journal(lane_records=4)
    for kind in kinds:
        journal.add(record(kind))
    seqs = [r.seq for r in journal.read(since=since)]
    assert seqs == sorted(set(seqs)) and all(seq > since for seq in seqs)
    assert len(seqs) + journal.dropped(since=since) == max(len(kinds) - since, 0)
    errors = [seq for seq, kind in enumerate(kinds, 1) if kind == "error"]
    assert [r.seq for r in journal.read(["console"]) if r.level == "error"] == errors[-4:]


def test_long_lines_are_bounded_by_their_size():
    journal = Journal()
    for _ in range(100):
        journal.add(record("info", "x" * 250_000))
    assert len(journal.read()) == 32 and journal.dropped() == 68


def test_losses_in_the_app_count_once_and_clearing_is_no_loss():
    journal = Journal()
    journal.add(record("info"))
    journal.count_lost("console", 7)
    assert (
        journal.dropped(["console"]),
        journal.dropped(["ipc"]),
        journal.dropped(since=journal.cursor),
    ) == (7, 0, 0)
    journal.remove(journal.read())
    assert journal.read() == [] and journal.dropped() == 7
