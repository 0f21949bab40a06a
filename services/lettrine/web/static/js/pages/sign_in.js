import "../dom/loaded.js";
import { showRecoveryCode } from "../codes/recovery_code.js";
import { confirmed } from "../dom/confirm.js";
import { byId } from "../dom/elements.js";
import { onPress, onSubmit } from "../dom/forms.js";
import { offerToShowPasswords } from "../dom/passwords.js";
import { goToStep, showStep } from "../dom/steps.js";
import { accounts } from "../net/accounts.js";
import { api, orNothing } from "../net/api.js";
import { load } from "../net/retry.js";
import { dropFragment, followFragment } from "../site/fragment.js";
import { identify } from "../site/navigation.js";
import { takeReturnAddress } from "../site/returning.js";
import { displayName } from "../text/players.js";
import { t } from "../text/translate.js";

/** @import { Me } from "../net/api.js" */

const wrong = t("The name or the password is wrong.");
const banned = t("This account is banned from this server.");
const leave = () => location.replace(takeReturnAddress());

offerToShowPasswords();
followFragment((fragment) => {
  const code = fragment.get("code");
  if (code) byId("code", HTMLInputElement).value = code;
  const step = code ? "link" : (["forgot", "seat"].find((each) => fragment.has(each)) ?? "password");
  if (step === "password") showStep(step);
  else goToStep(step);
});
onSubmit(
  "sign-in",
  async ({ name, password }) => {
    if (!(await mayLeave(await api.me()))) return;
    await accounts.signIn(name, password);
    leave();
  },
  { unauthenticated: wrong, invalid_request: wrong, forbidden: banned },
);
onSubmit("use-code", ({ code }) => useCode(code), {
  unauthenticated: t("This code is wrong, has been used, or has expired."),
  forbidden: banned,
  rate_limited: t("Too many wrong codes. Try again in a quarter of an hour."),
});
byId("go-on").onclick = byId("code-kept").onclick = leave;

const me = await identify({ notice: false });
if (me?.account && !location.hash) location.replace("/account");
if (me)
  byId("present-player").textContent = t("At present, this device plays as {name}.", {
    name: displayName(me),
  });

/**
 * Ask before a guest's games are left behind, since no password would bring them back.
 * @param {Me | null} player whoever this device is now
 */
async function mayLeave(player) {
  if (!player || player.account) return true;
  const [unfinished, past, devices] = await Promise.all([
    accounts.unfinishedGames().catch(orNothing),
    accounts.history(player.id, "").catch(orNothing),
    accounts.devices(),
  ]);
  if (unfinished?.length === 0 && past?.games.length === 0) return true;
  const cost =
    devices.length > 1
      ? t("Their games will not follow you. They stay on that guest’s other devices.")
      : t(
          "Their games will not follow you, and will be lost. To keep them, cancel, and first create an account for that guest.",
        );
  return confirmed(
    t("Stop playing as the guest {name}?", { name: displayName(player) }),
    cost,
    t("Continue"),
  );
}

/**
 * Nothing tells whose a code is until it has been used. So the reader is then told, and can go back.
 * @param {string} code
 */
async function useCode(code) {
  const before = await api.me();
  if (!(await mayLeave(before))) return;
  const wayBack = before && (await accounts.linkDevice());
  // A link that is pasted whole holds its code.
  await accounts.signInByCode(code.split("#code=").at(-1) ?? code);
  dropFragment();
  const player = await load(api.me);
  if (!player) return leave();
  byId("welcome").textContent = t("Welcome, {name}", { name: displayName(player) });
  byId("username", HTMLInputElement).defaultValue = player.name;
  onSubmit("choose-password", ({ chosen }) => choosePassword(player, chosen));
  onPress(
    "not-me",
    async () => {
      if (await api.me()) await accounts.signOut();
      if (wayBack) await accounts.signInByCode(wayBack.code);
      location.replace("/");
    },
    { unauthenticated: t("You are signed out. It is too late to go back to the player that you were.") },
  );
  goToStep(player.needs_password ? "new-password" : "welcome");
}

/**
 * @param {Me} player
 * @param {string} password
 */
async function choosePassword({ name }, password) {
  await accounts.changePassword(undefined, password);
  showRecoveryCode(await load(() => accounts.newRecoveryCode(password)), name);
  goToStep("recovery-code");
}
