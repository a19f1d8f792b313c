"""Finds the requests in a transcript, among its fillers, reports and other talk."""

import re
from dataclasses import replace
from itertools import pairwise

from assistant.language.context import Awaiting, Context
from assistant.language.intents import Ask, Intent
from assistant.language.lexicon import word_set
from assistant.language.parsing.clause import Clause
from assistant.language.parsing.courtesy import beginnings, endings, is_only_filler
from assistant.language.parsing.details import intent_for
from assistant.language.parsing.keywords import by_keywords
from assistant.language.parsing.matcher import match
from assistant.language.parsing.phrasings import phrasing
from assistant.language.parsing.relevance import Relevance, foreign_words, is_an_exclamation, is_unmistakable, relevance
from assistant.language.parsing.slots import named_at
from assistant.language.parsing.timer_phrases import timer_intent
from assistant.language.parsing.transcript import Transcript
from assistant.recipe.foods import name_key

Intents = tuple[Intent, ...]

_LONGEST_REQUEST = 24
_FALSE_STARTS = ("help", "stop", "answer.n", "step.where", "setting.")
_LONGEST_FALSE_START = 7
_LONGEST_EXCLAMATION = 3
_LONGEST_ANSWER = 6
_SELF_CORRECTION = re.compile(r"(actually|no|sorry|wait|i mean)\b")
_ANOTHER_TIMER = re.compile(r"(?:and )?(?:another one|another|one) (?=for )")
_AHEAD_AND = ("ahead", "and")
_NEVER_LAST = ("for", "a", "an", "the", "and", "called")
_REPORTED = re.compile(r"\b(said|says|say|asked|asks|ask|told|tell|tells|like|wonder|wondered|know|knew|idea|sure)$")
_QUOTES = re.compile(r"\b(said|says|asked|(am|was|is|were|are) like)\b")
_REQUEST_BEGINS = re.compile(
    r"((what|how|when|which|where)(?! (i|we|you|it|they|he|she)\b)|what i do|for how|next|"
    r"now what|(can|could|should|shall|do) (i|you)|is (it|that|there)|are (they|there)|"
    r"(set|start) (a|an|the)|repeat|go to|read)\b"
)


