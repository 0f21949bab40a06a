// A line at the top of a page, for the few readers who have something to see to.

import { element } from "../dom/elements.js";
import { accounts } from "../net/accounts.js";
import { call, orNothing } from "../net/api.js";
import { describeSignUps } from "../text/refusals.js";
import { t } from "../text/translate.js";
import { returningLink } from "./returning.js";

/** @import { Me } from "../net/api.js" */

/** @param {Me | null} me */
export async function showSiteNotice(me) {
  const notice = await findNotice(me).catch(orNothing);
  if (!notice) return;
  const [text, link] = notice;
  document.querySelector("main")?.prepend(element("p", { class: "site-notice" }, text, " ", link));
}

/**
 * @param {Me | null} me
 * @returns {Promise<[string, HTMLElement] | undefined>}
 */
async function findNotice(me) {
  if (!me && (await accounts.signUpMode()) === "invitation")
    return [describeSignUps("invitation"), returningLink("/sign-up", t("I have an invitation"))];
  if (me?.needs_password)
    return [
      t("You came back in with a code."),
      element("a", { href: "/account" }, t("Choose a new password")),
    ];
  if (me?.operator && (await call("/operator/reports?status=open&limit=1")).reports.length)
    return [t("A player has been reported."), element("a", { href: "/operator" }, t("Read the reports"))];
  return undefined;
}
