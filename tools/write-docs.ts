import { writeFileSync } from "node:fs";
import { packagePath } from "../scripts/package-root.js";
import { generatedDocs } from "./generated-docs.js";

for (const [path, page] of await generatedDocs()) writeFileSync(packagePath(path), page);
