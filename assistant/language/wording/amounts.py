"""Amounts of ingredients, spoken and written."""

from dataclasses import replace
from fractions import Fraction

from assistant.language.wording.nouns import PIECES, agreeing, with_article
from assistant.language.wording.numbers import HALF, is_said_as_fraction, say_number, write_range
from assistant.recipe.model import Amount
from assistant.recipe.units import UNITS, Unit

_BY_EYE = ("pinch", "dash", "dollop", "drizzle", "handful", "knob", "splash")
_SYMBOLS = {
    "teaspoon": "tsp",
    "tablespoon": "tbsp",
    "fluid ounce": "fl oz",
    "ounce": "oz",
    "pound": "lb",
    "gram": "g",
    "kilogram": "kg",
    "milliliter": "ml",
    "millimeter": "mm",
    "centimeter": "cm",
}


def unit_named(name: str) -> Unit:
    return UNITS.get(name) or Unit(name, agreeing(name, plural=True))


def described(unit: Unit, adjective: str) -> Unit:
    """The unit with a word before it: "heaped teaspoon"."""
    return replace(unit, name=f"{adjective} {unit.name}".strip(), plural=f"{adjective} {unit.plural}".strip())


def is_several(amount: Amount) -> bool:
    return (amount.high or amount.low) > 1


def say_range(low: Fraction, high: Fraction | None, *, metric: bool = False, joiner: str = "to") -> str:
    return f" {joiner} ".join(say_number(end, metric=metric) for end in (low, high) if end is not None)


def say_measure(low: Fraction, high: Fraction | None, unit: Unit, joiner: str = "to") -> str:
    """ "Half a cup", "one and a half cups", "two to three cups"."""
    if high is not None and high != low:
        start = say_measure(low, None, unit) if 0 < low < 1 <= high else say_number(low, metric=unit.metric)
        return f"{start} {joiner} {say_measure(high, None, unit)}"
    number = say_number(low, metric=unit.metric)
    if 0 < low < 1 and is_said_as_fraction(low, unit.metric):
        return f"{'half' if low == HALF else f'{number} of'} {with_article(unit.name)}"
    return f"{number} {unit.name if low == 1 else unit.plural}"


def say_modifier(low: Fraction, high: Fraction | None, unit: Unit, joiner: str = "to") -> str:
    """A measure that describes a noun: the "half inch" of "half inch cubes"."""
    numbers = say_range(low, high, metric=unit.metric, joiner=joiner)
    if low < 1 and high is None:
        numbers = numbers.removeprefix("a ").removeprefix("an ").removesuffix("s")
    return f"{numbers} {unit.name}"


def say_amount(amount: Amount) -> str:
    return say_quantity(amount, "")


def say_quantity(amount: Amount, name: str) -> str:
    """ "Half a cup of brown sugar", "two eggs", "two fourteen ounce cans of tomatoes"."""
    if amount.each and not (_leads_clearly(amount) and (amount.unit or name)):
        return f"{say_quantity(replace(amount, each=None, also=None), name)}, {say_amount(amount.each)} each"
    if not amount.unit:
        counted = _say_count(amount, name) + (f" plus {say_amount(amount.plus)}" if amount.plus else "")
        return f"{counted}, or {say_amount(amount.also)}" if amount.also else counted
    if name and _names_its_unit(amount, name):
        return say_quantity(replace(amount, unit="", manner=""), f"{amount.manner} {name}".strip())
    unit = described(unit_named(amount.unit), amount.manner)
    if amount.each:
        unit = described(unit, _say_each(amount.each))
    words = say_measure(amount.low, amount.high, unit)
    # "One twenty eight ounce can" would be heard as a can of 128 ounces.
    if (amount.each or amount.unit in _BY_EYE) and words == f"one {unit.name}":
        words = with_article(unit.name)
    if amount.plus:
        words += f" {_plus_word(amount)} {say_amount(amount.plus)}"
    if amount.also:
        words += f" or {say_amount(_other_figure(amount.also))}"
    return f"{words} of {name}" if name else words


def _other_figure(also: Amount) -> Amount:
    """Of "1 cup (8 oz/227 g)", the grams: three figures are too many to hear."""
    return also.also if also.also and unit_named(also.also.unit).metric else replace(also, also=None)


def _names_its_unit(amount: Amount, name: str) -> bool:
    """Two cloves of "garlic cloves" are two garlic cloves."""
    return PIECES.get(name.lower().rpartition(" ")[2]) == amount.unit


def _leads_clearly(amount: Amount) -> bool:
    """Whether the count can go straight before the size: "two two hundred gram tins" is a blur."""
    blurs = amount.each is not None and (amount.each.low >= 100 or int(amount.each.low) == amount.low)
    return amount.high is None and (amount.low <= 1 or (amount.low in range(20) and not blurs))


def _say_each(each: Amount) -> str:
    words = say_modifier(each.low, each.high, unit_named(each.unit))
    return f"{words} {_say_each(each.plus)}" if each.plus else words


def _say_count(amount: Amount, name: str) -> str:
    if not name:
        return "half" if (amount.low, amount.high) == (HALF, None) else say_range(amount.low, amount.high)
    size = f"{_say_each(amount.each)} " if amount.each else ""
    thing = Unit(size + agreeing(name, plural=False), size + agreeing(name, plural=True))
    if amount.high is None:
        return with_article(thing.name) if size and amount.low == 1 else say_measure(amount.low, None, thing)
    return f"{say_number(amount.low)} to {say_measure(amount.high, None, thing)}"


def _plus_word(amount: Amount) -> str:
    # "One cup and two..." starts out like "one cup and two thirds".
    return "and" if amount.unit in ("tablespoon", "pound") else "plus"


def write_amount(amount: Amount) -> str:
    """ "1½ cups", "2 × 400 g tins", "1 cup plus 2 tbsp (255 g)"."""
    unit = unit_named(amount.unit)
    words = [write_range(amount.low, amount.high, metric=unit.metric)]
    if amount.each:
        words += ["×", write_amount(amount.each)]
    if amount.manner:
        words.append(amount.manner)
    if amount.unit:
        words.append(_SYMBOLS.get(unit.name) or (unit.plural if is_several(amount) else unit.name))
    if amount.plus:
        words += [_plus_word(amount), write_amount(amount.plus)]
    if amount.also:
        words.append(f"({write_amount(amount.also)})")
    return " ".join(words)


def write_quantity(amount: Amount, name: str) -> tuple[str, str]:
    """The figures and the name that agrees with them: ("½ cup", "brown sugar"), ("2", "eggs")."""
    if _names_its_unit(amount, name):
        amount = replace(amount, unit="")
    return write_amount(amount), name if amount.unit else agreeing(name, is_several(amount))
