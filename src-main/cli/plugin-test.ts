import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { sourceFilesIn } from "../plugins/source-files.ts";
import { toolName } from "../plugins/stored-plugin.ts";
import { outputText, type ToolOutput } from "../plugins/tool-output.ts";
import { contentAs, readYaml } from "../plugins/yaml/read-file.ts";
import { faultText } from "../shared/plugin.ts";
import { messageOf } from "../shared/problem.ts";
import { print } from "./call.ts";
import { trialOwner } from "./plugin-dev.ts";

const Case = z.strictObject({
  tool: z.string(),
  arguments: z.record(z.string(), z.unknown()).default({}),
  /** Part of the result's text. */
  text: z.string().optional(),
  table: z.array(z.array(z.unknown())).optional(),
  /** Part of the error that it must fail with. */
  error: z.string().optional(),
});

/** Makes each call in the folder's *.test.yaml files, as a client would. A fault at load fails too. */
export async function testPlugin(folder: string, sources: string[]): Promise<void> {
  const { plugin, call, close } = await trialOwner(folder, sources);
  const failures = [...plugin.faults];
  let passed = 0;
  try {
    for (const file of (await sourceFilesIn(folder)).filter((name) => /\.test\.ya?ml$/.test(name))) {
      const document = await readYaml(file);
      for (const [index, expected] of (contentAs(document, z.array(Case)) ?? []).entries()) {
        const input = { name: toolName(plugin.name, expected.tool), arguments: expected.arguments };
        const mismatch = mismatchOf(expected, await call("call_plugin_tool", input).catch(messageOf));
        if (mismatch) failures.push(document.faultAt([index], mismatch));
        else passed++;
      }
      failures.push(...document.faults);
    }
  } finally {
    await close();
  }
  if (passed + failures.length === 0)
    failures.push({ message: "There is nothing to test. List some calls in plugin.test.yaml." });
  print({
    result: { passed, failures },
    text: [...failures.map(faultText), `${passed} passed, ${failures.length} failed.`].join("\n"),
  });
  process.exitCode = failures.length > 0 ? 1 : 0;
}

function mismatchOf(
  { text = "", table, error }: z.infer<typeof Case>,
  result: ToolOutput | string,
): string | undefined {
  if (typeof result === "string") return error !== undefined && result.includes(error) ? undefined : result;
  if (error !== undefined) return `It should fail with "${error}", and gave: ${outputText(result)}`;
  if (!result.text.includes(text)) return `Its text should include "${text}", and is: ${result.text}`;
  return table && !isDeepStrictEqual(table, result.table) ? `Its table is ${JSON.stringify(result.table)}.` : undefined;
}
