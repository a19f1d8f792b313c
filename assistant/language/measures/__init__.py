"""Sums with amounts: exact arithmetic, rounding to what a kitchen can measure, and conversions."""

from assistant.language.measures.arithmetic import difference, same, scaled, total
from assistant.language.measures.conversion import Converted, convert, convert_size
from assistant.language.measures.heat import convert_temperature
from assistant.language.measures.rounding import measurable

__all__ = [
    "Converted",
    "convert",
    "convert_size",
    "convert_temperature",
    "difference",
    "measurable",
    "same",
    "scaled",
    "total",
]
