import { announce } from "../dom/announce.js";
import { byId, element } from "../dom/elements.js";
import { gamePath } from "../net/api.js";
import { operator } from "../net/operator.js";
import { about } from "../site/rows.js";
import { bidiIsolate, formatMoment, t } from "../text/translate.js";
import { askThenAct } from "./asking.js";
import { addressOf, joined, link, showList } from "./parts.js";
import { showPlayerCard } from "./player_card.js";

/** @import { PlayerReport, Query, ReportedLine } from "../net/operator.js" */

export function showReports() {
  return listReports("reports", { status: byId("report-status", HTMLSelectElement).value });
}

/**
 * @param {string} id the list's
 * @param {Query} query
 */
export function listReports(id, query) {
  const page = async (/** @type {number} */ after) => {
    const { reports, next } = await operator.reports({ ...query, after });
    return { rows: reports.map(row), next };
  };
  return showList(id, page, t("There is no report here."));
}

/** @param {string} id */
export async function showReport(id) {
  const report = await operator.report(id);
  showPlayerCard(await operator.player(report.player));
  byId("report-title").textContent = t("A report about {name}", { name: bidiIsolate(report.reported_as) });
  byId("report-facts").textContent = describeReport(report);
  byId("report-reason").textContent = report.reason;
  byId("report-chat").replaceChildren(
    report.chat.length
      ? element("ol", {}, ...report.chat.map((line) => chatLine(line, report.player)))
      : element("p", { class: "hint" }, t("No chat came with this report.")),
  );
  byId("report-links").replaceChildren(
    ...(report.game ? [link(gamePath(report.game), t("See the game"))] : []),
    link(addressOf("player", report.reporter), t("See who reported")),
  );
  byId("close-report").hidden = report.closed_at !== null;
  byId("close-report").onclick = () => close(id);
}

/** @param {string} id */
async function close(id) {
  const question = {
    title: t("Is this report dealt with?"),
    consequence: t("It leaves the list of those to deal with, and is erased in 180 days."),
    action: t("It is dealt with"),
  };
  if (!(await askThenAct(question, ({ note }) => operator.closeReport(id, note)))) return;
  announce(t("It is done."));
  location.hash = "reports";
}

/** @param {PlayerReport} report */
function row(report) {
  const text = about(
    [element("span", { class: "name" }, bidiIsolate(report.player_name))],
    describeReport(report),
  );
  text.lastElementChild?.before(element("span", { class: "excerpt", dir: "auto" }, report.reason), " ");
  return element("a", { class: "row", href: addressOf("report", report.id) }, text);
}

/** @param {PlayerReport} report */
function describeReport({ reporter_name, at, closed_at }) {
  return joined(
    t("Sent by {name} {when}", { name: bidiIsolate(reporter_name), when: formatMoment(at) }),
    closed_at && t("Dealt with {when}", { when: formatMoment(closed_at) }),
  );
}

/**
 * @param {ReportedLine} line
 * @param {string} accused
 */
function chatLine({ player, name, text, at }, accused) {
  return element(
    "li",
    player === accused ? { class: "accused" } : {},
    element("small", {}, element("b", {}, bidiIsolate(name)), ` · ${formatMoment(at)}`),
    " ",
    element("bdi", {}, text),
  );
}
