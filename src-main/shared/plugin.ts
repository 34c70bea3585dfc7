import type { Value } from "./cell.ts";

export type PluginKind = "yaml" | "typescript" | "python" | "smartbook";

export interface PluginFault {
  /** What is wrong, and how to mend it. */
  message: string;
  file?: string;
  line?: number;
}

export interface PluginInfo {
  description?: string;
  instructions?: string;
  sample_questions?: string[];
}

export interface ParameterSchema {
  type?: string | string[];
  description?: string;
  default?: Value;
  enum?: Value[];
  format?: string;
  properties?: Record<string, ParameterSchema>;
}

export interface InputSchema {
  type: "object";
  properties?: Record<string, ParameterSchema>;
  required?: string[];
}

export interface PluginTool {
  /** As clients call it: `<plugin>_<tool>`. */
  name: string;
  description: string;
  input_schema: InputSchema;
}

export interface PluginResource {
  uri: string;
  name: string;
  description?: string;
  mime_type?: string;
  annotations?: Record<string, unknown>;
}

export interface Plugin extends PluginInfo {
  name: string;
  kind: PluginKind;
  /** What it was added from. */
  origin: string;
  time_limit_seconds: number;
  tools: PluginTool[];
  resources: PluginResource[];
  faults: PluginFault[];
}

export function faultText({ message, file, line }: PluginFault): string {
  return file ? `${file}${line ? `:${line}` : ""}: ${message}` : message;
}
