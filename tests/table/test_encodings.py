import pytest

from derring.errors import Unreadable
from derring.files import decode, doubts, encoding_of

WESTERN = (
    "Zoë|René|Ægir|Þórður|Åsa Öberg|Jääskeläinen|Conceição|Groß|L’Œuf|Šárka|“Ace” – 5€|¡Olé!|ÉLÈVE|2½d6|Hääyö"
)


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        *((each, "cp1252") for each in WESTERN.split("|")),
        ("O‘Neil, O‘Neil", "cp1252"),
        ("McÉwan: 1½d6, 2½d6, •Flight", "cp1252"),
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


@pytest.mark.parametrize("text", ["Name\nRené\0,3", "Name,Will\nZoë\0h,3\nBex,4\n", "Name\nAsh\0\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_stray_nul_is_named_and_not_taken_for_utf_16(text, encoding):
    with pytest.raises(Unreadable, match="cast: line 2 holds a NUL character"):
        decode(text.encode(encoding), "cast")


@pytest.mark.parametrize("text", ["Иван\nКощей", "山田太郎\n"])
def test_utf_16_with_few_nuls_is_still_read(text):
    assert decode(text.encode("utf-16-le"), "cast") == text


def test_mixed_encodings_are_refused():
    with pytest.raises(Unreadable, match="line 2 is not utf-8"):
        decode("Zoë\n".encode() + "René\n".encode("cp1252"), "cast")


@pytest.mark.parametrize("encoding", ["cp1250", "cp1252", "mac_roman", "cp850"])
def test_a_guess_is_named_and_can_be_overruled(encoding):
    text = "Name\nJiří\n" if encoding == "cp1250" else "Name\nRené\nZoë\n"
    data = text.encode(encoding)
    guess = encoding_of(data, "cast")
    assert f"Read as {guess}, which is a guess" in doubts(guess)[0]
    assert decode(data, "cast", encoding) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("text", ["", "Name\nAsh\n", "Name\nJiří\n"])
def test_unicode_is_no_guess(text, encoding):
    assert doubts(encoding_of(text.encode(encoding), "cast")) == []


def test_the_whole_of_a_long_file_is_looked_at():
    text = "# a comment\n" * 50_000 + "hero Jiří\n"
    assert decode(text.encode(), "cast") == text


@pytest.mark.parametrize("encoding", ["klingon", "rot13", "punycode", "unicode_escape", "a\0"])
def test_only_a_files_encoding_can_be_chosen(encoding):
    with pytest.raises(Unreadable, match="is not an encoding"):
        decode(b"Ash", "cast", encoding)
