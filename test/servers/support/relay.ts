import { once } from "node:events";
import net, { type AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

/** Stands between Cifra and a test's server, so that the server can seem to drop, or go down and come back. */
export async function relayTo(port: number) {
  const sockets = new Set<net.Socket>();
  let bytesLeft = Infinity;
  const dropAll = () => sockets.forEach((socket) => socket.destroy());
  const relay = net.createServer((client) => {
    const server = net.connect(port, "127.0.0.1");
    for (const socket of [client, server]) sockets.add(socket.on("error", () => {}));
    client.pipe(server).pipe(client);
    server.on("data", (chunk: Buffer) => {
      bytesLeft -= chunk.length;
      if (bytesLeft > 0) return;
      bytesLeft = Infinity;
      dropAll();
    });
  });
  const listen = (at: number) => once(relay.listen(at, "127.0.0.1"), "listening");
  const goDown = () => {
    dropAll();
    return new Promise((resolve) => relay.close(resolve));
  };
  await listen(0);
  const ownPort = (relay.address() as AddressInfo).port;
  onTestFinished(async () => void (await goDown()));
  return {
    port: ownPort,
    goDown,
    comeBack: () => listen(ownPort),
    dropAfter: (bytes: number) => void (bytesLeft = bytes),
  };
}
