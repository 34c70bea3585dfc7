// Runs one TypeScript plugin in a process of its own. It talks on descriptor 3, so the plugin may print what it likes.
import { readFileSync } from "node:fs";
import { registerHooks, stripTypeScriptTypes } from "node:module";
import { Socket } from "node:net";
import { fileURLToPath, pathToFileURL } from "node:url";
import * as api from "../../assets/plugins/typescript/plugin.ts";
import { eachLine } from "../shared/lines.ts";
import { messageOf } from "../shared/problem.ts";

const { z } = api;
const supplied: Record<string, object> = { "cifra/plugin": api, zod: { ...z, z, default: z } };
Object.assign(globalThis, { [Symbol.for("cifra")]: supplied });

registerHooks({
  resolve(specifier, context, next) {
    const own = { url: `cifra:${specifier.replace("zod/v4", "zod")}`, shortCircuit: true };
    if (specifier === "cifra/plugin") return own;
    try {
      return next(specifier, context);
    } catch (error) {
      if (specifier === "zod" || specifier === "zod/v4") return own;
      // TypeScript's authors also write "./util" and "./util.js" for util.ts.
      if (!specifier.startsWith(".")) throw error;
      return next(`${specifier.replace(/\.[jt]s$/, "")}.ts`, context);
    }
  },
  load(url, context, next) {
    if (url.startsWith("cifra:")) return { format: "module", shortCircuit: true, source: reExport(url.slice(6)) };
    if (!/\.m?ts$/.test(url)) return next(url, context);
    // Node's own handling refuses enums, and any file under node_modules.
    const typed = readFileSync(fileURLToPath(url), "utf8");
    const source = stripTypeScriptTypes(typed, { mode: "transform", sourceMap: true, sourceUrl: url });
    return { format: "module", shortCircuit: true, source };
  },
});

function reExport(name: string): string {
  const exports = Object.keys(supplied[name] ?? {}).map(
    (key, index) => `const e${index} = own["${key}"]; export { e${index} as "${key}" };`,
  );
  return `const own = globalThis[Symbol.for("cifra")]["${name}"]; ${exports.join("")}`;
}

interface Request {
  id: number;
  method: "load" | "call" | "read" | "answer";
  name: string;
  input: unknown;
  error?: string;
}

const channel = new Socket({ fd: 3, readable: true, writable: true });
const exact = (_: string, value: unknown) => (typeof value === "bigint" ? String(value) : value);
const send = (message: object) => channel.write(`${JSON.stringify(message, exact)}\n`);

const tools = new Map<string, api.Tool<api.z.ZodType>>();
const resources = new Map<string, api.Resource>();
const queries = new Map<number, PromiseWithResolvers<api.QueryResult>>();
let lastQueryId = 0;

async function load(entry: string) {
  const manifest = { info: {}, tools: [] as object[], resources: [] as object[], faults: [] as object[] };
  const skip = (name: string, reason: string) =>
    void manifest.faults.push({ file: entry, message: `The tool "${name}" was skipped. ${reason}` });
  const registry: api.Registry = {
    tool(tool) {
      const { name, description, input = z.object({}), output } = tool;
      if (typeof name !== "string" || typeof tool.run !== "function")
        return skip(String(name), "Write registry.tool({ name, description, input, output: DataToolOutput, run }).");
      if (output !== api.DataToolOutput)
        return skip(name, 'Declare its result with `output: DataToolOutput`, imported from "cifra/plugin".');
      if (!description?.trim()) return skip(name, "Give it a description, which is what the AI reads.");
      if (tools.has(name)) return skip(name, "Another tool has that name. Rename one.");
      const schema = "_zod" in input ? z.toJSONSchema(input, { io: "input", unrepresentable: "any" }) : undefined;
      if (schema?.type !== "object") return skip(name, "Its input must be a z.object({ … }) of zod 4.");
      tools.set(name, { ...tool, input });
      manifest.tools.push({ name, description, input_schema: { ...schema, $schema: undefined } });
    },
    resource(resource) {
      const { uri, name = uri, description, mimeType } = resource;
      resources.set(uri, resource);
      manifest.resources.push({ uri, name, description, mime_type: mimeType });
    },
    setPluginInfo: ({ sampleQuestions, ...info }) =>
      void (manifest.info = { ...info, sample_questions: sampleQuestions }),
  };
  const plugin = (await import(pathToFileURL(entry).href)) as { registerTools?: (registry: api.Registry) => unknown };
  if (!plugin.registerTools) throw new Error(`${entry} must export a function registerTools(registry).`);
  await plugin.registerTools(registry);
  return manifest;
}

async function call({ id, name, input }: Request) {
  const tool = tools.get(name);
  const parsed = await tool?.input?.safeParseAsync(input);
  if (!tool || !parsed) throw new Error(`It no longer has a tool "${name}".`);
  if (!parsed.success) return { invalid: z.prettifyError(parsed.error) };
  const query: api.ToolContext["query"] = (sql, values) => {
    const answer = Promise.withResolvers<api.QueryResult>();
    queries.set(++lastQueryId, answer);
    send({ id, query: { id: lastQueryId, sql, values } });
    return answer.promise;
  };
  return { output: await tool.run(parsed.data, { query }) };
}

async function read(uri: string) {
  const content = (await resources.get(uri)?.read()) ?? "";
  return typeof content === "string" ? { text: content } : { blob: Buffer.from(content).toString("base64") };
}

async function handle(request: Request): Promise<void> {
  const { id, method, name } = request;
  if (method === "answer") {
    if (request.error === undefined) queries.get(id)?.resolve(request.input as api.QueryResult);
    else queries.get(id)?.reject(new Error(request.error));
    return void queries.delete(id);
  }
  try {
    send({ id, result: await (method === "load" ? load(name) : method === "call" ? call(request) : read(name)) });
  } catch (error) {
    const place = /(?:file:\/\/)?\/[^\s()]+\.m?ts:\d+/.exec((error as Error | undefined)?.stack ?? "")?.[0];
    send({ id, error: `${messageOf(error)}${place ? ` (at ${place.replace("file://", "")})` : ""}` });
  }
}

channel
  .on(
    "data",
    eachLine((line) => void handle(JSON.parse(line) as Request)),
  )
  .on("end", () => process.exit(0));
