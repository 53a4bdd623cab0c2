"""Find the libraries that an answer draws on, from the code that led to it."""

import ast
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from mlcourse.grading.questions.base import Question
from mlcourse.grading.questions.statements import bound_names, parse_cell
from mlcourse.grading.questions.verdicts import Status, Verdict

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)


def _imports(node: ast.AST) -> dict[str, str]:
    """Return what each name that an import binds stands for."""
    match node:
        case ast.Import(names):
            roots = {a.name.partition(".")[0] for a in names if not a.asname}
            return {a.asname: a.name for a in names if a.asname} | {root: root for root in roots}
        case ast.ImportFrom(module, names):
            return {a.asname or a.name: f"{module}.{a.name}" for a in names}
    return {}


def _mentions(node: ast.AST) -> set[str]:
    """Return the dotted names that a statement reads, but for a function's own variables."""
    parts = list(ast.walk(node))
    read = (ast.unparse(part) for part in parts if isinstance(part, ast.Name | ast.Attribute))
    dotted = {text for text in read if re.fullmatch(r"[\w.]+", text)}
    if not isinstance(node, _DEFINITIONS):
        loaded = {p.id for p in parts if isinstance(p, ast.Name) and isinstance(p.ctx, ast.Load)}
        return {text for text in dotted if text.partition(".")[0] in loaded}
    own = {part.arg for part in parts if isinstance(part, ast.arg)}
    own = own.union(*map(bound_names, ast.iter_child_nodes(node)))
    return {text for text in dotted if text.partition(".")[0] not in own}


@dataclass
class _Trace:
    """What each global has drawn on. A function looks its names up only when it is called."""

    aliases: dict[str, str] = field(default_factory=dict)
    drawn_on: dict[str, set[str]] = field(default_factory=dict)
    to_look_up: dict[str, set[str]] = field(default_factory=dict)

    def add(self, node: ast.stmt) -> None:
        imported = _imports(node)
        inner = {path for part in ast.walk(node) for path in _imports(part).values()}
        is_late = isinstance(node, _DEFINITIONS)
        found = set() if imported else inner | (set() if is_late else self.resolve(_mentions(node)))
        for name in bound_names(node):
            self.aliases.pop(name, None)
            self.drawn_on[name] = found
            self.to_look_up[name] = _mentions(node) if is_late else set()
        self.aliases |= imported

    def resolve(self, mentions: set[str]) -> set[str]:
        found, seen, pending = set(), set(), list(mentions)
        while pending:
            mention = pending.pop()
            name, dot, rest = mention.partition(".")
            if name in self.aliases:
                found.add(self.aliases[name] + dot + rest)
            elif name not in seen:
                seen.add(name)
                found |= self.drawn_on.get(name, set())
                pending += self.to_look_up.get(name, set())
        return found


def objection(question: Question, cells: Sequence[str], setup: Sequence[str]) -> Verdict | None:
    """Return a verdict if, after these cells, an answer draws on a library that it may not."""
    if not question.forbid:
        return None
    given = {ast.dump(node) for cell in setup for node in parse_cell(cell) if not _imports(node)}
    trace = _Trace()
    with suppress(RecursionError):
        for node in (node for cell in cells for node in parse_cell(cell)):
            if ast.dump(node) not in given:  # what the set-up made is free to use
                trace.add(node)
    for path in sorted(trace.resolve({question.name})):
        for library in question.forbid:
            if f"{path}.".startswith(f"{library}."):
                summary = f"It uses `{path}`. Answer this one without `{library}`."
                return question.verdict(Status.WRONG, summary)
    return None
