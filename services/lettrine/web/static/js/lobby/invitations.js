// The lobby's two ways to play somebody in particular: by a link, and by name.

import { ask } from "../dom/dialogs.js";
import { byId } from "../dom/elements.js";
import { onSubmit } from "../dom/forms.js";
import { api } from "../net/api.js";
import { lobby } from "../net/lobby.js";
import { enter } from "../net/seat.js";
import { t } from "../text/translate.js";

/** @import { NameField } from "../panels/name.js" */

/** @param {NameField} name */
export function enableInvitations(name) {
  onSubmit("create", async (fields) => {
    await name.signIn(fields.name);
    await enter(await api.createGame({ ...termsOf(fields), seats: Number(fields.seats) }));
  });
  onSubmit(
    "challenge",
    async (fields) => {
      await name.signIn();
      await enter(await lobby.challenge({ ...termsOf(fields), name: fields.name, rated: "rated" in fields }));
    },
    {
      not_found: t("No account has that name. To play a guest, send them a link."),
      invalid_request: t("Give the name of an account other than your own."),
      rate_limited: t("Too many challenges are waiting for an answer. Try again later."),
      forbidden: t("You cannot invite this player."),
    },
  );

  const rated = byId("challenge-rated", HTMLInputElement);
  rated.disabled = !name.me?.account;
  rated.onchange = () => {
    const [classic, club] = byId("challenge-rules").querySelectorAll("input");
    classic.disabled = rated.checked;
    club.checked ||= rated.checked;
  };
  for (const [id, dialog] of Object.entries({
    "with-friend": "friend-dialog",
    "by-name": "challenge-dialog",
  })) {
    byId(id).onclick = () => ask(dialog);
    byId(id, HTMLButtonElement).disabled = false;
  }

  const challenged = new URLSearchParams(location.hash.slice(1)).get("challenge");
  if (!challenged) return;
  history.replaceState(null, "", "/");
  byId("opponent", HTMLInputElement).value = challenged;
  ask("challenge-dialog");
}

/** @param {Record<string, string>} fields */
function termsOf(fields) {
  return {
    lexicon: byId("lexicon", HTMLSelectElement).value,
    rules: fields.rules,
    clock: JSON.parse(fields.clock),
    private: "private" in fields,
  };
}
