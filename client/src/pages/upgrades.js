/** An installed app may stay open for weeks. It looks for a new build as it comes back, and reloads when nothing is lost by that. */

/** The screens that come back from a reload as they were. */
const RESTFUL = ".start, .practice, .ending";

const element = /** @type {Element} */ (document.querySelector("lucie-race"));
let outdated = false;

function check() {
  const busy = element.shadowRoot?.querySelector(".veil") || !element.shadowRoot?.querySelector(RESTFUL);
  if (outdated && !busy) location.reload();
  else if (!document.hidden) lookForUpgrade();
}

const lookForUpgrade = () =>
  navigator.serviceWorker
    .getRegistration()
    .then((registration) => registration?.update())
    .catch(() => {});

navigator.serviceWorker.addEventListener("message", ({ data }) => {
  if (!data?.build) return;
  outdated = !import.meta.url.includes(`/${data.build}/`);
  if (document.hidden) check();
});
document.addEventListener("visibilitychange", check);
addEventListener("online", lookForUpgrade);
