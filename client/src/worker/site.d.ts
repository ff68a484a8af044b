/** What the server writes in front of the worker. Addresses are below the worker's own. */
declare const SITE: {
  /** Changes with the client's files, the pages' templates and the reader's language. */
  version: string;
  /** The digest of the client's files. */
  build: string;
  /** The page that shows the lessons or practice without the server. */
  app: string;
  /** The page that stands in for any other. */
  notice: string;
  files: string[];
  /** The first parts of the paths of Lucie's pages. */
  pages: string[];
};
