import { awaitsAcceptance, isAcceptance } from "../model/challenges.js";
import { remainingMs } from "../model/clock.js";
import { startName } from "../model/notation.js";
import { challengeTerms, describeChallenge } from "./challenges.js";
import { describeTimeControl, formatDuration, formatTime } from "./clocks.js";
import { displayName } from "./players.js";
import { formatList, language, t, tn } from "./translate.js";

/** @import { Result, TurnEvent } from "../model/events.js" */
/** @import { Game, Leaving } from "../model/game.js" */
/** @import { Preview } from "../model/preview.js" */

/**
 * @param {Game} game
 * @param {number} seat
 */
export function nameOf(game, seat) {
  return displayName(game.players[seat]);
}

/** @param {number} n */
export function points(n) {
  return tn("{n} point", "{n} points", n);
}

/** @param {string} face a letter, or `?` */
export function tileName(face) {
  return face === "?" ? t("blank") : face;
}

/**
 * The bundled lexicons are named after their language; an operator's or a club's keeps its name.
 * @param {{ name: string, language: string }} lexicon
 */
export function lexiconName(lexicon) {
  const spoken = new Intl.DisplayNames(language, { type: "language" }).of(lexicon.language) ?? "";
  const title = spoken.charAt(0).toUpperCase() + spoken.slice(1);
  return lexicon.name === lexicon.language ? title : `${shortLexiconName(lexicon.name)} (${spoken})`;
}

/**
 * @param {string} name
 * @returns {string}
 */
export function shortLexiconName(name) {
  if (isClubList(name)) return t("{name}, a club’s list", { name: ownName(name) });
  return ["en", "fr"].includes(name) ? lexiconName({ name, language: name }) : name;
}

/** @param {string} name a lexicon's, which for a club's is the club's id, a tilde, and its own name */
export function isClubList(name) {
  return name.includes("~");
}

/** @param {string} name a club's list's */
export function ownName(name) {
  return name.slice(name.indexOf("~") + 1);
}

/** @param {string} leave with `?` for a blank, which a screen reader would take for punctuation */
export function formatLeave(leave) {
  const blanks = [...leave].filter((face) => face === "?").map(tileName);
  return [leave.replaceAll("?", ""), ...blanks].filter(Boolean).join(" + ");
}

/** @param {number} bonus */
export function describeBonus(bonus) {
  return bonus
    ? t("{bonus} points for laying all seven tiles", { bonus })
    : t("No bonus for laying all seven tiles");
}

/**
 * @param {Game} game
 * @param {boolean} [shared] whether all its players are at this device
 */
export function describeTerms({ setup, players }, shared = false) {
  const claimable =
    !setup.time_control && !shared && players.filter(({ bot }) => bot).length < setup.seats - 1;
  const overtime = setup.time_control?.overtime_seconds;
  return [
    ...(setup.rated ? [t("Rated")] : []),
    ...(setup.private ? [t("Private")] : []),
    lexiconName({ name: setup.lexicon, language: setup.language }),
    ...(setup.time_control ? [describeTimeControl(setup.time_control)] : []),
    ...(claimable ? [t("No clock, but after three days without a move the others can claim the win")] : []),
    ...(overtime ? [t("up to {span} of overtime", { span: formatDuration(overtime) })] : []),
    ...challengeTerms(setup.rules.challenge),
    describeBonus(setup.rules.seven_tile_bonus),
    ...(setup.seeded ? [t("Its creator chose the order of the tiles")] : []),
  ].join(" · ");
}

/**
 * @param {Game} game
 * @param {TurnEvent} turn
 */
export function describeTurn(game, turn) {
  const name = nameOf(game, turn.seat);
  switch (turn.type) {
    case "moved": {
      const [main] = turn.words;
      return t("{name} played {word} at {square} for {points}.", {
        name,
        word: main.word.toUpperCase(),
        square: startName(main, game.setup.language),
        points: points(turn.score),
      });
    }
    case "swapped":
      return tn("{name} swapped {n} tile.", "{name} swapped {n} tiles.", turn.count, { name });
    case "skipped":
      return isAcceptance(turn)
        ? t("{name} accepted the last move.", { name })
        : t("{name} skipped a turn.", { name });
    case "challenged":
      return describeChallenge(turn, name, nameOf(game, 1 - turn.seat));
    case "challenge_lapsed":
      return t("{name} did not answer in time, so the last move stands.", { name });
    case "resigned":
      return turn.by_operator ? t("An operator ended this game.") : t("{name} resigned.", { name });
    case "forfeited":
      return turn.reason === "time"
        ? t("{name} ran out of time.", { name })
        : t("{name} left the game.", { name });
  }
}

