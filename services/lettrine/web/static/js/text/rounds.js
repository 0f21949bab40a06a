// What is shown and spoken of a duplicate room's rounds.

import { leaveAndDraw } from "../duplicate/room.js";
import { formatTime } from "./clocks.js";
import { points, tileName } from "./narration.js";
import { formatPercent } from "./room_terms.js";
import { formatList, formatSigned, t, tn } from "./translate.js";

/** @import { NamedMove, Room, RoundResult } from "../duplicate/room.js" */

/** @param {number} n */
export function roundName(n) {
  return t("Round {n}", { n });
}

/**
 * A rack as a club's sheet has it: `RUX+?EEN`, or `-MEDBIUL` after a rejection.
 * @param {{ rack: string | null, leave: string | null, rejected: number }} round
 */
export function formatDraw(round) {
  return (round.rejected ? "-" : "") + leaveAndDraw(round).filter(Boolean).join("+");
}

/** @param {NamedMove} move */
export function describeMove({ word, square, score }) {
  return t("{word} at {square}, {points}", { word: word.toUpperCase(), square, points: points(score) });
}

/** @param {Room} room whose round is open */
export function describeDraw({ leave, rejected, bag }) {
  const origin = rejected
    ? t("Rack rejected and drawn again")
    : leave && t("Leave: {tiles}", { tiles: leave });
  return [origin, tn("{n} tile in the bag", "{n} tiles in the bag", bag)].filter(Boolean).join(" · ");
}

/** @param {Room} room whose round is open */
export function describeOpening(room) {
  const tiles = [...leaveAndDraw(room).join("")].map(tileName).join(", ");
  const target = room.top_score === null ? "" : t("Find {points}", { points: points(room.top_score) });
  return `${roundName(room.round)}. ${t("Rack: {tiles}", { tiles })}. ${target}`;
}

/** @param {RoundResult} result */
export function describeToppers({ topped, players, solo }) {
  const found = topped
    ? tn("{n} of {players} found the top.", "{n} of {players} found the top.", topped, { players })
    : t("Nobody found the top.");
  return solo ? `${found} ${t("There was a solo.")}` : found;
}

/**
 * How the reader's answer came out, in a few words.
 * @param {RoundResult} result
 */
export function describeOwnScore({ mine, top }) {
  if (!mine) return "";
  if (mine.invalid_words.length) return t("invalid word");
  if (!mine.tiles.length) return t("no move");
  const gap = mine.score < top.score ? formatSigned(mine.score - top.score) : t("top!");
  return mine.solo ? `${gap} ${t("solo +{n}", { n: mine.solo })}` : gap;
}

/** @param {RoundResult | undefined} result */
export function describeRoundResult(result) {
  if (!result) return t("No round has closed yet.");
  const { mine, round, top } = result;
  const own =
    mine && t("You: {points} ({remark}).", { points: points(mine.score), remark: describeOwnScore(result) });
  return [
    t("Top of round {n}: {move}.", { n: round, move: describeMove(top) }),
    own ?? describeToppers(result),
  ].join(" ");
}

/** @param {string[]} words */
export function describeInvalid(words) {
  return tn("{words} is not in the lexicon.", "{words} are not in the lexicon.", words.length, {
    words: formatList(words),
  });
}

/** @param {Room} room */
export function describeStanding(room) {
  const last = room.results.at(-1);
  if (room.topping) return t("Total time: {time}", { time: formatTime(room.topping_ms ?? 0) });
  if (!last?.mine) return t("The tops add up to {points}", { points: points(room.top_total) });
  const { total, negative, percent, rank } = last.mine;
  const figures = t("Total {total}, negative {negative}, {percent}", {
    total,
    negative: formatSigned(negative),
    percent: formatPercent(percent),
  });
  return last.players > 1 ? `${figures}, ${formatRank(rank, last.players)}` : figures;
}

/**
 * @param {number} rank
 * @param {number} players
 */
export function formatRank(rank, players) {
  return t("rank {rank}/{players}", { rank, players });
}

/** @param {Room} room what is going on, for somebody who has no answer to give */
export function describeStage(room) {
  if (room.status === "finished") return t("The game is over");
  if (room.status === "waiting") return t("Waiting for the start");
  if (room.stage === "collecting") return t("Time is up: collecting the slips");
  if (room.stage === "closing") return t("Marking the answers…");
  if (room.paused) return t("Paused");
  return room.stage === "open" ? t("The players are searching") : t("The next rack is coming");
}

/** @param {Room} room */
export function describeEnd({ reason, from_sheet }) {
  return {
    out: from_sheet ? t("Every round of the sheet was played.") : t("No playable rack is left in the bag."),
    no_move: t("No move could be played."),
    organiser: t("It was ended early."),
    idle: t("Nobody played for 30 days."),
    day_over: t("Its day is over."),
  }[reason ?? "out"];
}

/** @param {number} n */
export function describePlayerCount(n) {
  return tn("{n} player", "{n} players", n);
}

/** @param {Room} room */
export function describeAnswerCount({ answered, players }) {
  return tn("{n} answer of {players}", "{n} answers of {players}", answered, { players });
}
