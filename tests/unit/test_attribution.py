from electroscope.actions.attribution import Fetch, Observations, Span, habits, own_records
from electroscope.actions.effects import summarize
from electroscope.core.records import ConsoleRecord, IpcRecord, RequestRecord


def request(t, url="http://host/poll", status=200):
    fields = {"source": "renderer", "method": "GET", "resource_type": "fetch", "status": status}
    return RequestRecord(seq=t, id=t, t=t, window_id=1, url=url, **fields)


def error(t, text):
    return ConsoleRecord(t=t, window_id=1, source="renderer", type="error", level="error", text=text)


def message(t, cause):
    return IpcRecord(t=t, type="send", direction="to_main", channel="tick", args=[], cause=cause)


def times(records, earlier=(), **evidence):
    return [
        record.t for record in own_records(records, Observations(7, 100, **evidence), lambda: habits(earlier))
    ]


def test_of_identical_requests_only_the_actions_own_is_taken():
    fetches = [
        Fetch(1, t - 1, "http://host/poll", own) for t, own in ((110, False), (120, True), (130, False))
    ]
    assert times([request(110), request(120), request(130)], fetches=fetches) == [120]


def test_a_known_cause_outweighs_a_habit():
    earlier = [message(1, None), message(2, None)]
    assert times([message(110, 7), message(120, 0), message(130, None)], earlier) == [110]


def test_an_unknown_cause_counts_unless_it_is_a_habit_or_too_early():
    earlier = [request(1, "http://host/tile/1?a"), request(2, "http://host/tile/2?b"), request(3)]
    assert times([request(90), request(110, "http://host/tile/3"), request(120)], earlier) == [120]


def test_an_error_belongs_to_the_code_that_was_running():
    spans = [Span(1, 110, 112, True), Span(1, 120, 122, False)]
    lines = [error(111, "again"), error(121, "new"), error(121.5, "Uncaught (in promise) late")]
    assert times(lines, [error(1, "again"), error(2, "again")], spans=spans) == [111, 121.5]


def test_a_rejection_right_after_the_actions_code_is_its_own_even_if_it_is_a_habit():
    text = "Uncaught (in promise) again"
    spans = [Span(1, 110, 112, True), Span(1, 120, 122, False)]
    assert times([error(114, text), error(124, text)], [error(1, text), error(2, text)], spans=spans) == [114]


def test_a_long_list_keeps_its_failures_and_counts_the_rest():
    effects = summarize([*map(request, range(20)), request(20, status=500)])
    assert (effects.requests[0].status, len(effects.requests), effects.omitted) == (500, 5, 16)


def test_a_rejection_that_background_code_repeats_is_not_the_actions():
    def rejection(t, text):
        said = f"Uncaught (in promise) {text}"
        return ConsoleRecord(t=t, window_id=1, source="renderer", type="pageerror", level="error", text=said)

    # The click's handler went ahead of the report of a timer's rejection.
    spans = [
        Span(1, 100, 101, False),
        Span(1, 200, 201, True),
        Span(1, 300, 301, False),
        Span(1, 400, 401, False),
    ]
    records = [
        rejection(202, "restless"),
        rejection(203, "own"),
        rejection(302, "restless"),
        rejection(402, "restless"),
    ]
    assert own_records(records, Observations(1, 0, spans=spans), set) == [records[1]]
