import { bidiIsolate, formatList, formatMoment, t, tn } from "./translate.js";

/** @import { Refusal } from "../net/api.js" */

/** @type {Record<string, (words: string[]) => string>} */
const REASONS = {
  invalid_request: () => t("The server could not accept that. Check what you entered."),
  unauthenticated: () => t("You are no longer signed in. Reload the page."),
  not_a_player: () => t("You have no seat in this game."),
  forbidden: () => t("You are not allowed to do that."),
  not_found: () => t("That no longer exists. Reload the page."),
  not_your_turn: () => t("It is not your turn."),
  stale_turn: () => t("The game has moved on. Look at the board again."),
  id_reused: () => t("That turn was mixed up with another. Play it again."),
  game_full: () => t("Every seat is taken. You can still watch."),
  game_not_started: () => t("The game starts once every seat is taken."),
  game_over: () => t("This game is over."),
  game_in_progress: () => t("The game has already started."),
  too_early: () => t("It is too early to claim this game."),
  nothing_to_challenge: () => t("There is no move to challenge."),
  round_closed: () => t("Too late: that round has closed."),
  name_taken: () => t("That name is taken. Choose another."),
  tiles_not_on_rack: () => t("Your rack does not hold all of those tiles."),
  off_board: () => t("That runs off the board."),
  square_taken: () => t("Another tile is in the way."),
  not_in_line: () => t("Lay all your tiles in one row or one column."),
  gap: () => t("Leave no empty square between your tiles."),
  centre_not_covered: () => t("The first move must cover the centre square."),
  too_short: () => t("A word needs two letters or more."),
  not_connected: () => t("Your move must touch a tile that is already on the board."),
  invalid_words: (words) =>
    tn("{words} is not in the lexicon.", "{words} are not in the lexicon.", words.length, {
      words: formatList(words),
    }),
  bag_too_small: () => t("The bag holds too few tiles for that swap."),
  impossible_position: () => t("No game could reach that position."),
  too_large: () => t("That is too long."),
  rate_limited: () => t("Too many requests. Wait a moment, then try again."),
  unavailable: () => t("The server is not answering. Try again in a moment."),
};

/**
 * Say why, in the page's language. A code newer than this page falls back on the server's sentence.
 * @param {Refusal} refusal
 */
export function explain(refusal) {
  return explainPolicy(refusal) ?? REASONS[refusal.code]?.(refusal.words) ?? refusal.message;
}

/**
 * Say why, if it is by an operator's choice. Such a refusal means the same wherever it comes.
 * @param {Refusal} refusal
 */
export function explainPolicy({ about: { muted_until, sign_ups, push_host, name } }) {
  if (muted_until) return describeMute(muted_until);
  if (sign_ups) return describeSignUps(sign_ups);
  if (push_host)
    return t("This server does not send to your browser’s notification service, {host}.", {
      host: push_host,
    });
  if (name) return t("An operator has named you {name}. You cannot change it.", { name: bidiIsolate(name) });
  return undefined;
}

/** @param {number} until */
export function describeMute(until) {
  return t("An operator has muted you. You can write again {when}.", { when: formatMoment(until) });
}

/** @param {string} mode any but `open` */
export function describeSignUps(mode) {
  return mode === "closed"
    ? t("This server takes no new accounts. You can play as a guest.")
    : t("You need an invitation to play here. Ask whoever runs this server.");
}
