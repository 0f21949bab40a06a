// What the engine thinks, in words.

import { formatLeave, points } from "./narration.js";
import { formatSigned, language, t } from "./translate.js";

/** @import { Advice, Method, WeighedTurn } from "../net/analyses.js" */
/** @import { Reason } from "../net/reviews.js" */

const percents = new Intl.NumberFormat(language, { style: "percent" });
const tenths = new Intl.NumberFormat(language, { minimumFractionDigits: 1, maximumFractionDigits: 1 });

/** @param {number} share from 0 to 1 */
export function formatChance(share) {
  return percents.format(share);
}

/** @param {number} equity */
export function formatEquity(equity) {
  return tenths.format(equity).replace("-", "−");
}

/**
 * Why a better turn was better. It is a clue, and never names that turn.
 * @param {Reason} reason
 */
export function describeReason(reason) {
  return {
    withdrawn: t("The move was challenged off the board."),
    goes_out: t("There was a way to go out."),
    endgame: t("There was a better way to play the ending."),
    bingo: t("A bingo was there: all seven tiles could be laid."),
    keeps_blank: t("A better move keeps the blank."),
    keeps_s: t("A better move keeps the S."),
    swap: t("It was better to swap some tiles."),
    points: t("Another move scores much more."),
    leave: t("Another move keeps better tiles for the next turn."),
    board: t("Another move leaves a better board to play on."),
  }[reason];
}

/** @param {WeighedTurn} turn */
export function describeChoice({ type, tiles, word, square, score, leave }) {
  if (type === "skip") return t("Skip the turn.");
  const values = {
    word: word.toUpperCase(),
    square,
    points: points(score),
    tiles: `${tiles}`,
    leave: formatLeave(leave),
  };
  if (type === "swap") return leave ? t("Swap {tiles}, keeping {leave}.", values) : t("Swap all the tiles.");
  return leave
    ? t("{word} at {square} for {points}, keeping {leave}.", values)
    : t("{word} at {square} for {points}.", values);
}

/** @param {Method} method */
export function describeMethod(method) {
  return {
    equity: t("Ranked by their points and the tiles that they keep."),
    simulation: t("Ranked by playing on with many different draws."),
    endgame: t("Ranked by searching to the end of the game."),
  }[method];
}

/**
 * @param {Advice} advice
 * @param {number} lead the mover's, before the turn
 */
export function describeAdvice({ method, exact, spread }, lead) {
  if (spread === null) return describeMethod(method);
  const values = { spread: formatSigned(spread), margin: formatSigned(lead + spread) };
  return exact
    ? t("Solved. Best play is worth {spread} from here, for a final spread of {margin}.", values)
    : t("Not solved yet. The best line found is worth {spread}, for a final spread of {margin}.", values);
}

/**
 * @param {WeighedTurn} turn
 * @param {WeighedTurn} best
 */
export function describeWeight(turn, best) {
  const values = { value: formatEquity(turn.equity), chance: formatChance(turn.win_chance) };
  return turn === best
    ? t("The best move: value {value}, chance of winning {chance}.", values)
    : t("Value {value}, chance {chance}. The best move: {best} and {bestChance}.", {
        ...values,
        best: formatEquity(best.equity),
        bestChance: formatChance(best.win_chance),
      });
}

/**
 * @param {WeighedTurn} played
 * @param {WeighedTurn} best
 */
export function describeLostChances(played, best) {
  return t("This turn’s cost is that of the chances lost: {chance} against {bestChance}.", {
    chance: formatChance(played.win_chance),
    bestChance: formatChance(best.win_chance),
  });
}
