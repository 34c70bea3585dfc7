import { once } from "node:events";
import { chmodSync, mkdirSync, rmSync } from "node:fs";
import net from "node:net";
import path from "node:path";
import { operationNamed } from "../operations/index.ts";
import { perform, textOf, withdrawn } from "../operations/operation.ts";
import type { Services } from "../operations/services.ts";
import { user } from "../shared/caller.ts";
import type { OperationMessage } from "../shared/operation-message.ts";
import { reportOf } from "../shared/problem.ts";
import { type Greeting, requirePrivateFolder } from "./socket-protocol.ts";

const maxGreetingBytes = 8 * 2 ** 20;

/** Listens on the private socket, for bridges and commands. Returns the function that closes it. */
export async function openSocketDoor(services: Services, stop: () => void): Promise<() => void> {
  const { socket: address } = services.home;
  if (process.platform !== "win32") {
    mkdirSync(path.dirname(address), { recursive: true, mode: 0o700 });
    requirePrivateFolder(address);
    chmodSync(path.dirname(address), 0o700);
    // This process holds the lock, so any socket file is a dead owner's.
    rmSync(address, { force: true });
  }
  const sockets = new Set<net.Socket>();
  const server = net.createServer((socket) => {
    sockets.add(socket);
    socket.on("error", () => socket.destroy()).once("close", () => sockets.delete(socket));
    readGreeting(socket)
      .then(async (greeting) => {
        if (greeting.door === "mcp") {
          const { serveBridge } = await import("../mcp/stdio-door.ts");
          return socket.destroyed ? undefined : serveBridge(services, socket, greeting.client.slice(0, 100));
        }
        if (greeting.door === "operation") return serveOperation(services, socket.resume(), greeting);
        // Left open, so that it is the end of the process that closes it.
        sockets.delete(socket.unref());
        stop();
      })
      .catch(() => socket.destroy());
  });
  await once(server.listen(address), "listening");
  return () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
}

async function readGreeting(socket: net.Socket): Promise<Greeting> {
  const line = await new Promise<Buffer>((resolve) => {
    const parts: Buffer[] = [];
    const read = (chunk: Buffer) => {
      const end = chunk.indexOf("\n");
      parts.push(end === -1 ? chunk : chunk.subarray(0, end));
      if (end === -1) return void (socket.bytesRead > maxGreetingBytes && socket.destroy());
      socket
        .off("data", read)
        .pause()
        .unshift(chunk.subarray(end + 1));
      resolve(Buffer.concat(parts));
    };
    socket.on("data", read);
  });
  return JSON.parse(line.toString()) as Greeting;
}

async function serveOperation(
  services: Services,
  socket: net.Socket,
  { name, input }: { name: string; input: unknown },
) {
  const stopper = new AbortController();
  // A command's connection closes early only when the user interrupts it.
  socket.once("close", () => stopper.abort(withdrawn));
  const send = (message: OperationMessage) => socket.write(`${JSON.stringify(message)}\n`);
  try {
    const definition = operationNamed(name);
    const result = await perform(definition, input, {
      services,
      caller: user,
      signal: stopper.signal,
      progress: (progress) => send({ progress }),
    });
    send({ result, text: textOf(definition, result) });
  } catch (error) {
    send({ error: reportOf(error) });
  }
  socket.end();
}
