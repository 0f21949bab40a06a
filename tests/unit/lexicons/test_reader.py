import gzip
import unicodedata
from collections.abc import Callable
from pathlib import Path

import pytest

from lettrine.lexicons.reader import Reading, Reason, UnreadableList, read_words
from lettrine.lexicons.reader.file import MAX_BYTES, MAX_LINES

Read = Callable[..., Reading]

FRENCH = "été\ncœur\nfaçade\n"


@pytest.fixture
def read(tmp_path: Path) -> Read:
    def read(content: str | bytes, column: int | str | None = None) -> Reading:
        path = tmp_path / "words.txt"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_words(path, column)

    return read


@pytest.mark.parametrize(
    "content",
    [
        FRENCH,
        FRENCH.upper(),
        FRENCH.title(),
        unicodedata.normalize("NFD", FRENCH),
        FRENCH.replace("\n", "\r\n").encode("utf-8-sig"),
        FRENCH.replace("\n", "\r").encode("cp1252"),
        FRENCH.encode("utf-16"),
        gzip.compress(FRENCH.encode("utf-16-be"), mtime=0),
        "# ma liste\n\n  été \n// suite\n\ufeffcœur\u00a0\n;;\n,,\nfaçade",
        "ÉTÉ#\nCŒUR+\nFAÇADE$",
        "été saison\ncœur organe vital\nfaçade devant, face",
        "été\tsaison chaude\ncœur: organe\nfaçade;devant",
        "été (n.m.)\nCŒUR organe\nfaçade un mur",
        "été\ncœur organe qui pompe le sang\nfaçade",
        '"été","saison, chaude"\n"cœur"\n"façade, devant"',
        'été,"saison\ndite ""chaude""\nsoleil"\ncœur,organe\nfaçade,devant',
    ],
)
def test_accents_and_ligatures_become_tiles_however_the_file_was_saved(
    read: Read, content: str | bytes
) -> None:
    reading = read(content)
    assert list(reading.words) == ["COEUR", "ETE", "FACADE"]
    assert set(reading.skipped) <= {Reason.IN_A_CELL}


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("porte-clés", Reason.HYPHEN),
        ("aujourd’hui", Reason.APOSTROPHE),
        ("mp3", Reason.DIGIT),
        ("etc.", Reason.OTHER_SIGN),
        ("слово", Reason.OTHER_SIGN),
        ("à", Reason.TOO_SHORT),
        ("œ" + "a" * 14, Reason.TOO_LONG),
        ("pomme de terre", Reason.PHRASE),
        ("ad hoc", Reason.PHRASE),
        ('"au fur et à mesure",peu à peu', Reason.PHRASE),
        ("ah, ai, an, as, au, ay", Reason.PHRASE),
        ("ÃŠTRE", Reason.GARBLED),
        ("cœur".encode("mac-roman").decode("cp1252"), Reason.GARBLED),
        ("été".encode("mac-roman").decode("cp1252"), Reason.GARBLED),
    ],
)
def test_a_line_that_is_no_word_is_skipped_with_its_number_and_reason(
    read: Read, line: str, reason: Reason
) -> None:
    reading = read(f"chat\n\n{line}\nchien\n")
    assert list(reading.words) == ["CHAT", "CHIEN"]
    assert {why: tally.examples for why, tally in reading.skipped.items()} == {reason: [(3, line)]}


def test_in_a_table_a_first_cell_of_several_words_is_a_phrase(read: Read) -> None:
    assert list(read("chat;félin\npomme de terre;légume du jardin\nchien;canidé").words) == ["CHAT", "CHIEN"]


@pytest.mark.parametrize(
    "heading",
    [
        "word",
        "Mot;Définition",
        '"word","score"',
        "Word Definition",
        "Les mots du club, 2024\n",
        "Club\n\nmot\tsens",
    ],
)
def test_a_title_or_a_header_row_gives_no_word(read: Read, heading: str) -> None:
    reading = read(f"{heading}\nchat\nchien\n")
    assert list(reading.words) == ["CHAT", "CHIEN"]
    assert list(reading.skipped) == [Reason.HEADING]


@pytest.mark.parametrize("content", ["word\nwork\n", "cat\nword\nat\n", "Cat\nWord\nAt\n"])
def test_the_word_word_is_not_taken_for_a_header(read: Read, content: str) -> None:
    assert "WORD" in read(content).words


def test_the_report_counts_every_line_and_shows_a_few_safely(read: Read) -> None:
    assert read("cote\ncôté\nchat\tfélin\na1\na2\na3\na4\n\x1b[2Jnet\nun\ndeux\n").report() == [
        "Skipped 5 lines with a digit: line 4 'a1', line 5 'a2', line 6 'a3', and 2 more.",
        "Took only the first word of 1 line with more after it: line 3 'chat\\tfélin'.",
        "Merged 1 repeat: accents and case do not count.",
    ]
    assert "'\\x1b[Hnet'" in read("chat\n\x1b[Hnet").report()[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "It is empty"),
        (b"# nothing yet\n", "only blank lines and comments"),
        (b"1,chat\n2,chien\n", "2 lines with a digit"),
        (b"4\nbake/DGS\nfig/SM\nwho\nwhom\n", "Hunspell"),
        (b"bake/DGS\r\nfig/SM\r\nkiwi/S\r\nwho\r\n", "Hunspell"),
        (b"SET UTF-8\nSFX S Y 1\nSFX S 0 s .\n", "Hunspell"),
        (b'[\n {\n  "word": "fig",\n  "kind": "fruit"\n }\n]', "JSON"),
        (b'{"word": "fig"}\n{"word": "kiwi"}\n', "JSON"),
        ('["fig", "kiwi"]'.encode("utf-16"), "JSON"),
        (b"<ul>\nfig\nkiwi\n</ul>", "HTML"),
        (b"fig\nkiwi1\nlime2\n", "Most lines .* a digit"),
        (b"word,kind\nad hoc,adj\nin the very long run,adv\nfig,noun\n", "Most lines .* several words"),
        (b"noun,fig\nverb,bake\n" * 5, "Most lines .* 8 repeats"),
        (b"PK\x03\x04\nchat\n", "workbook"),
        (bytes(range(256)) + b"\nchat\n", "binary"),
        (gzip.compress(FRENCH.encode(), mtime=0)[:-9], "damaged gzip"),
    ],
)
def test_a_file_that_gives_no_list_is_refused_with_the_cause(read: Read, content: bytes, cause: str) -> None:
    with pytest.raises(UnreadableList, match=cause):
        read(content)


