export { countWhile } from "../values/sorted.js";
