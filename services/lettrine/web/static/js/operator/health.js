// How the server is: its parts, its last backup and its dead letters.

import { confirmed } from "../dom/confirm.js";
import { byId, element } from "../dom/elements.js";
import { operator } from "../net/operator.js";
import { about } from "../site/rows.js";
import { formatMoment, language, t } from "../text/translate.js";
import { button, joined, showList } from "./parts.js";

/** @import { Backup, DeadLetter } from "../net/operator.js" */

const numbers = new Intl.NumberFormat(language);
const sizes = new Intl.NumberFormat(language, {
  style: "unit",
  unit: "megabyte",
  maximumSignificantDigits: 2,
});

export async function showHealth() {
  const [health] = await Promise.all([operator.health(), showLetters()]);
  const { playable, database, last_backup, last_good_backup, audits_failed } = health;
  const waiting = Object.entries(health.waiting).map(
    ([queue, count]) => `${queue} (${numbers.format(count)})`,
  );
  byId("health").replaceChildren(
    fact(
      t("Games"),
      playable ? t("Turns can be taken") : t("No turn can be taken"),
      playable ? "gain" : "loss",
    ),
    fact(t("Database"), database ? t("It answers") : t("It does not answer"), database ? "gain" : "loss"),
    fact(
      t("Last backup"),
      describeBackup(last_backup),
      last_backup && !last_backup.problem ? "gain" : "loss",
    ),
    ...(last_backup?.problem ? [fact(t("Last good backup"), describeBackup(last_good_backup))] : []),
    fact(t("Work waiting"), waiting.join(", ") || t("Nothing")),
    fact(t("Games checked"), numbers.format(health.games_audited)),
    fact(t("Games that failed their check"), numbers.format(audits_failed), audits_failed ? "loss" : ""),
    fact(t("Requests left unanswered"), numbers.format(health.requests_unavailable)),
    fact(t("Version of Lettrine"), health.version),
  );
}

/**
 * @param {string} name
 * @param {string} value
 * @param {string} [tone]
 */
function fact(name, value, tone = "") {
  return element("div", {}, element("dt", {}, name), element("dd", { class: tone }, value));
}

/** @param {Backup | null} backup */
function describeBackup(backup) {
  if (!backup) return t("No scheduled backup has been made");
  const when = formatMoment(backup.at);
  return backup.problem
    ? joined(t("It failed {when}", { when }), backup.problem)
    : joined(t("Made and checked {when}", { when }), backup.file, sizes.format(backup.size / 1e6));
}

/** @returns {Promise<void>} */
function showLetters() {
  const page = async (/** @type {number} */ after) => {
    const { letters, next } = await operator.deadLetters({ after });
    return { rows: letters.map(letterRow), next };
  };
  return showList(
    "letters",
    page,
    t("There is none. What the server keeps failing to do is set aside here, as a “dead letter”."),
  );
}

/** @param {DeadLetter} letter */
function letterRow({ id, at, stream, cause }) {
  const drop = async () => {
    if (!(await confirmed(t("Drop this message?"), t("What it asked for will never be done."), t("Drop it"))))
      return;
    await operator.dropLetter(id);
    await showLetters();
  };
  return element(
    "div",
    { class: "row letter" },
    about([stream], joined(formatMoment(at), cause)),
    button(t("Try again"), () => operator.retryLetter(id).then(showLetters)),
    button(t("Drop it"), drop),
  );
}
