"""Makes exact decimal columns behave as they do in SQL: sums and products are exact, and the rest gives floats.

As pandas ships them, they overflow on a plain product or share, and NumPy and statsmodels take them for objects.
This reaches into pandas, whose version is pinned.
"""

from collections.abc import Callable
from decimal import Decimal, getcontext
from functools import wraps
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

Array: Any = pd.arrays.ArrowExtensionArray
EXACT_OPERATORS = {"add", "radd", "sub", "rsub", "mul", "rmul"}
EXACT_SUMMARIES = {"sum", "min", "max", "first", "last", "any", "all", "idxmin", "idxmax", "rank"}
EXACT_SUMMARIES |= {"cumsum", "cummin", "cummax"}


class Total(Decimal):
    """A column's sum, which takes `.round(2)` and `* 1.1` as NumPy's numbers do."""

    def round(self, digits: int = 0) -> Decimal:
        return round(self, digits)


def patch(owner: type, name: str) -> Callable[[Any], None]:
    """Replaces a method with a function that is given the original first."""
    original = getattr(owner, name)
    return lambda function: setattr(owner, name, wraps(original)(lambda *args, **kw: function(original, *args, **kw)))


def is_decimal(value: Any) -> bool:
    return isinstance(value, Array) and pa.types.is_decimal(value._pa_array.type)


def as_floats(value: Any) -> Any:
    if isinstance(value, Decimal):
        return float(value)
    if isinstance(value, pd.Series) and is_decimal(value.array):
        return pd.Series(as_floats(value.array), value.index, name=value.name)
    if isinstance(value, pd.DataFrame):
        value = value.copy(deep=False)
        for index, (_, series) in enumerate(list(value.items())):
            if is_decimal(series.array):
                value.isetitem(index, as_floats(series.array))
    if not is_decimal(value):
        return value
    # By way of text, because Arrow's own cast does not always give the nearest float.
    return np.array(value._pa_array.cast(pa.string()).cast(pa.float64()))


def digits_of(values: pa.Array) -> int:
    largest = max(abs(bound.as_py() or Decimal(0)) for bound in pc.min_max(values).values())
    return max(largest.adjusted() + 1, 1) + values.type.scale


def narrowed(value: Any) -> Any:
    """Arrow refuses a product by the digits that the types declare, so this declares only those in use."""
    if not is_decimal(value):
        return value
    values = value._pa_array
    return Array(values.cast(pa.decimal256(digits_of(values), values.type.scale)))


def widened(values: pa.Array) -> pa.Array:
    """With room to spare: in a tight type, Arrow rounds 9.99 to 0.00."""
    fits = values.type.precision <= 38 or digits_of(values) <= 38
    return values.cast(pa.decimal128(38, values.type.scale)) if fits else values


def for_sql(values: pa.Array) -> tuple[pa.Array, str | None]:
    if digits_of(values) <= 38:
        return widened(values), None
    if values.type.scale == 0:
        return values.cast(pa.string()), "HUGEINT"
    return values.cast(pa.string()).cast(pa.float64()), None


def install() -> None:
    getcontext().prec = 76

    for name in (*EXACT_OPERATORS, "truediv", "rtruediv"):

        @patch(Total, f"__{name}__")
        def total_arithmetic(original: Any, self: Total, other: Any) -> Any:
            if isinstance(other, float):
                return getattr(np.float64(self), original.__name__)(other)
            result = original(self, int(other) if isinstance(other, np.integer) else other)
            return (
                result
                if result is NotImplemented
                else np.float64(result)
                if "div" in original.__name__
                else Total(result)
            )

    @patch(Array, "_arith_method")
    def arithmetic(original: Any, self: Any, other: Any, op: Any) -> Any:
        if not (is_decimal(self) or is_decimal(other)):
            return original(self, other, op)
        is_float = isinstance(other, float) or pd.api.types.is_float_dtype(getattr(other, "dtype", None))
        if op.__name__ not in EXACT_OPERATORS or is_float:
            return op(as_floats(self), as_floats(other))
        result = original(narrowed(self), narrowed(other), op)
        return Array(widened(result._pa_array)) if is_decimal(result) else result

    @patch(Array, "_cmp_method")
    def compare(original: Any, self: Any, other: Any, op: Any) -> Any:
        """`price == 19.99` means the decimal that was typed, not the float nearest to it."""
        if not is_decimal(self):
            return original(self, other, op)
        is_typed = isinstance(other, float) and np.isfinite(other)
        return original(narrowed(self), Decimal(str(other)) if is_typed else narrowed(other), op)

    @patch(Array, "_reduce")
    def reduce(original: Any, self: Any, name: str, **options: Any) -> Any:
        if not is_decimal(self):
            return original(self, name, **options)
        if name not in EXACT_SUMMARIES:
            return pd.array(as_floats(self), dtype="Float64")._reduce(name, **options)
        result = original(self, name, **options)
        return Total(result) if isinstance(result, Decimal) else result

    @patch(Array, "_groupby_op")
    def by_group(original: Any, self: Any, *, how: str, **options: Any) -> Any:
        if is_decimal(self) and how not in EXACT_SUMMARIES:
            return np.asarray(pd.array(as_floats(self), dtype="Float64")._groupby_op(how=how, **options), dtype=float)
        if is_decimal(self) and how == "cumsum":
            return pd.Series(self).groupby(options["ids"]).transform(lambda group: group.cumsum()).array
        return original(self, how=how, **options)

    @patch(Array, "_accumulate")
    def accumulate(original: Any, self: Any, name: str, **options: Any) -> Any:
        if not is_decimal(self) or name != "cumsum":
            return original(self, name, **options)
        totals = pd.Series(self.to_numpy(dtype=object, na_value=np.nan)).cumsum(**options)
        return Array(pa.array(totals, self._pa_array.type, from_pandas=True))

    @patch(Array, "__array_ufunc__")
    def ufunc(original: Any, self: Any, function: Any, method: str, *inputs: Any, **options: Any) -> Any:
        if is_decimal(self) and method == "__call__" and function.nin == 1 and function is not np.absolute:
            return function(as_floats(self), **options)
        return original(self, function, method, *inputs, **options)

    for owner in (Array, pd.DataFrame):

        @patch(owner, "__array__")
        def to_numpy(original: Any, self: Any, dtype: Any = None, copy: Any = None) -> Any:
            floats = as_floats(self) if dtype is None else self
            return floats if isinstance(floats, np.ndarray) else original(floats, dtype, copy)

    for owner in (pd.Series, pd.DataFrame):
        for name in ("describe", "quantile"):
            patch(owner, name)(lambda original, self, *args, **options: original(as_floats(self), *args, **options))
