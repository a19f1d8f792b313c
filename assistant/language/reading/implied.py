"""The amounts that a sentence leaves to the ingredient list: "add the flour" becomes "add two cups of flour"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from assistant.language.reading.edits import Edit, words_before
from assistant.language.reading.style import Style, styled
from assistant.language.wording import say_amount, say_quantity, say_text, write_amount
from assistant.language.wording.amounts import write_quantity
from assistant.language.wording.nouns import after_determiner, is_countable, noun_phrase
from assistant.recipe.foods import name_key
from assistant.recipe.model import Amount, Ingredient, Passage, Use

_AND = re.compile(r",? (?:and|&) ")
_DESCRIBED = r"(?:(?<=the )|(?<=and )|(?<=with )|(?<=, ))(?:\w+ly )?(?!reserved|shred|\w+eed)\w{2,}ed"
_ALL = r"(?:all|all of|both)(?: the| your)?"
_AN_UNKNOWN_SHARE = r"(?:of|some|more|little|much|any|enough)(?: the| your)?"
# In "top each bowl with cheddar", the whole amount would be heard as one bowl's.
_SHARED_OUT = re.compile(r"(?i)\b(?:each|per) (?!side|addition|time|other)")


def implied_edits(passage: Passage, style: Style, ingredients: Sequence[Ingredient]) -> Iterator[Edit]:
    if _SHARED_OUT.search(passage.text):
        return
    last = None
    for use in passage.uses:
        edit = None
        if use.amount and not use.stated and not use.again:
            listed = ingredients[use.line].name if use.line is not None and use.line < len(ingredients) else ""
            edit = _with_amount(passage.text, use, use.amount, listed, style)
        if edit:
            yield edit
        elif last and not use.stated and _AND.fullmatch(passage.text, last.end, use.start):
            # "One teaspoon of salt and pepper" would be a teaspoon of both.
            yield Edit(last.end, use.start, ((", and the ", ""),), ", and the ")
        last = edit


def _with_amount(text: str, use: Use, amount: Amount, listed: str, style: Style) -> Edit | None:
    use = replace(use, start=use.start - len(words_before(text, use.start, _DESCRIBED)))
    name = text[use.start : use.end] if amount.unit else _name_to_count(text[use.start : use.end], listed)
    name = name.removeprefix(f"{amount.unit} ")  # "the remaining tablespoon water"
    if not name:
        return None
    shown = styled(amount, use.food or name, style)
    figures, words = write_quantity(shown.amount, name)
    said = replace(shown.amount, also=None)  # two figures for each of six ingredients are too many to hear
    spoken = say_quantity(said, say_text(name))
    spoken += "," if spoken.endswith(" each") else ""
    if remaining := words_before(text, use.start, "remaining|reserved"):
        written = ((remaining, ""), (figures, "amount"), (f" {words}", ""))
        return Edit(use.start - len(remaining), use.end, written, after_determiner(remaining.strip(), spoken))
    if use.portion:
        return _as_an_aside(text, use, said, shown.about)
    whole = words_before(text, use.start, _ALL)
    if not whole and words_before(text, use.start, _AN_UNKNOWN_SHARE):
        return None
    article = whole or words_before(text, use.start, "the|your|an?")
    return Edit(use.start - len(article), use.end, ((figures, "amount"), (f" {words}", "")), spoken, shown.about)


def _name_to_count(name: str, listed: str) -> str:
    """Of "4 chicken thighs", "the chicken" is four thighs. Of "1 lime", neither its juice nor its wedges are one."""
    own, lists = name_key(name), name_key(listed)
    if is_countable(name):
        return name if not listed or own[-1] in lists else ""
    return listed if is_countable(listed) and set(own) <= set(lists) else ""


def _as_an_aside(text: str, use: Use, amount: Amount, about: bool) -> Edit:
    """ "Half the flour, that's one cup, and..."."""
    following = noun_phrase(text, use.end)
    end = use.end + len(following) if re.fullmatch(r" \w+s", following) else use.end
    written = ((" (", ""), (write_amount(amount), "amount"), (")", ""))
    return Edit(end, end, written, f", that's {'about ' if about else ''}{say_amount(amount)}, ")
