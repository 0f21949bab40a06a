// The file being replayed, kept for the life of the tab so that it outlasts a change of page or language.

const KEY = "lettrine.file";
/** More than any browser's session storage holds. */
const MOST_BYTES = 5 * 2 ** 20;

/**
 * @param {File} file
 * @returns {Promise<boolean>} whether it is kept
 */
export async function keepFile(file) {
  try {
    sessionStorage.removeItem(KEY);
    if (file.size > MOST_BYTES) return false;
    const bytes = Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte));
    sessionStorage.setItem(KEY, JSON.stringify({ name: file.name, bytes: bytes.join("") }));
    return true;
  } catch {
    return false;
  }
}

export function keptFile() {
  try {
    const { name, bytes } = JSON.parse(sessionStorage.getItem(KEY) ?? "");
    return new File([Uint8Array.from(bytes, (/** @type {string} */ sign) => sign.charCodeAt(0))], name);
  } catch {
    return null;
  }
}
