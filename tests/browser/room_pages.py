"""The pages of a duplicate room as a person uses them. Each function takes a `Visitor`."""

from playwright.sync_api import expect

from lettrine.rules.notation import tiles_of

SHEET = "Mardi soir\n1;ABAOROZ;BAZAR;H4;38\n2;OO+RINSU;ROUIRONS;8H;77\n3;EQCRIAI;ICAQUIER;J4;71\n"
"""Three rounds of a French game, whose tops add up to 186."""


def enter(visitor, room, page=""):
    visitor.page.goto(f"/duplicates/{room}{page}")
    expect(visitor.page.locator("main").first).not_to_have_attribute("data-stage", "loading")
    return visitor


def join(visitor, room, name):
    enter(visitor, room).page.fill("#name", name)
    visitor.press("#take-seat")
    expect(visitor.page.locator("#room")).to_have_attribute("data-joined", "true")
    return visitor


def expect_round(visitor, number, step="open"):
    """Wait for a room's page, or its projector, to reach a step of a round."""
    expect(visitor.page.locator(f"main[data-round='{number}'][data-step={step}]")).to_be_attached(
        timeout=60_000
    )


def expect_end(visitor):
    expect(visitor.page.locator("main[data-stage=finished]")).to_be_attached()


def tap_in(visitor, move):
    """Lay a move in French notation, such as `H4 BAZAR`, tile by tile."""
    visitor.place_by_tap(tiles_of(tuple(visitor.board), *move.split(), "fr"))


def submit(visitor, move):
    """Type a move, send it, and wait for the server to hold it."""
    visitor.write(move)
    visitor.keys("Enter")
    expect(visitor.status.locator("b")).to_contain_text(move.split()[1].upper())


def rows_of(visitor, table):
    """Return the cells of a table's body, without the marks that fence names or the spaces of figures."""
    return visitor.page.locator(f"{table} tbody tr").evaluate_all(
        r"""rows => rows.map(row => [...row.cells].map(
            cell => cell.textContent.replace(/[\u2068\u2069\u00a0\u202f]/g, "")
        ))"""
    )
