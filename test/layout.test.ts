import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { globSync } from "tinyglobby";
import { expect, it } from "vitest";
import { groupBy } from "../core/values/group.js";
import { CATALOGUE } from "../lambdas/catalogue.js";
import { ROOT } from "./support/command.js";

const MAY_IMPORT = {
  core: ["core"],
  lambdas: ["lambdas", "core"],
  scripts: ["scripts", "lambdas", "core"],
  infra: ["infra", "lambdas", "core"],
};

const imports = globSync("{core,lambdas,scripts,infra}/**/*.ts", { cwd: ROOT }).flatMap((file) => {
  const code = readFileSync(join(ROOT, file), "utf8");
  const statements = code.matchAll(
    /^(?:import|export) (type )?(?:[\w*, ]|\{[^}]*\})+ from "([^"]+)"|import\("([^"]+)"\)/gm,
  );
  return Array.from(statements, ([, type, loaded, deferred, name = loaded ?? deferred]) => ({
    file,
    name,
    loadsAtOnce: !type && !deferred,
    target: name.startsWith(".") && posix.join(posix.dirname(file), name),
  }));
});
const top = (path) => path.split("/")[0];
const scorerOf = (path) => /^lambdas\/(?!runtime\/)([^/]+)\//.exec(path)?.[1];

it("imports point one way", () => {
  const local = imports.filter(({ target }) => target && target !== "package.json");
  expect(local.length).toBeGreaterThan(100);
  expect(local.filter(({ file, target }) => !MAY_IMPORT[top(file)].includes(top(target)))).toEqual([]);
});

it("no module loads itself through others", () => {
  const loads = imports.filter(({ target, loadsAtOnce }) => target && loadsAtOnce);
  const byFile = groupBy(loads, ({ file }) => file);
  const visited = new Set();
  function circlesFrom(file, path) {
    if (path.includes(file)) return [[...path.slice(path.indexOf(file)), file].join(" → ")];
    if (visited.has(file)) return [];
    visited.add(file);
    return (byFile.get(file) ?? []).flatMap(({ target }) =>
      circlesFrom(target.replace(/\.js$/, ".ts"), [...path, file]),
    );
  }
  expect(loads.length).toBeGreaterThan(100);
  expect([...byFile.keys()].flatMap((file) => circlesFrom(file, []))).toEqual([]);
});

it("core does no I/O and uses no AWS SDK", () => {
  expect(imports.filter(({ file, name }) => top(file) === "core" && /^(node:|@aws-sdk|aws-)/.test(name))).toEqual([]);
});

it("scorers never import each other", () => {
  const between = imports.filter(({ file, target }) => scorerOf(file) && target && scorerOf(target));
  expect(between.filter(({ file, target }) => scorerOf(file) !== scorerOf(target))).toEqual([]);
});

const folders = readdirSync(join(ROOT, "lambdas"), { withFileTypes: true }).filter(
  (entry) => entry.isDirectory() && entry.name !== "runtime",
);
it.each(folders.map(({ name }) => name))("%s has its catalogue line, its test and its page", async (id) => {
  expect((await CATALOGUE[id]()).default.id).toBe(id);
  const expected = [`lambdas/${id}/score.ts`, `test/lambdas/${id}.test.ts`, `docs/scorers/${id}.md`];
  expect(expected.filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
});
