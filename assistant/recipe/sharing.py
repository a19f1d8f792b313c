"""How much of a line goes in at each mention. Where that is not certain, there is no amount."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from assistant.recipe.foods import food_named
from assistant.recipe.linking import goes_in
from assistant.recipe.mentions import Mention, Role
from assistant.recipe.model import Amount, Ingredient
from assistant.recipe.units import UNITS, Dimension
from assistant.recipe.vocabulary import DESCRIBING, PARTS

_DIVIDED = re.compile(r"\b(?:divided|split|separated|in total)\b", re.IGNORECASE)
_WITH_EXTRA = re.compile(r"\b(?:plus|more|extra)\b(?![ -](?:virgin|large|firm))|\+", re.IGNORECASE)
# A second "add salt" is more salt, while a second "add the onion" is the same onion.
_POURED_FREELY = {"flours", "sugars", "fats", "seasonings", "liquids", "dairy", "herbs", "sauces"}
_MAKES_READY = {"melt", "sift", "sieve", "warm", "measure", "dissolve", "crumble"}


def share_out(mentions: list[Mention], ingredients: Sequence[Ingredient]) -> list[Mention]:
    """Sets `amount` and `again`, and leaves out the mentions that are of no ingredient."""
    by_line: dict[int, list[Mention]] = defaultdict(list)
    seen: dict[str, int] = {}
    kept = []
    for mention in mentions:
        if mention.mark and isinstance(mention.mark.fact, Amount):
            mention.amount = mention.mark.fact
        if mention.line is not None:
            by_line[mention.line].append(mention)
        elif not _unlisted(mention, seen, listed=bool(ingredients)):
            continue
        kept.append(mention)
    for line, uses in by_line.items():
        _share_line(ingredients[line], uses)
    return kept


def _unlisted(mention: Mention, seen: dict[str, int], listed: bool) -> bool:
    """Whether something that no line names is an ingredient. `seen` has the step in which each last went in."""
    food = mention.food
    name = food.name if food else mention.name.lower()
    step = mention.place[0]
    if not mention.amount and not mention.given:
        if name.rpartition(" ")[2] in PARTS and " " not in name:
            return False
        if name in seen:
            repeated = seen[name] == step and not mention.portion
            mention.again = repeated or not (mention.role is Role.ADDED or mention.portion)
        elif not goes_in(mention) or (listed and mention.definite and name != "water"):
            mention.again = True
            return bool(food and food.kind in seen)
    if not mention.again:
        seen[name] = step
        if food:
            seen.setdefault(food.kind, -1)
    return True


def _share_line(line: Ingredient, mentions: list[Mention]) -> None:
    fresh: list[Mention] = []
    for mention in mentions:
        if _adds_more(line, mention, fresh):
            fresh.append(mention)
        else:
            mention.again = True
    if not fresh:
        fresh = [next((mention for mention in mentions if mention.role is Role.PLACE), mentions[0])]
        fresh[0].again = False
    if not line.amount:
        return
    if _WITH_EXTRA.search(line.note):
        fresh = [mention for mention in fresh if not mention.incidental and mention.portion != "some"]
    left: Amount | None = line.amount
    for mention in fresh:
        if not mention.amount and not mention.given and mention.sure_of_line:
            if mention.share:
                mention.amount = _part_of(line.amount, mention.share)
            elif mention.portion in ("remaining", "rest"):
                mention.amount = left if mention is fresh[-1] and mention is not fresh[0] else None
            elif not mention.portion and len(fresh) == 1 and not _DIVIDED.search(line.note):
                mention.amount = line.amount
        left = _less(left, mention.amount) if left and mention.amount else None


def _adds_more(line: Ingredient, mention: Mention, earlier: list[Mention]) -> bool:
    if mention.amount or (mention.given and not earlier):
        return True
    if mention.portion:
        return mention.role is not Role.TALK or mention.portion != "some"
    if not earlier or not goes_in(mention):
        return goes_in(mention)
    last = earlier[-1]
    if last.incidental or last.portion in ("some", "half"):
        return mention.role is Role.ADDED and last.place[0] != mention.place[0]
    if mention.role is not Role.ADDED or (mention.definite and last.place[0] == mention.place[0]):
        return False
    if _DIVIDED.search(line.note) and not last.amount:
        return True
    food = food_named(line.food)
    made_ready = last.role is not Role.ADDED or last.verb in _MAKES_READY
    described = any(word.endswith("ed") and word in DESCRIBING for word in mention.name.lower().split())
    if mention.definite and (described or (last.amount and last.amount == line.amount)):
        return False
    return bool(food and food.shelf in _POURED_FREELY and not made_ready)


def _part_of(amount: Amount, share: Fraction) -> Amount:
    return replace(
        amount,
        low=amount.low * share,
        high=amount.high and amount.high * share,
        plus=amount.plus and _part_of(amount.plus, share),
        also=amount.also and _part_of(amount.also, share),
    )


def _less(whole: Amount, taken: Amount) -> Amount | None:
    """What is left, in a unit that one of the two was written in."""
    if whole.high or taken.high:
        return None
    for have in filter(None, (whole, whole.also)):
        for used in filter(None, (taken, taken.also)):
            if _family(have) == _family(used):
                left = _size(have) - _size(used)
                counts = [(left / _unit_size(unit), unit) for unit in (have.unit, used.unit)]
                count, unit = next((pair for pair in counts if pair[0].denominator <= 4), counts[-1])
                return Amount(count, unit=unit, each=have.each) if left > 0 else None
    return None


def _family(amount: Amount) -> object:
    unit = UNITS.get(amount.unit)
    return (unit.dimension, unit.metric) if unit and unit.dimension is not Dimension.PIECE else amount.unit


def _unit_size(unit: str) -> Fraction:
    return UNITS[unit].size if unit else Fraction(1)


def _size(amount: Amount) -> Fraction:
    return amount.low * _unit_size(amount.unit) + (_size(amount.plus) if amount.plus else 0)
