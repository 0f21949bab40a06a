/** @import { Sheet } from "../model/sheet.js" */

/** @typedef {{ id: string, name: string }} Me */
/** @typedef {{ name: string, language: string, words: number }} Lexicon */
/** @typedef {{ id: string, version: number, commitment: string }} View the fields that pages read */
/** @typedef {{ verdict: "verified" | "incomplete" | "failed", fault: { version: number | null } | null }} Report */

const PREFIX = "/api/v1";
const PATIENCE_MS = 15_000;
const FILE_PATIENCE_MS = 120_000;

/** The server said no; or, with the code `unavailable`, said nothing. */
export class Refusal extends Error {
  /** @param {{ code: string, detail?: string, words?: string[] }} problem */
  constructor({ code, detail, words }) {
    super(detail ?? code);
    this.code = code;
    this.words = words ?? [];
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

/** @param {string} id */
export function gamePath(id) {
  return `/games/${encodeURIComponent(id)}`;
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
  me: async () => (await call("/me")).player,
  /** @type {(name: string) => Promise<Me>} */
  createGuest: (name) => call("/guests", { name }),
  /** @type {() => Promise<Lexicon[]>} */
  lexicons: async () => (await call("/lexicons")).lexicons,
  /** @type {(terms: { lexicon: string, seats: number, rules: string }) => Promise<View>} */
  createGame: (terms) => call("/games", terms),
  /** @type {(id: string) => Promise<View>} */
  view: (id) => call(gamePath(id)),
  /** @type {(id: string, nonce: string) => Promise<View>} */
  join: (id, nonce) => call(`${gamePath(id)}/join`, { nonce }),
  /** @type {(id: string) => Promise<View>} */
  abort: (id) => call(`${gamePath(id)}/abort`, {}),
  /** @type {(id: string) => Promise<Sheet>} */
  sheet: (id) => call(`${gamePath(id)}/sheet`),
  /** @type {(id: string) => Promise<Report | null>} */
  audit: async (id) => (await call(`${gamePath(id)}/audit`)).report,
  /** @type {(id: string) => Promise<Uint8Array>} */
  log: async (id) => new Uint8Array(await send(recordPath(id, "log"), {}, (log) => log.arrayBuffer())),
  /** @type {(file: Uint8Array<ArrayBuffer>) => Promise<Sheet>} */
  readSheet: (body) =>
    send(`${PREFIX}/sheets`, { method: "POST", body, signal: AbortSignal.timeout(FILE_PATIENCE_MS) }),
};

/**
 * @param {string} path
 * @param {object} [body] makes the request a POST
 */
function call(path, body) {
  const post = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  return send(PREFIX + path, { ...post });
}

/**
 * @param {string} address
 * @param {RequestInit} request
 * @param {(response: Response) => Promise<any>} [read] for a success that is not JSON
 */
async function send(address, request, read) {
  let response;
  let answer;
  try {
    response = await fetch(address, { signal: AbortSignal.timeout(PATIENCE_MS), ...request });
    answer = await (response.ok && read ? read(response) : response.json());
  } catch {
    throw new Refusal({ code: "unavailable" });
  }
  if (!response.ok) throw new Refusal({ code: "unavailable", ...answer });
  return answer;
}
