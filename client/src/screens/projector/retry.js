/** Nobody stands at a wall to press "Try again". */

const PAUSE = 2000;

/**
 * Run a request until it succeeds, or the signal ends.
 * @param {AbortSignal} signal @param {() => Promise<unknown>} request @param {() => void} [failed]
 */
export function keepTrying(signal, request, failed) {
  if (signal.aborted) return;
  request().catch(() => {
    failed?.();
    setTimeout(() => keepTrying(signal, request, failed), PAUSE);
  });
}
