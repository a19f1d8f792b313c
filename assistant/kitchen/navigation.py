"""Moving through a recipe, and saying where the cook is."""

from dataclasses import replace
from fractions import Fraction

from assistant.kitchen import ingredient_list, recipe_timers
from assistant.kitchen.big_picture import overview
from assistant.kitchen.dish import Dish
from assistant.kitchen.phrases import counted, joined, sentence, spoken_name, step_named
from assistant.kitchen.plan import Sentence
from assistant.kitchen.progress import Move, Stage
from assistant.kitchen.search import asked_stems, best_sentence
from assistant.kitchen.state import Correctable, State, Topic
from assistant.language.intents import Intent
from assistant.language.lexicon import alike, content_stems
from assistant.language.wording import say_number

_WORDS_OF_MOVING = content_stems("go skip jump move take back ahead forward straight step part make bit read")


def read_place(state: State, dish: Dish) -> str:
    """What there is to hear where the cook now is."""
    state.topic = Topic()
    match dish.place.stage:
        case Stage.OVERVIEW:
            return overview(state, dish)
        case Stage.LISTING:
            return ingredient_list.read_group(state, dish)
        case Stage.FINISHED:
            waiting = f"You still have {counted(len(state.timers), 'timer')} set." if state.timers else ""
            return joined("That was the last step. Enjoy!", waiting)
    closing = recipe_timers.offer(state, dish, dish.part)
    if not closing and dish.progress.has_next_part():
        closing = state.hint("Say next for the rest of this step.")
    opening = _opening(dish, dish.step) if dish.place.part == 0 else ""
    return joined(opening, state.read(dish, *dish.part), closing)


def _opening(dish: Dish, number: int) -> str:
    step = dish.plan.step(number)
    return joined(*(sentence(spoken_name(words)) for words in (step_named(number), step.heading, step.title)))


def begin(state: State, dish: Dish, intent: Intent) -> str:
    if dish.step == 0:
        dish.progress.make(Move.NEXT_STEP)
    return read_place(state, dish)


def next_part(state: State, dish: Dish, intent: Intent) -> str:
    dish.progress.make(Move.NEXT)
    return read_place(state, dish)


def next_step(state: State, dish: Dish, intent: Intent) -> str:
    unread = [] if dish.finished else [each for each in dish.plan.in_step(dish.step) if each.part > dish.place.part]
    matters = any(each.passage.marks or any(not use.again for use in each.passage.uses) for each in unread)
    dish.progress.make(Move.NEXT_STEP)
    return joined("Skipping the rest of that step." if matters else "", read_place(state, dish))


def back(state: State, dish: Dish, intent: Intent) -> str:
    step = dish.step
    if not dish.progress.make(Move.BACK):
        return joined("This is the start.", read_place(state, dish) if step else "")
    lands_mid_step = dish.step != step and dish.place.part > 0
    return joined(sentence(f"The end of {step_named(dish.step)}") if lands_mid_step else "", read_place(state, dish))


def previous_step(state: State, dish: Dish, intent: Intent) -> str:
    if dish.progress.make(Move.PREVIOUS_STEP):
        return read_place(state, dish)
    return joined("This is the start.", repeat_step(state, dish, intent) if dish.step else "")


def go_to(state: State, dish: Dish, intent: Intent) -> str:
    if intent.steps:
        intent = replace(intent, number=Fraction(max(1, min(dish.plan.step_count, dish.step + intent.steps))), steps=0)
    if intent.number is None:
        found = _named_place(dish, intent)
        if not found:
            return "I can't find that step."
        dish.progress.make(Move.GO_TO, found.step, found.part)
        return joined(sentence(step_named(found.step)) if found.part else "", read_place(state, dish))
    state.correctable = Correctable(intent, state.now)
    if not (number := _numbered(dish, intent)):
        return _no_such_step(dish)
    dish.progress.make(Move.GO_TO, number, 0)
    return read_place(state, dish)


def _numbered(dish: Dish, intent: Intent) -> int | None:
    number = dish.plan.step_count if intent.number == -1 else intent.number
    return int(number) if number in range(1, dish.plan.step_count + 1) and number else None


