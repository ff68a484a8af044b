/** Asking again by itself, where nobody can press "Try again". */

const FIRST_WAIT = 500;
const LONGEST_WAIT = 10_000;

/** Whether a refusal passes by itself, because the server was away or busy. @param {unknown} error */
export const isPassing = (error) =>
  ["unavailable", "rate_limited"].includes(/** @type {{code: string}} */ (error).code);

/** How long to wait after so many earlier failures in a row. @param {number} failures */
export const waitAfter = (failures) => Math.min(FIRST_WAIT * 2 ** failures, LONGEST_WAIT);

/**
 * Make a request, more and more slowly, for as long as the server is away or busy. Any other refusal is thrown.
 * @template T @param {() => Promise<T>} request
 * @param {{signal?: AbortSignal, failed?: () => void}} [options] Once the signal has ended, the last refusal is thrown.
 */
export async function keepTrying(request, { signal, failed } = {}) {
  for (let failures = 0; ; failures++) {
    try {
      return await request();
    } catch (error) {
      failed?.();
      if (!isPassing(error)) throw error;
      await new Promise((later) => setTimeout(later, waitAfter(failures)));
      if (signal?.aborted) throw error;
    }
  }
}
