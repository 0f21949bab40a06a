"""Inviting an account by name. An invitation is a game that waits, with a seat reserved for each."""

from collections import Counter
from collections.abc import Iterable

from lettrine.errors import Refused
from lettrine.lexicons.club_lists import club_of
from lettrine.matchmaking.matches import PATIENCE_SECONDS
from lettrine.messages.chosen_lexicon import chosen_lexicon, may_use_lexicon
from lettrine.messages.entrants import FetchEntrant, FindAccount
from lettrine.messages.game import CreateGame, ListInvitations
from lettrine.messages.invitations import Invite
from lettrine.messages.views import View
from lettrine.ratings.eligibility import obstacle_to_rating, rules_asked_for
from lettrine.streams import keys
from lettrine.streams.bus import Bus
from lettrine.streams.reservations import reserved

MAX_INVITATIONS = 20
"""That wait for one player."""
MAX_INVITATIONS_BY_SENDER = 3


async def invite(bus: Bus, request: Invite, _at: int) -> View:
    sender, terms = request.sender, request.terms
    invited = await bus.ask(FindAccount(terms.name), PATIENCE_SECONDS)
    if invited == sender:
        raise Refused("invalid_request", "You cannot invite yourself.")
    entrant = await bus.ask(FetchEntrant(sender, terms.lexicon), PATIENCE_SECONDS)
    if invited in entrant.avoided:
        raise cannot_invite()
    if club_of(terms.lexicon):
        # The sender comes first, so that an outsider cannot learn who is in a club.
        await chosen_lexicon(bus, terms.lexicon, sender, PATIENCE_SECONDS)
        if not await may_use_lexicon(bus, terms.lexicon, invited):
            raise Refused("forbidden", "This list is for the club's members, and this player is not one.")
    rules = rules_asked_for(terms.rules, terms.rated)
    if terms.rated and obstacle_to_rating(rules, 2, entrant.account):
        raise Refused("invalid_request", "A rated game needs an account and the `club` rules.")
    game = CreateGame(
        game=request.game,
        creator=sender,
        lexicon=terms.lexicon,
        rules=rules,
        seats=2,
        clock=terms.clock,
        rated=terms.rated,
        private=terms.private,
        origin="challenge",
        reserved=(sender, invited),
        most_open=request.most_open,
    )
    async with reserved(
        bus, keys.reservations("invitations", invited), f"{game.game} {sender}"
    ) as being_sent:
        senders = {each.partition(" ")[0]: each.partition(" ")[2] for each in being_sent}
        senders |= {
            view.id: view.creator for view in await bus.ask(ListInvitations(invited), PATIENCE_SECONDS)
        }
        if game.game not in senders and not may_invite(senders.values(), sender):
            raise Refused("rate_limited", "This player has invitations to answer first.", retry_after=60)
        return await bus.ask(game, PATIENCE_SECONDS)


def may_invite(senders: Iterable[str], sender: str) -> bool:
    """Tell whether a player can have one more invitation from `sender`, given who sent their others."""
    sent = Counter(senders)
    # One sender's flood, which is about to be refused, must not keep the others out meanwhile.
    waiting = sum(min(count, MAX_INVITATIONS_BY_SENDER) for count in sent.values())
    return waiting < MAX_INVITATIONS and sent[sender] < MAX_INVITATIONS_BY_SENDER


def cannot_invite() -> Refused:
    """It does not say why, so that a block stays private."""
    return Refused("forbidden", "You cannot invite this player.")
