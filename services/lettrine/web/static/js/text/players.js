import { bidiIsolate, formatSigned, t } from "./translate.js";

/** @import { Named, Rating, RatingChange } from "../model/events.js" */

/**
 * @param {{ id?: string | null }} player
 * @returns {string} a house bot's level, which its id gives, in the page's language; or nothing
 */
export function levelName({ id }) {
  const [, level, number] = /^bot-([a-z]+)(?:-(\d))?$/.exec(id ?? "") ?? [];
  /** @type {Record<string, string>} */
  const names = {
    beginner: t("Beginner"),
    casual: t("Casual"),
    club: t("Club"),
    expert: t("Expert"),
    master: t("Master"),
  };
  return [names[level], number].filter(Boolean).join(" ");
}

/**
 * A name as it goes in a sentence.
 * @param {{ id?: string | null, name: string }} player
 */
export function displayName(player) {
  const level = levelName(player);
  return level ? t("{level} bot", { level }) : shownName(player.name);
}

/** @param {string} name a person's, or what the server puts in its place, which nobody can take */
export function shownName(name) {
  if (name === "Banned player") return t("Banned player");
  return name === "Deleted player" ? t("Deleted player") : bidiIsolate(name);
}

/** @param {Named} player */
export function isBot({ bot, declared_bot }) {
  return Boolean(bot || declared_bot);
}

/** @param {Rating} rating */
export function formatRating({ rating, provisional }) {
  return `${Math.round(rating)}${provisional ? "?" : ""}`;
}

/** @param {RatingChange} change */
export function formatRatingChange({ before, after }) {
  return formatSigned(Math.round(after.rating) - Math.round(before.rating));
}
