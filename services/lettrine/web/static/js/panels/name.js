import { byId } from "../dom/elements.js";
import { api } from "../net/api.js";
import { t } from "../text/translate.js";

/** @import { Me } from "../net/api.js" */

/** The "Your name" field of a form, and the player that it stands for. */
export class NameField {
  /** @type {Me | null} */
  me = null;
  #onChange;
  #input = byId("name", HTMLInputElement);

  /** @param {(me: Me | null) => void} [onChange] */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @param {Me | null} me whoever is signed in */
  setPlayer(me) {
    if (me && (me.account || !this.#input.value || this.#input.value === this.me?.name)) {
      this.#input.value = me.name;
    }
    this.me = me;
    this.#input.readOnly = me?.account ?? false;
    this.#onChange?.(me);
  }

  /**
   * Make sure that we are a player. A guest takes the name given, and keeps their games.
   * @param {string} [name] if there is none, a newcomer gets one to be going on with
   */
  async signIn(name = "") {
    const wanted = name.trim() === this.me?.name ? "" : name.trim();
    let me = await currentPlayer(name.trim());
    if (wanted && !me.account && me.name !== wanted) me = await api.rename(wanted);
    this.setPlayer(me);
  }
}

/**
 * Whoever is signed in, or else a new guest. Another tab may have signed in since this one loaded,
 * and a new guest would unseat it.
 * @param {string} [name] a new guest's
 * @param {string} [invitation] their code, on a server that is by invitation
 */
export async function currentPlayer(name = "", invitation = undefined) {
  return (await api.me()) ?? api.createGuest(name || guestName(), invitation);
}

/** @param {string} name a guest's, who may never have chosen one */
export function isStandIn(name) {
  return name === guestName(name.slice(-4));
}

/** @param {string} [number] */
function guestName(number = `${1000 + Math.floor(Math.random() * 9000)}`) {
  return t("Guest {number}", { number });
}
