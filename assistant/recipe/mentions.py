"""Where a sentence names an ingredient, and what the words around the name say about it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction

from assistant.recipe.foods import Food, find_foods, food_named, name_key
from assistant.recipe.matching import LONGEST_NAME, Fit, ListIndex
from assistant.recipe.model import Amount, Mark
from assistant.recipe.units import UNITS, Dimension
from assistant.recipe.vocabulary import (
    ADDING,
    DESCRIBING,
    DETERMINERS,
    FORMS,
    FUNCTION_WORDS,
    PARTS,
    VERBS,
    VESSELS,
    bare_verb,
)


class Role(Enum):
    ADDED = auto()  # "stir in the flour"
    HANDLED = auto()  # "chop the onion"
    PLACE = auto()  # "over the yeast"
    TALK = auto()  # "until the butter melts"


@dataclass
class Mention:
    """Filled in by stages: the words here, the line in linking.py, and the amount in sharing.py."""

    start: int
    end: int
    name: str
    food: Food | None
    fits: dict[int, Fit]
    role: Role = Role.ADDED
    verb: str = ""
    definite: bool = False  # "the butter"
    mark: Mark | None = None  # its amount in this sentence
    portion: str = ""
    share: Fraction | None = None  # of the whole line
    incidental: bool = False  # for greasing, dusting or serving
    given: bool = False
    place: tuple[int, int] = (0, 0)  # step and sentence
    part: str = ""
    line: int | None = None
    sure_of_line: bool = False
    amount: Amount | None = None
    again: bool = False
    modifiers: set[str] = field(default_factory=set)


_WORD = re.compile(r"[^\W\d_]+(?:['’][a-z]+)?")
_TOKEN = re.compile(r"[^\W\d_]+(?:['’][a-z]+)?|[,;:()]")
_NEXT_WORD = re.compile(r"[ -]([^\W\d_]+)")
# After a food's name, these make it the name of something else.
_COMPOUNDS = (VESSELS | PARTS) - {"drizzle", "dip", "garnish", "rub"} | frozenset(
    ["mixture", "mixtures", "mix", "knife", "hook", "wash", "layer", "layers", "bath", "grinder", "mill", "press", "peeler", "masher", "cutter", "scoop", "grater", "paper", "liquid", "fat", "grease", "drippings", "juices", "flavor", "flavour", "side", "maker", "machine", "board", "cooking", "shells", "bag", "tester", "liners", "ball", "balls", "blend", "solution", "free", "like", "sized", "size"]
)
_FROM_AMOUNT = re.compile(
    r"\.?\)? ?(?P<each>each:? )?(?:(?:more|of|the|your|an?|remaining|reserved|x) )*(?:\([^()]{0,30}\) (?:of )?)?"
    r"(?P<words>(?:[^\W\d][\w'’%-]* ){0,3})",
    re.IGNORECASE,
)
_TO_AMOUNT = re.compile(r" ?\((?:about |approx\.? )?")
_PORTION = re.compile(
    r"\b(?:(?P<remaining>remaining|leftover|reserved|other half(?: of)?|last(?: of)?)|(?P<rest>rest|remainder|balance)(?: of)?|"
    r"(?P<half>half)(?: of)?|(?P<some>some|most|part|little|bit|few|more|extra|additional|another|enough|any|much|"
    r"sprinkle of|sprinkling of|drizzle of|splash of|touch of|squeeze of|layer of|spoonfuls? of|ladle(?:ful)? of|dusting of|"
    r"handfuls? of|pinch(?:es)? of|portion of|amount of|couple|each)(?: of)?) (?:(?:the|your) )?$"
)
_SHARE_NAMES = {Fraction(1, 2): "half", Fraction(1, 3): "third", Fraction(1, 4): "quarter"}
_PER_ITEM_AFTER = re.compile(
    r"[^.;,]{0,45}?\b(?:(?:in|into|on|onto|to|for|over|of) each|per|apiece)\b|,?[^.;,]{0,12}at a time"
)
_PER_ITEM_BEFORE = re.compile(r"\b(?:each|every)\b(?! addition| time| side)[^.;,]*$")
_INCIDENTAL = re.compile(
    r"\b(?:greas|dust|garnish|serv(?:e|ing) with|to taste|if (?:needed|necessary|desired)|surface)"
)
_CONDITIONS = frozenset(
    ["until", "till", "once", "when", "while", "if", "as", "because", "so", "before", "after", "unless", "since", "whether", "that", "which"]
)
_PLACES = frozenset(["over", "onto", "on", "into", "to", "from", "of", "around", "through", "under", "off", "for", "against", "between", "among", "across"])
_HANDING_OVER = frozenset({"place", "set", "arrange", "lay", "transfer", "serve", "fill", "bring", "dip", "grease"})


def find_mentions(text: str, marks: Sequence[Mark], index: ListIndex) -> list[Mention]:
    lower = text.lower() if len(text.lower()) == len(text) else text
    amounts = [mark for mark in marks if isinstance(mark.fact, Amount)]
    mentions: list[Mention] = []
    for start, end, food in _names(text, marks, index):
        floor = max([mentions[-1].end if mentions else 0, *(mark.end for mark in marks if mark.end <= start)])
        if start < floor or _is_something_else(lower, start, end, floor):
            continue
        fits = index.fits(text[start:end], food)
        start, end = _widened(lower, start, end, floor, [index.words[line] for line in fits], marks)
        mention = Mention(start, end, text[start:end], food, fits, modifiers=set(name_key(text[start:end])))
        _find_amount(mention, text, amounts, floor, mentions[-1] if mentions else None)
        _find_portion(mention, lower)
        _find_role(mention, lower)
        if food or fits or mention.mark:
            mentions.append(mention)
    return mentions


def _names(text: str, marks: Sequence[Mark], index: ListIndex) -> Iterator[tuple[int, int, Food | None]]:
    """Names from the food list, from this recipe's own list, and whatever else is measured. The longest wins."""
    spans: dict[int, tuple[int, Food | None]] = {start: (end, food) for start, end, food in find_foods(text)}
    words = list(_WORD.finditer(text))
    stems = [name_key(word[0]) for word in words]
    for first, word in enumerate(words):
        key: tuple[str, ...] = ()
        for last in range(first, min(len(words), first + LONGEST_NAME)):
            if last > first and text[words[last - 1].end() : words[last].start()] not in (" ", "-"):
                break
            key += stems[last]
            end = words[last].end()
            if index.knows(key) and end > spans.get(word.start(), (0, None))[0]:
                inner = [food for _, stop, food in find_foods(text[word.start() : end]) if word.start() + stop == end]
                spans[word.start()] = (end, inner[0] if inner else None)
    for mark in marks:
        if (span := _measured_name(text, mark)) and not any(span[0] <= start <= span[1] for start in spans):
            spans[span[0]] = (span[1], None)
    at = 0
    for start, (end, food) in sorted(spans.items()):
        within_fact = any(mark.start < end and start < mark.end for mark in marks)
        modifies_next = (
            text[end : end + 1] == " " and end + 1 in spans and _is_one_name(text, start, spans[end + 1][0], index)
        )
        if start >= at and not within_fact and not modifies_next:
            yield start, end, food
            at = end


