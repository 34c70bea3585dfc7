import * as fc from "fast-check";
import { execFileSync } from "node:child_process";
import { expect, it } from "vitest";
import { formatValue } from "../../src-main/plugins/yaml/python-format.ts";
import { existingEnvironment } from "../../src-main/python/environment.ts";
import { sharedPython } from "../support/python.ts";

const oneOf = (...choices: string[]) => fc.constantFrom("", ...choices);
const spec = fc
  .tuple(
    oneOf("<", "*>", "^", "=", "0="),
    oneOf("+", " "),
    oneOf("", "", "z"),
    oneOf("", "", "#"),
    oneOf("", "0"),
    oneOf("9", "12"),
    oneOf(",", "_"),
    oneOf(".0", ".1", ".2", ".7"),
    oneOf(..."fFeEgG%dxXbns".split("")),
  )
  .map((parts) => parts.join(""));
const value = fc.oneof(
  fc.double({ noNaN: true, noDefaultInfinity: true, min: -1e30, max: 1e30 }),
  fc.integer({ min: -1e7, max: 1e7 }).chain((n) => fc.constantFrom(n / 8, n / 1000, (n % 40) / 2)),
  fc.bigInt({ min: -(10n ** 20n), max: 10n ** 20n }),
  fc.constantFrom("año", "two words"),
);

const reference = `import json, sys
def attempt(kind, text, spec):
    try: return format({"number": float, "bigint": int, "string": str}[kind](text), spec)
    except ValueError: return None
print(json.dumps([attempt(*case) for case in json.load(sys.stdin)]))`;

it("formats as Python does", async () => {
  const cases = await fc.sample(fc.tuple(value, spec), { numRuns: 10_000, seed: 1 });
  const input = JSON.stringify(
    cases.map(([one, format]) => [typeof one, Object.is(one, -0) ? "-0" : String(one), format]),
  );
  const python = existingEnvironment(sharedPython.CIFRA_PYTHON_HOME)?.interpreter ?? "";
  const expected: (string | null)[] = JSON.parse(
    execFileSync(python, ["-X", "utf8", "-c", reference], { input, encoding: "utf8" }),
  );
  const legal = cases.flatMap(([one, format], index) =>
    expected[index] === null ? [] : [{ one, format, python: expected[index] }],
  );
  expect(legal.length).toBeGreaterThan(4000);
  const differing = legal
    .map((each) => ({ ...each, ours: formatValue(each.one, each.format) }))
    .filter((each) => each.ours !== each.python);
  expect(differing.slice(0, 8)).toEqual([]);
});
