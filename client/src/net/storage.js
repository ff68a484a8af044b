/** localStorage where it works. Where it is blocked or full, values last as long as the page. */

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** @param {string} key @returns {any} */
export function recall(key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(`lucie ${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value null forgets */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`lucie ${key}`);
    else localStorage.setItem(`lucie ${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

export function isStorageBlocked() {
  try {
    localStorage.setItem("lucie test", "1");
    localStorage.removeItem("lucie test");
    return false;
  } catch {
    return true;
  }
}