def _is_one_name(text: str, start: int, end: int, index: ListIndex) -> bool:
    """Two foods side by side are one ("pecan halves", "cherry jam") unless a list lost its comma."""
    first, _, last = text[start:end].rpartition(" ")
    if last.lower() in FORMS:
        return False
    lines, others = index.fits(first, food_named(first)), index.fits(last, food_named(last))
    return not lines or not others or bool(lines.keys() & others.keys())


def _measured_name(text: str, mark: Mark) -> tuple[int, int] | None:
    """The "gochugaru" of "2 tbsp gochugaru", which no list knows."""
    if not isinstance(mark.fact, Amount) or not mark.fact.unit or UNITS[mark.fact.unit].dimension is Dimension.PIECE:
        return None
    opening = re.compile(r"(?: of)?(?: the)?", re.IGNORECASE).match(text, mark.end)
    start = end = opening.end() if opening else mark.end
    for _ in range(3):
        word = _NEXT_WORD.match(text, end)
        if not word or word[1].lower() in FUNCTION_WORDS | VERBS or (end > start and word[1].endswith("ly")):
            break
        if word[1].lower() in _COMPOUNDS | PARTS or word[1].lower() in ("measure", "measuring", "portions", "total"):
            return None
        end = word.end()
    named = end > start and text[start] == " " and not set(text[start:end].lower().split()) <= DESCRIBING
    return (start + 1, end) if named else None


