import type { Socket } from "node:net";
import { maxMessageBytes, tooLarge } from "../shared/limits.ts";
import { eachLine } from "../shared/lines.ts";
import { messageOf } from "../shared/problem.ts";
import type { Home } from "../store/home.ts";
import { connect } from "./connect.ts";

interface Message {
  id?: string | number;
  method?: string;
  params?: { requestId?: string | number };
}

const replayId = "cifra-bridge-replay";

/**
 * Pipes MCP between standard streams and the owner's socket. When the owner goes away, calls in flight
 * get an error, and the next message finds or starts a new owner and repeats the client's handshake to it.
 */
export function runBridge(home: Home, client: string): void {
  const unanswered = new Set<string | number>();
  const handshake: Message[] = [];
  let link: Promise<Socket | undefined> | undefined = open();
  let isInputOver = false;

  async function open(): Promise<Socket | undefined> {
    const replay = handshake.map((message) =>
      JSON.stringify(message.id === undefined ? message : { ...message, id: replayId }),
    );
    try {
      const socket = await connect(home, { door: "mcp", client });
      for (const line of replay) socket.write(`${line}\n`);
      socket.on("data", eachLine(fromOwner));
      socket.once("close", () =>
        disconnect("Cifra stopped before it answered. Call again; saved work is still there."),
      );
      return socket;
    } catch (error) {
      console.error(messageOf(error));
      disconnect(messageOf(error));
      return undefined;
    }
  }

  function disconnect(message: string): void {
    link = undefined;
    for (const id of unanswered) reply({ id, error: { code: -32_603, message } });
    unanswered.clear();
  }

  function fromOwner(line: string): void {
    const message = parse(line);
    if (!message || message.id === replayId) return;
    if (message.method === undefined && message.id !== undefined) unanswered.delete(message.id);
    process.stdout.write(`${line}\n`);
    if (isInputOver && unanswered.size === 0) leave();
  }

  function fromClient(line: string): void {
    if (line.trim() === "") return;
    const message = parse(line);
    if (!message) return reply({ id: null, error: { code: -32_700, message: "That line is not a JSON-RPC message." } });
    const { id, method, params } = message;
    if (Buffer.byteLength(line) > maxMessageBytes) return reply({ id: id ?? null, error: tooLarge(maxMessageBytes) });
    link ??= open();
    if (method === "initialize") handshake.length = 0;
    if (method === "initialize" || method === "notifications/initialized") handshake.push(message);
    if (method === "notifications/cancelled") unanswered.delete(params?.requestId ?? "");
    else if (method !== undefined && id !== undefined) unanswered.add(id);
    void link.then((socket) => socket?.write(`${line}\n`));
  }

  const read = eachLine(fromClient);
  process.stdin.on("data", read).once("end", () => {
    // The last message may lack its line break.
    read(Buffer.from("\n"));
    isInputOver = true;
    // Quick replies still reach a client that wrote its calls and closed; a long query is stopped.
    void Promise.resolve(link).then(() => setTimeout(leave, unanswered.size > 0 ? 250 : 0));
  });
  process.stdout.on("error", () => process.exit(0));
}

function leave(): void {
  process.stdout.write("", () => process.exit(0));
}

function reply(message: object): void {
  process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
}

function parse(line: string): Message | undefined {
  try {
    return (JSON.parse(line) as Message | null) ?? undefined;
  } catch {
    return undefined;
  }
}
