"""Operators, without the second that their command takes to start."""

from lettrine.messages.moderation import Moderate, SetOperator
from tests.support.accounts import account, ask


def operator(server, name=None):
    made = account(server, name)
    outcome, body = ask(server, Moderate(made.id, SetOperator(True)))
    assert outcome == "answer", body
    return made


def act(by, player, what, **body):
    return by.insist("POST", f"/operator/players/{player.id}/{what}", body or None).raise_for_status().json()
