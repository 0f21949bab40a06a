"""Each player's list of games follows from events, and its limits hold under races."""

from concurrent.futures import ThreadPoolExecutor

from lettrine.matchmaking.invitations import MAX_INVITATIONS, MAX_INVITATIONS_BY_SENDER
from lettrine.messages.game import CreateGameByLink, JoinGame, NewGame
from lettrine.messages.ids import new_id
from lettrine.rules.commands import Join
from tests.support.accounts import account, ask, reserved_game
from tests.support.api import guest


def at_once(call, arguments):
    with ThreadPoolExecutor(len(arguments)) as threads:
        return list(threads.map(call, arguments))


def listed(player):
    return {view["id"] for view in player.get("/me/games").raise_for_status().json()["games"]}


def invitations_sent(senders, invited):
    answers = at_once(lambda sender: sender.post("/challenges", {"name": invited.name}), senders)
    assert {answer.status_code for answer in answers} == {201, 429}
    assert {answer.headers["Retry-After"] for answer in answers if answer.is_error} == {"60"}
    return {answer.json()["id"] for answer in answers if answer.is_success}


def test_of_ten_invitations_sent_at_once_three_pass_and_one_more_once_one_is_declined(server):
    ada, bo = guest(server), account(server)

    sent = invitations_sent([ada] * 10, bo)

    assert (len(sent), listed(bo), listed(ada)) == (MAX_INVITATIONS_BY_SENDER, sent, sent)
    bo.post(f"/games/{sent.pop()}/abort").raise_for_status()
    assert len(invitations_sent([ada] * 10, bo)) == 1


def test_of_thirty_senders_at_once_twenty_get_through(server):
    bo = account(server)

    sent = invitations_sent([guest(server) for _ in range(30)], bo)

    assert (len(sent), listed(bo)) == (MAX_INVITATIONS, sent)


def test_games_created_and_joined_at_once_stop_at_the_limit(server):
    ada, host, most = guest(server), guest(server), 4
    requests = [CreateGameByLink(new_id(), ada.id, NewGame(), False, most) for _ in range(6)]
    requests += [JoinGame(host.create(), Join(ada.id, ""), most) for _ in range(6)]

    replies = at_once(lambda request: ask(server, request), requests)

    opened = {body["id"] for outcome, body in replies if outcome == "answer"}
    assert (len(opened), listed(ada)) == (most, opened)
    assert {body["code"] for outcome, body in replies if outcome != "answer"} == {"rate_limited"}


def test_a_game_is_listed_though_no_gateway_saw_it_made(server):
    ada, bo = guest(server), guest(server)

    game = reserved_game(server, [ada, bo], rated=False)

    assert listed(ada) == listed(bo) == {game}
    exports = [player.get("/me/export").json() for player in (ada, bo)]
    assert [(each["opened_games"], each["invitations"]) for each in exports] == [([game], []), ([], [game])]
