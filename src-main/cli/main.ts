import { parseArgs } from "node:util";
import { homeAt } from "../store/home.ts";

// A host starts the bridge before it can list tools, so the bridge loads none of the other commands' code.
if (process.argv[2] === "mcp" && !process.argv.includes("--help")) {
  const { values } = parseArgs({ options: { client: { type: "string", default: "stdio" } }, strict: false });
  (await import("./bridge.ts")).runBridge(homeAt(), String(values.client));
} else {
  await (await import("./program.ts")).runProgram();
}
