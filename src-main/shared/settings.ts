import { z } from "zod";
import { noPrivacy, Privacy } from "./privacy.ts";

export const Settings = z.object({
  /** As in CIFRA_MODEL. */
  model: z.string().max(2000).default("none"),
  modelUrl: z.string().max(2000).default(""),
  /** How long a model may send nothing before it is given up on. */
  modelTimeoutSeconds: z.number().positive().max(3600).default(120),
  modelPrivacy: Privacy.default(noPrivacy),
  /** The GGUF model with which search also goes by meaning. Empty for none. */
  searchModelFile: z.string().max(2000).default(""),
  port: z.int().min(0).max(65_535).default(47_372),
  queryTimeoutSeconds: z.number().positive().max(86_400).default(300),
  /** 0 stands for half of the machine's memory. */
  memoryLimitMb: z.int().min(0).default(0),
  /** While it is set, every MCP client is refused. */
  paused: z.boolean().default(false),
  language: z.enum(["system", "en", "es", "pt"]).default("system"),
  theme: z.enum(["system", "light", "dark"]).default("system"),
  /** An Electron accelerator that opens the window for a quick question, or "" for none. */
  shortcut: z.string().max(100).default("CommandOrControl+Alt+Space"),
  /** The threads and Smartbooks at the top of the sidebar. */
  pinned: z.array(z.string()).default([]),
  startAtLogin: z.boolean().default(false),
  checkUpdatesAtStart: z.boolean().default(false),
  windowPlace: z
    .object({ x: z.int(), y: z.int(), width: z.int(), height: z.int(), isMaximized: z.boolean() })
    .optional(),
});
export type Settings = z.infer<typeof Settings>;
