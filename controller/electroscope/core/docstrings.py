"""The docstrings under a model's fields, read only when its schema is asked for.

pydantic's `use_attribute_docstrings` reads them as each class is declared, which slows every start.
"""

import ast
import functools
import inspect
import itertools
import sys


def field_docstring(model: type, name: str) -> str | None:
    """That of the nearest class that declares the field."""
    owner = next(cls for cls in model.__mro__ if name in inspect.get_annotations(cls))
    return _docstrings_in(owner.__module__).get((owner.__name__, name))


@functools.cache
def _docstrings_in(module: str) -> dict[tuple[str, str], str]:
    try:
        tree = ast.parse(inspect.getsource(sys.modules[module]))
    except (OSError, TypeError):
        return {}
    found = {}
    for cls in (node for node in tree.body if isinstance(node, ast.ClassDef)):
        for pair in itertools.pairwise(cls.body):
            match pair:
                case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    found[cls.name, name] = inspect.cleandoc(text)
    return found
