import { z } from "zod";
import { noPrivacy, Privacy } from "./privacy.ts";

export const Settings = z.object({
  /** As in CIFRA_MODEL. */
  model: z.string().max(2000).default("none"),
  modelUrl: z.string().max(2000).default(""),
  /** How long a model may send nothing before it is given up on. */
  modelTimeoutSeconds: z.number().positive().max(3600).default(120),
  modelPrivacy: Privacy.default(noPrivacy),
  port: z.int().min(0).max(65_535).default(47_372),
  queryTimeoutSeconds: z.number().positive().max(86_400).default(300),
  /** 0 stands for half of the machine's memory. */
  memoryLimitMb: z.int().min(0).default(0),
});
export type Settings = z.infer<typeof Settings>;
