// Who may become a player, and the invitations.

import { confirmed } from "../dom/confirm.js";
import { byId, element } from "../dom/elements.js";
import { onPress, onSubmit } from "../dom/forms.js";
import { accounts } from "../net/accounts.js";
import { operator } from "../net/operator.js";
import { about } from "../site/rows.js";
import { bidiIsolate, formatDate, t } from "../text/translate.js";
import { askThenAct, handOver } from "./asking.js";
import { button, joined, playerLink, showList } from "./parts.js";

/** @import { SignUpMode } from "../net/accounts.js" */
/** @import { Invitation } from "../net/operator.js" */

onSubmit("save-mode", async ({ mode }) => {
  await operator.setSignUps(/** @type {SignUpMode} */ (mode));
  byId("mode-news").replaceChildren(element("b", { class: "gain" }, t("Saved. It applies from now on.")));
});
byId("modes").onchange = showModeHint;
onPress("invite", invite);

export async function showSignUps() {
  const [mode] = await Promise.all([accounts.signUpMode(), showInvitations()]);
  for (const radio of byId("modes").querySelectorAll("input")) radio.checked = radio.value === mode;
  showModeHint();
}

function showModeHint() {
  byId("mode-news").textContent = t(
    "Those who are players already stay so, and anybody can still watch public games.",
  );
}

/** @returns {Promise<void>} */
function showInvitations() {
  const page = async (/** @type {number} */ after) => {
    const { codes, next } = await operator.invitations({ after });
    return { rows: codes.map(row), next };
  };
  return showList(
    "invitations",
    page,
    t("There is no invitation. They are needed only while the server is by invitation."),
  );
}

async function invite() {
  const question = {
    title: t("Invite somebody"),
    consequence: t("You get a link to send them. It lets one person in, within 14 days."),
    action: t("Make the link"),
    noteLabel: t("Whom it is for (optional)"),
  };
  const made = await askThenAct(question, ({ note }) => operator.invite(note));
  if (!made) return;
  handOver(made.answer, t("Send this invitation to one person."));
  await showInvitations();
}

/** @param {Invitation} invitation */
function row({ id, note, made_at, expires_at, used_by, used_by_name }) {
  const title = note ? bidiIsolate(note) : t("An invitation");
  const made = t("Made on {date}", { date: formatDate(made_at) });
  if (used_by) {
    const text = about([title], `${joined(made, t("Used by"))} `);
    text.lastElementChild?.append(playerLink(used_by, used_by_name));
    return element("div", { class: "row" }, text);
  }
  const withdraw = async () => {
    if (!(await confirmed(t("Revoke this invitation?"), t("Its link will no longer work."), t("Revoke"))))
      return;
    await operator.endInvitation(id);
    await showInvitations();
  };
  return element(
    "div",
    { class: "row" },
    about([title], joined(made, t("Works until {date}", { date: formatDate(expires_at) }))),
    button(t("Revoke"), withdraw, { "aria-label": `${t("Revoke")}: ${title}` }),
  );
}