class RequestFinder:
    """Reads stretches of one transcript, each given by its first word and the word after its last."""

    def __init__(self, transcript: Transcript, context: Context, addressed: bool) -> None:
        self._transcript = transcript
        self._words = transcript.words
        self._context = context
        self._addressed = addressed
        self._known: dict[tuple[int, int], Intents] = {}

    def read(self, start: int, end: int) -> Intents:
        if (start, end) not in self._known:
            self._known[start, end] = self._read(start, end)
        return self._known[start, end]

    def _read(self, start: int, end: int) -> Intents:
        if found := self._known_wording(start, end) or self._another_food(start, end) or self._corrected(start, end):
            return found
        if self._context.engaged and self._context.timer_count and (found := self._another_timer(start, end)):
            return found
        stops = sorted(
            at for at in self._transcript.stops if start < at < end and self._words[at - 1] not in _NEVER_LAST
        )
        if stops:
            return self._by_sentence([start, *stops, end]) or self._timer_across_stops(start, end)
        return (
            self._as_two(start, end)
            or self._after_a_pause(start, end)
            or self._freely(start, end)
            or self._after_a_report(start, end)
            or self._after_a_false_start(start, end)
            or self._after_an_exclamation(start, end)
        )

    def _clause(self, start: int, end: int, *, asked: bool = False) -> Clause:
        return Clause(self._words[start:end], self._context, asked=asked)

    def _known_wording(self, start: int, end: int) -> Intents:
        """A template, or else a row of keywords, that takes all the words but the politeness."""
        words = self._words[start:end]
        cores = [
            (words[:first], self._clause(start + first, start + last), indirect)
            for first, indirect in (beginnings(words) if len(words) <= _LONGEST_REQUEST else ())
            for last in endings(words, first)
        ]
        for reader in (match, by_keywords):
            for lead, clause, indirect in cores:
                # "I need to go back" and "can you help" are said to people too.
                if indirect and not self._context.engaged and _is_slight(clause):
                    continue
                if found := reader(clause):
                    return self._answered_too(lead, intent_for(found.ask, clause, found.unit))
        return ()

    def _another_food(self, start: int, end: int) -> Intents:
        """ "And the sugar" needs no recent answer before it if the step has sugar: measuring takes a while."""
        if (
            self._words[start : start + 2] != ("and", "the")
            or (clause := self._clause(start, end)).shape != "and the FOOD"
        ):
            return ()
        is_in_the_step = name_key(clause.first("food")) in map(name_key, self._context.step_foods)
        return (intent_for(Ask.AMOUNT, clause),) if is_in_the_step else ()

    def _another_timer(self, start: int, end: int) -> Intents:
        """ "And one for the rice"."""
        said = " ".join(self._words[start:end])
        found = _ANOTHER_TIMER.match(said)
        timed = found and timer_intent(Clause(f"set a timer {said[found.end() :]}".split(), self._context))
        return (timed,) if timed else ()

    def _corrected(self, start: int, end: int) -> Intents:
        """ "Set a timer for five minutes, actually make it six"."""
        for at in range(start + 2, end - 1):
            if _SELF_CORRECTION.match(" ".join(self._words[at:end])) and (
                first := _of_kind(self.read(start, at), "timer.")
            ):
                amending = RequestFinder(self._transcript, replace(self._context, correctable=True), self._addressed)
                if second := _of_kind(amending.read(at, end), "timer.correct"):
                    return (*first, *second)
        return ()

    def _answered_too(self, lead: tuple[str, ...], intent: Intent) -> Intents:
        """ "Okay, what's next" also silences an alarm, and "yes, and what's next" also takes the offer."""
        if intent.ask is Ask.COOK and "also" in lead:
            intent = replace(intent, another=True)
        if intent.ask.startswith(("answer", "timer", "stop", "undo")):
            return (intent,)
        if self._context.ringing and {"okay", "thanks", "thank"} & set(lead):
            return (Intent(Ask.TIMER_DISMISS), intent)
        if self._context.awaiting is Awaiting.YES_OR_NO and "yes" in lead and intent.ask.startswith("step.next"):
            return (Intent(Ask.YES), intent)
        return (intent,)

    def _freely(self, start: int, end: int) -> Intents:
        words = self._words[start:end]
        if len(words) > _LONGEST_REQUEST:
            return ()
        first, indirect = list(beginnings(words))[-1]
        last = list(endings(words, first))[-1]
        asked = end in self._transcript.questions
        clause = self._clause(start + first, start + last, asked=asked or indirect)
        # "Tell me" is politeness before a question, but it is the verb of "tell me in ten minutes".
        told = self._clause(start + first - 2, start + last) if words[first - 1 : first] == ("me",) else clause
        if timed := (told is not clause and timer_intent(told)) or timer_intent(clause):
            return (timed,)
        # The first and last words may be more than politeness: "can we eat", "is margarine okay".
        in_full = self._clause(start + first - 2 * (words[first - 1 : first] == ("we",)), end)
        found = phrasing(clause, in_full, addressed=self._addressed) or (
            told is not clause and phrasing(told, told, addressed=self._addressed)
        )
        if _answers_the_question(clause) and (not found or found[0] in (Ask.ABOUT, Ask.COOK)):
            return (intent_for(Ask.VALUE, clause),)
        return (intent_for(found[0], clause, found[1]),) if found else ()

    def _as_two(self, start: int, end: int) -> Intents:
        inside = {at for span in self._clause(start, end).spans for at in range(span.start + 1, span.end)}
        for at in range(start + 1, end - 1):
            joined = self._words[at] in ("and", "then") or at in self._transcript.pauses
            if not joined or at - start in inside or self._words[at + 1] in ("call", "name", "label"):
                continue
            if self._words[at - 1 : at + 2] == ("timers", "one", "for") or self._words[at - 1 : at + 1] == _AHEAD_AND:
                continue
            if is_only_filler(self._words[start:at]) and not self._context.ringing:
                continue
            if not (
                first := self._known_wording(start, at)
                or _of_kind(self._freely(start, at), "timer.", "amount", "substitute", "scale")
            ):
                continue
            second = self.read(at + (self._words[at] in ("and", "then")), end) or self._same_verb(start, at, end)
            if second and second[0].ask is not Ask.ABOUT:
                return _tidied([*first, *second], self._is_report(start, at))
        return ()

    def _same_verb(self, start: int, at: int, end: int) -> Intents:
        """The second half of "cancel the rice timer and the egg timer"."""
        if "timer" in " ".join(self._words[start:at]) and (found := self._another_timer(at, end)):
            return found
        words = (self._words[start], *self._words[at + 1 : end])
        timed = timer_intent(Clause(words, self._context)) if "timer" in words else None
        return (timed,) if timed else ()

    def _by_sentence(self, bounds: list[int]) -> Intents:
        sentences = [span for span in pairwise(bounds) if not self._is_only_filler(*span)]
        requests = [(span, found) for span in sentences if (found := self.read(*span))]
        if not requests:
            return self._given_the_report(bounds[0], *sentences[-1]) if len(sentences) > 1 else ()
        others = [span for span in sentences if span not in dict(requests)]
        is_quoted = any(_QUOTES.search(" ".join(self._words[start:end])) for start, end in others)
        if not self._context.engaged and (is_quoted or requests[-1][0] != sentences[-1]):
            return ()
        if any(self._is_other_talk(*span) for span in others):
            requests = [(span, found) for span, found in requests if not self._could_be_to_anyone(*span, found)]
        intents = [intent for _, found in requests for intent in found]
        return _tidied(intents, bool(requests) and self._is_report(*requests[0][0]))

    def _is_only_filler(self, start: int, end: int) -> bool:
        """ "And now?" is made of fillers, but asks something."""
        asks = end in self._transcript.questions and self._words[end - 1] in ("now", "then")
        return is_only_filler(self._words[start:end]) and not asks

    def _timer_across_stops(self, start: int, end: int) -> Intents:
        """A recogniser puts a full stop wherever the cook drew breath."""
        return _of_kind(self._freely(start, end), "timer.")

    def _after_a_pause(self, start: int, end: int) -> Intents:
        for at in sorted(at for at in self._transcript.pauses if start < at < end):
            opens_as_request = any(
                self._words[start + first] in word_set("request_openers")
                for first, _ in beginnings(self._words[start:at])
            )
            could_begin = not opens_as_request and _REQUEST_BEGINS.match(" ".join(self._words[at:end]))
            if could_begin and (found := self._following(start, at, end)):
                return found
        return ()

    def _after_a_report(self, start: int, end: int) -> Intents:
        """ "I covered the pan what now", with or without its punctuation."""
        for at in range(start + 1, end):
            after_report = _REQUEST_BEGINS.match(" ".join(self._words[at:end])) and (
                self._is_report(start, at) or (end - at > 1 and self._is_an_aside(start, at))
            )
            if (at in self._transcript.pauses or after_report) and (found := self._following(start, at, end)):
                return found
        return ()

    def _after_a_false_start(self, start: int, end: int) -> Intents:
        """ "Help what can I say", "never mind undo": of two requests with nothing between them, the second counts."""
        for at in range(start + 1, min(end, start + _LONGEST_FALSE_START)) if self._context.engaged else ():
            if (found := self._known_wording(at, end)) and _of_kind(
                self._known_wording(start, at) or self._freely(start, at), *_FALSE_STARTS
            ):
                return found
        return ()

    def _after_an_exclamation(self, start: int, end: int) -> Intents:
        """ "Oh shoot undo that". No list holds every such opening, but a clear request can stand a few words."""
        for at in range(start + 1, min(end, start + _LONGEST_EXCLAMATION + 1)) if self._context.engaged else ():
            if not is_an_exclamation(self._clause(start, at)):
                return ()
            if is_unmistakable(self._clause(at, end)):
                found = self._known_wording(at, end) or self._freely(at, end)
                if found and found[0].ask is not Ask.ABOUT:
                    return found
        return ()

    def _following(self, start: int, at: int, end: int) -> Intents:
        if _REPORTED.search(self._words[at - 1]):
            return ()
        found = self._known_wording(at, end) or self._freely(at, end) or self._given_the_report(start, at, end)
        if _of_kind(found, "substitute") and (reported := self._clause(start, at).values("food")):
            # "We're out of cilantro what can I use": the report names what is lacking.
            lacking, *offered = found[0].foods or ("",)
            found = (replace(found[0], foods=(lacking or reported[-1], *offered)),)
        is_doubtful = self._is_other_talk(start, at) or (not self._context.engaged and not self._is_report(start, at))
        return () if found and is_doubtful and self._could_be_to_anyone(at, end, found) else found

    def _given_the_report(self, start: int, at: int, end: int) -> Intents:
        """ "It's in the oven, how long do I wait": the report shows what the question is about."""
        if (
            self._context.engaged
            or self._is_other_talk(start, at)
            or relevance(self._clause(start, at)) < Relevance.PLAIN
        ):
            return ()
        reader = RequestFinder(self._transcript, replace(self._context, engaged=True), self._addressed)
        return (
            reader.read(at, end)
            if _REQUEST_BEGINS.match(" ".join(self._words[at:end])) or "else" in self._words[at:end]
            else ()
        )

    def _could_be_to_anyone(self, start: int, end: int, found: Intents) -> bool:
        if found[0].ask.startswith("timer.") and "timer" in self._words[start:end]:
            return False
        if self._context.engaged:
            return found[0].ask.startswith(("answer", "stop", "quit")) or end - start == 1
        return relevance(self._clause(start, end)) < Relevance.PLAIN and "step" not in self._words[start:end]

    def _is_other_talk(self, start: int, end: int) -> bool:
        report = Clause(self._words[start:end], replace(self._context, engaged=True))
        return not self._addressed and relevance(report) is Relevance.NONE

    def _is_an_aside(self, start: int, end: int) -> bool:
        """ "I've lost my place" before "where were we": in a conversation, everyday words about what is at hand."""
        aside = self._clause(start, end)
        is_at_hand = not {"i", "me", "my", "it", "that"}.isdisjoint(aside.words)
        return self._context.engaged and is_at_hand and len(aside.words) > 2 and not foreign_words(aside)

    def _is_report(self, start: int, end: int) -> bool:
        """Whether the words tell of cooking that has been done."""
        words = self._words[start:end]
        if re.search(r"\b(done|did|finished|ready|passed)\b", " ".join(words)):
            return not self._is_other_talk(start, end)
        is_statement = words[list(beginnings(words))[-1][0]] not in word_set("request_openers")
        report = Clause(words, replace(self._context, engaged=True))
        return is_statement and relevance(report) is Relevance.PLAIN


