import pytest

from lettrine.errors import Refused
from lettrine.messages.names import checked_line, checked_name

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
NEWER_EMOJI = "\U0001fae9"


@pytest.mark.parametrize(
    "text",
    [
        SCOTLAND,
        NEWER_EMOJI,
        "שלום!\u200f",
        "\u200eok",
        "\u061cمرحبا",
        "1\ufe0f\u20e3",
        "anti\u00adjeu",
        "ไป\u200bมา",
    ],
    ids=ascii,
)
def test_a_line_is_kept_as_people_type_it(text):
    assert checked_line(text, "A message", 300) == text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\u202eevil", "direction"),
        ("end\u2069 of isolation", "direction"),
        ("two\nlines", "control"),
        ("\u200f\u200b", "visible"),
        ("\U000e0067\U000e0080", "visible"),
        ("x" * 301, "1 to 300"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_a_line_that_cannot_be_shown_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        checked_line(text, "A message", 300)


def test_a_name_can_be_a_newer_emoji_but_hides_nothing():
    assert checked_name(NEWER_EMOJI) == NEWER_EMOJI
    with pytest.raises(Refused, match="direction"):
        checked_name("Ada\u200f")
