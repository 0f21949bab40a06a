// The two lines by the rack: what the server holds of the reader's answer, and what to do next.

import { startName } from "../model/notation.js";
import { withTiles } from "../model/squares.js";
import { formatScoreBreakdown, points } from "../text/narration.js";
import { describeDraw, describeEnd, describeMove, describeStage, describeStanding } from "../text/rounds.js";
import { t } from "../text/translate.js";
import { previewIn } from "./equipment.js";

/** @import { Tile } from "../model/events.js" */
/** @import { Room } from "./room.js" */

/** @typedef {{ tone: "" | "turn" | "received", headline: string, detail: string }} StatusLines */

/**
 * @param {Room} room
 * @param {Tile[]} tiles
 * @returns the move that they make in the open round, with the score that it has if its words are good
 */
export function nameMove(room, tiles) {
  const score = previewIn(room, tiles);
  return (
    score && {
      word: score.words[0].word,
      square: startName(score.words[0], room.language),
      score: score.total,
    }
  );
}

/**
 * Whether the server holds these tiles as the reader's answer.
 * @param {Room} room
 * @param {Tile[]} tiles
 */
export function isAnswer({ board, answer }, tiles) {
  return answer !== null && `${withTiles(board, tiles)}` === `${withTiles(board, answer.tiles)}`;
}

/** @param {Room} room */
export function describeAnswer(room) {
  if (!room.answer) return t("No answer sent yet");
  const named = nameMove(room, room.answer.tiles);
  if (!named) return t("You pass this round");
  const move = describeMove({ ...named, score: room.answer.score ?? named.score });
  if (room.topping) return t("Last try: {move}", { move });
  return room.answer.final ? t("Final: {move}", { move }) : t("Received: {move}", { move });
}

/**
 * With no clock and nobody to wait for, there is no reason to hold a move in reserve.
 * @param {Room} room
 * @param {boolean} alone
 */
export function isAlwaysFinal({ seconds, topping }, alone) {
  return alone && !seconds && !topping;
}

/**
 * @param {Room} room
 * @param {Tile[]} trial the tiles that the reader has on the board
 * @param {boolean} sending
 * @param {boolean} alone
 * @returns {StatusLines}
 */
export function statusOf(room, trial, sending, alone) {
  if (room.status === "finished") {
    return {
      tone: "",
      headline: describeStanding(room),
      detail: `${describeStage(room)}. ${describeEnd(room)}`,
    };
  }
  if (!room.joined || !room.rack) {
    return { tone: "", headline: describeStage(room), detail: room.rack ? describeDraw(room) : "" };
  }
  const tone = room.answer && !sending && !room.topping ? "received" : "turn";
  const warns = !room.answer && isAlwaysFinal(room, alone);
  const held = sending ? t("Sending…") : warns ? t("Submit closes the round") : describeAnswer(room);
  if (room.stage !== "open") return { tone, headline: held, detail: describeStage(room) };

  const score = sending || isAnswer(room, trial) ? null : previewIn(room, trial);
  if (room.topping) {
    const headline = t("Find {points}", { points: points(room.top_score ?? 0) });
    const tried = room.answer || sending ? held : t("Wrong tries cost nothing.");
    return { tone, headline, detail: score ? formatScoreBreakdown(score) : tried };
  }
  if (score)
    return { tone, headline: held, detail: t("Not sent: {words}", { words: formatScoreBreakdown(score) }) };
  if (room.paused) return { tone, headline: held, detail: describeStage(room) };
  if (!room.answer) return { tone, headline: held, detail: describeDraw(room) };
  const next = room.answer.final
    ? t("Waiting for the others.")
    : t("You can change it until the round closes.");
  return { tone, headline: held, detail: next };
}
