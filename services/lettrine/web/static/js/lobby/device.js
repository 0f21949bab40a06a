// Starting a game whose players all share this device.

import { showDialog } from "../dom/dialogs.js";
import { byId } from "../dom/elements.js";
import { onSubmit } from "../dom/forms.js";
import { api, asRefusal, gamePath, Refusal } from "../net/api.js";
import { guests } from "../net/guests.js";
import { nonceFor } from "../net/seat.js";
import { remember } from "../storage/games.js";
import { prefer, preferred } from "../storage/preferences.js";
import { plain } from "../text/letters.js";
import { isClubList } from "../text/narration.js";
import { t } from "../text/translate.js";
import { offerToTwoOnly, rulesOf } from "./terms.js";

/** @import { NameField } from "../panels/name.js" */

/** @param {NameField} owner the device's, whose list of games will have this one */
export function enableSharing(owner) {
  const fields = [...byId("sharers").querySelectorAll("input")];
  for (const field of fields) field.value = preferred(field.id) ?? "";
  byId("on-device", HTMLButtonElement).disabled = false;
  byId("on-device").onclick = () => showDialog("device-dialog");

  offerToTwoOnly("device-challenge", () => fields.filter(({ value }) => value.trim()).length);
  onSubmit("start-sharing", async (chosen) => {
    const rules = rulesOf(chosen.rules, chosen.challenge);
    for (const field of fields) prefer(field.id, field.value);
    const names = fields.map(({ value }) => value.trim()).filter(Boolean);
    if (new Set(names.map(plain)).size < names.length) {
      throw new Refusal({ code: "same_names", detail: t("Give each player a different name.") });
    }
    const lexicon = byId("lexicon", HTMLSelectElement).value;
    if (isClubList(lexicon)) {
      const detail = t("A club’s list is for its members, each on their own device. Choose another lexicon.");
      throw new Refusal({ code: "club_list", detail });
    }
    const tokens = await seatGuests(names, owner);
    await owner.signIn();
    const { id, commitment } = await api.createGame({ lexicon, rules, seats: names.length, private: true });
    if (!remember(id, { tokens })) {
      await api.abort(id);
      const detail = t("This browser does not let the site store anything, so it cannot keep the racks.");
      throw new Refusal({ code: "no_storage", detail });
    }
    for (const token of tokens) await guests.join(token, id, nonceFor(id, commitment));
    location.assign(gamePath(id));
  });
}

/**
 * @param {string[]} names
 * @param {NameField} owner
 */
async function seatGuests(names, { me }) {
  try {
    return await guests.create(names, "omit");
  } catch (error) {
    if (!asRefusal(error).about.sign_ups || !me) throw error;
    // A server that is by invitation lets an account make guests, and leaves its cookie as it is.
    if (me.account) return guests.create(names, "same-origin");
    const detail = t("On this server, you need an account to share your screen with other players.");
    throw new Refusal({ code: "needs_account", detail });
  }
}
