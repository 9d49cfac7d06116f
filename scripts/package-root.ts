import { fileURLToPath } from "node:url";

/** A path inside the package. This file is one folder deep both in the source and in `dist`. */
export function packagePath(path: string): string {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}
