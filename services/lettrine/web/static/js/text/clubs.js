import { shortLexiconName } from "./narration.js";
import { t, tn } from "./translate.js";

/** @import { Club, Role } from "../net/clubs.js" */

/** @param {Role} role */
export function roleName(role) {
  return { owner: t("Owner"), organiser: t("Organiser"), member: t("Member"), applicant: t("Asks to join") }[
    role
  ];
}

/** @param {Club} club */
export function describeClub(club) {
  return [
    tn("{n} member", "{n} members", club.members),
    shortLexiconName(club.lexicon),
    ...(club.private ? [t("Private club")] : []),
  ].join(" · ");
}
