import pytest

from lettrine.web.lessons import lessons
from tests.support.words import lexicon


@pytest.mark.parametrize(("language", "totals"), [("en", [18, 12, 6, 11, 6]), ("fr", [22, 13, 8, 16, 8])])
def test_the_rules_page_teaches_by_valid_words_and_true_scores(language, totals):
    examples = lessons(language).examples
    words = [word.word.upper() for example in examples for word in example.score.words]
    assert [word for word in words if word not in lexicon(language)] == []
    assert [example.score.total for example in examples] == totals
    for example in examples:
        sums = [eval(text.replace("×", "*")) for text in example.sums]
        assert sums == [word.score for word in example.score.words]
