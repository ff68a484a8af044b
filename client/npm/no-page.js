/** The build puts this in the place of the global, so that the element's class can be declared without a page. */
export const HTMLElement = globalThis.HTMLElement ?? class {};
