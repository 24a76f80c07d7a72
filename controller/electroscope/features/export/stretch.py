"""Picks the steps of a test from those of a session."""

from dataclasses import replace

from electroscope.core.records import WindowRecord
from electroscope.features.export.transcript import Step

_RESTART = Step("restart_app", "restart", {})


def steps_since(steps: list[Step], since: int | None, windows: list[WindowRecord]) -> list[Step]:
    """Those after a cursor, behind the earlier ones that set the scene for them."""
    if since is None:
        return _settled(steps)
    first = next((index for index, step in enumerate(steps) if step.follows(since)), len(steps))
    earlier = [record for record in windows if record.seq <= since]
    scene, later = _scene(steps[:first], earlier), _renumbered(steps[first:], earlier)
    chosen = [*scene, *later]
    # A test starts the app afresh anyway.
    while chosen and chosen[0].replay == "restart":
        del chosen[0]
    return _settled(chosen)


def _scene(steps: list[Step], windows: list[WindowRecord]) -> list[Step]:
    # Any window but the first may have taken an action to open.
    kept = [
        step
        for step in steps
        if step.sets_scene
        and step.window_id in (None, 1)
        and (step.spent_after or len(steps) + 1) > len(steps)
    ]
    # A page that has loaded since has seen the scene from its first line.
    loaded = _last_load(windows)
    before = [step for step in kept if step.cursor < loaded]
    switches = [step for step in steps if step.replay == "switch" and step.cursor > _last_exit(windows)]
    closed = _closed(windows)
    current = [step for step in switches[-1:] if step.window_id not in closed]
    return [*before, *([_RESTART] if before else []), *kept[len(before) :], *_renumbered(current, windows)]


def _last_load(windows: list[WindowRecord]) -> int:
    """The `seq` of the last start or reload."""
    last, urls = 0, dict[int | None, str | None]()
    for record in windows:
        if record.event == "app_started" or (
            record.event == "navigated" and urls.get(record.window_id) == record.url
        ):
            last = record.seq
        if record.event == "navigated":
            urls[record.window_id] = record.url
    return last


def _last_exit(windows: list[WindowRecord]) -> int:
    return max((record.seq for record in windows if record.event == "app_exited"), default=0)


def _closed(windows: list[WindowRecord]) -> set[int]:
    """Of the last run."""
    run = _last_exit(windows)
    return {one.window_id for one in windows if one.event == "closed" and one.seq > run and one.window_id}


def _renumbered(steps: list[Step], windows: list[WindowRecord]) -> list[Step]:
    """Ids count up, and the test does not open the windows that were opened and closed before its stretch.
    Those older than one that is still open, such as a splash screen, come by themselves."""
    run, closed = _last_exit(windows), _closed(windows)
    opened = {one.window_id for one in windows if one.event == "opened" and one.seq > run and one.window_id}
    skipped = [one for one in closed if one > min(opened - closed, default=one)]
    renumbered = []
    for step in steps:
        skipped = [] if step.replay == "restart" else skipped
        if step.window_id and (lower := sum(one < step.window_id for one in skipped)):
            number = step.window_id - lower
            named = {"window_id": number} if "window_id" in step.arguments else {}
            renumbered.append(replace(step, window_id=number, arguments=step.arguments | named))
        else:
            renumbered.append(step)
    return renumbered


def _settled(steps: list[Step]) -> list[Step]:
    """Of one read made again and again with only waits between, the last: the others saw work under way."""
    kept: list[Step] = []
    seen: set[str] = set()
    for step in reversed(steps):
        if step.check:
            if (read := repr((step.tool, step.arguments))) in seen:
                continue
            seen.add(read)
        elif step.replay != "wait":
            seen.clear()
        kept.append(step)
    return kept[::-1]
