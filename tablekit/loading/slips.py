"""Mistakes that Python lets pass in silence, found by reading a game's source."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from inspect import iscoroutinefunction
from itertools import chain
from pathlib import Path
from types import FunctionType
from typing import Any

from tablekit import Game
from tablekit.core.internal import Rulebook, rulebook, sources_of, unlisted_of

_Def = ast.FunctionDef | ast.AsyncFunctionDef
_Found = Iterator[tuple[int, str]]
"""Lines, each with what is wrong there."""
_IDLE = ast.Attribute | ast.BinOp | ast.Compare | ast.List | ast.Name | ast.UnaryOp


def warnings_for(game: Game) -> tuple[str, ...]:
    """What to tell an author who runs a game. An installed release's source is not read."""
    return (*unlisted_of(game).warnings, *(slips_in(rulebook(game)) if sources_of(game) else ()))


def slips_in(book: Rulebook) -> Iterator[str]:
    """A sentence for each, with its file and line."""
    asked: dict[object, str] = {rule.test: "a rule" for rule in book.rules}
    for stage in book.stages.values():
        asked |= {stage.then: "then=", stage.who: "who=", stage.until: "until="}
        asked |= {stage.prompt: "prompt=", stage.outcome: "the win condition"}
    bots = *book.bots.own.values(), *book.bots.phases.values()
    asked |= {book.bots.score: "score="} | dict.fromkeys(bots, "a bot")
    effects = [offer.action.effect for offer in book.offers.values()]
    functions = [each for each in (*asked, *effects) if isinstance(each, FunctionType)]
    roles = {
        (each.__code__.co_filename, each.__code__.co_firstlineno): asked[each]
        for each in functions
        if each in asked
    }
    for file, names in {each.__code__.co_filename: each.__globals__ for each in functions}.items():
        if names.get("__name__", "").startswith("tablekit."):
            continue
        with suppress(OSError, SyntaxError):  # It may have no file, or have been edited since.
            for node in ast.walk(ast.parse(Path(file).read_bytes())):
                if isinstance(node, _Def):
                    first = min(each.lineno for each in (node, *node.decorator_list))
                    found = [*_in_head(node, roles.get((file, first))), *_in_body(node, names)]
                    yield from (f"{file}, line {at}, in {node.name}: {what}" for at, what in found)


def _in_head(function: _Def, role: str | None) -> _Found:
    name, marks = function.name, [ast.unparse(each) for each in function.decorator_list]
    if any(mark.endswith("hookimpl") for mark in marks):
        role = "a hook" if name.startswith("tablekit_") else None
        if "tablekit_" not in name and not name.startswith("_"):
            yield function.lineno, "a hook is found by its name, which must begin with tablekit_"
    if not role:
        return
    if isinstance(function, ast.AsyncFunctionDef):
        yield function.lineno, f"{role} cannot wait; write `def`, without `async`"
    last, inside = function.body[-1], [*_own_nodes(function)]
    given = [each.value for each in inside if isinstance(each, ast.Return) and each.value]
    answers = any(not isinstance(each, ast.Constant) or each.value for each in given)
    answers |= any(isinstance(each, ast.Yield | ast.YieldFrom) for each in inside)
    is_meant = isinstance(last, ast.Return | ast.Raise | ast.Pass) or ast.unparse(last) == "..."
    if not (answers or is_meant):
        line = last.lineno if isinstance(last, ast.Expr) else function.lineno
        yield line, f"{role} must `return` its answer, and this ends without one"


def _in_body(function: _Def, names: dict[str, Any]) -> _Found:
    inside = [*_own_nodes(function)]
    later = (ast.walk(each) for each in inside if isinstance(each, ast.Await | ast.Return))
    handed_on = {each.id for each in chain(*later) if isinstance(each, ast.Name)}
    handed_on -= {ast.unparse(each.value) for each in inside if isinstance(each, ast.Attribute)}
    may_probe = any(isinstance(each, ast.Try) for each in inside)
    asks = [f"{each.arg}.{verb}" for each in function.args.args[:1] for verb in ("ask", "ask_each")]
    asks = [each for each in asks if not each.startswith("self.")]

    def must_wait(call: ast.Call) -> bool:
        name = ast.unparse(call.func)
        called = names.get(name.partition("[")[0])
        several = [*called.values()] if isinstance(called, dict) and called else [called]
        return name in asks or all(map(iscoroutinefunction, several))

    for node in inside:
        match node:
            case ast.Expr(value=ast.Call() as call) | ast.If(test=ast.Call() as call) if must_wait(
                call
            ):
                yield call.lineno, _unawaited(call, function)
            case (
                ast.Assign(targets=[ast.Name(id=name)], value=ast.Call() as call)
                | ast.NamedExpr(target=ast.Name(id=name), value=ast.Call() as call)
            ) if name not in handed_on and must_wait(call):
                yield call.lineno, _unawaited(call, function)
            case ast.Expr(value=value) if isinstance(value, _IDLE) and not may_probe:
                if not any(isinstance(each, ast.Call | ast.Await) for each in ast.walk(value)):
                    advice = "write () after it" if isinstance(value, ast.Attribute) else ""
                    yield node.lineno, f"this line does nothing; {advice or 'return or assign it'}"
            case ast.Call(func=ast.Attribute(attr="announce"), args=[ast.Constant(str(text))]):
                given = {each.arg for each in node.keywords}
                for field in re.findall(r"{(\w+)}", text) if None not in given else ():
                    if field not in given:
                        yield node.lineno, f"nothing fills in {{{field}}}; add {field}=..."


def _unawaited(call: ast.Call, function: _Def) -> str:
    also = ", and `async def` above" * isinstance(function, ast.FunctionDef)
    return f"{ast.unparse(call.func)} never runs; write `await` before it{also}"


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """All that is inside a function, but for the functions that it defines."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, _Def):
            yield child
            yield from _own_nodes(child)
