"""Timer commands in any wording: the name and the lengths are taken out, and what is left says what to do."""

import re
from dataclasses import dataclass, field

from assistant.language.intents import Ask, Intent, TimerRef
from assistant.language.lexicon import ORDINALS, is_common, word_set
from assistant.language.parsing.clause import Clause, Span, shape_of
from assistant.language.parsing.slots import named_at

_ANCHORS = ("timer", "timers", "alarm", "alarms", "countdown", "reminder")
_OWNERS = ("the", "my", "a", "an", "our", "another", "that", "this")
_NAMING = re.compile(r"(?:called|named|labelled|titled|(?:and )?(?:call|name|label) it|with the (?:name|label)) ")
_LONGEST_NAME = 4
_LONGEST_TIMER_IN_MINUTES = 999

_LESS = "subtract|decrease|reduce|shorten|deduct|minus|less|fewer|shorter|knock|shave|lower"
_REMOVE = "remove|delete|take|took|rid|drop|cut"
_MORE = "increase|extend|lengthen|extra|more|longer|plus|additional|further|snooze|bump"
_CANCEL = (
    "cancel|cancelled|delete|clear|remove|end|kill|forget|wipe|drop|rid|erase|scrap|discard|abort|terminate|"
    "disable|ditch|trash|eliminate|quit|close|deactivate|not need|not want|no longer|never mind|no more|take away"
)
_START = "set|start|create|make|begin|run|get|need|want|give|put|turn on|fix|new|add|activate|initiate|use|like|do|open"
# The first that fits wins.
_ACTIONS = [
    (ask, re.compile(pattern))
    for ask, pattern in (
        (Ask.HELP, r"^how (do|can) i (set|start|use|cancel)"),
        (Ask.TIMER_RENAME, r"\brename\b|\bchange the name\b|^(call|name|label) (it|the|my|this|that)\b"),
        (Ask.TIMER_LIST, r"^(what|which|list|how many|any|do i have|are there|is there)\b.*\btimers\b"),
        (Ask.TIMER_STATUS, r"^(how|what|when|where|which|is|are|has|did|do (i|we) have|am i)\b(?! about)|how (much|many|long)"),
        (Ask.TIMER_SUBTRACT, rf"\b({_LESS})(d|ed)?\b|\b({_REMOVE})d?\b.*\b(CHANGE|time (from|off))|CHANGE .*({_REMOVE})"),
        (Ask.TIMER_ADD, rf"\b(?<!any )(?<!no )(?!(extra|more|additional|longer) timer)({_MORE})(d|ed)?\b|\badd(ed)?\b.*\b(to|on|onto|time)\b|another CHANGE (to|on)\b"),
        (Ask.TIMER_ADD, r"\badd (another )?CHANGE( for)?( timer)?$|^give .* another CHANGE"),
        (Ask.TIMER_CHANGE, r"\b(change|update|adjust|modify|reset|restart|switch|edit)\b.* CHANGE|^make (the|my|that) .*CHANGE"),
        (Ask.TIMER_RESTART, r"\b(restart|reset|redo|repeat)\b|\bover\b|from the (start|beginning|top)"),
        (Ask.TIMER_RESUME, r"\b(resumed?|unpaused?|un pause|continued?|unfreeze|reactivate|again|back (on|up)|carry on|keep)\b"),
        (Ask.TIMER_PAUSE, r"\b(paused?|suspend(ed)?|hold|freeze|halt|interrupt|temporarily)\b|\bstop\b.*for (now|a moment|a bit)"),
        (Ask.TIMER_START, r"^(set|start|create|make|begin|put)\b.*(CHANGE|CLOCK)"),
        (Ask.TIMER_CANCEL, rf"\b({_CANCEL})(d|ed)?\b"),
        (Ask.TIMER_STOP, r"\b(stop|stopped|silence|dismiss|mute|shut)\b|\b(turn|switch|take)\b.*\boff\b|timers? off"),
        (Ask.TIMER_STATUS, r"\b(status|check|show|list|left|remaining|remains?|update|see|read|display|progress|tell)\b"),
        (Ask.TIMER_START, rf"\b({_START})\b|CHANGE|CLOCK|LENGTH"),
    )
]  # fmt: skip
_TELL_ME = r"(remind|tell|alert|notify|wake|ping|warn|buzz) (me|us)( up)?|let (me|us) know"
_WITHOUT_THE_WORD = [
    (ask, re.compile(pattern), needs)
    for ask, pattern, needs in (
        (Ask.TIMER_START, rf"({_TELL_ME}) (?!.*you)(.* )?((in|after|when|once) .*CHANGE|at CLOCK|when it is CLOCK)( .*)?", ""),
        (Ask.TIMER_START, r"(start |begin )?count(ing)?( down)?( from| for)? CHANGE|start timing( .*)?", ""),
        (Ask.TIMER_START, r"(set|time)( another| a| me| it| this)?( for)? CHANGE( for .*)?", ""),
        (Ask.TIMER_START, r"time (it|this|that)( step)?( for me)?|time the \w+( for CHANGE)?", "engaged"),
        (Ask.TIMER_ADD, r"add( on)?( another)? CHANGE( more)?( (to|on)( it| that| the)?)?", ""),
        (Ask.TIMER_ADD, r"(give (it|them|the)|(it|they) needs?|i need) (another CHANGE|CHANGE (more|longer))", "timers"),
        (Ask.TIMER_ADD, r"(give (it|them|the)|(it|they) needs?) CHANGE( more)?|CHANGE (more|longer)", "engaged timers"),
        (Ask.TIMER_SUBTRACT, r"(take( off| away)?|subtract|remove|knock( off)?) CHANGE( off| from)( it| that| the)?", ""),
        (Ask.TIMER_STATUS, r"(.* )?(how (long|much longer|much time|many minutes)|time) .*(left|remaining|to go).*", "timed"),
        (Ask.TIMER_STATUS, r"(how (long|much longer|much time) (is )?on|check( on)?|how (is|are))( the| my)?( doing)?", "name"),
        (Ask.TIMER_STATUS, r"how much (longer|more time) (for|until|do|does)( the| my)?( need| have| (is|are) done)?", "name"),
        (Ask.TIMER_PAUSE, r"pause( the| my)?( NUMBER)?", "name"),
        (Ask.TIMER_RESUME, r"(resume|unpause)( it| that| the| my)?( NUMBER)?", "timers"),
        (Ask.TIMER_CANCEL, r"(cancel|delete)( the| my)?( NUMBER)?", "name"),
        (Ask.TIMER_RESTART, r"(restart|reset)( the| my)?( NUMBER)?", "name"),
        (Ask.TIMER_PAUSE, r"pause (it|that|them)", "engaged timers"),
        (Ask.TIMER_CANCEL, r"(cancel|delete) (it|them|them all|both|everything|the \w+ NUMBER)", "engaged timers"),
        (Ask.TIMER_CHANGE, r"(change|set|reset) (it|that) to CHANGE", "engaged timers"),
        (Ask.TIMER_SUBTRACT, r"CHANGE less", "engaged timers"),
        (Ask.TIMER_START, r"put CHANGE on( the clock)?", ""),
        (Ask.TIMER_RESTART, r"(restart|reset) (it|that)", "engaged timers"),
        (Ask.TIMER_RENAME, r"(call|name|rename) (it|that)( .*)?", "engaged timers"),
    )
]  # fmt: skip


