"""Zip and gzip, unpacked in memory and within limits. No entry's name is ever used as a path."""

import gzip
import lzma
import unicodedata
import zipfile
import zlib
from contextlib import suppress
from io import BytesIO
from typing import IO

from assistant.recipe import limits
from assistant.recipe.model import RecipeError

_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError, NotImplementedError)
_UTF8_NAME, _ENCRYPTED = 0x800, 0x1


def is_zip(start: bytes) -> bool:
    return start.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_gzip(start: bytes) -> bool:
    return start.startswith(b"\x1f\x8b")


class Unpacker:
    """Keeps count across one source, so that archives inside archives share the limits."""

    def __init__(self) -> None:
        self.entries = 0
        self.unpacked = 0

    def open_zip(self, file: IO[bytes]) -> zipfile.ZipFile:
        try:
            archive = zipfile.ZipFile(file)
        except _DAMAGE:
            raise RecipeError("the archive is damaged or incomplete") from None
        self.entries += len(archive.infolist())
        self._spend(sum(entry.file_size for entry in archive.infolist()))
        return archive

    def read(self, archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
        limits.check_size(entry.file_size, limits.DOCUMENT_BYTES)
        if entry.flag_bits & _ENCRYPTED:
            raise RecipeError("it is protected by a password")
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # zipfile would unpack these whole, whatever size the entry claims.
            raise RecipeError("it is compressed in an unusual way; unpack the archive and add the folder")
        try:
            with archive.open(entry) as file:
                return file.read(limits.DOCUMENT_BYTES)
        except _DAMAGE:
            raise RecipeError("it is damaged") from None

    def gunzip(self, data: bytes) -> bytes:
        try:
            content = gzip.GzipFile(fileobj=BytesIO(data)).read(limits.DOCUMENT_BYTES + 1)
        except _DAMAGE:
            raise RecipeError("it is damaged or incomplete") from None
        self._spend(len(content))
        limits.check_size(len(content), limits.DOCUMENT_BYTES, "unpacked, it")
        return content

    def _spend(self, size: int) -> None:
        self.unpacked += size
        self.check()

    def check(self) -> None:
        limits.check(self.entries, limits.ENTRIES, "entries")
        limits.check_size(self.unpacked, limits.UNPACKED_BYTES, "unpacked, it")


def entry_name(entry: zipfile.ZipInfo) -> str:
    name = entry.filename.replace("\\", "/")
    if not entry.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):  # a Mac writes UTF-8 without saying so
            name = name.encode("cp437").decode("utf-8")
    return unicodedata.normalize("NFC", name)
