import { build } from "../../tools/build-package.js";

/** Tests run the command as users get it, so they build it first. */
export default build;