@dataclass
class _Reading:
    """A clause as it is taken apart. `rest` is what has not been given a meaning yet."""

    rest: list[Span]
    name: str = ""
    new_name: str = ""
    errand: tuple[str, ...] = ()
    length: int | None = None
    changes: list[int] = field(default_factory=list)

    @property
    def anchor(self) -> int | None:
        return next((at for at, span in enumerate(self.rest) if not span.kind and span.value in _ANCHORS), None)

    def word(self, at: int) -> str:
        return self.rest[at].value if 0 <= at < len(self.rest) and not self.rest[at].kind else ""

    def take(self, start: int, end: int) -> str:
        taken = " ".join(str(span.value) for span in self.rest[start:end])
        del self.rest[start:end]
        return taken


def timer_intent(clause: Clause, ask: Ask | None = None) -> Intent | None:
    """With `ask`, a template has already said what is wanted, and only the details are read."""
    reading = _Reading([_time_as_timer(span, clause) for span in clause.figures])
    _take_new_name(reading)
    _take_name(reading, clause)
    _take_lengths(reading)
    shape = shape_of(reading.rest)
    # "Two more minutes" is one span, which hides the word that matters.
    hidden = [w for s in clause.figures if s.kind == "duration" for w in clause.words[s.start : s.end]]
    if modifier := re.search(rf"\b({_MORE}|{_LESS})\b", " ".join(hidden)):
        shape = shape.replace("CHANGE", "CHANGE more" if modifier[0] in _MORE else "CHANGE less")
    ask = ask or (_ask_without_the_word(shape, reading, clause) if reading.anchor is None else _ask(shape, reading))
    return ask and _intent(ask, reading, clause, shape)


