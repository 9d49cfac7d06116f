import type { LanguageWording } from "../language.js";
import { declining } from "./declining.js";
import { lectures } from "./lectures.js";
import { replies } from "./replies.js";
import { requests } from "./requests.js";
import { sources } from "./sources.js";

export const english = (): LanguageWording => ({
  cues: ["i|we|is|are|be|was|were|not|cannot|you|your|the|that|to|of|my"],
  ...declining(),
  ...sources(),
  ...lectures(),
  ...requests(),
  ...replies(),
});
