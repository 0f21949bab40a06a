// The lobby's two ways to play somebody in particular: by a link, and by name.

import { showDialog } from "../dom/dialogs.js";
import { byId } from "../dom/elements.js";
import { onSubmit } from "../dom/forms.js";
import { api } from "../net/api.js";
import { lobby } from "../net/lobby.js";
import { joinAndOpen } from "../net/seat.js";
import { t } from "../text/translate.js";
import { clockOf, offerToTwoOnly, rulesOf } from "./terms.js";

/** @import { NameField } from "../panels/name.js" */

/** @param {NameField} name */
export function enableInvitations(name) {
  offerToTwoOnly("friend-challenge", () =>
    Number(document.querySelector("[name=seats]:checked")?.getAttribute("value")),
  );
  onSubmit("create", async (fields) => {
    await name.signIn(fields.name);
    await joinAndOpen(await api.createGame({ ...termsOf(fields), seats: Number(fields.seats) }));
  });
  onSubmit(
    "send-invitation",
    async (fields) => {
      await name.signIn();
      await joinAndOpen(
        await lobby.invite({ ...termsOf(fields), name: fields.name, rated: "rated" in fields }),
      );
    },
    {
      not_found: t("No account has that name. To play a guest, send them a link."),
      invalid_request: t("Give the name of an account other than your own."),
      rate_limited: t("Too many invitations are waiting for an answer. Try again later."),
      forbidden: t("You cannot invite this player."),
    },
  );

  const rated = byId("invitation-rated", HTMLInputElement);
  rated.disabled = !name.me?.account;
  rated.onchange = () => {
    const [classic, club] = byId("invitation-rules").querySelectorAll("input");
    classic.disabled = rated.checked;
    club.checked ||= rated.checked;
  };
  mirrorLexicon();
  for (const [id, dialog] of Object.entries({
    "with-friend": "friend-dialog",
    "by-link": "friend-dialog",
    "by-name": "invitation-dialog",
  })) {
    byId(id).onclick = () => showDialog(dialog);
    byId(id, HTMLButtonElement).disabled = false;
  }

  const invitee = new URLSearchParams(location.hash.slice(1)).get("challenge");
  if (!invitee) return;
  history.replaceState(null, "", "/");
  byId("opponent", HTMLInputElement).value = invitee;
  showDialog("invitation-dialog");
}

/** On a phone the page's own menu is far below the button that invites a friend. */
function mirrorLexicon() {
  const [menu, copy] = ["lexicon", "friend-lexicon"].map((id) => byId(id, HTMLSelectElement));
  copy.replaceChildren(...[...menu.options].map((option) => option.cloneNode(true)));
  copy.value = menu.value;
  menu.addEventListener("change", () => {
    copy.value = menu.value;
  });
  copy.onchange = () => {
    menu.value = copy.value;
    menu.dispatchEvent(new Event("change"));
  };
}

/** @param {Record<string, string>} fields */
function termsOf(fields) {
  return {
    lexicon: byId("lexicon", HTMLSelectElement).value,
    rules: rulesOf(fields.rules, fields.challenge),
    clock: clockOf(fields),
    private: "private" in fields,
  };
}
