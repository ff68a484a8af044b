/** The page that says there is no connection. It gives way to the real one as soon as the server answers. */

const PAUSE = 3000;
/** Ten minutes of asking. After that the page's own link is the way on. */
let triesLeft = 200;

async function look() {
  const request = { method: "HEAD", signal: AbortSignal.timeout(15000) };
  const answer = await fetch(location.href, { ...request, cache: "no-store" }).catch(() => null);
  // The worker shows this page for any status from 500 up.
  if (answer && answer.status < 500) location.reload();
  else if (triesLeft-- > 0) setTimeout(look, PAUSE);
}

setTimeout(look, PAUSE);
