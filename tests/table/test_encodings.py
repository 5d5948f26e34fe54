import pytest

from derring.errors import Unreadable
from derring.files import decode

WESTERN = (
    "Zoë|René|Ægir|Þórður|Åsa Öberg|Jääskeläinen|Conceição|Groß|L’Œuf|Šárka|“Ace” – 5€|¡Olé!|ÉLÈVE|2½d6|Hääyö"
)


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        *((each, "cp1252") for each in WESTERN.split("|")),
        ("O‘Neil, O‘Neil", "cp1252"),
        ("McÉwan: 1½d6, 2½d6, •Flight", "cp1252"),
        ("René, Zoë, Müller", "mac_roman"),
        ("René, Zoë, Müller", "cp850"),
        ("Łukasz, Michał, Żaneta", "cp1250"),
        ("Иван Грозный, Василиса, Кощей", "cp1251"),
        ("Αχιλλέας, Οδυσσέας, Ηρακλής", "cp1253"),
        ("さくら, 山田太郎, タケシ", "cp932"),
        ("Zoë", "utf-16-le"),
        ("Zoë", "utf-32-be"),
    ],
)
def test_text_is_read_in_the_encoding_that_it_has(words, encoding):
    text = f"game supers\n# {words}\n"
    assert decode(text.encode(encoding), "cast") == text


def test_mixed_encodings_are_refused():
    with pytest.raises(Unreadable, match="line 2 is not UTF-8"):
        decode("Zoë\n".encode() + "René\n".encode("cp1252"), "cast")
