"""Ties each mention to its line of the ingredient list, and says how sure that is."""

from collections import Counter, defaultdict
from collections.abc import Callable

from assistant.recipe.matching import Fit, ListIndex
from assistant.recipe.mentions import Mention, Role
from assistant.recipe.model import Amount


def goes_in(mention: Mention) -> bool:
    return mention.role in (Role.ADDED, Role.HANDLED) or mention.mark is not None or mention.given


def link(mentions: list[Mention], index: ListIndex) -> None:
    """Each pass settles what it can, which leaves fewer lines for the mentions still in doubt."""
    choices = {id(mention): _best_lines(mention, index) for mention in mentions}
    for mention in mentions:
        if len(lines := choices[id(mention)]) == 1:
            mention.line, mention.sure_of_line = lines[0], True
    groups_near: dict[int, Counter[str]] = defaultdict(Counter)
    taken = set()
    for mention in mentions:
        if mention.line is not None and goes_in(mention):
            taken.add(mention.line)
            if mention.role is Role.ADDED:
                groups_near[mention.place[0]][index.ingredients[mention.line].group] += 1

    doubtful: dict[tuple[int, ...], list[Mention]] = defaultdict(list)
    for mention in mentions:
        if mention.line is None and (lines := choices[id(mention)]) and goes_in(mention):
            near = groups_near[mention.place[0]]
            local = [line for line in lines if near[index.ingredients[line].group]]
            if len(local) == 1 and len(near) == 1:
                mention.line, mention.sure_of_line = local[0], True
                taken.add(local[0])
            else:
                doubtful[tuple(lines)].append(mention)
    for tied, rivals in doubtful.items():
        _share_out([line for line in tied if line not in taken], tied, rivals)

    latest: dict[int, int] = {}
    for order, mention in enumerate(mentions):
        if mention.line is None and (lines := choices[id(mention)]):
            mention.line = max(lines, key=lambda line: latest.get(line, -1))
        if mention.line is not None:
            latest[mention.line] = order


def _share_out(free: list[int], tied: tuple[int, ...], rivals: list[Mention]) -> None:
    """A list is in order of use, so as many mentions as lines pair off. Otherwise the line is only a guess."""
    plural = any(mention.name.lower().endswith(("sugars", "flours", "oils", "cheeses")) for mention in rivals)
    for order, mention in enumerate(rivals):
        if order < len(free):
            mention.line = free[order]
            mention.sure_of_line = not plural and (len(free) == len(rivals) or (len(free) == 1 and len(tied) > 1))
        elif len(free) == 1:
            mention.line, mention.sure_of_line = free[0], not plural


def _best_lines(mention: Mention, index: ListIndex) -> list[int]:
    lines = sorted(mention.fits)
    stated = mention.mark.fact if mention.mark else mention.amount
    best = max(mention.fits.values(), default=Fit.LOOSE)
    preferences: tuple[Callable[[int], int], ...] = (
        lambda line: mention.fits[line] >= min(best, Fit.GENERAL),
        lambda line: bool(mention.part) and index.ingredients[line].group == mention.part,
        lambda line: isinstance(stated, Amount) and _alike(stated, index.ingredients[line].amount),
        lambda line: len(mention.modifiers & index.words[line]),
        lambda line: mention.fits[line],
    )
    for preference in preferences:
        if len(lines) > 1:
            most = max(map(preference, lines))
            lines = [line for line in lines if preference(line) == most]
    return lines


def _alike(stated: Amount, listed: Amount | None) -> bool:
    forms = (listed, listed.also) if listed else ()
    return any(form and (form.low, form.unit) == (stated.low, stated.unit) for form in forms)
