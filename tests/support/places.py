"""Lines of a fixture's source, found by their text."""

from support.client import FIXTURES


def line_in(fixture, file, text):
    lines = (FIXTURES / fixture / "src" / file).read_text().splitlines()
    return next(number for number, line in enumerate(lines, 1) if text in line)


def place_in(fixture, file, text):
    """As `vue.js:12`, for the first line that holds the text."""
    return f"{file}:{line_in(fixture, file, text)}"
