"""Games entered by hand, through the API."""

from tests.support.accounts import new_name, signed
from tests.support.api import guest, refusal
from tests.support.room_api import across

PATH = "/me/entered-games/club-night"
GAME = {
    "title": "Club night",
    "players": ["Ann", "Bob"],
    "turns": [{"type": "move", "tiles": across(7, 7, "JOKER"), "rack": "VV", "note": "Lucky\nstart"}],
}


def test_an_entered_game_is_its_players_alone_and_follows_them_to_their_account(server):
    ada, bo = guest(server), guest(server)

    saved = ada.request("PUT", PATH, json=GAME).raise_for_status().json()
    misplaced = ada.request("PUT", PATH, json=GAME | {"turns": GAME["turns"] * 2})
    signed(ada, "/accounts", new_name())

    assert (saved["sheet"]["entries"][0]["total"], saved["turns"][0]["note"]) == (34, "Lucky start")
    assert (refusal(misplaced), misplaced.json()["about"]) == ((422, "square_taken"), {"turn": 1})
    assert ada.get(PATH).json() == saved
    assert [each["scores"] for each in ada.get("/me/entered-games").json()["games"]] == [[34, 0]]
    assert [each["turns"] for each in ada.get("/me/export").json()["entered_games"]] == [saved["turns"]]
    read = ada.request("POST", "/sheets", content=ada.get(f"{PATH}/gcg").content).json()
    assert [(each["rack"], each["note"]) for each in read["entries"]] == [("EJKORVV", "Lucky start")]
    assert refusal(bo.get(PATH)) == (404, "not_found")
    assert refusal(bo.request("PUT", PATH, json=GAME | {"title": "\0"})) == (400, "invalid_request")
    assert bo.request("DELETE", PATH).status_code == 204
    assert ada.get(PATH).json() == saved
    ada.request("DELETE", PATH).raise_for_status()
    assert ada.get("/me/entered-games").json() == {"games": [], "next": None}
