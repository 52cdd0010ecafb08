"""Works out a sketch's formulas. They share no code with the readings, so a label does not depend on those.

A column is an array with a number for each row; text is numbered. A condition is a column of 0 and 1. Rows that a
column says nothing about hold NaN.
"""

import ast
import operator
from collections.abc import Callable, Mapping
from functools import lru_cache, partial, reduce
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: np.divide,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.And: np.minimum,
    ast.Or: np.maximum,
}


class Undefined(Exception):
    """The formula has no clear value on this table: no rows, several where one is needed, or a tie."""


class Pick(NamedTuple):
    """What fills a slot. It is a value in sums and comparisons, and elsewhere the rows that hold that value."""

    column: np.ndarray
    value: float


def _condition(operand: Any) -> Any:
    return 1.0 * (operand.column == operand.value) if isinstance(operand, Pick) else operand


def _within(column: Any, *scope: Any) -> np.ndarray:
    return reduce(lambda kept, part: np.where(_condition(part) == 1, kept, np.nan), scope, _condition(column))


def _known(column: Any, *scope: Any) -> np.ndarray:
    values = _within(column, *scope)
    if not len(values := values[~np.isnan(values)]):
        raise Undefined
    return values


def _cell(column: np.ndarray, *scope: Any) -> float:
    if len(values := np.unique(_known(column, *scope))) > 1:
        raise Undefined
    return float(values[0])


def _place(sign: int, column: np.ndarray, who: Any, *scope: Any) -> int:
    values, own = sign * _known(column, *scope), sign * _known(column, who, *scope)
    if len(values) < 2 or (values == own.max()).sum() > (own == own.max()).sum():
        raise Undefined
    return 1 + int((values > own.max()).sum())


def _by(function: Callable[..., Any], groups: np.ndarray, column: np.ndarray, *scope: Any) -> np.ndarray:
    """Each group's figure, in the first of its rows."""
    values, figures = _within(column, *scope), np.full(len(groups), np.nan)
    for group in np.unique(_known(groups, ~np.isnan(values))):
        figures[(groups == group).argmax()] = function(_known(values, groups == group))
    return figures


def _moves(sign: int, column: np.ndarray, *scope: Any) -> bool:
    if len(values := _known(column, *scope)) < 3:
        raise Undefined
    return bool((sign * np.diff(values) > 0).all())


def _over(function: Callable[..., Any]) -> Callable[..., float]:
    return lambda column, *scope: float(function(_known(column, *scope)))


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: _over(getattr(np, name)) for name in ("sum", "mean", "median", "max", "min", "all", "any")},
    "count": lambda *conditions: float(np.nansum(_within(*conditions))),
    "distinct": _over(lambda values: len(np.unique(values))),
    "share": _over(lambda values: 100 * values.mean()),
    "most": _over(lambda values: values.mean() > 0.5),
    "only": lambda who, *conditions: np.array_equal(_within(*conditions) == 1, _within(who, *conditions[1:]) == 1),
    "at": _cell,
    "abs": abs,
    "growth": lambda old, new: 100 * np.divide(new - old, old),
    "hi": partial(_place, 1),
    "lo": partial(_place, -1),
    "sum_by": partial(_by, np.sum),
    "mean_by": partial(_by, np.mean),
    "count_by": lambda groups, *scope: _by(len, groups, groups, *scope),
    "rises": partial(_moves, 1),
    "falls": partial(_moves, -1),
}


@lru_cache(maxsize=256)
def parsed(formula: str) -> ast.expr:
    return ast.parse(formula.strip(), mode="eval").body


def names_in(node: ast.expr) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def evaluate(node: ast.expr, names: Mapping[str, Any]) -> Any:
    """`names` has the columns, the picks, and the number of each text in quotes."""

    def value(part: ast.expr) -> Any:
        found = evaluate(part, names)
        return found.value if isinstance(found, Pick) else found

    match node:
        case ast.Constant(str(text)):
            return names[repr(text)]
        case ast.Constant(number):
            return number
        case ast.Name(name):
            return names[name]
        case ast.UnaryOp(ast.USub(), operand):
            return -value(operand)
        case ast.UnaryOp(ast.Not(), operand):
            return 1 - _condition(evaluate(operand, names))
        case ast.BinOp(left, how, right):
            return _OPERATORS[type(how)](value(left), value(right))
        case ast.BoolOp(joint, parts):
            return reduce(_OPERATORS[type(joint)], (_condition(evaluate(part, names)) for part in parts))
        case ast.Compare(left, tests, others):
            pairs = zip(tests, pairwise(map(value, [left, *others])), strict=True)
            return reduce(np.minimum, (_OPERATORS[type(test)](a, b) + 0.0 * (a + b) for test, (a, b) in pairs))
        case ast.Call(ast.Name(name), arguments):
            function = partial(_cell, names[name]) if name in names else _FUNCTIONS[name]
            return function(*(evaluate(argument, names) for argument in arguments))
    raise ValueError(f"{ast.unparse(node)} is not allowed in a formula")
