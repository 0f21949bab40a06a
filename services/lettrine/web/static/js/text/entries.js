// A score sheet in words.

import { entryAt } from "../model/sheet.js";
import { challengeTerms } from "./challenges.js";
import { describeBonus, describeWinners, lexiconName, points } from "./narration.js";
import { displayName } from "./players.js";
import { formatList, t, tn } from "./translate.js";

/** @import { Entry, Sheet } from "../model/sheet.js" */

/**
 * @param {Sheet} sheet
 * @param {number} seat
 */
export function playerName(sheet, seat) {
  return displayName(sheet.players[seat]);
}

/**
 * Where a step stands in the game; for the last one, how the game came out.
 * @param {Sheet} sheet
 * @param {number} step
 */
export function describeProgress(sheet, step) {
  const turns = sheet.entries.at(-1)?.turn ?? 0;
  if (step === sheet.entries.length) {
    if (sheet.status === "aborted") return t("This game was cancelled");
    if (!sheet.result) return t("The record stops here");
    return describeWinners(sheet.result.winners.map((seat) => playerName(sheet, seat)));
  }
  const turn = entryAt(sheet, step)?.turn;
  return turn ? t("Turn {turn} of {turns}", { turn, turns }) : t("Before the first turn");
}

/**
 * @param {Sheet} sheet
 * @param {number} step
 */
export function describeStep(sheet, step) {
  const entry = entryAt(sheet, step);
  if (entry)
    return `${describeChallenged(entry)} ${describeEntry(entry, playerName(sheet, entry.seat))}`.trim();
  const first = sheet.opening.to_move;
  return first === null ? "" : t("{name} starts.", { name: playerName(sheet, first) });
}

/**
 * What a line of the sheet says of an entry, besides its move if it has one.
 * @param {Entry} entry
 */
export function labelOf({ kind, letters, swapped, score, challenged }) {
  const shown = letters ? ` (${letters})` : "";
  return {
    move: () => "",
    swap: () => tn("swapped {n} tile", "swapped {n} tiles", swapped) + shown,
    skip: () => (challenged?.length ? t("failed challenge, turn lost") : t("skipped")),
    resignation: () => t("resigned"),
    timeout: () => t("out of time"),
    abandonment: () => t("left the game"),
    withdrawal: () => t("withdrawn"),
    challenge_bonus: () =>
      score > 0 ? t("challenge bonus") : score ? t("failed challenge") : t("the move stands"),
    time_penalty: () => t("time penalty"),
    rack_gain: () => t("laid their last tile") + shown,
    rack_loss: () => t("left with {tiles}", { tiles: letters }),
  }[kind]();
}

/** @param {Entry} entry */
export function describeChallenged({ challenged }) {
  return challenged?.length ? t("Challenged: {words}.", { words: formatList(challenged) }) : "";
}

/** @param {Sheet} sheet */
export function describeSheetTerms({ lexicon, language, seven_tile_bonus, challenge, house_words }) {
  const name = lexiconName({ name: lexicon ?? language, language });
  const added = house_words.length ? [describeHouseWords(house_words)] : [];
  return [name, ...added, ...challengeTerms(challenge), describeBonus(seven_tile_bonus)].join(" · ");
}

/** @param {string[]} words */
export function describeHouseWords(words) {
  return tn("House word: {words}", "House words: {words}", words.length, { words: formatList(words) });
}

/**
 * @param {Entry} entry
 * @param {string} name
 */
function describeEntry({ kind, play, score, swapped, challenged }, name) {
  const values = {
    name,
    word: play?.word.toUpperCase() ?? "",
    square: play?.start ?? "",
    points: points(Math.abs(score)),
  };
  return {
    move: () => t("{name} played {word} at {square} for {points}.", values),
    swap: () => tn("{name} swapped {n} tile.", "{name} swapped {n} tiles.", swapped, values),
    skip: () =>
      challenged?.length
        ? t("The move stands, and {name} loses a turn.", values)
        : t("{name} skipped a turn.", values),
    resignation: () => t("{name} resigned.", values),
    timeout: () => t("{name} ran out of time.", values),
    abandonment: () => t("{name} left the game.", values),
    withdrawal: () => t("{name} takes back {word} and loses {points}.", values),
    challenge_bonus: () => {
      if (score > 0) return t("{name} gains {points} from a challenge.", values);
      return score ? t("The move stands, and {name} loses {points}.", values) : t("The move stands.");
    },
    time_penalty: () => t("{name} loses {points} for overtime.", values),
    rack_gain: () => t("{name} gains {points} for going out.", values),
    rack_loss: () => t("{name} loses {points} for the tiles left.", values),
  }[kind]();
}
