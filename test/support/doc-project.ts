import { blocksOf } from "./docs.js";

/** The files that docs/library.md asks its reader to write. */
export const LIBRARY_EXAMPLE = Object.fromEntries(
  ["ts max-words.ts", "yaml spanproof.yaml", "ts agent.test.ts"].map((info) => [
    info.split(" ")[1],
    blocksOf("docs/library.md", info)[0],
  ]),
);