def _answers_the_question(clause: Clause) -> bool:
    """ "The one for the plates" and "let's say ten minutes" have what was asked for among a few other words."""
    awaiting = clause.context.awaiting
    if (
        awaiting not in (Awaiting.CHOICE, Awaiting.LENGTH)
        or len(clause.spans) > _LONGEST_ANSWER
        or "not" in clause.words
    ):
        return False
    if awaiting is Awaiting.CHOICE and any(named_at("timer_name", clause, at) for at in range(len(clause.words))):
        return True
    return bool(clause.first("duration")) and relevance(clause) is not Relevance.NONE


def _is_slight(clause: Clause) -> bool:
    return (
        len(clause.words) <= 3
        and not {"next", "step", "repeat", "timer", "undo", "read", "say"} & set(clause.words)
        and relevance(clause) < Relevance.PLAIN
    )


def _of_kind(intents: Intents, *prefixes: str) -> Intents:
    return intents if intents and intents[0].ask.startswith(prefixes) else ()


def _tidied(intents: list[Intent], opens_with_report: bool) -> Intents:
    """ "Done. What's next?" moves once, and "Done. How long?" not at all."""
    if (
        len(intents) > 1
        and intents[0].ask in (Ask.NEXT, Ask.BEGIN)
        and (opens_with_report or intents[1].ask.startswith("step."))
    ):
        intents = intents[1:]
    if len(intents) > 1:
        # An "okay" before a question is not an answer; `_answered_too` takes the "yes" that is one.
        intents = [intent for intent in intents[:-1] if intent.ask not in (Ask.YES, Ask.NO)] + intents[-1:]
        intents = [intent for intent in intents if intent.ask is not Ask.ABOUT] or intents[-1:]
    if [intent.ask for intent in intents] == [Ask.SUBSTITUTE] * 2 and not any(intents[1].foods[:1]):
        # "I have no cider. Can I use apple juice?" is one question.
        return (replace(intents[1], foods=intents[0].foods[:1] + intents[1].foods[1:]),)
    return tuple(dict.fromkeys(intents))