def test_a_file_over_a_limit_is_refused_even_when_compressed(read: Read) -> None:
    with pytest.raises(UnreadableList, match="64 MiB"):
        read(gzip.compress(b"a" * (MAX_BYTES + 1), compresslevel=1, mtime=0))
    with pytest.raises(UnreadableList, match="too many lines"):
        read(b"at\n" * (MAX_LINES + 1))


def test_lines_between_two_stray_quotes_are_reported(read: Read) -> None:
    reading = read('ditto\t"\nzebra\ninch\t"\nbar')
    assert reading.skipped[Reason.IN_A_CELL].examples == [(2, "zebra"), (3, 'inch\t"')]


@pytest.mark.parametrize("delimiter", "\t,;|")
def test_a_phrase_in_a_table_gives_no_word_however_long(read: Read, delimiter: str) -> None:
    rows = ["spelling,labels", "tard,", "bien,", "ici,rare", "tout le monde,", "de fil en aiguille,", "loin,"]
    assert list(read("\n".join(rows).replace(",", delimiter)).words) == ["BIEN", "ICI", "LOIN", "TARD"]


@pytest.mark.parametrize("delimiter", "\t,;|")
def test_a_table_with_gaps_in_its_first_column_needs_its_column_named(read: Read, delimiter: str) -> None:
    table = "bfm,ATE,s\n,QUIZ,\ncs,HAT,es\n".replace(",", delimiter)
    with pytest.raises(UnreadableList, match=r"empty on line 2.*--column"):
        read(table)
    assert list(read(table, 2).words) == ["ATE", "HAT", "QUIZ"]


@pytest.mark.parametrize("column", [2, "Entrée", "entree"])
def test_a_column_is_chosen_by_number_or_by_header(read: Read, column: int | str) -> None:
    table = 'rang;entrée;sens\n1;chat;"félin;\nmatou"\n2;"pomme de terre";légume\n3;chien\n4;âne\n5\n'
    assert list(read(table, column).words) == ["ANE", "CHAT", "CHIEN"]


@pytest.mark.parametrize(("column", "cause"), [("mot", "no column is headed 'mot'"), (3, "no playable word")])
def test_a_column_that_is_not_there_is_refused(read: Read, column: int | str, cause: str) -> None:
    with pytest.raises(UnreadableList, match=cause):
        read("fig,fruit\n", column)


@pytest.mark.parametrize(
    "content",
    [
        "FIG a soft, sweet fruit [n -S]\nKIWI a bird, or a fruit [n -S]\n",
        "; fruits\nfig;soft\nkiwi;green\n",
        "sep=;\nword;rank\nfig;1\nkiwi;2\n",
        ",word,rank\n,fig,1\n,kiwi,2\n",
        "\tfig\nkiwi\n",
        "Fruits\npart of speech;mot\nnoun;fig\n;kiwi\n",
        "word,score\nfig,7\nkiwi,11\nTotal,18\n",
        'fig\t"soft" and sweet\nkiwi\t2" long\n',
        "'fig',\n« kiwi »\n",
    ],
)
def test_a_layout_that_leaves_no_doubt_needs_no_column(read: Read, content: str) -> None:
    assert list(read(content).words) == ["FIG", "KIWI"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('APPLE\t"a fruit\nBREAD\tfood\nCAT\t5" pet\nDOG\tpet', "APPLE BREAD CAT DOG"),
        ('AA a rough, "cindery lava\nAB a muscle\nAD a notice', "AA AB AD"),
        ("name,count\napple,3\nbread,12", "APPLE BREAD"),
        ("4\napple\nand/or\nbread\ncat\ndog", "APPLE BREAD CAT DOG"),
        ("été\nfaçade\nélève\nnoël\n\x1a".encode("cp1252"), "ELEVE ETE FACADE NOEL"),
    ],
)
def test_a_stray_sign_costs_no_other_line(read: Read, content: str | bytes, words: str) -> None:
    assert list(read(content).words) == words.split()


@pytest.mark.parametrize(
    "content",
    [
        "access,entry\napple,fruit\nbread,food",
        "Flexion;Lemme\nchats;chat\nva;aller",
        "BCDF ARE ADS\nBCFHM AT ET\n     CAT S",
        "ab initio,adv\npropter hoc,adv\nad hoc,adv",
    ],
)
def test_a_layout_that_could_be_read_two_ways_is_refused(read: Read, content: str) -> None:
    with pytest.raises(UnreadableList, match="--column"):
        read(content)
