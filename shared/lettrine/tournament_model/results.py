"""From the end of a game to what its tournament records."""

from lettrine.messages.game import Ending
from lettrine.rules.tournament.events import NoShow, ResultRecorded, TournamentEvent, Withdrew
from lettrine.rules.tournament.standings import played
from lettrine.rules.tournament.state import Tournament


def events_for(tournament: Tournament, game: str, ending: Ending) -> list[TournamentEvent]:
    """Return nothing if the game is counted already, was overruled, or ended too late."""
    pairing = tournament.pairings.get(ending.pairing or 0)
    is_too_late = ending.at > min(tournament.ends_at or ending.at, tournament.finished_at or ending.at)
    if pairing is None or pairing.game != game or pairing.outcome or is_too_late or tournament.sealed:
        return []
    if ending.result:
        scores = ending.scores[0], ending.scores[1]
        return [ResultRecorded(pairing.number, played(scores, ending.result, ending.first))]
    competitors = [tournament.competitors[player] for player in pairing.players]
    withdrawn = tuple(place for place, each in enumerate(competitors) if not each.active)
    # The game of a player who withdraws is called off at once, so their opponent has had no time to come.
    absent = withdrawn or tuple(place for place, joined in enumerate(ending.joined) if not joined)
    events: list[TournamentEvent] = [ResultRecorded(pairing.number, NoShow(absent))]
    if tournament.setup.format == "arena" and tournament.status == "playing" and not withdrawn:
        # Or they would be paired again at once, and keep another player waiting.
        events += [Withdrew(pairing.players[place]) for place in absent]
    return events
