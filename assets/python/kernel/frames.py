"""Dataframes between Cifra's Parquet files, whose columns are c0, c1..., and pandas."""

import datetime
import decimal
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

import decimals

# Parquet would round these, so Cifra stores them as text.
WIDE_INTEGERS = ("HUGEINT", "UHUGEINT", "BIGNUM")
SCALARS = (bool, int, float, str, bytes, decimal.Decimal, datetime.date, datetime.time, datetime.timedelta, np.generic)
ARROW_ERRORS = (pa.ArrowInvalid, pa.ArrowTypeError, pa.ArrowNotImplementedError, OverflowError)


class Origin(NamedTuple):
    """What a column was before pandas had it, so that it can go back as the same type."""

    sql_type: str
    stored: pa.DataType
    dtype: Any


Origins = dict[str, Origin]


def read(file: str, columns: list[dict[str, str]], origins: Origins) -> pd.DataFrame:
    table = pq.ParquetFile(file).read()
    series = {}
    for column, stored in zip(columns, table.columns, strict=True):
        name = column["name"]
        series[name] = to_series(stored, column["type"])
        origins[name] = Origin(column["type"], stored.type, series[name].dtype)
    return pd.DataFrame(series, copy=False)


def to_series(values: pa.ChunkedArray, sql_type: str) -> pd.Series:
    """NumPy's types where they lose nothing, and Arrow's where they would."""
    if sql_type in WIDE_INTEGERS:
        try:
            values = values.cast(pa.int64())
        except pa.ArrowInvalid:
            values = values.cast(pa.decimal256(76, 0))
    if sql_type == "INTERVAL" and not pc.any(pc.match_substring_regex(values, "mon|year|-")).as_py():
        return pd.to_timedelta(values.to_pandas())
    kind = values.type
    if pa.types.is_integer(kind) and kind != pa.uint64():
        # Narrow integers would overflow in silence.
        values = values.cast(pa.int64())
        return values.to_pandas(types_mapper={pa.int64(): pd.Int64Dtype()}.get if values.null_count else None)
    if kind == pa.bool_() and values.null_count:
        return values.to_pandas(types_mapper={kind: pd.BooleanDtype()}.get)
    if pa.types.is_decimal(kind):
        values = decimals.widened(values)
    has_nan = pa.types.is_floating(kind) and pc.any(pc.is_nan(values)).as_py()
    if has_nan or kind == pa.uint64() or pa.types.is_decimal(kind) or pa.types.is_nested(kind):
        return pd.Series(pd.arrays.ArrowExtensionArray(values), copy=False)
    return values.to_pandas(date_as_object=False)


def as_table(value: Any) -> pd.DataFrame | None:
    """A cell's last value as a table, if it has the shape of one. An index that holds labels becomes columns."""
    if isinstance(value, SCALARS):
        value = [value]
    if isinstance(value, pd.Index | pd.api.extensions.ExtensionArray):
        value = pd.Series(value)
    if isinstance(value, dict) and value:
        is_row = all(item is None or isinstance(item, SCALARS) for item in value.values())
        value = [value] if is_row else attempt_table(value)
    if type(value) in (list, tuple) or (isinstance(value, np.ndarray) and value.ndim in (1, 2)):
        if all(item is None or isinstance(item, SCALARS) for item in value):
            value = pd.Series(value, dtype=None if isinstance(value, np.ndarray) else object)
        elif all(isinstance(item, dict | list | tuple | np.ndarray) for item in value):
            value = attempt_table(list(value))
    if isinstance(value, pd.Series):
        value = value.to_frame("value" if value.name is None else value.name)
    if not isinstance(value, pd.DataFrame):
        return None
    is_position = value.index.names == [None] and pd.api.types.is_integer_dtype(value.index)
    table = value if is_position else value.reset_index(allow_duplicates=True)
    return table if len(table.columns) else None


def attempt_table(data: Any) -> pd.DataFrame | None:
    # As objects, or an integer beside a blank would become a float.
    with suppress(ValueError, TypeError):
        return pd.DataFrame(data, dtype=object)
    return None


def write(table: pd.DataFrame, file: str, origins: Origins) -> list[dict[str, str | None]]:
    """Returns each column's name, and its SQL type where the file does not tell it."""
    arrays, columns = {}, []
    for index, (label, series) in enumerate(table.items()):
        name = " ".join(str(part) for part in label).strip() if isinstance(label, tuple) else str(label)
        arrays[f"c{index}"], sql_type = restored(series, origins.get(name))
        columns.append({"name": name, "type": sql_type})
    # Dictionaries cost more time than they save space, except for text.
    texts = [key for key, array in arrays.items() if array.type in (pa.string(), pa.large_string())]
    pq.write_table(pa.table(arrays), file, row_group_size=122_880, use_dictionary=texts, write_statistics=False)
    return columns


def restored(series: pd.Series, origin: Origin | None) -> tuple[pa.Array, str | None]:
    values, sql_type = to_arrow(series)
    if not origin or sql_type or series.dtype != origin.dtype:
        return values, sql_type
    with suppress(*ARROW_ERRORS):
        stored = values.cast(origin.stored)
        # A cast to a date drops the time of day without complaint.
        if not pa.types.is_date(origin.stored) or stored.cast(values.type).equals(values):
            return stored, origin.sql_type
    return values, None


def to_arrow(series: pd.Series) -> tuple[pa.Array, str | None]:
    if isinstance(series.dtype, pd.CategoricalDtype):
        series = series.astype(object)
    try:
        values = pa.array(series, from_pandas=True)
    except ARROW_ERRORS:
        return mixed_to_arrow(series)
    if isinstance(values.type, pa.ExtensionType):
        return mixed_to_arrow(series)
    if pa.types.is_duration(values.type):
        spans = [None if pd.isna(span) else interval_text(pd.Timedelta(span)) for span in series]
        return pa.array(spans, pa.string()), "INTERVAL"
    if pa.types.is_decimal256(values.type):
        return decimals.for_sql(values)
    return (values.cast(pa.string()) if pa.types.is_null(values.type) else values), None


def interval_text(span: pd.Timedelta) -> str:
    days, microseconds = divmod(abs(span) // pd.Timedelta(microseconds=1), 86_400_000_000)
    return f"{days} days {microseconds} microseconds{' ago' if span < pd.Timedelta(0) else ''}"


def mixed_to_arrow(series: pd.Series) -> tuple[pa.Array, str | None]:
    """Values that share no Arrow type go as text, which loses no digit."""
    items = [None if item is None or pd.isna(item) is True else item for item in series]
    texts = pa.array([None if item is None else str(item) for item in items], pa.string())
    present = [item for item in items if item is not None]
    if all(type(item) is int for item in present):
        return texts, "HUGEINT"
    if all(isinstance(item, int | float | decimal.Decimal | np.number) for item in present):
        with suppress(*ARROW_ERRORS, TypeError, decimal.InvalidOperation):
            exact = [None if item is None else decimal.Decimal(str(item)) for item in items]
            return decimals.for_sql(pa.array(exact))
    return texts, None
