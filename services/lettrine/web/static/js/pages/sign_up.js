import "../dom/loaded.js";
import { showRecoveryCode } from "../codes/recovery_code.js";
import { byId } from "../dom/elements.js";
import { onPress, onSubmit } from "../dom/forms.js";
import { offerToShowPasswords } from "../dom/passwords.js";
import { goToStep, showStep } from "../dom/steps.js";
import { accounts } from "../net/accounts.js";
import { asRefusal, Refusal } from "../net/api.js";
import { load } from "../net/retry.js";
import { currentPlayer, isStandIn } from "../panels/name.js";
import { followFragment } from "../site/fragment.js";
import { identify } from "../site/navigation.js";
import { takeReturnAddress } from "../site/returning.js";
import { describeSignUps } from "../text/refusals.js";
import { t } from "../text/translate.js";

const [nameField, invitation] = ["name", "invitation"].map((id) => byId(id, HTMLInputElement));
const reasons = { invalid_request: t("That name cannot be used. Choose another.") };
const leave = () => location.replace(takeReturnAddress());

invitation.required = false;
offerToShowPasswords();
onSubmit(
  "sign-up",
  async ({ name, password }) => {
    showRecoveryCode(await accounts.signUp(name, password, typedCode()).catch(blameInvitation), name);
    goToStep("recovery-code");
  },
  reasons,
);
onPress(
  "as-guest",
  () => currentPlayer(nameField.value.trim(), typedCode()).then(leave, blameInvitation),
  reasons,
);
byId("code-kept").onclick = leave;

const [me, mode] = await Promise.all([identify({ notice: false }), load(accounts.signUpMode)]);
if (me?.account) location.replace("/account");
else if (mode === "closed") showStep("closed");
else if (me && !isStandIn(me.name) && !nameField.value) {
  nameField.value = me.name;
  // Whoever has begun to type another name replaces this one.
  if (document.activeElement === nameField) nameField.select();
}
followFragment((fragment) => {
  invitation.value = fragment.get("invitation") ?? invitation.value;
  if (mode === "invitation") askInvitation();
});

function askInvitation() {
  byId("by-invitation").hidden = false;
  byId("as-guest").hidden = Boolean(me);
  invitation.required = !me;
  const missing = me
    ? t("This server is by invitation. If you came as a guest with one, you need no other code.")
    : describeSignUps("invitation");
  byId("invitation-news").textContent = invitation.value
    ? t("Welcome: you are invited to play here.")
    : missing;
}

function typedCode() {
  return invitation.value.trim() || undefined;
}

/**
 * @param {unknown} error
 * @returns {never}
 */
function blameInvitation(error) {
  if (asRefusal(error).about.sign_ups !== "invitation") throw error;
  // The operator may have changed the mode since the page loaded.
  byId("by-invitation").hidden = false;
  const detail = typedCode()
    ? t("This invitation is wrong, has been used, or has expired. Ask for another.")
    : describeSignUps("invitation");
  throw new Refusal({ code: "no_invitation", detail });
}
