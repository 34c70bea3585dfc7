import type { Readable } from "node:stream";
import { eachLine } from "../shared/lines.ts";

export const maxMessageBytes = 32 * 2 ** 20;

interface Handlers {
  message: (json: unknown) => void;
  /** A line was too long, was not JSON, or made `message` throw. */
  fault: (error: unknown) => void;
}

/** Reads a child's messages, one a line, without letting it fill the owner's memory. */
export function readJsonLines(input: Readable, { message, fault }: Handlers): void {
  let pendingBytes = 0;
  input.on("data", (chunk: Buffer) => {
    pendingBytes += chunk.length;
    if (pendingBytes <= maxMessageBytes) return;
    input.destroy();
    fault(new Error(`it sent more than ${maxMessageBytes / 2 ** 20} MB at once`));
  });
  input.on(
    "data",
    eachLine((line) => {
      pendingBytes = 0;
      try {
        message(JSON.parse(line));
      } catch (error) {
        fault(error);
      }
    }),
  );
}
