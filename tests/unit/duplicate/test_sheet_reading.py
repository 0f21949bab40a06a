"""Sheets as clubs write them, and those that no game could have had."""

from random import Random

import pytest

from lettrine.formats.duplicate_sheet.read import MAX_SHEET_BYTES, looks_like_sheet, read_sheet
from lettrine.formats.unreadable import Unreadable
from lettrine.rules.board import Tile
from tests.support import shared_data

HEADER = "Coup\tTirage\tMot retenu\tRéf.\tScore\n"
PLAIN = (
    "1\tEJKORTU\tJOKER\tH4\t58\n"
    "2\tTU+?AEES\tRESTAU(R)E\t8H\t74\n"
    "3\tDEEILMN\tMI(R)E\tN6\t8\n"
    "4\t-ABCOOSZ\tJOKERS\tH4\t22\n"
)
CLUBS = (
    "1.\tEJKORTU\t\t\t\n"
    "2.\tTU+?AEES\tJOKER\tH4\t58\n"
    "3.\tDEEILMN\tRESTAU(R)E\t8H\t74\n"
    "4.\t-ABCOOSZ\tMI(R)E\tN6\t8\n"
    "5.\t\tJOKERS\tH4\t22\n"
)
REAL_TOTALS = [937, 1160, 918, 958, 881, 865, 892, 928, 907, 868]

each_layout = pytest.mark.parametrize("sheet", [PLAIN, CLUBS], ids=["plain", "clubs"])


def read(text, language="fr", variant="standard", joker=False):
    return read_sheet(text, language, variant, joker)


def refusal(text, **terms):
    with pytest.raises(Unreadable) as raised:
        read(text, **terms)
    return raised.value


def by_row(change, separator="\t"):
    return lambda text: "".join(separator.join(change(line.split("\t"))) + "\n" for line in text.splitlines())


def replacing(old, new):
    return lambda text: text.replace(old, new)


aligned = by_row(lambda cells: [cell.ljust(12) for cell in cells], "")
unnumbered = by_row(lambda cells: cells[1:])

FORMS = {
    "header": lambda text: HEADER + text,
    "titles": lambda text: f'"Club de Lyon, salle B2\n\n12 janvier 2027\nPARTIE\n# Partie 3\n{HEADER}{text}',
    "title and no header": lambda text: f"12 janvier\n{text}",
    "notes": lambda text: f"{text}\nImprimé le 12 janvier\n",
    "notes between rows": replacing("\n", "\nSuite de la partie\n"),
    "spreadsheet's numbers": lambda text: text.replace("58", "5.8E+01").replace("74", "74,00"),
    "blank lines": replacing("\n", "\n\n\t\t\n"),
    "crlf": replacing("\n", "\r\n"),
    "cr": replacing("\n", "\r"),
    "commas": replacing("\t", ","),
    "commas and spaces": replacing("\t", ", "),
    "semicolons": lambda text: "sep=;\n" + (HEADER + text).replace("\t", ";"),
    "one space": replacing("\t", " "),
    "no-break spaces": replacing("\t", "\xa0"),
    "aligned": lambda text: aligned(HEADER + text),
    "markdown": lambda text: by_row(lambda cells: ["", *cells, ""], " | ")(f"{HEADER}---\t---\n{text}"),
    "quoted": by_row(lambda cells: [f'"{cell}"' for cell in [*cells, ""]], ","),
    "unnumbered": unnumbered,
    "unnumbered below a title": lambda text: unnumbered(f"\tDUPLICATE\n{HEADER}{text}"),
    "header without the numbers": lambda text: unnumbered(HEADER) + text,
    "columns reversed": lambda text: by_row(reversed)(HEADER + text),
    "another column between": lambda text: by_row(lambda cells: [*cells[:4], "3 min", cells[4]])(
        HEADER + text
    ),
    "square before word": by_row(lambda cells: [cells[at] for at in (0, 1, 3, 2, 4)]),
    "running total and remark": by_row(lambda cells: [*cells, "140", "solo"] if cells[4] else cells),
    "total": lambda text: f"{text}Total\t\t\t\t162\n",
    "bare total": lambda text: f"{text}\t\t\t\t162\n",
    "unused rows": lambda text: f"{text}6\t\t\t\t\n7\t\t\t\t\n",
    "spaced squares": lambda text: text.replace("H4", "H 4").replace("8H", "8 h"),
    "spaced squares, aligned": lambda text: aligned(text.replace("H4", "H 4").replace("8H", "8 H")),
    "spaced plus": replacing("+", " + "),
    "no signs": lambda text: text.replace("+", "").replace("-", ""),
    "long dash": replacing("-", "–"),
    "rack kept from being a formula": replacing("-", "'-"),
    "blanks in lower case": replacing("(R)", "r"),
    "blanks in square brackets": replacing("(R)", "[R]"),
    "unmarked blank on the board": replacing("MI(R)E", "MIRE"),
    "accents": replacing("RESTAU(R)E", "RESTAU(R)É"),
    "accents apart": replacing("MI(R)E", "MI(R)E\u0301"),
    "all in lower case": str.lower,
    "capitalised": replacing("JOKER", "Joker"),
    "scores with units": lambda text: text.replace("58", "58 pts").replace("74", "74.0"),
}


