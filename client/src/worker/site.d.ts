/** What the server writes in front of the worker. Addresses are below the worker's own. */
declare const SITE: {
  /** Changes with the client's files and with the pages' templates. */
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
  /** By language: the words of the button that turns notifications off. */
  stop: Record<string, string>;
};
