export type { Deployment } from "../core/contract/contract.js";
