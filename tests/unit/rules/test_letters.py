import pytest

from lettrine.rules.letters import is_spelled, plain


@pytest.mark.parametrize(
    ("written", "spelled"),
    [
        ("été", "ETE"),
        ("e\N{COMBINING ACUTE ACCENT}te\N{COMBINING ACUTE ACCENT}", "ETE"),
        ("cœur", "COEUR"),
        ("Œuf", "OEUF"),
        ("cæcum", "CAECUM"),
        ("façade", "FACADE"),
        ("Noël", "NOEL"),
        ("cat", "CAT"),
    ],
)
def test_accents_ligatures_and_case_never_count(written, spelled):
    assert plain(written) == spelled
    assert is_spelled(spelled)


@pytest.mark.parametrize("written", ["", "?", "l'été", "week-end", "mp3", "à la", "да"])
def test_what_tiles_cannot_spell_does_not_become_a_word(written):
    assert not is_spelled(plain(written))
