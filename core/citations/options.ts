import { pattern } from "../scoring/options.js";

export const markerPattern = pattern
  .optional()
  .describe("A regular expression for one more form of marker. Its first group, if any, is the source's id or number.");
