import "../dom/loaded.js";
import { showOneTimeLink } from "../codes/one_time_link.js";
import { confirmed } from "../dom/confirm.js";
import { byId, element } from "../dom/elements.js";
import { attempt, onPress } from "../dom/forms.js";
import { keepingFocus } from "../dom/patch.js";
import { showStep } from "../dom/steps.js";
import { accounts } from "../net/accounts.js";
import { asRefusal } from "../net/api.js";
import { load } from "../net/retry.js";
import { identify } from "../site/navigation.js";
import { about, showRows } from "../site/rows.js";
import { formatMoment, t } from "../text/translate.js";

/** @import { Device } from "../net/accounts.js" */

/** By this device's own clock, which may not agree with the server's. */
const LINK_MS = 10 * 60_000;
/** The player's channel has no news of devices, so the page asks while it shows a code. */
const LOOK_MS = 3000;

/** @type {Device[]} */
let devices = [];
let timer = 0;

onPress("link-device", async () => {
  showOneTimeLink(await accounts.linkDevice());
  showLink(true, "");
  byId("one-time-link").focus();
  const end = Date.now() + LINK_MS;
  timer = setInterval(() => {
    if (Date.now() > end) showLink(false, t("That code has expired."));
    else if (!document.hidden) lookForNewDevice().catch(asRefusal);
  }, LOOK_MS);
});

const me = await identify();
if (me) showDevices(await load(accounts.devices));
showStep(me ? "player" : "stranger");

async function lookForNewDevice() {
  const latest = await accounts.devices();
  const arrived = latest.find(({ id }) => devices.every((known) => known.id !== id));
  if (!arrived) return;
  showDevices(latest);
  showLink(false, t("Done: you are now signed in on {device} too.", { device: nameOf(arrived) }));
}

/**
 * @param {boolean} shown
 * @param {string} news
 */
function showLink(shown, news) {
  clearInterval(timer);
  byId("link-news").textContent = news;
  keepingFocus(() => {
    byId("device-link").hidden = !shown;
    byId("link-device").hidden = shown;
  });
}

/** @param {Device[]} latest */
function showDevices(latest) {
  devices = latest;
  keepingFocus(() => showRows(byId("devices"), devices.map(row), ""));
}

/** @param {Device} device */
function row(device) {
  const details = [
    device.current ? t("This device") : t("Last used {when}", { when: formatMoment(device.last_used_at) }),
    ...(device.notifications ? [t("Gets notifications")] : []),
  ];
  const button = element("button", { type: "button", class: "button" }, t("Disconnect"));
  button.setAttribute("aria-label", `${t("Disconnect")} ${nameOf(device)}`);
  button.onclick = () => attempt(button, () => signOut(device));
  return element(
    "div",
    { class: "row", "data-key": device.id },
    about([nameOf(device)], details.join(" · ")),
    button,
  );
}

/** @param {Device} device */
async function signOut(device) {
  const cost =
    !me?.account && devices.length === 1
      ? t("You are a guest, and this is your only device. You would lose your games for good.")
      : t("It will need a password or a code to come back.");
  const question = device.current
    ? t("Disconnect this device?")
    : t("Disconnect {device}?", { device: nameOf(device) });
  if (!(await confirmed(question, cost, t("Disconnect")))) return;
  await accounts.signOutDevice(device.id);
  if (device.current) return location.assign("/");
  byId("link-news").textContent = "";
  showDevices(await accounts.devices());
}

/** @param {Device} device */
function nameOf({ name }) {
  return name ?? t("A program, or an unknown browser");
}
