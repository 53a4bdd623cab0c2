import json
from datetime import date
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis.extra.numpy import array_shapes, arrays

from mlcourse.grading.questions.compare import Tolerance
from mlcourse.grading.questions.showing import show
from mlcourse.grading.questions.values import plain, restore

TABLE = pd.DataFrame({"a": [1, 2], "b": [3.0, 4.0]}, index=["x", "y"])


def sent(value):
    return json.loads(json.dumps(plain(value)))


def passes(got, expected):
    return Tolerance(1e-6, 1e-9).difference(sent(got), sent(expected)) is None


@pytest.mark.parametrize(
    ("got", "expected"),
    [
        *((half, 0.5) for half in (np.float32(0.5), np.array(0.5), Fraction(1, 2), Decimal("0.5"))),
        (0.1 + 0.2, 0.3),
        (1e-12, 0),
        (np.True_, 1),
        (np.nan, np.nan),
        (np.inf, np.inf),
        (np.str_("a"), "a"),
        *(
            (kind([2, 1]), [2, 1])
            for kind in (tuple, np.array, pd.Series, pd.Index, pd.Categorical)
        ),
        (pd.Series(["a", "b"], index=[9, 9]), np.array(["a", "b"])),
        (pd.Series([1, None], dtype="Int64"), [1, np.nan]),
        (range(2), [0, 1]),
        (pd.Series({"b": 2, "a": 1}), {"a": 1, "b": 2}),
        ({np.int64(7): 2, 2.0: 1}, pd.Series({2: 1, 7: 2})),
        (TABLE.iloc[::-1, ::-1], TABLE),
        (TABLE.to_numpy(), TABLE),
        (TABLE, [[1, 3], [2, 4]]),
    ],
)
def test_a_right_answer_passes_however_it_is_held(got, expected):
    assert passes(got, expected)


@pytest.mark.parametrize(
    ("got", "expected"),
    [
        *((wrong, 0.5) for wrong in (np.nan, None, np.inf, "0.5", [0.5], 0.50001, 0.5j, len)),
        (0, np.nan),
        (None, np.nan),
        (1e308, np.inf),
        (1, [1, 1]),
        ([[1], [2]], [1, 2]),
        ([1, 2], [1, 2, 3]),
        ("ab", ["a", "b"]),
        ({1, 2}, [1, 2]),
        ([1, 2], {"a": 1, "b": 2}),
        (pd.Series({"b": 1, "a": 2}), pd.Series({"a": 1, "b": 2})),
        ({"a": 1, "c": 2}, {"a": 1}),
        (TABLE.T, TABLE),
    ],
)
def test_a_wrong_answer_fails(got, expected):
    assert not passes(got, expected)


@given(arrays(float, array_shapes()) | arrays(np.uint8, array_shapes()) | arrays("U2", 3))
def test_an_array_arrives_as_it_was_sent(array):
    np.testing.assert_array_equal(restore(sent(array)), array, strict=True)
    assert passes(array.tolist(), array)


def test_tables_arrive_as_they_were_sent():
    table = TABLE.assign(c=["u", None], d=[True, False])
    pd.testing.assert_frame_equal(restore(sent(table)), table)
    pd.testing.assert_series_equal(restore(sent(table["c"])), table["c"])


def test_dates_categories_and_narrow_types_arrive_as_they_were_sent():
    table = pd.DataFrame(
        {
            "day": pd.to_datetime(["2024-02-01", None]),
            "there": pd.to_datetime(["2024-02-01 10:00", "2024-07-01 10:00"]).tz_localize(
                "Europe/Paris"
            ),
            "wait": pd.to_timedelta([1, 36], unit="h"),
            "size": pd.Categorical(["large", "small"], ["small", "medium", "large"], ordered=True),
            "grey": np.array([0, 255], np.uint8),
            "count": pd.array([1, None], "Int64"),
        },
        index=pd.Index(["x", "y"], name="id"),
    )
    pd.testing.assert_frame_equal(restore(sent(table)), table)
    for name in table:
        pd.testing.assert_series_equal(restore(sent(table[name])), table[name])
    for days in (table["day"].to_numpy(), np.array(["2024-02-01"], "datetime64[D]")):
        np.testing.assert_array_equal(restore(sent(days)), days, strict=True)
    assert restore(sent([date(2024, 2, 1), {1, 2}])) == [date(2024, 2, 1), {1, 2}]
    assert passes(date(2024, 2, 1), table["day"].iloc[0])
    assert not passes(date(2024, 1, 2), table["day"].iloc[0])


@pytest.mark.parametrize(
    ("ordered", "series", "items"), [(None, True, False), (True, False, False), (False, True, True)]
)
def test_order_counts_where_the_author_says(ordered, series, items):
    ranking, within = pd.Series({"a": 3, "b": 1}), Tolerance(0, 0, ordered)
    assert (within.difference(sent(ranking[::-1]), sent(ranking)) is None) == series
    assert (within.difference(["b", "a"], ["a", "b"]) is None) == items
    assert within.difference(["a", "a"], ["a", "b"])


def test_a_long_value_is_cut_short():
    assert show(sent((1, [0.1 + 0.2], {"a": None}))) == "(1, [0.3], {'a': None})"
    assert len(show(sent(np.arange(10**4)))) < 700
