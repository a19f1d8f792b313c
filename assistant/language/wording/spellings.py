"""The ways that recipes write a unit."""

import re

from assistant.language.wording.facts import TIME_UNITS
from assistant.recipe.units import UNITS, Dimension, Unit

_OTHER_SPELLINGS = {
    "teaspoon": "tsp tspn teasp teaspoonful",
    "dessertspoon": "dsp dstspn",
    "tablespoon": "tbsp tbs tbl tblsp tbls tb tablespoonful",
    "fluid ounce": "floz",
    "cup": "c",
    "pint": "pt",
    "quart": "qt",
    "gallon": "gal",
    "milliliter": "ml millilitre cc",
    "centiliter": "cl centilitre",
    "deciliter": "dl decilitre",
    "liter": "l lt ltr litre",
    "ounce": "oz",
    "pound": "lb",
    "gram": "g gr gm grm gramme",
    "kilogram": "kg kilo",
    "milligram": "mg",
    "inch": "in",
    "foot": "ft",
    "millimeter": "mm millimetre",
    "centimeter": "cm centimetre",
    "hour": "hr h",
    "minute": "min",
    "second": "sec",
    "calorie": "kcal cal",
    "watt": "w",
    "piece": "pc",
}
_ALL = {
    **UNITS,
    **TIME_UNITS,
    "milligram": Unit("milligram", "milligrams", Dimension.WEIGHT, metric=True),
    "foot": Unit("foot", "feet", Dimension.LENGTH),
    "calorie": Unit("calorie", "calories"),
    "watt": Unit("watt", "watts"),
}
_SPELLINGS = {
    **{
        spelling + ending: _ALL[name]
        for name, spellings in _OTHER_SPELLINGS.items()
        for spelling in spellings.split()
        for ending in (("", "s") if len(spelling) > 1 else ("",))
    },
    **{form.replace(" ", ""): unit for unit in _ALL.values() for form in (unit.name, unit.plural)},
    '"': UNITS["inch"],
    "''": UNITS["inch"],
    "t": UNITS["teaspoon"],
}
# "In" is inches only when it touches the figure or has a full stop, or is followed by what only a length can be.
_INCHES = r"(?:(?<! )in|in(?=\. ?(?-i:[a-z(])| ?\)| (?:thick|long|wide|deep|x|pan|tin|square|round|pieces|cubes)\b))"
_WORDS = "|".join(sorted((word for word in _SPELLINGS if word.isalpha() and word != "in"), key=len, reverse=True))
UNIT = rf"""(?:(?:fl(?:uid)?\.? ?(?:oz|ounces?)|{_WORDS}|{_INCHES})(?![^\W\d_x]|x[a-z]|')|(?<=\d)(?:"|''))"""


def unit_spelled(spelling: str) -> Unit:
    """The unit for anything that UNIT matches."""
    if spelling == "T":
        return UNITS["tablespoon"]
    key = re.sub(r"[. ]", "", spelling.lower())
    return UNITS["fluid ounce"] if key.startswith("fl") else _SPELLINGS[key]
