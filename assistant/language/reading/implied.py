"""The amounts that a sentence leaves to the ingredient list: "add the flour" becomes "add two cups of flour"."""

import re
from collections.abc import Iterator, Sequence

from assistant.language.reading.edits import Edit, words_before
from assistant.language.reading.style import Style, styled
from assistant.language.wording import say_amount, say_quantity, say_text, write_amount
from assistant.language.wording.amounts import write_quantity
from assistant.language.wording.nouns import after_determiner, is_countable, noun_phrase
from assistant.recipe.model import Amount, Ingredient, Passage, Use

_A_SHARE = r"(?:of|half|all|both|some|more|little|much|each|any|enough)(?: the| your)?"


def implied_edits(passage: Passage, style: Style, ingredients: Sequence[Ingredient]) -> Iterator[Edit]:
    for use in passage.uses:
        if use.amount and not use.stated and not use.again:
            listed = ingredients[use.line].name if use.line is not None and use.line < len(ingredients) else ""
            if edit := _with_amount(passage.text, use, use.amount, listed, style):
                yield edit


def _with_amount(text: str, use: Use, amount: Amount, listed: str, style: Style) -> Edit | None:
    name = text[use.start : use.end]
    if not amount.unit and not is_countable(name):
        # "The chicken" of "4 chicken thighs" is counted by the list's name. The juice of "1 lemon" is not counted.
        if name.lower() not in listed.lower() or not is_countable(listed):
            return None
        name = listed
    shown = styled(amount, use.food or name, style)
    figures, words = write_quantity(shown.amount, name)
    spoken = say_quantity(shown.amount, say_text(name))
    if remaining := words_before(text, use.start, "remaining|reserved"):
        written = ((remaining, ""), (figures, "amount"), (f" {words}", ""))
        return Edit(use.start - len(remaining), use.end, written, after_determiner(remaining.strip(), spoken))
    if use.portion or words_before(text, use.start, _A_SHARE):
        return _as_an_aside(text, use, shown.amount, shown.about)
    article = words_before(text, use.start, "the|your|an?")
    return Edit(use.start - len(article), use.end, ((figures, "amount"), (f" {words}", "")), spoken, shown.about)


def _as_an_aside(text: str, use: Use, amount: Amount, about: bool) -> Edit | None:
    """ "Half the flour, one cup, and..."."""
    if not amount.unit:
        return None
    end = use.end + len(noun_phrase(text, use.end)) if re.match(r" \w+s\b", text[use.end :][:20]) else use.end
    written = ((" (", ""), (write_amount(amount), "amount"), (")", ""))
    return Edit(end, end, written, f", that's {'about ' if about else ''}{say_amount(amount)}, ")
