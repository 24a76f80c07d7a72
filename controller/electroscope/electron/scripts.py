"""The JavaScript in `inject/`: where it is, and the page's part of it joined into one script."""

import functools
import json
import os
import re
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel holds inject/ inside the package; a checkout has it at the top.
INJECT = _PACKAGE / "inject" if (_PACKAGE / "inject").is_dir() else _PACKAGE.parents[1] / "inject"

AGENT = 'globalThis[Symbol.for("electroscope")]'
"""The expression for the page agent. `AGENT.run(name, argsJson, elements)` runs a command."""

_REQUIRE = re.compile(r'\brequire\("(\.[^"]+)"\)')
_LOADER = (
    "const loaded={};function require(id){if(!loaded[id]){loaded[id]={exports:{}};"
    "try{modules[id](loaded[id],loaded[id].exports)}catch(error){delete loaded[id];throw error}}"
    "return loaded[id].exports}"
)

# Each document waits while the script is copied to it and parsed, which takes longer with any wide character.
_UNRUN = re.compile(r"/\*\*\s.*?\*/|\n *//[^\n]*|(?<=\n ) +", re.DOTALL)
_WIDE = re.compile(r"[^\0-\x7f]")

# A page may have a `class CustomEvent` or a `let scrollY` of its own, fake timers, or another `JSON.parse`.
# So a script takes the globals that its modules name as it starts, which is before the page's first line.
_CLASS = re.compile(r"(?<![.\w])(?:[A-Z]\w*[a-z]\w*|JSON|URL|CSS)\b")
_FUNCTIONS = {
    *("setTimeout", "clearTimeout", "setInterval", "clearInterval", "queueMicrotask", "structuredClone"),
    *("requestAnimationFrame", "cancelAnimationFrame", "getComputedStyle", "getSelection", "matchMedia"),
    *("addEventListener", "removeEventListener", "dispatchEvent", "scrollTo", "scrollBy", "atob", "btoa"),
}
_STATIC_CALL = re.compile(
    r"(?<![\w$])(?<![^.]\.)(Array|CSS|Date|Error|JSON|Math|Number|Object|Promise|Reflect|String|performance)"
    r"\.(\w+)\("
)
_GETTER = re.compile(
    r"(?<![.\w])((?:inner|outer)(?:Width|Height)|scr(?:oll|een)[XY]|devicePixelRatio|(?:local|session)Storage"
    r"|indexedDB)\b"
)
_KEEP_GETTER = (
    "{const own=Object.getOwnPropertyDescriptor(globalThis,name);"
    "if(own?.get)Object.defineProperty(getters,name,{get:own.get.bind(globalThis)})}"
)


def _taking_globals(code: str) -> str:
    """Statements that hold the classes, functions, static methods and getters that `code` names."""
    names = ",".join(sorted({*_CLASS.findall(code), *_FUNCTIONS, "Object"}))
    statics = "".join(
        f"const {owner}${name}=globalThis.{owner}?.{name}?.bind(globalThis.{owner});"
        for owner, name in sorted(set(_STATIC_CALL.findall(code)))
    )
    getters = json.dumps(sorted(set(_GETTER.findall(code))))
    return (
        f"const {{{names}}}=globalThis;{statics}"
        f"const getters=Object.create(null);for(const name of {getters}){_KEEP_GETTER}"
    )


def _compact(source: str) -> str:
    """Without comments and indentation, and in ASCII."""
    return _WIDE.sub(lambda wide: json.dumps(wide[0])[1:-1], _UNRUN.sub("", f"\n{source}"))


def _module(source: str) -> str:
    # V8 compiles a function in parentheses at once, where it would read an arrow function twice.
    held = _STATIC_CALL.sub(r"\1$\2(", source)
    module = f'(function(module,exports){{"use strict";{held}}})'
    return f"(()=>{{with(getters)return{module}}})()" if _GETTER.search(source) else module


def _bundle(entries: list[Path], start: str) -> str:
    """Join CommonJS modules. The entries get the ids 0, 1, …, which `start` requires."""
    files = list(entries)
    sources = []
    for file in files:

        def numbered(match: re.Match[str], folder: Path = file.parent) -> str:
            needed = Path(os.path.normpath(folder / match[1]))
            if needed not in files:
                files.append(needed)
            return f"require({files.index(needed)})"

        sources.append(_REQUIRE.sub(numbered, _compact(file.read_text(encoding="utf-8"))))
    taken, modules = _taking_globals("\n".join(sources)), ",".join(map(_module, sources))
    return f"(()=>{{{taken}const modules=[{modules}];{_LOADER};{start}}})();"


@functools.cache
def page_script() -> str:
    features = sorted((INJECT / "page" / "features").glob("*.cjs"))
    loads = ",".join(
        f"{json.dumps(file.stem)}:()=>require({number})" for number, file in enumerate(features, 1)
    )
    script = _bundle([INJECT / "page" / "index.cjs", *features], f"require(0).start({{{loads}}})")
    return f"{script}\n//# sourceURL=electroscope:page"


@functools.cache
def formatter_script() -> str:
    return _bundle([INJECT / "shared" / "formatter.cjs"], "require(0)")


def selector_engine(name: str) -> str:
    """A Playwright selector engine that asks the page agent."""
    query = f"{AGENT}?.selectors[{json.dumps(name)}](root,body)??[]"
    return f"{{queryAll:(root,body)=>{query},query:(root,body)=>({query})[0]}}"
