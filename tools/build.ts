import { build } from "./build-package.js";

await build();
