import { sha256, toHex } from "./sha256.js";

/**
 * A line of a log. Nothing is known of its fields until a check has held.
 * @typedef {{ hash: string, event: Record<string, any> }} Line
 */

/** A log says something that cannot be so. */
export class Fault extends Error {
  /** @param {number} [version] the place of the event to blame, from 1 */
  constructor(version) {
    super("The log does not verify");
    this.version = version;
  }
}

/**
 * Return the chained lines, having undone what an editor may do. A line that is no event has no fields.
 * @param {Uint8Array | string} log its bytes, or its text
 * @returns {Line[]}
 */
export function readLog(log) {
  const utf8 = new TextEncoder();
  const lines = (typeof log === "string" ? log : new TextDecoder(encodingOf(log)).decode(log))
    .split(/[\r\n]+/)
    .map((text) => text.trim())
    .filter(Boolean)
    .map((text) => ({ hash: toHex(sha256(utf8.encode(text))), event: fieldsOf(text) }));
  return lines.at(-1)?.event.type === "names" ? lines.slice(0, -1) : lines;
}

/**
 * A log starts with an ASCII sign, so without a byte order mark a zero gives UTF-16 away.
 * @param {Uint8Array} bytes
 */
function encodingOf([first, second]) {
  if (first === 0xff || second === 0) return "utf-16le";
  return first === 0xfe || first === 0 ? "utf-16be" : "utf-8";
}

/** @param {string} text */
function fieldsOf(text) {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
  }
}
