import { byId } from "../dom/elements.js";
import { api } from "../net/api.js";

/** @import { Me } from "../net/api.js" */

/** The "Your name" field of a form, and the guest that it stands for. */
export class NameField {
  /** @type {Me | null} */
  me = null;
  #input = byId("name", HTMLInputElement);

  constructor() {
    this.#input.addEventListener("input", () => this.#warn());
  }

  /** @param {Me | null} me whoever is already signed in */
  know(me) {
    this.me = me;
    this.#input.value ||= me?.name ?? "";
    this.#warn();
  }

  /** Become a guest of the name that was typed, unless we already are. */
  async signIn() {
    // Another tab may have signed in since this one loaded, and a new guest would unseat it.
    this.me = await api.me();
    if (this.me?.name !== this.#typed) this.me = await api.createGuest(this.#typed);
    this.#input.value = this.me.name;
    this.#warn();
  }

  get #typed() {
    return this.#input.value.trim();
  }

  #warn() {
    byId("rename-hint").hidden = !this.me || this.me.name === this.#typed;
  }
}