/** @param {Leaving} leaving */
export function describeLeaving(leaving) {
  return {
    resigned: t("resigned"),
    time: t("out of time"),
    abandoned: t("left the game"),
    operator: t("stopped by an operator"),
  }[leaving];
}

/** @param {Game} game */
export function describeLastTurn(game) {
  const last = game.history.at(-1);
  return last ? describeTurn(game, last) : t("The first move must cover the centre square.");
}

/**
 * What a move scores, and for which words. The total comes first, since a phone may cut the line.
 * @param {Pick<Preview, "words" | "bonus">} move
 */
export function formatScoreBreakdown({ words, bonus }) {
  const parts = words.map(({ word, score }) => `${word.toUpperCase()}\u00a0(${score})`);
  const total = points(words.reduce((sum, { score }) => sum + score, bonus));
  if (parts.length === 1 && !bonus)
    return t("{total} for {words}", { total, words: words[0].word.toUpperCase() });
  if (bonus) parts.push(t("the bonus ({bonus})", { bonus }));
  return t("{total} for {words}", { total, words: formatList(parts) });
}

/**
 * Whose turn it is, or how the game came out.
 * @param {Game} game
 * @param {number | null} seat the reader's
 */
export function describeStatus(game, seat) {
  if (game.ending) return describeResult(game, game.ending.result, seat);
  if (game.abortedFor === "agreed") return t("Called off by consent");
  if (game.abortedFor === "director") return t("Called off by the director");
  if (game.abortedFor === "expired" && game.tournament)
    return seat === null ? t("Forfeit") : t("You win by forfeit");
  if (game.status === "aborted") return t("This game was cancelled");
  if (game.status === "waiting") {
    const missing = game.setup.seats - game.players.filter(({ joined }) => joined).length;
    return tn("Waiting for {n} more player", "Waiting for {n} more players", missing);
  }
  if (game.toMove === null) return t("This game is over.");
  if (awaitsAcceptance(game)) {
    const name = nameOf(game, game.toMove);
    return game.toMove === seat
      ? t("Last move: accept or challenge")
      : t("{name} may accept or challenge", { name });
  }
  return game.toMove === seat ? t("Your turn") : t("{name} is playing", { name: nameOf(game, game.toMove) });
}

/**
 * @param {Game} game
 * @param {Result} result
 */
export function describeEndReason({ players }, result) {
  if (players.some(({ left }) => left === "operator")) return t("An operator ended this game.");
  return {
    out: t("The bag is empty and the last tile of a rack was laid."),
    stalemate: t("Too many turns went by with no tile laid."),
    resignation: t("The game ended by resignation."),
    time: t("A player ran out of time."),
    abandoned: t("The game was abandoned."),
  }[result.reason];
}

/** @param {Game} game */
export function describeScores(game) {
  const scores = game.players.map(({ score }, seat) => `${nameOf(game, seat)} ${points(score)}`);
  return `${scores.join(", ")}. ${tn("{n} tile in the bag.", "{n} tiles in the bag.", game.bag)}`;
}

/**
 * @param {Game} game
 * @param {number} now the server's time
 */
export function describeClocks(game, now) {
  if (!game.setup.time_control) return describeTimeControl(null);
  return game.players
    .map((_, seat) => `${nameOf(game, seat)} ${formatTime(remainingMs(game, seat, now) ?? 0)}`)
    .join(", ");
}

/** @param {string[]} faces */
export function describeRack(faces) {
  return faces.length
    ? t("Your rack: {tiles}.", { tiles: faces.map(tileName).join(", ") })
    : t("Your rack is empty.");
}

/**
 * @param {Game} game
 * @param {Result} result
 * @param {number | null} seat
 */
function describeResult(game, { winners }, seat) {
  if (winners.length === 1 && winners[0] === seat) return t("You win!");
  return describeWinners(winners.map((winner) => nameOf(game, winner)));
}

/** @param {string[]} winners their names */
export function describeWinners(winners) {
  const names = formatList(winners);
  return winners.length > 1 ? t("{names} share the win", { names }) : t("{name} wins", { name: names });
}
