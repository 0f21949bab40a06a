// The record of what operators have done.

import { element } from "../dom/elements.js";
import { gamePath } from "../net/api.js";
import { operator } from "../net/operator.js";
import { about } from "../site/rows.js";
import { bidiIsolate, formatMoment, t } from "../text/translate.js";
import { addressOf, joined, playerLink, showList } from "./parts.js";

/** @import { Act } from "../net/operator.js" */

/** @type {Record<string, string>} */
const KINDS = {
  ban: t("Banned"),
  unban: t("Ban lifted"),
  mute: t("Muted"),
  unmute: t("Mute lifted"),
  rename: t("Renamed"),
  unrate: t("Taken out of the ratings"),
  rerate: t("Back in the ratings"),
  promote: t("Made an operator"),
  demote: t("No longer an operator"),
  reset_password: t("Password reset"),
  sign_in_link: t("Sign-in link made"),
  read_report: t("Report read"),
  close_report: t("Report dealt with"),
  end_game: t("Game ended"),
  set_sign_ups: t("Sign-ups changed"),
  make_invitation_code: t("Invitation made"),
  end_invitation_code: t("Invitation revoked"),
  add_lexicon: t("Lexicon saved"),
  retry_dead_letter: t("Message tried again"),
  drop_dead_letter: t("Message dropped"),
  rebuild_ratings: t("Ratings worked out again"),
};

/** @type {Record<string, string>} */
const MODES = { open: t("Open to all"), closed: t("No new accounts"), invitation: t("By invitation") };

/** @param {string} [player] to list only what was done to them */
export function showRecord(player = "") {
  const page = async (/** @type {number} */ after) => {
    const { acts, next } = await operator.acts({ player, after });
    return { rows: acts.map(row), next };
  };
  return showList("acts", page, t("Nothing has been done yet."));
}

/** @param {Act} act */
function row(act) {
  const { at, kind, by, by_name, player, player_name, note } = act;
  const [title, href, when] = [KINDS[kind] ?? kind, addressOfSubject(act), formatMoment(at)];
  const author = by
    ? t("By {name} {when}", { name: bidiIsolate(by_name ?? by), when })
    : t("From the command line {when}", { when });
  const heading = [
    href ? element("a", { class: "name", href }, title) : element("span", {}, title),
    ...(player ? [" · ", playerLink(player, player_name)] : []),
  ];
  return element(
    "div",
    { class: "row" },
    about(heading, joined(describeSubject(act), note && bidiIsolate(note), author)),
  );
}

/** @param {Act} act */
function addressOfSubject({ kind, subject }) {
  if (!subject) return "";
  return kind === "end_game"
    ? gamePath(subject)
    : kind.endsWith("_report")
      ? addressOf("report", subject)
      : "";
}

/**
 * Ids and hashes are left out: they tell a reader nothing.
 * @param {Act} act
 */
function describeSubject({ kind, subject, detail }) {
  if (kind === "set_sign_ups") return MODES[subject ?? ""];
  if (kind === "add_lexicon") return subject;
  return kind !== "end_game" && detail && bidiIsolate(detail);
}
