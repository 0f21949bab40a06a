// SHA-256 (FIPS 180-4) and HMAC (RFC 2104). A page served over plain HTTP has no `crypto.subtle`.

const BLOCK = 64;
const PRIMES = Array.from({ length: 310 }, (_, index) => index + 2).filter((n, index, all) =>
  all.slice(0, index).every((smaller) => n % smaller),
);
const START = Int32Array.from(PRIMES.slice(0, 8), (prime) => fractionOfRoot(prime, 2n));
const ROUNDS = Int32Array.from(PRIMES, (prime) => fractionOfRoot(prime, 3n));
const schedule = new Int32Array(ROUNDS.length);

/** @param {Uint8Array} message */
export function sha256(message) {
  const padded = new Uint8Array(Math.ceil((message.length + 9) / BLOCK) * BLOCK);
  const words = new DataView(padded.buffer);
  padded.set(message);
  padded[message.length] = 0x80;
  words.setBigUint64(padded.length - 8, BigInt(message.length * 8));

  const state = START.slice();
  for (let offset = 0; offset < padded.length; offset += BLOCK) compress(state, words, offset);
  for (const [index, word] of state.entries()) words.setInt32(index * 4, word);
  return padded.slice(0, 32);
}

/**
 * @param {Uint8Array} key
 * @param {Uint8Array} message
 */
export function hmac(key, message) {
  const short = key.length > BLOCK ? sha256(key) : key;
  /** @type {(pad: number, rest: Uint8Array) => Uint8Array} */
  const keyed = (pad, rest) => {
    const whole = new Uint8Array(BLOCK + rest.length);
    for (let index = 0; index < BLOCK; index++) whole[index] = (short[index] ?? 0) ^ pad;
    whole.set(rest, BLOCK);
    return sha256(whole);
  };
  return keyed(0x5c, keyed(0x36, message));
}

/** @param {Uint8Array} bytes */
export function toHex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} hex */
export function fromHex(hex) {
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}

/**
 * @param {Int32Array} state
 * @param {DataView} words
 * @param {number} offset of the block
 */
function compress(state, words, offset) {
  for (let i = 0; i < 16; i++) schedule[i] = words.getInt32(offset + i * 4);
  for (let i = 16; i < ROUNDS.length; i++) {
    const far = schedule[i - 15];
    const near = schedule[i - 2];
    schedule[i] =
      schedule[i - 16] +
      (rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3)) +
      schedule[i - 7] +
      (rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10));
  }
  let [a, b, c, d, e, f, g, h] = state;
  for (let i = 0; i < ROUNDS.length; i++) {
    const choice = (e & f) ^ (~e & g);
    const majority = (a & b) ^ (a & c) ^ (b & c);
    const first = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + choice + ROUNDS[i] + schedule[i];
    const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + majority;
    [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }
  for (const [index, word] of [a, b, c, d, e, f, g, h].entries()) state[index] += word;
}

/**
 * @param {number} word
 * @param {number} bits
 */
function rotate(word, bits) {
  return (word >>> bits) | (word << (32 - bits));
}

/**
 * The first 32 bits after the point, in whole numbers, since engines may round `Math.cbrt` differently.
 * @param {number} n
 * @param {bigint} degree
 */
function fractionOfRoot(n, degree) {
  const scaled = BigInt(n) << (32n * degree);
  let root = 0n;
  for (let bit = 1n << 36n; bit; bit >>= 1n) if ((root | bit) ** degree <= scaled) root |= bit;
  return Number(BigInt.asIntN(32, root));
}
