"""Reads the widgets page."""

import re


def refs(app, line, **args):
    return [int(ref) for ref in re.findall(rf"\[(\d+)\] {line}", app.snapshot(**args)["snapshot"])]


def log(app):
    return app.get_text(selector="#log")["text"]
