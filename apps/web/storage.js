// Settings and saves, kept in the browser's local storage, which a browser may refuse.

/** @param {string} name */
export function load(name) {
  try {
    const text = localStorage.getItem(`foewit/${name}`);
    return text === null ? null : Uint8Array.from(text, (letter) => letter.charCodeAt(0));
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function store(name, bytes) {
  try {
    const text = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
    localStorage.setItem(`foewit/${name}`, text);
    return true;
  } catch {
    return false;
  }
}
