"""Values and premiums come with each question, since they are the game's own."""

from lettrine.messages.pings import PingScoring, answer_ping
from lettrine.rules import answers
from lettrine.rules.duplicate.questions import ScoreAnswers, answer_scores
from lettrine.rules.questions import ScoreMove, ValueRacks
from lettrine.runtime.process import Process


async def serve(process: Process) -> None:
    await process.respond(
        ScoreMove.answered_by(lambda question, _at: answers.from_values(question)),
        ValueRacks.answered_by(lambda question, _at: answers.from_values(question)),
        ScoreAnswers.answered_by(lambda question, _at: answer_scores(question)),
        PingScoring.answered_by(answer_ping),
    )
