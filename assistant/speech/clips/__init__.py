"""A short conversation in synthetic speech, for `sous demo` and `sous doctor`. scripts/make_clips.py makes it."""

import json
from dataclasses import dataclass
from pathlib import Path

DEMO_RECIPE = "pecan-sticky-buns"
INDEX = "index.jsonl"


@dataclass(frozen=True)
class Clip:
    path: Path
    text: str
    speaker: str
    human: bool


def demo_clips() -> tuple[Clip, ...]:
    """The cook's side of a conversation about `DEMO_RECIPE`, in order."""
    return read_clips(Path(__file__).parent / INDEX)


def read_clips(index: Path) -> tuple[Clip, ...]:
    rows = map(json.loads, index.read_text(encoding="utf-8").splitlines())
    return tuple(Clip(index.parent / row["file"], row["text"], row["speaker"], row["human"]) for row in rows)
