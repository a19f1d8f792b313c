"""How much is read. Each limit is far above any real recipe, and going past one is refused at once."""

from assistant.recipe.model import LimitError

MEGABYTE = 1_000_000

TEXT_CHARACTERS = 1_000_000
WRITTEN_CHARACTERS = 3 * TEXT_CHARACTERS  # the library adds numbers and markup, and must read back all that it writes
LINES = 20_000
DOCUMENT_BYTES = 20 * MEGABYTE  # one file, page or archive entry; exports carry their photographs inside
ARCHIVE_BYTES = 1000 * MEGABYTE
UNPACKED_BYTES = 2000 * MEGABYTE
ENTRIES = 20_000
ARCHIVE_DEPTH = 3
JSON_DEPTH = 64
STEPS = 1000
INGREDIENTS = 500
TITLE_CHARACTERS = 200  # a longer title is cut, not refused
FETCH_SECONDS = 30


def check(found: int, limit: int, what: str) -> None:
    """Refuse a count that is past its limit. `what` names the things counted: "steps"."""
    if found > limit:
        raise exceeded(limit, what)


def exceeded(limit: int, what: str) -> LimitError:
    return LimitError(f"it has more than {limit:,} {what}, which is the most that sous reads")


def check_size(size: int, limit: int, what: str = "it") -> None:
    if size > limit:
        raise LimitError(f"{what} is larger than {limit / MEGABYTE:,g} MB, which is the most that sous reads")