def _time_as_timer(span: Span, clause: Clause) -> Span:
    """People say, and recognisers hear, "time" for "timer"."""
    pattern = r"^(set|start|cancel|pause|resume|delete)( a| the| my)?( \w+)? time\b|\b(to|from) my( \w+)? time$"
    is_timer = span.value == "time" and re.search(pattern, clause.text) and "timer" not in clause.words
    return Span("", span.start, span.end, "timer") if is_timer else span


def _ask(shape: str, reading: _Reading) -> Ask | None:
    unknown = [span for span in reading.rest if not span.kind and not is_common(span.value)]
    if len(unknown) > 1 or re.search(r"\b(he|she|they|his|her|their|was|were|had|went|said|forgot)\b|^i set", shape):
        return None
    ask = next((ask for ask, pattern in _ACTIONS if pattern.search(shape)), None)
    is_statement = re.match(r"(it|that|this|there|you|timers|a timer) (is|are|have|has|never|always)\b", shape)
    if is_statement or (unknown and ask in (Ask.TIMER_STATUS, Ask.TIMER_START) and "CHANGE" not in shape):
        return Ask.TIMER_STATUS if re.match("how (long|much|many)", shape) else None
    if re.search(r"\b(do not|never) (?!need|want|mind)", shape):
        return None
    return ask or (Ask.TIMER_STATUS if re.fullmatch("(the |my )?timers", shape) else None)


def _ask_without_the_word(shape: str, reading: _Reading, clause: Clause) -> Ask | None:
    context = clause.context
    known = all(span.kind or is_common(span.value) for span in reading.rest)
    conditions = {
        "engaged": context.engaged,
        "timers": context.timer_count > 0,
        "name": bool(reading.name) and context.timer_count > 0,
        "timed": known and context.timer_count > 0 and not {"steps", "recipe", "you"} & set(clause.words),
    }
    fitting = (ask for ask, pattern, needs in _WITHOUT_THE_WORD if pattern.fullmatch(shape) and all(conditions[need] for need in needs.split()))  # fmt: skip
    ask = next(fitting, None)
    if ask is Ask.TIMER_START and not reading.name:
        _take_errand(reading)
    return ask


def _take_errand(reading: _Reading) -> None:
    """ "Remind me in ten minutes to check the rice" is a rice timer that says what to do."""
    words = [reading.word(at) for at in range(len(reading.rest))]
    lead = next((at for at, word in enumerate(words) if word in ("to", "about", "for", "the")), None)
    if lead is None:
        return
    said = list(re.split(r" (?:in|at|after|for) $|  ", " ".join(words[lead + 1 :]) + " ")[0].split())
    said = said[:-1] if said and said[-1] in ("in", "at", "after", "for") else said
    is_errand = words[lead] == "to"
    things = [word for word in said[is_errand:] if word not in word_set("function") | word_set("timer_words")]
    reading.name = " ".join((things or said[:1])[:_LONGEST_NAME])
    reading.errand = tuple(said) if is_errand else ()


def _take_new_name(reading: _Reading) -> None:
    shape = shape_of(reading.rest)
    pattern = (
        r"((?:rename|change the name) .*?\b(?:to|as) |(?:rename|call|name|label) (?:.*\btimer|it|that) )(?:the )?[a-z]"
    )
    if found := re.match(pattern, shape):
        reading.new_name = reading.take(found[1].count(" "), len(reading.rest)).removeprefix("the ")


def _take_name(reading: _Reading, clause: Clause) -> None:
    for at, span in enumerate(reading.rest):
        known = named_at("timer_name", clause, span.start)
        is_its_verb = at == 0 and reading.word(1) != "timer" and span.value in word_set("timer_verbs")
        size = known[-1][0] - span.start if known else 0
        is_whole = not any(_is_name_word(reading.word(side)) for side in (at - 1, at + size))
        if known and not span.kind and not is_its_verb and is_whole:
            reading.name = reading.take(at, at + size)
            return
    if (anchor := reading.anchor) is not None:
        reading.name = _take_called(reading) or _take_before(reading, anchor) or _take_after(reading, anchor)


def _take_called(reading: _Reading) -> str:
    shape = shape_of(reading.rest)
    if not (found := _NAMING.search(shape)):
        return ""
    start = end = shape.count(" ", 0, found.end())
    while reading.word(end) and reading.word(end) not in ("for", "by", "to", "from", "at", "please", "status", "is"):
        end += 1
    name = reading.take(start, end).removeprefix("the ")
    reading.take(shape.count(" ", 0, found.start()), start)
    return name


