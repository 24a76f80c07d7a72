"""Tells a call that only looked at the app from one that may have changed it. No I/O.

A script is judged by its words. One that leaves doubt has changed the app: a test that repeats a look
is longer, and one that lacks a change is wrong.
"""

import re

from electroscope.core.model import Args

_TEXT = re.compile(
    r"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`""", re.DOTALL
)
_REGEX = re.compile(r"(?<=[(,=])\s*/(?![/*])(?:\\.|\[[^\]\n]*\]|[^/\\\n])+/[a-z]*")
_EMBEDDED = re.compile(r"\$\{(.*?)\}", re.DOTALL)
_BUILT_IN = re.compile(r"""\brequire\(["'](node:)?(electron|fs|os|path|process)["']\)""")
_HANDED_ON = re.compile(r"\.(?:forEach|map|flatMap|then)\(\s*([\w$.]+)\s*\)")
_DECLARED = re.compile(r"\b(?:const|let|var)\s*([\w$]+|\{[^=}]*\}|\[[^=\]]*\])\s*=(?!=)")
_FRESH = re.compile(r"\b(?:const|let|var)\s+([\w$]+)\s*=\s*(?:\[\]|\{\}|new (?:Map|Set)\(\)|-?\d+)\s*[;\n]")
_WRITE = re.compile(r"(?<![=!<>])=(?![=>])|<<=|>>=|\+\+|--|\bdelete\b")
_CALL = re.compile(r"([\w$]+|[)\]])\s*(?:\?\.)?\(")
_READS = re.compile(
    r"(?!getOr[A-Z])(get|is|has|query|find|list|read|count|checkVisibility|from[A-Z]|to[A-Z]|elements?From)(?![a-z])"
)
_HARMLESS = frozenset(
    """
    if for while switch catch return typeof await function async of in
    Array Boolean Date Map Number RegExp Set String URL URLSearchParams parseFloat parseInt stringify parse
    at concat entries every filter flat flatMap forEach from includes indexOf join key keys lastIndexOf map
    reduce slice some values item endsWith match matchAll padEnd padStart split startsWith substring test trim
    trimEnd trimStart replaceAll abs ceil floor max min round now all
    closest contains matches matchMedia assignedElements computedStyleMap
    basename dirname existsSync readdirSync statSync cwd memoryUsage uptime availableFormats
    """.split()  # noqa: SIM905
)


def only_looked(args: Args) -> bool:
    """Of a call that may do either: by its script, or by its having nothing to set or remove."""
    given = vars(args)
    if "js" in given:
        return only_looks(given["js"])
    return {"set", "remove"} <= given.keys() and not (given["set"] or given["remove"])


def only_looks(js: str) -> bool:
    code = _TEXT.sub(_code_in, _REGEX.sub("0", _BUILT_IN.sub("0", js)))
    for name in _FRESH.findall(code):
        # What it does to a list or a counter of its own.
        own = rf"(?<![\w$.]){re.escape(name)}"
        code = re.sub(rf"{own}\.(push|add|set)\(", "Array(", code)
        code = re.sub(rf"{own}(\[[^\]]*\]|\.[\w$]+)?\s*(\+\+|\+?=(?![=>]))", "0,", code)
    code = re.sub(r"(?<!location)\.replace\(", ".replaceAll(", _DECLARED.sub(";", code))
    return not _WRITE.search(code) and all(
        name in _HARMLESS or _READS.match(name) for name in [*_CALL.findall(code), *_HANDED_ON.findall(code)]
    )


def _code_in(text: re.Match[str]) -> str:
    if text[0].startswith("`"):
        return f"[{','.join(_EMBEDDED.findall(text[0]))}]"
    return " " if text[0].startswith("/") else "0"