def _no_such_step(dish: Dish) -> str:
    return f"This recipe has only {counted(dish.plan.step_count, 'step')}."


def _named_place(dish: Dish, intent: Intent) -> Sentence | None:
    """By a step's title first, then by the part of the dish that it makes, then by any of its words."""
    said = asked_stems(intent) - _WORDS_OF_MOVING
    plan = dish.plan
    for wanted in (said, frozenset().union(*map(alike, said))):
        titled = [each for each in plan.sentences if wanted & content_stems(plan.step(each.step).title)]
        making = [each for each in plan.sentences if wanted & content_stems(each.passage.part)]
        if found := [each for each in titled if each in making] or making or titled:
            return found[0]
    return best_sentence(dish, said)


def start_over(state: State, dish: Dish, intent: Intent) -> str:
    dish.progress.make(Move.START_OVER)
    state.timed_waits = frozenset(key for key in state.timed_waits if key[0] != dish.title)
    return read_place(state, dish)


def repeat_step(state: State, dish: Dish, intent: Intent) -> str:
    """From the step's start as far as it has been read, so that the cook's place stays."""
    if not dish.step:
        return overview(state, dish)
    read = [each for each in dish.plan.in_step(dish.step) if each.part <= dish.place.part]
    return joined(_opening(dish, dish.step), state.read(dish, *read), recipe_timers.offer(state, dish, dish.part))


def whole_step(state: State, dish: Dish, intent: Intent) -> str:
    """Having heard it all, the cook's "next" is the next step."""
    step = dish.step or 1 if intent.number is None else _numbered(dish, intent)
    if not step:
        return _no_such_step(dish)
    sentences = dish.plan.in_step(step)
    dish.progress.make(Move.GO_TO, step, len(dish.plan.parts(step)) - 1)
    state.topic = Topic()
    return joined(_opening(dish, step), state.read(dish, *sentences), recipe_timers.offer(state, dish, sentences))


def look_ahead(state: State, dish: Dish, intent: Intent) -> str:
    if intent.number is not None:
        number = _numbered(dish, intent)
        return _preview(state, dish, number) if number else _no_such_step(dish)
    if dish.step and not dish.finished and dish.progress.has_next_part() and "step" not in intent.words:
        following = dish.plan.parts(dish.step)[dish.place.part + 1]
        return joined("Still in this step.", state.read(dish, *following))
    if not dish.progress.has_next_step():
        return "Nothing. This is the last step."
    return joined("Coming up.", _preview(state, dish, dish.step + 1))


def _preview(state: State, dish: Dish, step: int) -> str:
    return joined(_opening(dish, step), state.read(dish, *dish.plan.parts(step)[0]))


def where(state: State, dish: Dish, intent: Intent) -> str:
    of_dish = f" in the {dish.name}" if len(state.dishes) > 1 else ""
    if dish.finished:
        return f"You've finished the last step{of_dish}."
    if not dish.step:
        return f"At the start of the {dish.name}. Say next to begin."
    parts = len(dish.plan.parts(dish.step))
    within = f", part {say_number(dish.place.part + 1)} of {say_number(parts)}" if parts > 1 else ""
    position = sentence(f"{step_named(dish.step)} of {say_number(dish.plan.step_count)}{of_dish}{within}")
    return joined(position, sentence(spoken_name(dish.plan.step(dish.step).title)))


def step_count(state: State, dish: Dish, intent: Intent) -> str:
    total, left = counted(dish.plan.step_count, "step"), dish.plan.step_count - dish.step
    if not dish.step or dish.finished:
        return sentence(total)
    if left:
        return sentence(f"{total}, with {say_number(left)} more after this one")
    return sentence(f"{total}, and this is the last")


def is_last(state: State, dish: Dish, intent: Intent) -> str:
    left = dish.plan.step_count - dish.step
    if dish.finished or not (left or dish.progress.has_next_part()):
        return "This is the last step, and that's all of it."
    if not left:
        return "This is the last step, but there's a little more of it."
    return f"Not the end yet. There {'is' if left == 1 else 'are'} {counted(left, 'more step')}."
