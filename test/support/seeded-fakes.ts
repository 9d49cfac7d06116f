import { afterEach, beforeEach } from "vitest";
import { seeded } from "./random.js";

/** Has each test of a file draw the same fakes on every run. A spy would keep each of its many calls. */
export function seedFakes() {
  beforeEach(() => {
    const random = seeded(1);
    crypto.getRandomValues = (numbers) => numbers.fill(Math.floor(random() * 2 ** 20));
  });
  afterEach(() => {
    Reflect.deleteProperty(crypto, "getRandomValues");
  });
}
