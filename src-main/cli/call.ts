import type { InputOf, OperationName, OutputOf } from "../operations/index.ts";
import type { Progress } from "../shared/events.ts";
import { lineSplitter } from "../shared/lines.ts";
import type { OperationMessage } from "../shared/operation-message.ts";
import { Problem } from "../shared/problem.ts";
import { homeAt } from "../store/home.ts";
import { connect } from "./connect.ts";

export interface Called<Result> {
  result: Result;
  text: string;
}

/** Runs an operation in the owner, as the user, with progress on standard error. */
export async function call<Name extends OperationName>(
  name: Name,
  input: InputOf<Name>,
): Promise<Called<OutputOf<Name>>> {
  const socket = await connect(homeAt(), { door: "operation", name, input });
  const linesIn = lineSplitter();
  for await (const chunk of socket) {
    for (const line of linesIn(chunk as Buffer)) {
      const message = JSON.parse(line) as OperationMessage<OutputOf<Name>>;
      if ("error" in message) throw new Problem(message.error.code, message.error.message);
      if ("result" in message) return { result: message.result, text: message.text ?? "" };
      showProgress(message.progress);
    }
  }
  throw new Problem("owner-stopped", "Cifra stopped before it answered. Try again.");
}

/** `--json` is accepted anywhere on the command line. */
export const output = { json: false };

export function print({ result, text }: Called<unknown>): void {
  console.log(output.json ? JSON.stringify(result) : printable(text));
}

/** Calls an operation and prints what it returns. */
export async function show<Name extends OperationName>(name: Name, input: InputOf<Name>): Promise<void> {
  print(await call(name, input));
}

function showProgress({ message, fraction }: Progress): void {
  console.error(printable(fraction === undefined ? message : `${message} ${Math.floor(fraction * 100)}%`));
}

/** Text from the data must not be able to send control codes to the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");
}