def _take_before(reading: _Reading, anchor: int) -> str:
    start = anchor
    while anchor - start < _LONGEST_NAME and _fits_before(reading, start - 1):
        start -= 1
    return reading.take(start, anchor)


def _fits_before(reading: _Reading, at: int) -> bool:
    word = reading.word(at)
    if word == "and":
        return _is_name_word(reading.word(at - 1)) and _is_name_word(reading.word(at + 1))
    if word == "back":
        return _is_name_word(reading.word(at + 1))
    # A verb is a name only after its owner: "my run timer".
    return _is_name_word(word) or (word in word_set("timer_verbs") and reading.word(at - 1) in ("my", "the"))


def _take_after(reading: _Reading, anchor: int) -> str:
    for at in range(anchor + 1, len(reading.rest)):
        follows_a_length = reading.rest[at - 1].kind in ("duration", "clock")
        if (
            reading.word(at) == "to"
            and follows_a_length
            and reading.word(at + 1) not in ("", "go", "ring", "it", *_OWNERS)
        ):
            errand = _Reading(reading.rest[at:])
            _take_errand(errand)
            reading.errand = errand.errand
            reading.take(at, at + 1 + len(errand.errand))
            return errand.name
        if reading.word(at) in ("for", "on"):
            start = at + 1 + (reading.word(at + 1) in _OWNERS)
            start += start < len(reading.rest) and reading.rest[start].kind == "duration"
            end = start
            while end - start < _LONGEST_NAME and _fits_before(reading, end):
                end += 1
            if end > start:
                return reading.take(start, end)
    return ""


def _is_name_word(word: str) -> bool:
    lists = ("function", "timer_verbs", "timer_words")
    return bool(word) and word not in _ANCHORS and word not in ORDINALS and not any(word in word_set(n) for n in lists)


def _take_lengths(reading: _Reading) -> None:
    """A length either picks a timer out (LENGTH) or is what to set, add or take off (CHANGE)."""
    anchor = reading.anchor
    timed = [at for at, span in enumerate(reading.rest) if span.kind == "duration"]
    if not timed and anchor is not None:
        # "A timer for ten" means minutes.
        timed = [
            at
            for at, span in enumerate(reading.rest)
            if span.kind == "number" and reading.word(at - 1) in ("for", "by", "to", "add") and span.value < _LONGEST_TIMER_IN_MINUTES
        ]  # fmt: skip
    verb = shape_of(reading.rest)
    changes_by_it = len(timed) == 1 and re.search(r"\b(increase|extend|decrease|reduce|shorten|snooze|reset)\b", verb)
    for at in timed:
        span = reading.rest[at]
        seconds = span.value if span.kind == "duration" else round(span.value * 60)
        follows = anchor is not None and at - anchor in (2, 3) and reading.word(at - 1) in ("for", "of")
        picks = reading.length is None and (at + 1 == anchor or (follows and not changes_by_it))
        if picks:
            reading.length = seconds
        else:
            reading.changes.append(seconds)
        reading.rest[at] = Span("length" if picks else "change", span.start, span.end, seconds)


def _intent(ask: Ask, reading: _Reading, clause: Clause, shape: str) -> Intent:
    change = next(iter(reading.changes), None)
    if ask is Ask.TIMER_START:
        clock = next((span.value for span in reading.rest if span.kind == "clock"), (None, False))
        seconds = reading.length if change is None else change
        return Intent(ask, words=reading.errand, name=reading.name, seconds=seconds, time_of_day=clock[0], twelve_hour=clock[1])  # fmt: skip
    if ask is Ask.HELP:
        return Intent(ask, words=("timers",))
    if ask is Ask.TIMER_ADD and change is None and (count := clause.first("number")):
        change = round(count * 60)
    return Intent(ask, name=reading.new_name, seconds=change, timer=timer_ref(shape, reading.name, reading.length))


def timer_ref(shape: str, name: str, length: int | None) -> TimerRef:
    words = shape.split()
    position = next((ORDINALS[word] for word in words if word in ORDINALS), None)
    if {"last", "latest", "newest", "recent"} & set(words):
        position = -1
    every = bool({"all", "every", "both", "timers", "alarms", "everything", "them"} & set(words))
    return TimerRef(name, length, position, every and not name, recent=bool({"it", "that"} & set(words)))
