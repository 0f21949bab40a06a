import "../dom/loaded.js";
import { showRecoveryCode } from "../codes/recovery_code.js";
import { showDialog } from "../dom/dialogs.js";
import { byId, element } from "../dom/elements.js";
import { attempt, onPress, onSubmit } from "../dom/forms.js";
import { offerToShowPasswords } from "../dom/passwords.js";
import { accounts } from "../net/accounts.js";
import { asRefusal, PREFIX, playerPath } from "../net/api.js";
import { load } from "../net/retry.js";
import { nameplate } from "../panels/nameplate.js";
import { identify } from "../site/navigation.js";
import { showProfileHeader } from "../site/profile_header.js";
import { showRows } from "../site/rows.js";
import { formatDate, t } from "../text/translate.js";

/** @import { Me } from "../net/api.js" */

const wrongPassword = { forbidden: t("This is not your password.") };
const goHome = () => location.assign("/");

offerToShowPasswords();
onPress("sign-out", () => accounts.signOut().then(goHome));
onSubmit("erase", ({ password }) => accounts.erase(password).then(goHome), wrongPassword);
onSubmit(
  "change-password",
  async ({ old, chosen }) => {
    await accounts.changePassword(old, chosen);
    byId("password-form", HTMLFormElement).reset();
    byId("password-news").replaceChildren(
      element("b", { class: "gain" }, t("Your password has been changed.")),
    );
    askOldPassword(true);
    showRecoveryExpiry(null);
    await renewRecoveryCode(chosen);
  },
  wrongPassword,
);
onSubmit("renew-recovery-code", ({ current }) => renewRecoveryCode(current), wrongPassword);
byId("ask-erase").onclick = () => showDialog("erase-dialog");
byId("export", HTMLAnchorElement).href = `${PREFIX}/me/export`;

const me = await identify({ notice: false });
if (me) {
  showProfileHeader(me);
  byId("to-profile", HTMLAnchorElement).href = playerPath(me.id);
  byId("username", HTMLInputElement).defaultValue = me.name;
  askOldPassword(!me.needs_password);
  if (me.account) showRecoveryExpiry(await load(accounts.recoveryCodeExpiry));
  for (const part of document.querySelectorAll(`[data-for=${me.account ? "guest" : "account"}]`))
    part.remove();
  showBlocks(await load(accounts.blocks));
  byId("loading").hidden = true;
  byId("account").hidden = false;
} else location.replace("/sign-in");

/** @param {boolean} asked it is not of somebody who has just come back in by a code */
function askOldPassword(asked) {
  const fields = byId("old-password", HTMLFieldSetElement);
  fields.hidden = fields.disabled = byId("recovery-form").hidden = !asked;
}

/** @param {string} password */
async function renewRecoveryCode(password) {
  showRecoveryCode(await accounts.newRecoveryCode(password), me?.name ?? "");
  byId("recovery-form", HTMLFormElement).reset();
  showDialog("recovery-dialog");
  accounts.recoveryCodeExpiry().then(showRecoveryExpiry, asRefusal);
}

/** @param {number | null} expiry */
function showRecoveryExpiry(expiry) {
  byId("recovery-news").className = expiry ? "hint" : "loss";
  byId("recovery-news").textContent = expiry
    ? t(
        "Your code works until {date}. If you have lost it, make a new one: the old one then stops working.",
        { date: formatDate(expiry) },
      )
    : t("You have no recovery code. Make one now, in case you forget your password.");
}

/** @param {Me[]} players */
function showBlocks(players) {
  const rows = players.map((player) => {
    const button = element("button", { type: "button", class: "button" }, t("Unblock"));
    button.onclick = () =>
      attempt(button, async () => {
        await accounts.setBlock(player.id, false);
        showBlocks(await accounts.blocks());
      });
    return element(
      "div",
      { class: "row" },
      element("span", { class: "about" }, nameplate(player, { linked: true })),
      button,
    );
  });
  showRows(
    byId("blocks"),
    rows,
    t("Nobody is blocked. Block a player from their profile, and you will never be paired."),
  );
}