def _is_something_else(lower: str, start: int, end: int, floor: int) -> bool:
    following = _NEXT_WORD.match(lower, end)
    after = following[1] if following else ""
    if after in _COMPOUNDS or (following and lower[end] == "-"):
        return True
    before = _TOKEN.findall(lower[max(0, start - 30) : start])[-1:]
    name = lower[start:end]
    if name == "water" and before and before[0] in ("pasta", "cooking", "soaking", "running"):
        return True
    if name not in VERBS and name not in ("salt", "pepper", "juice", "spice", "ice", "sandwich"):
        return False
    measured = floor > 0 and lower[floor:start] == " " and lower[floor - 1] != ","
    opens = not before and not measured
    could_be_verb = not before or before[0] in (",", ";", ":", "and", "then", "to") or before[0].endswith("ly")
    takes_object = after in DETERMINERS or after in ("it", "them") or (name == "cream" and after == "together")
    return (
        (could_be_verb and takes_object and not measured)
        or (opens and name in VERBS)
        or (could_be_verb and after in ("parchment", "generously", "lightly", "well"))
    )


def _widened(
    lower: str, start: int, end: int, floor: int, lines: list[set[str]], marks: Sequence[Mark]
) -> tuple[int, int]:
    """Takes in "finely chopped" before a name and "leaves" after it."""
    for word in reversed(list(_WORD.finditer(lower, max(floor, start - 60), start))):
        own = any(set(name_key(word[0])) <= line for line in lines) and word[0] not in FUNCTION_WORDS | VERBS
        opens_clause = word[0] in VERBS and re.search(r"(?:^|[,;:] |\b(?:then|to) )$", lower[: word.start()][-6:])
        describes = (word[0] in DESCRIBING or own) and word[0] not in ("extra", "additional", "remaining", "half")
        virgin = word[0] == "extra" and lower[start : start + 6] == "virgin"
        if lower[word.end() : start] not in (" ", "-") or not (describes or virgin) or opens_clause:
            break
        start = word.start()
    form = _NEXT_WORD.match(lower, end)
    if form and form[1] in FORMS and not any(mark.start < form.end() and end < mark.end for mark in marks):
        end = form.end()
    return start, end


