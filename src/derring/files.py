"""Reading a user's file, however it was saved."""

import codecs
from pathlib import Path

from derring.errors import Unreadable

LARGEST_FILE = 8 * 1024 * 1024
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise Unreadable(f"{path}: cannot be read: {error.strerror or error}.") from None
    if len(data) > limit:
        raise Unreadable(f"{path}: larger than the limit of {limit // 1024**2} MB.")
    return data


def decode(data: bytes, name: str) -> str:
    """Text by its byte-order mark, or else as UTF-16, UTF-8 or Windows-1252, whichever it is."""
    encodings = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1]
    if not encodings and b"\0" in data[:200]:
        encodings = ["utf-16-be" if data[:200:2].count(0) > data[1:200:2].count(0) else "utf-16-le"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise Unreadable(f"{name}: this is not text in an encoding that can be read. Save it as UTF-8.")


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path))
