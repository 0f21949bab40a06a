// Tournaments in words. Their rounds have texts of their own, since French has another word for duplicate's.

import { challengeTerms } from "./challenges.js";
import { describeTimeControl, formatDuration } from "./clocks.js";
import { describeBonus, shortLexiconName } from "./narration.js";
import { shownName } from "./players.js";
import { formatList, formatMoment, formatScore, t, tn } from "./translate.js";

/** @import { Format, Pairing, Tournament } from "../net/tournaments.js" */

/** @param {Format} format */
export function formatName(format) {
  return { swiss: t("Swiss"), round_robin: t("Round robin"), arena: t("Arena") }[format];
}

/** @param {number} number */
export function roundTitle(number) {
  return t("Round {number}", { number });
}

/** @param {number} wins a draw is half of one */
export function formatWins(wins) {
  return wins % 1 ? `${Math.floor(wins) || ""}½` : `${wins}`;
}

/** @param {Tournament} tournament */
export function describeProgress({ status, format, round, rounds, starts_at, reason }) {
  if (status === "waiting")
    return starts_at ? t("Starts {when}", { when: formatMoment(starts_at) }) : t("Open for entries");
  if (status === "playing")
    return format === "arena"
      ? t("Under way")
      : t("Round {round} of {rounds}", { round, rounds: rounds ?? round });
  return {
    played: t("Tournament over"),
    director: t("Ended by the director"),
    deserted: t("Ended for lack of players"),
    expired: t("Ended after a long silence"),
  }[reason ?? "played"];
}

/** @param {Tournament} tournament */
export function describeTournamentTerms(tournament) {
  const { rounds, cycles, minutes, rules, clock, spread_cap, over_the_board } = tournament;
  const last = tournament.king_of_the_hill_rounds;
  const span = (/** @type {number} */ minutes) => ({ span: formatDuration(Math.round(60 * minutes)) });
  return [
    formatName(tournament.format),
    minutes
      ? t("lasts {span}", span(minutes))
      : rounds && tn("{count} round", "{count} rounds", rounds, { count: rounds }),
    cycles > 1 && t("everybody meets {n} times", { n: cycles }),
    last && tn("{n} king-of-the-hill round", "{n} king-of-the-hill rounds", last),
    over_the_board && t("Over the board"),
    tournament.rated && t("Rated games"),
    tournament.private && t("Private tournament"),
    shortLexiconName(tournament.lexicon),
    describeTimeControl(clock),
    clock.overtime_seconds && t("up to {span} of overtime", { span: formatDuration(clock.overtime_seconds) }),
    ...challengeTerms(rules.challenge),
    describeBonus(rules.seven_tile_bonus),
    spread_cap && t("spread capped at {n} a game", { n: spread_cap }),
    !over_the_board && t("{span} to join each game", span(tournament.no_show_minutes)),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Pairing} pairing */
export function describePairing({ names, outcome }) {
  const [one, other] = names.map(shownName);
  if (!other) return t("{name} has the bye", { name: one });
  if (outcome?.type === "played") return `${one} ${outcome.scores.map(formatScore).join(" – ")} ${other}`;
  if (outcome?.type !== "forfeit") return `${one} – ${other}`;
  const absent = formatList(outcome.absent.map((place) => shownName(names[place])));
  return `${one} – ${other} (${t("forfeited by {names}", { names: absent })})`;
}
