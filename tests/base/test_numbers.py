import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.base.errors import InputError
from game.base.numbers import brief, from_digits, grouped, parse_count, to_digits


@pytest.mark.parametrize(
    "text",
    [
        "1000000",
        " +1,000,000 ",
        "1_000_000",
        "1\xa0000 000",
        "1.000.000",
        "1'000'000",
        "10^6",
        "10 ** 6",
        "1e6",
        "0.1E7",
    ],
)
def test_a_million_as_people_type_it(text):
    assert parse_count(text) == 10**6


@pytest.mark.parametrize(
    "text", ["", "-1", "1.5", "1.000", "1,5", "1.25e1", "2^-1", "٣", "1e999999", "2^9999999999"]
)
def test_what_is_not_plainly_a_count_is_refused(text):
    with pytest.raises(InputError, match="The number of generations"):
        parse_count(text)


@given(st.integers(0, 10**30), st.integers(0, 6000))
def test_digits_of_any_length(number, zeros):
    digits = str(number) + "0" * zeros if number else "0"
    assert to_digits(number * 10**zeros) == digits
    assert from_digits(digits) == parse_count(grouped(number * 10**zeros)) == number * 10**zeros


def test_brief_numbers():
    numbers = [0, -1234, 2**30, 2**100, -(10**5000), 10**5000 - 1]
    assert list(map(brief, numbers)) == ["0", "-1,234", "1,073,741,824", "1.26e30", "-1.00e5000", "9.99e4999"]


@pytest.mark.parametrize("text", ["3^333000", "10^100000", "1e100000", "99e99999"])
def test_a_count_longer_than_a_file_can_hold_is_refused(text):
    with pytest.raises(InputError, match="the limit is 100,000 digits"):
        parse_count(text)


def test_the_longest_count_is_taken():
    assert parse_count("9e99999") == 9 * 10**99999
