"""Chooses among Whisper's readings of an utterance, and says when the choice is close.

A reading's score mixes how well it fits the sound with how usual Whisper finds the sentence. The second part is
wrong for a kitchen: it makes "next step" of any clatter, and "how many depends" of "how many pecans". So part of
it is taken out again, and what a cook is likely to say is put in its place. docs/hearing.md tells how the
weights were fitted.
"""

import math
import re
from collections import defaultdict
from dataclasses import dataclass

from assistant.language.context import Awaiting, Context
from assistant.language.intents import Ask, Intent
from assistant.language.wording import say_text
from assistant.speech.meaning import Meaning, meaning
from assistant.speech.recogniser import Heard
from assistant.speech.whisper.search import Reading

# Each clue adds its weight to the log odds of a reading.
WEIGHTS = {
    "score": 1.2,
    "grammar": 0.5,
    "grammar surprise": 0.53,
    "grammar words": 0.7,
    "free request": 0.3,
    "free surprise": 0.32,
    "talk surprise": 0.2,
    "too fast": -5.0,
    "awaited": 4.5,
    "of this step": 0.7,
    "round length": 1.0,
    "out of the blue": -0.5,
    "noise": 6.5,
    "no speech": 3.0,
}
_GREATEST_SURPRISE = 30.0
_MARGINS_SECONDS, _BRISK_SYLLABLE_SECONDS = 0.55, 0.14
_SURE, _SURE_OF_A_LENGTH, _WORTH_ASKING = 0.5, 0.75, 0.35


@dataclass(frozen=True)
class Evidence:
    readings: list[Reading]
    surprises: list[float]  # minus each reading's log probability when there is nothing to hear
    no_speech: float  # the log probability that nobody spoke
    seconds: float


@dataclass(frozen=True)
class Candidate:
    text: str
    meaning: Meaning
    clues: dict[str, float]

    @property
    def log_odds(self) -> float:
        return sum(WEIGHTS[clue] * value for clue, value in self.clues.items())


def decide(evidence: Evidence, context: Context) -> Heard | None:
    shares: dict[Meaning, float] = defaultdict(float)
    texts: dict[Meaning, str] = {}
    found = candidates(evidence, context)
    best = max(candidate.log_odds for candidate in found)
    for candidate in found:
        shares[candidate.meaning] += math.exp(candidate.log_odds - best)
        texts.setdefault(candidate.meaning, candidate.text)
    total = sum(shares.values())
    first, second, *_ = *sorted(shares, key=lambda each: -shares[each]), ()
    if not first:
        return _talk(found)
    share = shares[first] / total
    if share >= (_SURE_OF_A_LENGTH if _differ_in_length(first, second) else _SURE):
        return Heard(texts[first])
    if second and share + shares[second] / total >= _SURE:
        return Heard(texts[first], rival=texts[second])
    return Heard(texts[first], unsure=True) if share >= _WORTH_ASKING else _talk(found)


def candidates(evidence: Evidence, context: Context) -> list[Candidate]:
    """The readings in their order, and then noise."""
    found = []
    for reading, surprise in zip(evidence.readings, evidence.surprises, strict=True):
        meant, surprise = meaning(reading.text, context), min(surprise, _GREATEST_SURPRISE)
        clues = {"score": reading.score, "too fast": _haste(reading.text, evidence.seconds)}
        if not meant:
            clues |= {"talk surprise": surprise}
        elif reading.in_grammar:
            clues |= {"grammar": 1, "grammar surprise": surprise, "grammar words": len(reading.text.split())}
        else:
            clues |= {"free request": 1, "free surprise": surprise}
        found.append(Candidate(reading.text, meant, clues | (_moment(meant[0], context) if meant else {})))
    return [*found, Candidate("", (), {"noise": 1, "no speech": evidence.no_speech})]


def _talk(found: list[Candidate]) -> Heard | None:
    text = max((each for each in found if not each.meaning), key=lambda each: each.log_odds).text
    return Heard(text) if text else None


def _moment(intent: Intent, context: Context) -> dict[str, float]:
    is_answer = context.awaiting is not Awaiting.NOTHING and intent.ask.startswith("answer.")
    return {
        "awaited": is_answer or (context.ringing and intent.ask is Ask.STOP),
        "of this step": intent.seconds in context.step_waits or any(f in context.step_foods for f in intent.foods),
        "round length": bool(intent.seconds and intent.seconds % 600 == 0),
        "out of the blue": not (context.engaged or context.ringing),
    }


def _haste(text: str, seconds: float) -> float:
    """By how much, as a logarithm, the words are too many for the time."""
    syllables = len(re.findall("[aeiouy]+", re.sub(r"(?<=[^aeioul])e\b", "", say_text(text).lower())))
    return max(0.0, math.log((_MARGINS_SECONDS + _BRISK_SYLLABLE_SECONDS * syllables) / seconds))


def _differ_in_length(first: Meaning, second: Meaning) -> bool:
    """Fifteen for fifty spoils the dish, and is noticed too late."""
    return bool(second and first[0].seconds and second[0].seconds and first[0].seconds != second[0].seconds)
