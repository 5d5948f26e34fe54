"""Reading a user's file, however it was saved."""

import codecs
import re
from pathlib import Path

from derring.errors import Unreadable

LARGEST_FILE = 8 * 1024 * 1024
_CERTAIN = re.compile("ascii|utf-(8|16|32)", re.IGNORECASE)
# Python also has codecs that no file is saved in, such as punycode and rot-13.
_OF_FILES = re.compile("ascii|utf-(8|16|32)|cp[0-9]|iso|mac-|koi8|euc_|gb|big5|shift_jis|tis-")


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise Unreadable(f"{path}: cannot be read: {error.strerror or error}.") from None
    check_size(data, str(path), limit)
    return data


def check_size(data: bytes, name: str, limit: int = LARGEST_FILE) -> None:
    if len(data) > limit:
        most = f"{limit // 1024**2} MB" if limit >= 1024**2 else f"{limit // 1024} KB"
        raise Unreadable(f"{name}: larger than the limit of {most}.")


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path))


def encoding_of(data: bytes, name: str) -> str:
    import chardet

    if _has_stray_nul(data):
        line = data.count(b"\n", 0, data.index(b"\0")) + 1
        raise Unreadable(f"{name}: line {line} holds a NUL character, which is not text. Take it out.")
    found = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data) or 1)
    if not found["encoding"]:
        raise Unreadable(f"{name}: this is not text, or it holds control characters. Save it as UTF-8.")
    return found["encoding"]


def _has_stray_nul(data: bytes) -> bool:
    """One NUL is enough for text to be taken for UTF-16, though its line breaks are one byte wide."""
    if b"\0" not in data or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return False
    narrow = len(data) % 2 or re.search(rb"[^\0]\n([^\0]|\Z)", data)
    return (
        bool(narrow) and data.count(b"\0") < len(data) / 4 and not re.search(rb"[\x01-\x08\x0e-\x1f]", data)
    )


def doubts(encoding: str) -> list[str]:
    """The warning to give, if an encoding from `encoding_of` can only be a guess."""
    if _CERTAIN.match(encoding):
        return []
    return [f"Read as {encoding}, which is a guess. If a letter is wrong, choose another encoding."]


def decode(data: bytes, name: str, encoding: str = "") -> str:
    encoding = encoding or encoding_of(data, name)
    try:
        if not _OF_FILES.match(codecs.lookup(encoding).name):
            raise LookupError
        return data.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Unreadable(f"{name}: line {line} is not {encoding}. Save the file as UTF-8.") from None
    except (LookupError, ValueError):
        raise Unreadable(
            f"{encoding[:40]!r} is not an encoding. Some are UTF-8, Windows-1252, Windows-1250 and MacRoman."
        ) from None