def test_a_sheet_gives_each_rounds_rack_and_top():
    rounds = read(PLAIN)

    assert [(each.rack, each.top.score, each.rejected) for each in rounds] == [
        ("EJKORTU", 58, False),
        ("TU?AEES", 74, False),
        ("DEEILMN", 8, False),
        ("ABCOOSZ", 22, True),
    ]
    assert rounds[1].top.tiles[-2:] == (Tile(13, 7, "R", blank=True), Tile(14, 7, "E"))
    assert rounds[2].top.tiles == (Tile(13, 5, "M"), Tile(13, 6, "I"), Tile(13, 8, "E"))


@each_layout
@pytest.mark.parametrize("form", FORMS)
def test_both_layouts_read_the_same_however_they_were_typed_or_saved(sheet, form):
    text = FORMS[form](sheet)

    assert read(text) == read(PLAIN)
    assert looks_like_sheet(text)


@pytest.mark.parametrize(("number", "total"), list(enumerate(REAL_TOTALS, 1)))
def test_real_sheets_replay_to_their_totals(number, total):
    text = shared_data.path(f"duplicate/{number:02}.{'tsv' if number % 2 else 'txt'}").read_text("utf-8")

    assert sum(each.top.score for each in read(text)) == total
    assert looks_like_sheet(text)


def test_squares_are_french_with_english_tiles_too():
    (first,) = read("EJKORTU JOKER H4 48", language="en")

    assert first.top.tiles[0] == Tile(7, 3, "J")


def test_an_unmarked_blank_is_placed_by_the_score_and_never_guessed():
    assert [tile.blank for tile in read("?AELMNT ETALE H4 8")[0].top.tiles] == [True] + [False] * 4
    assert "put it in brackets" in refusal("?AELMNT ETALE H5 8").cause


@pytest.mark.parametrize(
    ("old", "new", "lines", "cause"),
    [
        ("DEEILMN", "DEEIKMN", (3, 3), "has 1 of K, and the tiles that are left have 0"),
        ("DEEILMN", "??EILMN", (3, 3), "has 2 of the blank, and the tiles that are left have 1"),
        ("DEEILMN", "DEEILMNS", (3, 3), "racks of 8 are for 7sur8 or 7et8"),
        ("DEEILMN", "DEEILM", (3, 3), "has 6 tiles, and should have 7"),
        ("DEEILMN", "DEE1LMN", (3, 3), "'DEE1LMN' is not a rack"),
        ("DEEILMN", "", (3, 3), "lacks its rack or its word"),
        ("DEEILMN", "DEE ILMN", (3, 3), "not clear which of DEE, ILMN"),
        ("-ABCOOSZ", "#NOM?", (4, 4), "format its column as text"),
        ("TU+", "TO+", (2, 2), "keeps TO, but the last top left TU"),
        ("MI(R)E", "PI(R)E", (3, 4), "needs P, which the rack DEEILMN lacks"),
        ("MI(R)E", "(M)I(R)E", (3, 4), "needs ?, which the rack DEEILMN lacks"),
        ("MI(R)E", "MINE", (3, 4), "does not fit"),
        ("MI(R)E", "MI(RE", (3, 4), "is not a word"),
        ("MI(R)E", "MI", (3, 4), "only a part of MIr"),
        ("JOKERS", "JOKER", (4, 5), "needs at least one tile"),
        ("MI(R)E\tN6", "MILE\tA1", (3, 4), "must touch a tile"),
        ("JOKER\tH4", "JOKER\tG4", (1, 2), "must cover the centre"),
        ("N6", "N14", (3, 4), "runs off the board"),
        ("N6", "N16", (3, 4), "off the board"),
        ("N6", "P6", (3, 4), "is not a square"),
        ("N6", "", (3, 4), "has no square"),
        ("74", "75", (2, 3), "scores 74, not 75"),
        ("58", "n/a", (1, 2), "has no score"),
        ("58", "58.5", (1, 2), "has no score"),
        ("22", "", (4, 5), "has no score"),
        ("22\n", "22\nTotal : 190\n", (5, 6), "which is 162"),
    ],
)
def test_an_impossible_sheet_gets_its_line_and_the_cause(old, new, lines, cause):
    for sheet, line in zip((PLAIN, CLUBS), lines, strict=True):
        text = "\n" + HEADER + sheet.replace(old, new)
        refused = refusal(text)

        assert refused.line == line + 2
        assert cause in refused.cause
        assert looks_like_sheet(text)


