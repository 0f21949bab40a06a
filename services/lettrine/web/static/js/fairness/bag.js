// The functions of `bag-v1`, as docs/programmers/log.md specifies them.

import { hmac, sha256, toHex } from "./sha256.js";

const utf8 = new TextEncoder();

/**
 * @param {string} game
 * @param {Uint8Array} seed
 */
export function commitmentTo(game, seed) {
  return toHex(sha256(frame("bag-v1/seed", game, seed)));
}

/**
 * @param {Uint8Array} seed
 * @param {string[]} nonces by seat
 */
export function drawKey(seed, nonces) {
  return hmac(seed, frame("bag-v1/key", ...nonces));
}

/**
 * @param {Uint8Array} key
 * @param {string} label
 * @param {number} k
 * @param {number} n
 * @returns {number} from 0 to n - 1
 */
export function uniform(key, label, k, n) {
  if (!(n >= 1)) throw new RangeError("There is nothing to choose from");
  for (let attempt = 0; ; attempt++) {
    const x = new DataView(hmac(key, frame(label, k, attempt)).buffer).getUint32(0);
    if (x < 2 ** 32 - (2 ** 32 % n)) return x % n;
  }
}

/** @param {(string | number | Uint8Array)[]} parts */
function frame(...parts) {
  return Uint8Array.from(
    parts.flatMap((part) => {
      const bytes =
        typeof part === "string" ? utf8.encode(part) : typeof part === "number" ? bigEndian(part) : part;
      return [...bigEndian(bytes.length), ...bytes];
    }),
  );
}

/** @param {number} n */
function bigEndian(n) {
  return Uint8Array.of(n >>> 24, n >>> 16, n >>> 8, n);
}
