"""Values and premiums come with each question, since they are the game's own."""

from lettrine.messages.pings import PingScoring, answer_ping
from lettrine.rules import answers
from lettrine.rules.duplicate.questions import ScoreAnswers, answer_scores
from lettrine.rules.questions import RackValues, ScoreMove, ValueRacks
from lettrine.rules.score import MoveScore
from lettrine.runtime.process import Process


async def serve(process: Process) -> None:
    await process.respond(
        ScoreMove.answered_by(_score_move),
        ValueRacks.answered_by(_value_racks),
        ScoreAnswers.answered_by(_score_answers),
        PingScoring.answered_by(answer_ping),
    )


async def _score_move(question: ScoreMove, _at: int) -> MoveScore:
    return answers.from_values(question)


async def _value_racks(question: ValueRacks, _at: int) -> RackValues:
    return answers.from_values(question)


async def _score_answers(question: ScoreAnswers, _at: int) -> list[int]:
    return answer_scores(question)
