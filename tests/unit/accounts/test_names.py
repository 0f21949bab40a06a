import pytest
from hypothesis import given
from hypothesis import strategies as st

from lettrine.errors import Refused
from lettrine.messages.lookalikes import look, spelling
from lettrine.messages.names import checked_name


def are_one(a, b):
    return spelling(a) == spelling(b) or look(a) == look(b)


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("Zoé", "ZOE"),
        ("Straße", "STRASSE"),
        ("Søren", "Soren"),
        ("Łukasz", "lukasz"),
        ("Cœur", "Coeur"),
        ("İpek", "ıpek"),
        ("Ada", "Аdа"),
        ("Hat", "НАТ"),
        ("nova", "Νονα"),
        ("Νίκος", "ΝΙΚΟΣ"),
        ("Борис", "борис"),
        ("Ada", "Ａｄａ"),
        ("Ada", "𝐀𝐝𝐚"),
        ("Ada", "ᴀᴅᴀ"),
        ("Bob", "B0B"),
        ("Bill", "B1II"),
        ("Marnie", "MAMIE"),
        ("O'Neil", "O’Neil"),
        ("Ada", "A\u200dd\u034fa\ufe0f"),
        ("Ada", "Ada \u3164"),
        ("Ada", "Ada\U0001d159\ufffc"),
    ],
)
def test_names_that_look_alike_are_one(name, other):
    assert are_one(name, other)


@pytest.mark.parametrize(
    ("name", "other"),
    [("Nan", "Van"), ("Hal", "Nal"), ("Yan", "Uan"), ("Ada", "Ada2"), ("कमल", "कोमल"), ("かき", "かぎ")],
)
def test_names_that_differ_stay_two(name, other):
    assert not are_one(name, other)


@given(st.text(st.characters(max_codepoint=0x24F, categories=["L"], exclude_characters="ŉ"), min_size=1))
def test_case_never_makes_another_name(name):
    assert are_one(name, name.lower())


@pytest.mark.parametrize(
    "name", ["Master bot", "MASTER-B0T 2", "bot-club", "Ехреrt bot", "deleted  player", "bcdfghjkmnpqrs"]
)
def test_nobody_passes_for_a_house_bot_a_deleted_player_or_an_id(name):
    with pytest.raises(Refused) as refused:
        checked_name(name)
    assert refused.value.code == "name_taken"


@pytest.mark.parametrize("name", ["Master", "Talbot", "Ada's bot", "Club botanist"])
def test_other_names_may_have_those_words(name):
    assert checked_name(name) == name


@pytest.mark.parametrize("name", ["´", "\ufffc"])
def test_a_name_that_comes_to_nothing_is_refused(name):
    with pytest.raises(Refused, match="more than accents"):
        checked_name(name)
