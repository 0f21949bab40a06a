/** @typedef {{ id: string, name: string }} Me */
/** @typedef {{ name: string, language: string, words: number }} Lexicon */
/** @typedef {{ id: string, version: number, commitment: string }} View the fields that pages read */

const PATIENCE_MS = 15_000;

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
};

/**
 * @param {string} path
 * @param {object} [body] makes the request a POST
 */
async function call(path, body) {
  const post = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  let response;
  let answer;
  try {
    response = await fetch(`/api/v1${path}`, { ...post, signal: AbortSignal.timeout(PATIENCE_MS) });
    answer = await response.json();
  } catch {
    throw new Refusal({ code: "unavailable" });
  }
  if (!response.ok) throw new Refusal({ code: "unavailable", ...answer });
  return answer;
}