def _find_amount(mention: Mention, text: str, amounts: list[Mark], floor: int, previous: Mention | None) -> None:
    before = next((mark for mark in amounts if mark.end == floor), None)
    joint = before and _FROM_AMOUNT.fullmatch(text, before.end, mention.start)
    if (
        before
        and joint
        and not set(joint["words"].lower().split()) & (FUNCTION_WORDS | _COMPOUNDS | ADDING - DESCRIBING)
    ):
        amount = before.fact
        assert isinstance(amount, Amount)
        of_the_line = re.search(r"\b(?:the|your)\b", joint[0], re.IGNORECASE)
        if not amount.unit and amount.low < 1 and (of_the_line or (" of " in joint[0][:4] and " a" not in joint[0])):
            mention.portion = _SHARE_NAMES.get(amount.low, "some")
            mention.share = None if amount.high or "remaining" in joint[0] else amount.low
        elif amount.unit or amount.each or set(joint["words"].lower().split()) <= DESCRIBING:
            mention.mark = before
            if joint["words"] and not (previous and previous.mark is before):
                mention.start -= len(joint["words"])
                mention.name = text[mention.start : mention.end]
    elif previous and previous.mark and text[previous.mark.end :].lower().startswith(" each"):
        if re.fullmatch(r",? (?:and )?", text[previous.end : mention.start]):  # "1 tsp each salt and pepper"
            mention.mark = previous.mark
    opening = _TO_AMOUNT.match(text, mention.end)
    if opening and not mention.mark:
        mention.mark = next((m for m in amounts if m.start == opening.end() and text[m.end :][:1] == ")"), None)
    mark = mention.mark
    if mark and (_PER_ITEM_AFTER.match(text, mention.end) or _PER_ITEM_BEFORE.search(text[: mark.start][-50:].lower())):
        if not (previous and previous.mark is mark):
            mention.mark, mention.portion = None, "some"


def _find_portion(mention: Mention, lower: str) -> None:
    mark = mention.mark
    start = min(mention.start, mark.start) if mark else mention.start
    before = lower[max(0, start - 40) : start]
    mention.definite = before.endswith(("the ", "your "))
    found = _PORTION.search(before)
    if mark:
        if (found and found["remaining"]) or "remaining" in lower[mark.end : mention.start]:
            mention.portion = "remaining"
    elif found and not mention.portion:
        mention.portion = found.lastgroup or ""
        if mention.portion == "half":
            mention.share = Fraction(1, 2)
        elif mention.portion == "remaining" and re.search(r"(?:of|half) (?:the )?$", before[: found.start()]):
            mention.portion = "remaining" if before[: found.start()].endswith("all of the ") else "some"
    mention.incidental = bool(_INCIDENTAL.search(lower[max(0, start - 45) : mention.end + 25]))


def _find_role(mention: Mention, lower: str) -> None:
    words = _TOKEN.findall(lower[max(0, mention.start - 300) : mention.start])
    role, verb = Role.TALK, ""
    resumed = Role.TALK  # what a comma or a bracket goes back to
    aside = False
    for at, word in enumerate(words):
        previous = words[at - 1] if at else ","
        leads = previous in (",", ";", ":", "(", "and", "then", "or", "now", "to", "by", "can", "just", "first", "next")
        as_verb = bare_verb(word, VERBS) if leads or previous.endswith("ly") or (word in ADDING and not verb) else ""
        noun_like = word in DESCRIBING or (bool(verb) and word in ("butter", "cream", "flour", "oil", "zest", "brown"))
        if word in ("add", "pour", "stir", "sprinkle") and previous not in DETERMINERS and not aside:
            as_verb, noun_like = word, False
        if as_verb and not (noun_like and verb and previous != "then") and not (aside and previous in ("to", "or")):
            verb, aside = as_verb, False
            role = resumed = Role.ADDED if verb in ADDING or verb in _HANDING_OVER else Role.HANDLED
            if verb in ("cover", "coat", "season", "top", "brush", "dust", "garnish", "finish", "deglaze", "fill"):
                role = Role.HANDLED  # its object is the dish; what is added comes after "with"
        elif word in _CONDITIONS or word in ("like", "instead", "without", "not", "don't", "don’t"):
            if not (word == "as" and "well" in (previous, *words[at + 1 : at + 2])):
                role, aside = Role.TALK, True
        elif word in (";", ")") or (word == "," and aside and not verb):
            role, aside = resumed, False
        elif aside or not verb:
            continue
        elif word in ("with", "in") and role is not Role.TALK:
            role = Role.ADDED
        elif word in _PLACES and not (word == "of" and role is not Role.PLACE) and previous not in ADDING:
            role = Role.PLACE
    mention.role, mention.verb = role, verb
