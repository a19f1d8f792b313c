"""Numbers in words and in figures."""

import unicodedata
from fractions import Fraction
from functools import cache, lru_cache

from unicode_rbnf import RbnfEngine

from assistant.language.wording.nouns import with_article

HALF = Fraction(1, 2)
_SAID_AS_FRACTIONS = (2, 3, 4, 6, 7, 8, 9, 12, 16, 32)
_DIGIT_BY_DIGIT_FROM = 10**12
_GLYPHS = {Fraction(unicodedata.numeric(glyph)).limit_denominator(8): glyph for glyph in "½⅓⅔¼¾⅙⅚⅛⅜⅝⅞"}


@cache
def _engine() -> RbnfEngine:
    return RbnfEngine.for_language("en")


@lru_cache(maxsize=4096)
def _spell(number: int, rules: str = "spellout-cardinal") -> str:
    if number >= _DIGIT_BY_DIGIT_FROM:
        return say_digits(str(number))
    return _engine().format_number(number, ruleset_names=[rules]).text.replace("-", " ").replace(",", "")


def say_digits(digits: str) -> str:
    return " ".join(_spell(int(digit)) for digit in digits)


def say_ordinal(number: int) -> str:
    return _spell(abs(number), "spellout-ordinal")


def say_number(number: Fraction | int, *, metric: bool = False) -> str:
    """ "Twenty five", "one and a half", "three quarters". Metric amounts take a decimal point, except for halves."""
    if number < 0:
        return f"minus {say_number(-number, metric=metric)}"
    whole, part = divmod(Fraction(number), 1)
    if not part:
        return _spell(whole)
    if part == HALF or is_said_as_fraction(Fraction(number), metric):
        return f"{_spell(whole)} and {say_fraction(part)}" if whole else say_fraction(part)
    units, _, decimals = _decimal(Fraction(number)).partition(".")
    return f"{_spell(int(units))} point {say_digits(decimals)}" if decimals else _spell(int(units))


def say_fraction(part: Fraction) -> str:
    name = {2: "half", 4: "quarter"}.get(part.denominator) or say_ordinal(part.denominator).removeprefix("one ")
    return with_article(name) if part.numerator == 1 else f"{_spell(part.numerator)} {name}s"


def is_said_as_fraction(number: Fraction, metric: bool = False) -> bool:
    if metric:
        return number < 1 and number.denominator in (2, 3, 4)
    return number.denominator in _SAID_AS_FRACTIONS


def write_number(number: Fraction, *, metric: bool = False) -> str:
    """ "1½", or "1.5" if metric."""
    if metric or not is_said_as_fraction(number):
        return _decimal(number)
    whole, part = divmod(number, 1)
    return f"{whole or ''}{_GLYPHS.get(part) or f' {part}'}".strip()


def write_range(low: Fraction, high: Fraction | None, *, metric: bool = False) -> str:
    return "–".join(write_number(end, metric=metric) for end in (low, high) if end is not None)


def _decimal(number: Fraction) -> str:
    places = 2 if abs(number) >= 1 and (number * 1000).denominator > 1 else 3
    units, decimals = divmod(round(abs(number) * 10**places), 10**places)
    return f"{'-' if number < 0 else ''}{units}.{decimals:0{places}}".rstrip("0").removesuffix(".")
