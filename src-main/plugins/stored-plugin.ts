import { createHash } from "node:crypto";
import type { Plugin, PluginTool } from "../shared/plugin.ts";
import { Problem } from "../shared/problem.ts";
import type { DatasetSpec, YamlTool } from "./yaml/spec.ts";

export type Implementation =
  /** `name` is what the plugin's process knows it by. */
  { kind: "code"; name: string } | { kind: "yaml"; tool: YamlTool } | { kind: "smartbook"; uuid: string };

export interface StoredTool extends PluginTool {
  implementation: Implementation;
}

/** Where a plugin's files are. */
export interface Installation extends Pick<Plugin, "kind" | "origin" | "time_limit_seconds"> {
  /** Names its folder in the data folder, which holds its download, its environment and its data. */
  id: string;
  /** Its own files: the user's folder, or the download. */
  root: string;
  /** Whether `root` is the user's folder, which is watched for changes. */
  isLinked: boolean;
  /** The name that the user chose over the plugin's own. */
  alias?: string;
  /** What installing it found, which a reload does not find again. */
  notes: Plugin["faults"];
}

/** A dataset with derived columns. It is also a source, so that the analyst finds them and can query them. */
export interface PublishedDataset {
  name: string;
  citation: string;
  spec: DatasetSpec;
}

/** All that is needed to list a plugin's tools without running it. */
export interface StoredPlugin extends Installation, Omit<Plugin, "tools" | "resources"> {
  tools: StoredTool[];
  /** `key` is what the plugin's process knows it by. */
  resources: (Plugin["resources"][number] & { key: string })[];
  published: PublishedDataset[];
  /** Of its source files, when it was loaded. */
  fingerprint: string;
}

export function timeLimit(seconds: number): Problem {
  return new Problem(
    "time-limit",
    `It was stopped at its time limit of ${seconds} seconds. \`cifra plugin add --time-limit\` raises that.`,
  );
}

const maxNameLength = 64;

/** `<plugin>_<tool>`, in the letters and length that every client accepts. A long one keeps both of its ends. */
export function toolName(plugin: string, tool: string): string {
  const whole = tool.startsWith(`${plugin}_`) ? tool : `${plugin}_${tool}`;
  const name = whole
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[^\w-]+/g, "_");
  if (name.length <= maxNameLength && !/[^\p{Script=Latin}\P{L}]/u.test(whole)) return name;
  const digest = createHash("sha256").update(whole).digest("hex").slice(0, 6);
  return name.length > maxNameLength - 7 ? `${name.slice(0, 22)}_${digest}_${name.slice(-34)}` : `${name}_${digest}`;
}
