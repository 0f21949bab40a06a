"""What a notification says. It is made from a Wait, which holds no tile."""

from msgspec import Struct

from lettrine.messages.notifications import MessageLanguage, Topic, Wait

_TEXTS: dict[MessageLanguage, dict[str, tuple[str, str]]] = {
    "en": {
        "turn": ("Your turn", "Your game with {names} is waiting for you."),
        "invitation": ("An invitation", "You are invited to play with {names}."),
        "round": ("Your round is ready", "You play {names}. Join the game now."),
        "deadline": ("Time is running out", "You have {time} left to play in your game with {names}."),
        "claim": ("Your game is still waiting", "Play within {time}, or {names} can claim the game."),
    },
    "fr": {
        "turn": ("À vous de jouer", "Votre partie avec {names} vous attend."),
        "invitation": ("Une invitation", "On vous propose une partie avec {names}."),
        "round": ("Votre ronde est prête", "Vous jouez contre {names}. Rejoignez la partie."),
        "deadline": ("Le temps presse", "Il vous reste {time} pour jouer dans votre partie avec {names}."),
        "claim": ("Votre partie vous attend toujours", "Jouez d’ici {time}, ou vous pourrez la perdre."),
    },
}


class Message(Struct, frozen=True):
    """The JSON that a service worker is given. One with the same `tag` takes the place of the last."""

    type: Topic
    game: str
    url: str
    tag: str
    language: MessageLanguage
    title: str
    body: str


def message_of(
    topic: Topic, game: str, wait: Wait, names: list[str], language: MessageLanguage, now: int
) -> Message:
    title, body = _TEXTS[language]["claim" if topic == "deadline" and wait.claim else topic]
    body = body.format(names=", ".join(names), time=_duration((wait.deadline or now) - now))
    return Message(topic, game, f"/games/{game}", f"game-{game}", language, title, body)


def _duration(milliseconds: int) -> str:
    """The symbols are the same in both languages."""
    seconds = max(1, milliseconds // 1000)
    if seconds >= 2 * 3600:
        return f"{round(seconds / 3600)}\u00a0h"
    return f"{round(seconds / 60)}\u00a0min" if seconds >= 120 else f"{seconds}\u00a0s"
