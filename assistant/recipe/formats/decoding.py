"""Bytes to text, however the file was saved."""

import codecs
import re

from assistant.recipe.model import RecipeError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_UNREADABLE = (
    (rb"%PDF-", "a PDF"),
    (rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP|....ftyp(?:hei|mif|avif)", "a picture"),
    (rb"\xd0\xcf\x11\xe0", "an old Word document"),
)
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_DECLARED = re.compile(rb"<meta[^<>]{0,200}charset=[\"']?([\w-]{2,30})", re.IGNORECASE)


def decode(data: bytes, declared: str = "") -> str:
    """`declared` is the character set that a server named. Valid UTF-8 outranks it, since servers are often wrong."""
    for signature, kind in _UNREADABLE:
        if re.match(signature, data, re.DOTALL):
            raise RecipeError(f"it is {kind}; copy the recipe's text into a file, or paste it")
    wide = next((name for mark, name in _MARKS if data.startswith(mark)), None) or _unmarked_utf16(data[:400])
    text = data.decode(wide, "replace") if wide else _narrow(data.removeprefix(codecs.BOM_UTF8), declared)
    text = text.rstrip("\x00\x1a")
    if len(_CONTROL.findall(text, 0, 8000)) > min(len(text), 8000) // 50:
        raise RecipeError("it is not text, or any kind of file that sous reads")
    return text


def _unmarked_utf16(start: bytes) -> str | None:
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) // 3 and min(even, odd) <= len(start) // 40:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _narrow(data: bytes, declared: str) -> str:
    text = data.decode("utf-8", "surrogateescape")
    if not _STRAY_BYTE.search(text):
        return text
    if meta := _DECLARED.search(data[:4000]):
        declared = declared or meta[1].decode()
    if declared and not re.match(r"(?i)utf|iso-?8859-1$|latin|us-ascii", declared):
        try:
            return data.decode(declared, "replace")
        except (LookupError, UnicodeError):
            pass
    if _is_mac_roman(data):
        return data.decode("mac_roman")
    # Byte by byte, because a UTF-8 file that one old program has edited holds both.
    return _STRAY_BYTE.sub(lambda stray: bytes([ord(stray[0]) - 0xDC00]).decode("cp1252", "ignore"), text)


def _is_mac_roman(data: bytes) -> bool:
    """By degree signs, apostrophes, dashes and accents that would be nonsense in Windows-1252."""
    mac = re.findall(rb"\d\xa1|[a-z][\xd5\x8e\x8f\x8d\x88\x9f]|[\d ][\xd0\xd1][\d ]|[\r\n]\xa5", data)
    windows = re.findall(rb"\d ?[\xb0\xba]|[a-z][\x92\xe0-\xfc]|[\xbc-\xbe]|[\d ][\x96\x97]|[\r\n]\x95", data)
    return len(mac) > len(windows)
