"""Sorts lines into a recipe's sections, by their headings where there are any and by their look where not."""

import re
from collections import defaultdict
from dataclasses import replace
from enum import Enum, auto

from assistant.recipe.foods import find_foods
from assistant.recipe.line_kinds import ends_sentence, is_instruction, starts_with_amount, without_step_label
from assistant.recipe.lines import Line, Marker, breaks_mid_sentence
from assistant.recipe.yields import yields_in


class Section(Enum):
    OPENING = auto()
    INGREDIENTS = auto()
    METHOD = auto()
    NOTES = auto()
    EQUIPMENT = auto()
    UNWANTED = auto()


_NAMES = {
    Section.INGREDIENTS: r"ingredients?(?: list| needed)?|(?:what )?you(?:['’]ll| will)? need|shopping list|zutaten",
    Section.METHOD: r"(?:cooking |step[- ]by[- ]step )?(?:instructions?|directions?|method|procedure|steps)|"
    r"preparation|how to (?:make|cook|prepare)(?: it| them| this)?|what to do|zubereitung",
    Section.NOTES: r"(?:(?:cook|chef|baker)(?:s['’]?|['’]s)? |recipe |expert |top )?(?:notes?|tips?)"
    r"(?: (?:and|&) \w+)?|variations?|storage|make[- ]ahead",
    Section.EQUIPMENT: r"(?:special )?(?:equipment|tools|utensils)(?: needed)?",
    Section.UNWANTED: r"nutrition(?:al)?(?: facts| information| info)?|contributors?|contribution|comments|video",
}
_HEADING = re.compile(
    r"\W{0,4}(?:the )?(?:"
    + "|".join(f"(?P<{section.name}>{names})" for section, names in _NAMES.items())
    + r")(?P<part> for [^:.]{2,40})?(?: ?\((?P<aside>[^()]{1,40})\))?(?: ?(?:[\d.½/]+x ?)+)?(?:\W{0,4}|: (?P<rest>.+))",
    re.IGNORECASE,
)
_FIGURE = re.compile(
    r"\W{0,4}(?:(?:prep(?:aration)?|cook(?:ing)?|total|active|bak(?:e|ing)|rest(?:ing)?|chill(?:ing)?|additional)"
    r" time\b(?::| ?\d|$)|(?:prep|cook|total|ready in|time): ?\d|"
    r"(?:course|cuisine|author|calories|difficulty|category|keywords?|source):)",
    re.IGNORECASE,
)
_GUESSED = (Section.OPENING, Section.INGREDIENTS, Section.METHOD)
_NEVER = -1e9
# What it costs to pass from one section to another. Only a run of plain ingredients starts a second list.
_CHANGE = {
    (Section.OPENING, Section.INGREDIENTS): 0.0,
    (Section.OPENING, Section.METHOD): 0.0,
    (Section.INGREDIENTS, Section.METHOD): 0.0,
    (Section.METHOD, Section.INGREDIENTS): -8.0,
}


def section_named(line: Line) -> Section | None:
    match = _heading(line)
    return next(section for section in Section if match.groupdict().get(section.name)) if match else None


def is_about_the_recipe(line: Line) -> bool:
    """As "Serves 4" and "Prep time: 10 minutes" are."""
    return len(line.text) < 120 and bool(_FIGURE.match(line.text) or yields_in(line.text))


def _heading(line: Line) -> re.Match[str] | None:
    if line.marker in (Marker.BULLET, Marker.NUMBER) or (line.wrapped and line.text[0].islower()):
        return None
    match = _HEADING.fullmatch(line.text)
    if match and match["rest"]:  # "Note: …" is one note, and "Preparation: 10 min" a time
        return match if match["INGREDIENTS"] or (match["METHOD"] and is_instruction(match["rest"])) else None
    return match


def sort_lines(lines: list[Line], first: Section = Section.OPENING) -> dict[Section, list[Line]]:
    """`first` is the section that the lines begin in."""
    runs = (first is Section.OPENING and _recipemd_runs(lines)) or _headed_runs(lines, first)
    named = {section for section, _ in runs}
    sorted_lines: dict[Section, list[Line]] = defaultdict(list)
    for (section, run), (following, _) in zip(runs, [*runs[1:], (None, [])], strict=True):
        allowed: tuple[Section, ...] = (section,)
        if section is Section.OPENING and Section.INGREDIENTS not in named:
            allowed = _GUESSED
        elif section is Section.OPENING and Section.METHOD not in named and not _has_method(runs):
            allowed = (Section.OPENING, Section.METHOD)
        elif section is Section.INGREDIENTS and following is not Section.METHOD:
            allowed = (Section.INGREDIENTS, Section.METHOD)
        content: list[Line] = []
        for line in run:
            (sorted_lines[Section.OPENING] if _is_aside(section, line) else content).append(line)
        for line, guess in zip(content, _guess(content, allowed), strict=True):
            sorted_lines[guess].append(line)
    return sorted_lines


def _is_aside(section: Section, line: Line) -> bool:
    return section is not Section.UNWANTED and is_about_the_recipe(line)


def _has_method(runs: list[tuple[Section, list[Line]]]) -> bool:
    return any(is_instruction(line.text) for section, run in runs if section is Section.INGREDIENTS for line in run)


def _recipemd_runs(lines: list[Line]) -> list[tuple[Section, list[Line]]]:
    """RecipeMD has no headings: a rule opens the list, and another closes it."""
    rules = [index for index, line in enumerate(lines) if line.marker is Marker.RULE]
    if len(rules) < 2 or any(section_named(line) in _GUESSED for line in lines[: rules[1]]):
        return []
    listed = lines[rules[0] + 1 : rules[1]]
    if not all(line.marker in (Marker.BULLET, Marker.HEADING) or line.indent for line in listed):
        return []
    rest = _headed_runs(lines[rules[1] + 1 :], Section.METHOD)
    return [(Section.OPENING, lines[: rules[0]]), (Section.INGREDIENTS, listed), *rest]


