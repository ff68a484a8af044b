/**
 * The past daily whose deal this browser last chose to play. To the server that game is a race like any other.
 * @typedef {{seed: string, date: string, title: string, site: string | undefined}} ArchiveDeal
 */
import { recall, remember } from "../net/storage.js";

const KEY = "archive deal";

/** @param {ArchiveDeal} deal */
export const noteArchiveDeal = (deal) => remember(KEY, deal);

/** @param {string | null} seed a finished race's @returns {ArchiveDeal | null} */
export function archiveDealOf(seed) {
  const deal = recall(KEY);
  return deal?.seed === seed ? deal : null;
}
