/** @import { Clock, Level, RatingChange, Rules, Suggestion, View } from "../model/events.js" */
/** @import { Sheet } from "../model/sheet.js" */

/** @typedef {{ operator?: boolean, needs_password?: boolean, muted_until?: number }} OwnState only the reader has it */
/** @typedef {{ id: string, name: string, account: boolean, bot: boolean } & OwnState} Me */
/** @typedef {{ name: string, language: string, words: number }} Lexicon */
/** @typedef {{ lexicon: string, seats?: number, rules?: string | Rules, clock?: Clock | null, bots?: Level[], private?: boolean }} Terms */
/** @typedef {{ ratings: RatingChange[] | null, pending: boolean }} GameRatings neither, if the game did not count */
/** @typedef {{ verdict: "verified" | "incomplete" | "failed", fault: { version: number | null } | null }} Report */
/** @typedef {{ cause?: string, tile?: string, count?: number, most?: number, row?: number, col?: number, turn?: number, muted_until?: number, sign_ups?: string, push_host?: string, name?: string }} About */

export const PREFIX = "/api/v1";
const TIMEOUT_MS = 15_000;
const FILE_TIMEOUT_MS = 120_000;

/** The server said no; or, with the code `unavailable`, said nothing. */
export class Refusal extends Error {
  /** @param {{ code: string, detail?: string, words?: string[], about?: About }} problem */
  constructor({ code, detail, words, about }) {
    super(detail ?? code);
    this.code = code;
    this.words = words ?? [];
    this.about = about ?? {};
  }
}

/**
 * For a `catch`: let anything but a refusal go on up, since it is a bug.
 * @param {unknown} error
 */
export function asRefusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

/**
 * For a `catch` where the page can do without the answer.
 * @param {unknown} error
 * @returns {undefined}
 */
export function orNothing(error) {
  asRefusal(error);
}

/** @param {string} id */
export function gamePath(id) {
  return `/games/${encodeURIComponent(id)}`;
}

/** @param {string} id */
export function playerPath(id) {
  return `/players/${encodeURIComponent(id)}`;
}

/**
 * @param {string} id
 * @param {"log" | "gcg"} format
 */
export function recordPath(id, format) {
  return `${PREFIX}${gamePath(id)}/${format}`;
}

export const api = {
  /** @type {() => Promise<Me | null>} */
  me: async () => readMe(await call("/me")),
  /** @type {(name: string, invitation?: string) => Promise<Me>} */
  createGuest: async (name, invitation) => ({
    id: (await call("/guests", { name, invitation })).id,
    name,
    account: false,
    bot: false,
  }),
  /** @type {(name: string) => Promise<Me>} */
  rename: async (name) => /** @type {Me} */ (readMe(await call("/me", { name }, "PATCH"))),
  /** @type {() => Promise<Lexicon[]>} */
  lexicons: async () => (await call("/lexicons")).lexicons,
  /** @type {(terms: Terms) => Promise<View>} */
  createGame: (terms) => call("/games", terms),
  /** @type {(id: string) => Promise<View>} */
  view: (id) => call(gamePath(id)),
  /** @type {(id: string, nonce: string) => Promise<View>} */
  join: (id, nonce) => call(`${gamePath(id)}/join`, { nonce }),
  /** @type {(id: string) => Promise<View>} */
  abort: (id) => call(`${gamePath(id)}/abort`, {}),
  /** @type {(id: string) => Promise<View>} */
  callOff: (id) => call(`${gamePath(id)}/call-off`, {}),
  /** @type {(id: string, word: string) => Promise<View>} */
  proposeWord: (id, word) => call(`${gamePath(id)}/words`, { word }),
  /** @type {(id: string) => Promise<View>} */
  claim: (id) => call(`${gamePath(id)}/claim`, {}),
  /** @type {(id: string) => Promise<View>} */
  rematch: (id) => call(`${gamePath(id)}/rematch`, {}),
  /** @type {(id: string, text: string) => Promise<void>} */
  say: (id, text) => call(`${gamePath(id)}/chat`, { text }),
  /** @type {(id: string) => Promise<Suggestion[]>} */
  hints: async (id) => (await call(`${gamePath(id)}/hints`)).moves,
  /** @type {(id: string) => Promise<GameRatings>} */
  ratings: (id) => call(`${gamePath(id)}/ratings`),
  /** @type {(id: string) => Promise<Sheet>} */
  sheet: (id) => call(`${gamePath(id)}/sheet`),
  /** @type {(id: string) => Promise<Report | null>} */
  audit: async (id) => (await call(`${gamePath(id)}/audit`)).report,
  /** @type {(id: string) => Promise<Uint8Array>} */
  log: (id) => download(recordPath(id, "log")),
  /** @type {(file: Uint8Array<ArrayBuffer>) => Promise<Sheet>} */
  readSheet: (file) => upload("/sheets", file),
};

/** @param {{ player: Me | null } & OwnState} answer */
function readMe({ player, ...state }) {
  return player && { ...player, ...state };
}

/**
 * @param {string} path
 * @param {object} [body]
 * @param {string} [method] by default, POST with a body and GET without
 * @param {RequestInit} [more]
 */
export function call(path, body, method = body ? "POST" : "GET", more = {}) {
  return callAddress(PREFIX + path, body, method, more);
}

/**
 * As `call`, for an address that is outside the API.
 * @param {string} address
 * @param {object | undefined} body
 * @param {string} method
 * @param {RequestInit} [more]
 */
export function callAddress(address, body, method, more = {}) {
  const content = body && { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  // What is given up as a page closes, such as a place in the queue, must still reach the server.
  return send(address, { method, keepalive: method === "DELETE", ...content, ...more });
}

/** @param {string} address */
export async function download(address) {
  return new Uint8Array(await send(address, {}, (file) => file.arrayBuffer()));
}

/**
 * Save a file under the server's name for it. A plain link could not tell why the server refused.
 * @param {string} path
 */
export async function saveFile(path) {
  const link = document.createElement("a");
  await send(PREFIX + path, { signal: AbortSignal.timeout(FILE_TIMEOUT_MS) }, async (file) => {
    link.download = /filename="(.*)"/.exec(file.headers.get("Content-Disposition") ?? "")?.[1] ?? "";
    link.href = URL.createObjectURL(await file.blob());
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), FILE_TIMEOUT_MS);
}

/**
 * @param {string} path
 * @param {Uint8Array<ArrayBuffer>} body
 * @param {string} [method]
 */
export function upload(path, body, method = "POST") {
  return send(PREFIX + path, { method, body, signal: AbortSignal.timeout(FILE_TIMEOUT_MS) });
}

/**
 * @param {string} address
 * @param {RequestInit} request
 * @param {(response: Response) => Promise<any>} [read] for a success that is not JSON
 */
async function send(address, request, read) {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  let response;
  let answer;
  try {
    response = await fetch(address, { signal, ...request });
    if (response.status === 204) return;
    answer = await (response.ok && read ? read(response) : response.json());
  } catch {
    throw new Refusal({ code: "unavailable" });
  }
  if (!response.ok) throw new Refusal({ code: "unavailable", ...answer });
  return answer;
}