@each_layout
@pytest.mark.parametrize("lost", [0, 2])
def test_a_lost_row_is_noticed_by_the_numbers(sheet, lost):
    rows = sheet.splitlines()
    refused = refusal("\n".join(rows[:lost] + rows[lost + 1 :]))

    assert str(refused) == f"line {lost + 1}: this row is numbered {lost + 2}, where {lost + 1} should come"


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (PLAIN.replace("1", "n/a", 1), 2),
        (unnumbered(PLAIN).replace("58", ""), 2),
        (unnumbered(CLUBS).replace("58", ""), 3),
    ],
    ids=["number", "plain", "clubs"],
)
def test_a_damaged_first_row_is_not_taken_for_a_title(text, line):
    refused = refusal(HEADER + text)

    assert refused.line == line
    assert refused.cause.endswith("a square such as H4, and a score")


@pytest.mark.parametrize("form", [str, unnumbered])
def test_a_sheet_in_the_clubs_layout_that_has_lost_its_last_row_is_refused(form):
    refused = refusal(form(CLUBS.rpartition("5.")[0]))

    assert (refused.line, refused.cause[:28]) == (4, "the rack -ABCOOSZ has no top")


@each_layout
@pytest.mark.parametrize("form", [str, str.lower])
def test_a_damaged_last_row_with_no_number_is_not_taken_for_a_note(sheet, form):
    refused = refusal(form(unnumbered(sheet).replace("H4\t22", "\t22")))

    assert (refused.line, refused.cause[:22]) == (sheet.count("\n"), "this row has no square")


@pytest.mark.parametrize(
    ("text", "terms", "advice"),
    [
        (PLAIN, {"variant": "7et8"}, "fits standard without joker)"),
        (PLAIN, {"joker": True}, "should have one blank, as this is a joker game (the whole sheet fits st"),
        (PLAIN, {"language": "en"}, "standard without joker, and the tiles of fr)"),
        ("AEINORST NOTAIRES H1 129", {}, "fits 7et8 without joker)"),
        ("AEINORST NOTAIRES H1 129", {"variant": "7sur8"}, "at most 7 of the rack's tiles. (the whole"),
        ("?AELMNT (S)A H7 2\n?+ELMNTO (S)OL 7H 4", {}, "fits standard with joker)"),
    ],
)
def test_a_sheet_read_by_the_wrong_terms_is_told_which_would_fit(text, terms, advice):
    assert advice in refusal(text, **terms).cause


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no round was found"),
        (HEADER, "no round was found"),
        ("Dear all,\nsee you on Monday.", "no round was found"),
        ("1.\tEJKORTU", "line 1: the rack EJKORTU has no top"),
        ("1 EJKORTU JOKER H4", "line 1: this row has no score"),
        (PLAIN + " " * MAX_SHEET_BYTES, "the limit is 64 KB"),
        ("é" * (MAX_SHEET_BYTES // 2 + 1), "the limit is 64 KB"),
        ("EJKORTU JOKER H4 58\n" * 101, "line 101: a sheet has at most 100 rounds"),
        ("a\n" + "e\u0301" * 501, "line 2: a line has at most 1,000 characters"),
        ("a\n" * 501, "line 501: a sheet has at most 500 lines"),
    ],
    ids=lambda value: value[:20],
)
def test_too_little_and_too_much_are_refused(text, cause):
    assert cause in str(refusal(text))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Dear all,\nsee you on Monday.",
        pytest.param(" " * 60_000 + "a", id="spaces"),
        "#player1 ada Ada\n#player2 bo Bo\n",
        "#note Better was\nJOKER 8D 48\n>ada: EJKORTU 8D JOKER +48 48\n",
        "ada: EJKORTU 8D JOKER +48 48\n",
        '{"version":1,"salt":"00","event":{"name":"1 EJKORTU JOKER H4 58"}}\n',
        '[\n  {\n    "version": 1,\n',
    ],
)
def test_gcg_files_logs_and_prose_do_not_look_like_sheets(text):
    assert not looks_like_sheet(text)


def test_a_mangled_sheet_is_read_or_refused_and_never_crashes():
    random, causes = Random(1), []
    scraps = [
        *'\t\n\r ,;|"()[]+-?.#=0189AHOZaeéßœİ²٣\0\ud800\u2028\u0301',
        "",
        "H8",
        "Total",
        HEADER,
        "9" * 5000,
    ]
    for _ in range(500):
        text = random.choice(list(FORMS.values()))(random.choice([PLAIN, CLUBS]))
        for _ in range(random.randint(1, 3)):
            at = random.randrange(len(text) + 1)
            text = text[:at] + random.choice(scraps) + text[at + random.choice([0, 1, 1, 8, 60]) :]
        looks_like_sheet(text)
        try:
            assert read(text)
        except Unreadable as error:
            causes.append(str(error))
    assert 250 < len(causes) < 500
    assert all(map(str.isprintable, causes))
