import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { readFileSync, renameSync } from "node:fs";
import path from "node:path";
import { installedPath } from "../../src-main/installation.ts";
import { expectMainJob } from "../support/main-job.ts";
import { mcpClient } from "../support/installed.ts";
import { test } from "./fixtures.ts";

test("the packaged app does the main job with no Node on PATH, from a folder with a space", async ({ cifra }) => {
  test.skip(process.platform !== "linux");
  test.setTimeout(300_000);
  const output = path.join(cifra.files.folder, "release");
  execFileSync(process.execPath, ["scripts/package.ts", "--dir", `-c.directories.output=${output}`], {
    cwd: installedPath(),
  });
  const folder = path.join(cifra.files.folder, "Cifra App");
  renameSync(path.join(output, "linux-unpacked"), folder);
  const command = path.join(folder, "resources/bin/cifra");

  for (const CIFRA_HEADLESS of ["1", "0"]) {
    const env = { ...cifra.env, PATH: "/nonexistent", CIFRA_HEADLESS };
    execFileSync(command, ["sample"], { env, stdio: "pipe" });
    const client = mcpClient("2025");
    await client.connect(new StdioClientTransport({ command, args: ["mcp"], env }));
    const { url } = await expectMainJob(client);
    expect(url).toMatch(CIFRA_HEADLESS === "1" ? /^http:/ : /^cifra:/);
    expect(readFileSync(`/proc/${cifra.runtime().pid}/cmdline`, "utf8")).toContain("Cifra App");
    await client.close();
    execFileSync(command, ["stop"], { env });
  }
});
