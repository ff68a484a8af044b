/** The script of a server that has moved (web/moved.py). It imports nothing, as that server has no other. */

const old = new URL("../", import.meta.url).href;

/** For a script embed, whose page keeps its players by the server's address. @param {string} address the new one */
export function carry(address) {
  try {
    for (const [key, value] of Object.entries(localStorage)) {
      const moved = key.replace(old, address);
      // The old entry goes, or a player who signs out would be back at the next visit.
      if (key.startsWith("lucie ") && moved !== key && !(moved in localStorage)) {
        localStorage.setItem(moved, value);
        localStorage.removeItem(key);
      }
    }
  } catch {
    // Blocked storage holds no player.
  }
}

/** The player, or else the stand-in of one who has given no name. @returns {Promise<string | undefined>} */
async function findToken() {
  /** @param {string} name */
  const stored = async (name) => JSON.parse(localStorage[`lucie player ${old} ${name}`]).token;
  const inCookie = async () => (await (await fetch(`${old}api/cookie`)).json())[0];
  const name = new URLSearchParams(location.search).get("name")?.trim();
  for (const look of name ? [() => stored(name)] : [() => stored(""), inCookie, () => stored(" guest")]) {
    const token = await look().catch(() => {});
    if (token) return token;
  }
}

/** This also ends its reminders, which would come twice once they are set up at the new address. */
async function removeWorker() {
  const worker = await navigator.serviceWorker.getRegistration(old);
  if (worker?.scope === old) await worker.unregister();
}

/** @param {HTMLAnchorElement} link */
async function goOn(link) {
  const [, from, given] = /^#(player|home)=([\w.~-]+)/.exec(location.hash) ?? [];
  const token = from === "player" ? given : ((await findToken()) ?? given);
  link.hash = token && link.dataset.lucieMoved ? `player=${token}&moved` : location.hash;
  await removeWorker().catch(() => {});
  location.replace(link.href);
}

const link = document.querySelector("a[data-lucie-moved]");
if (link instanceof HTMLAnchorElement) goOn(link);
