"""The foods in data/foods.toml, and how to find their names in text."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files


@dataclass(frozen=True)
class Food:
    name: str
    also: tuple[str, ...] = ()
    kind: str = ""  # the general food: "sugar" for brown sugar, and for sugar itself
    grams_per_cup: int | None = None
    liquid: bool = False  # measured in milliliters, not weighed, in a metric kitchen
    shelf: str = ""  # its table in the file: "dairy", "tree-nuts"

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.also)


_WORD = re.compile(r"[^\W\d_]+(?:['’]s\b)?|&")
_WITHIN_A_NAME = re.compile(r"['’]?[\s\-‐‑]*")
_IRREGULAR = {"leaves": "leaf", "loaves": "loaf", "halves": "half", "&": "and"}


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    """One spelling for a word's singular and plural, with or without accents. It need not be a real word."""
    word = "".join(c for c in unicodedata.normalize("NFKD", word.lower()) if c.isalpha() or c == "&")
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) > 3 and not word.endswith("ss"):
        word = word.removesuffix("s")
    return re.sub(r"(?<=\w\w)(?:ie|y)$", "i", re.sub(r"(ch|sh|o|ss|x)e$", r"\1", word))


def name_key(name: str) -> tuple[str, ...]:
    """Equal for names that differ only in case, accents, hyphens or number."""
    return tuple(_stem(word) for word in _WORD.findall(unicodedata.normalize("NFC", name)))


def _load() -> Iterator[Food]:
    shelves = tomllib.loads((files(__package__) / "data" / "foods.toml").read_text("utf-8-sig"))
    for shelf, entries in shelves.items():
        for written, entry in entries.items():
            name = written.lower()
            also = tuple(other.lower() for other in entry.get("also", ()))
            yield Food(name, also, entry.get("kind", name), entry.get("cup"), entry.get("liquid", False), shelf)


FOODS: tuple[Food, ...] = tuple(_load())
_BY_KEY = {name_key(name): food for food in FOODS for name in food.names}
_BEGINNINGS = {key[:length] for key in _BY_KEY for length in range(1, len(key) + 1)}


def food_named(name: str) -> Food | None:
    """The food with exactly this name, singular or plural, American or British."""
    return _BY_KEY.get(name_key(name))


def find_foods(text: str) -> list[tuple[int, int, Food]]:
    """Each food named in the text as (start, end, food). The longest name wins: "peanut butter" is not butter."""
    words = list(_WORD.finditer(text))
    found: list[tuple[int, int, Food]] = []
    for index, word in enumerate(words):
        if (not found or word.start() >= found[-1][1]) and (match := _longest_from(index, words)):
            found.append(match)
    return found


def _longest_from(first: int, words: list[re.Match[str]]) -> tuple[int, int, Food] | None:
    key: tuple[str, ...] = ()
    longest = None
    for index in range(first, len(words)):
        word = words[index]
        key += (_stem(word[0]),)
        joined = index == first or _WITHIN_A_NAME.fullmatch(word.string, words[index - 1].end(), word.start())
        if not joined or key not in _BEGINNINGS:
            break
        if key in _BY_KEY:
            longest = (words[first].start(), word.end(), _BY_KEY[key])
    return longest
