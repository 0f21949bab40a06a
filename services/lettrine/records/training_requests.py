"""Making drills and marking their answers. The dictionary knows the words, and the cards are kept here."""

from collections.abc import Mapping

from fsrs import Rating

from lettrine.engine.slurs import slurs
from lettrine.errors import Refused
from lettrine.lexicons.finder.kinds import letters_of
from lettrine.lexicons.info import LexiconInfo
from lettrine.lexicons.wordlist import SHORTEST, is_playable
from lettrine.messages import training as asked
from lettrine.messages.dictionary import FindAnagrams, ListDraws, Order
from lettrine.messages.training import Drill, Marked, Miss, Question
from lettrine.records import training_cards
from lettrine.records.database import Database
from lettrine.records.missed_words import list_misses
from lettrine.request import Handler
from lettrine.rules.letters import plain
from lettrine.rules.tiles import RACK_SIZE
from lettrine.streams.bus import Bus

DICTIONARY_SECONDS = 3.5
SHORT_LENGTHS = (SHORTEST, 3)
SECONDS_A_LETTER = 4
SECONDS_A_WORD = 10


def training_handlers(database: Database, bus: Bus) -> list[Handler]:
    training, read = _Training(database, bus), database.read
    return [
        asked.MakeDrill.answered_by(training.make_drill),
        asked.AnswerQuestion.answered_by(training.mark),
        asked.ListDecks.answered_by(lambda it, at: read(training_cards.list_decks, it.player, at)),
        asked.DeleteDeck.answered_by(lambda it, _: database.write(training_cards.delete_deck, it)),
        asked.ExportCards.answered_by(lambda it, _: read(training_cards.export_cards, it)),
    ]


def question_of(lexicon: LexiconInfo, words: list[str], missed: Miss | None = None) -> Question | None:
    """Letters that make no word, or a slur, are never asked."""
    if not words or not slurs(lexicon.language).isdisjoint(words):
        return None
    seconds = SECONDS_A_LETTER * len(words[0]) + SECONDS_A_WORD * len(words)
    return Question(letters_of(words[0]), words, seconds, missed)


def grade_of(question: Question, given: set[str], milliseconds: int) -> Rating:
    share_of_time = milliseconds / 1000 / question.seconds
    if given != set(question.words) or share_of_time > 1:
        return Rating.Again
    return Rating.Easy if share_of_time <= 1 / 4 else Rating.Good if share_of_time <= 3 / 4 else Rating.Hard


class _Training:
    def __init__(self, database: Database, bus: Bus) -> None:
        self._database = database
        self._bus = bus

    async def make_drill(self, request: asked.MakeDrill, at: int) -> Drill:
        if request.kind not in ("missed", "due"):
            return await self._from_lexicon(request)
        if request.player is None:
            raise Refused("unauthenticated", "This drill is of your own words. Send your token.")
        player, name, read = request.player, request.lexicon.name, self._database.read
        if request.kind == "missed":
            misses, unreviewed = await read(list_misses, player, name, at)
            questions = await self._questions(request.lexicon, list(misses)[: request.limit], misses)
            return Drill(name, "missed", questions, len(misses), unreviewed=unreviewed)
        due, total = await read(training_cards.list_due, player, name, at, request.limit)
        questions = await self._questions(request.lexicon, due, {})
        # A list that has been replaced may have lost their words, and they would stay due for ever.
        if void := set(due) - {question.letters for question in questions}:
            await self._database.write(training_cards.forget_cards, player, name, void)
        return Drill(name, "due", questions, total - len(void))

    async def mark(self, answer: asked.AnswerQuestion, at: int) -> Marked:
        letters = letters_of(plain(answer.letters))
        questions = await self._questions(answer.lexicon, [letters], {}) if is_playable(letters) else []
        if not questions:
            raise Refused("invalid_request", "No drill asks these letters. Send a question's `letters`.")
        question, given = questions[0], {plain(word.strip()) for word in answer.words}
        grade = grade_of(question, given, answer.milliseconds)
        due = await self._database.write(training_cards.record_answer, answer, letters, grade, at)
        missed, wrong = sorted(set(question.words) - given), sorted(given - set(question.words))
        return Marked(letters, grade != Rating.Again, missed, wrong, due)

    async def _from_lexicon(self, request: asked.MakeDrill) -> Drill:
        is_short, lexicon = request.kind == "short", request.lexicon
        length = request.length or (SHORTEST if is_short else RACK_SIZE)
        if is_short and length not in SHORT_LENGTHS:
            raise Refused("invalid_request", "The short words have a `length` of 2 or 3.")
        order: Order = "random" if request.kind == "length" else "likeliest"
        wanted = ListDraws(lexicon, length, order, request.after, request.limit)
        draws = await self._bus.ask(wanted, DICTIONARY_SECONDS)
        questions = [question for words in draws.anagrams if (question := question_of(lexicon, words))]
        following = request.after + request.limit
        is_last = order == "random" or following >= draws.total
        return Drill(lexicon.name, request.kind, questions, draws.total, None if is_last else following)

    async def _questions(
        self, lexicon: LexiconInfo, draws: list[str], misses: Mapping[str, Miss]
    ) -> list[Question]:
        anagrams = await self._bus.ask(FindAnagrams(lexicon, draws), DICTIONARY_SECONDS) if draws else []
        found = (
            question_of(lexicon, words, misses.get(draw)) for draw, words in zip(draws, anagrams, strict=True)
        )
        return [question for question in found if question]