def _headed_runs(lines: list[Line], main: Section) -> list[tuple[Section, list[Line]]]:
    runs: list[tuple[Section, list[Line]]] = [(main, [])]
    for line in lines:
        section, run = runs[-1]
        if (named := section_named(line)) and (match := _heading(line)):
            main = named if named in _GUESSED else main
            # A part's name stands above its own "Ingredients".
            moved = [run.pop()] if run and run[-1].marker is Marker.HEADING and named is Section.INGREDIENTS else []
            runs.append((named, moved + _said_in_heading(line, match)))
        elif section not in _GUESSED and _resumes(section, main, line):
            runs.append((main, [line]))
        elif line.marker is not Marker.RULE:
            run.append(line)
    return runs


def _resumes(section: Section, main: Section, line: Line) -> bool:
    """Whether the line is past the end of a side section that no heading closes."""
    if section is Section.NOTES:
        return main is Section.METHOD and line.marker is not Marker.BULLET and line.text[:5].lower() == "step "
    return is_instruction(line.text) and ends_sentence(line.text) and line.marker is not Marker.BULLET


def _said_in_heading(line: Line, match: re.Match[str]) -> list[Line]:
    said = [Line(match["part"].strip().capitalize(), Marker.HEADING)] if match["part"] else []
    if match["aside"] and yields_in(match["aside"]):
        said.append(Line(match["aside"]))
    if match["rest"] and match["INGREDIENTS"]:
        return said + [Line(item, Marker.BULLET) for item in _items(match["rest"].rstrip("."))]
    return [*said, replace(line, raw=match["rest"], marker=Marker.NONE)] if match["rest"] else said


def _items(text: str) -> list[str]:
    """A list that was written on one line. The ", chopped" after an item stays with it."""
    items: list[list[str]] = []
    for piece in re.split(r"[,;] ", text):
        if items and not starts_with_amount(piece) and not find_foods(piece):
            items[-1].append(piece)
        else:
            items.append([piece.removeprefix("and ")])
    return [", ".join(item) for item in items]


def _guess(lines: list[Line], allowed: tuple[Section, ...]) -> list[Section]:
    """The likeliest section for each line, starting from the first allowed (a Viterbi search)."""
    if len(allowed) == 1:
        return [allowed[0]] * len(lines)
    totals = {section: 0.0 if section is allowed[0] else _NEVER for section in allowed}
    trail = []
    counted = [line.after_gap for line in lines[1:] if starts_with_amount(line.text)]
    tight = 2 * sum(counted) <= len(counted) and any(line.after_gap for line in lines[1:])
    for above, line, below in zip([None, *lines], lines, [*lines[1:], None], strict=False):
        joined = above and line.marker is Marker.NONE and line.wrapped and breaks_mid_sentence(above.text, line.text)
        likeness = dict.fromkeys(allowed, 0.0) if joined else _likeness(line)
        alone = line.after_gap and (not below or below.after_gap) and line.marker is Marker.NONE
        if tight and alone and not joined and not starts_with_amount(line.text):
            likeness[Section.INGREDIENTS] -= 2.0  # the list is set close, and this paragraph stands apart
        natural = not above or line.after_gap or line.marker is not above.marker
        change = _NEVER if joined else 0.0 if natural else -4.0 if tight else -1.5
        change -= 2.0 if above and (above.marker is Marker.HEADING or above.text.endswith(":")) else 0.0
        best = {
            section: max(
                (total + (0.0 if earlier is section else _CHANGE.get((earlier, section), _NEVER) + change), -order)
                for order, (earlier, total) in enumerate(totals.items())
            )
            for section in allowed
        }
        totals = {section: best[section][0] + likeness[section] for section in allowed}
        trail.append({section: allowed[-best[section][1]] for section in allowed})
    section = max(reversed(allowed), key=totals.__getitem__)
    guesses = []
    for came_from in reversed(trail):
        guesses.append(section)
        section = came_from[section]
    return guesses[::-1]


def _likeness(line: Line) -> dict[Section, float]:
    text, labelled = without_step_label(line.text)
    words, closed = len(text.split()), ends_sentence(text)
    listed = line.marker in (Marker.BULLET, Marker.NUMBER)
    if labelled and (not text or words > 4 or is_instruction(text) or line.text[0].isalpha()):
        scores = (-3.0, -2.0, 3.0) if text or line.text[0].isalpha() else (-1.0, 0.0, 0.5)
    elif starts_with_amount(line.text) and (
        words <= 12 or (words <= 35 and not closed) or line.marker is Marker.BULLET
    ):
        scores = (-1.0, 3.0, 0.0)
    elif line.marker is Marker.HEADING or (text.endswith(":") and words <= 8):
        scores = (0.0, 0.1, 0.1)
    elif is_instruction(text):
        scores = (0.0, -1.5, 3.0) if closed or words > 7 else (0.0, 0.0, 1.2)
    elif closed and words > 6:
        scores = (-1.0 if listed else 1.1, -1.5, 1.0)
    elif words <= 14:
        scores = (0.0, 1.5 if find_foods(text) and not closed else 0.3, 0.2)
    else:
        scores = (0.5, 0.0, 0.5)
    numbered = 1.0 if line.marker is Marker.NUMBER else 0.0
    return {Section.OPENING: scores[0], Section.INGREDIENTS: scores[1], Section.METHOD: scores[2] + numbered}
