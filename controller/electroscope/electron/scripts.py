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
# Taken before the page's first script, which may have a `function Map() {}` of its own.
_BUILT_INS = (
    "Array,CSS,Element,Error,Event,Map,MutationObserver,Node,Object,Promise,Proxy,Range,Reflect,Request,"
    "Response,Set,Symbol,Text,URL,WeakMap,WeakRef,WeakSet"
)
_LOADER = (
    f"const {{{_BUILT_INS}}}=globalThis;"
    "const loaded={};function require(id){if(!loaded[id]){loaded[id]={exports:{}};"
    "try{modules[id](loaded[id],loaded[id].exports)}catch(error){delete loaded[id];throw error}}"
    "return loaded[id].exports}"
)


def _bundle(entries: list[Path], start: str) -> str:
    """Join CommonJS modules. The entries get the ids 0, 1, …, which `start` requires."""
    files = list(entries)
    modules = []
    for file in files:

        def numbered(match: re.Match[str], folder: Path = file.parent) -> str:
            needed = Path(os.path.normpath(folder / match[1]))
            if needed not in files:
                files.append(needed)
            return f"require({files.index(needed)})"

        source = _REQUIRE.sub(numbered, file.read_text(encoding="utf-8"))
        modules.append(f"(module,exports)=>{{{source}}}")
    return f'(()=>{{"use strict";const modules=[{",".join(modules)}];{_LOADER};{start}}})();'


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
