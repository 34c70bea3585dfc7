import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/server";
import { LRUCache } from "lru-cache";
import { randomUUID } from "node:crypto";
import type { Services } from "../operations/services.ts";
import { announcingChanges } from "./plugin-tools.ts";
import { createMcpServer } from "./server.ts";

export interface Session {
  clientId: string;
  transport: WebStandardStreamableHTTPServerTransport;
  openRequests: number;
}

export const maxSessionsEach = 128;
const maxSessions = 2048;
const idleLifeMs = 24 * 3_600_000;

/** The sessions of 2025 clients, without which they could not cancel. Each belongs to the client that opened it. */
export class Sessions {
  private readonly services: Services;
  private readonly sessions = new LRUCache<string, Session>({
    max: maxSessions,
    ttl: idleLifeMs,
    updateAgeOnGet: true,
    dispose: ({ transport }) => void transport.close(),
  });

  constructor(services: Services) {
    this.services = services;
  }

  find(clientId: string, sessionId: string): Session | undefined {
    return this.sessions.peek(sessionId)?.clientId === clientId ? this.sessions.get(sessionId) : undefined;
  }

  /** Most clients never end a session, so at the limit an idle one makes room. Gives nothing if all are in use. */
  async open(clientId: string): Promise<Session | undefined> {
    const own = [...this.sessions.entries()].filter(([, session]) => session.clientId === clientId);
    if (own.length >= maxSessionsEach) {
      const idlest = own.findLast(([, { openRequests }]) => openRequests === 0);
      if (!idlest) return undefined;
      this.sessions.delete(idlest[0]);
    }
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => {
        this.sessions.set(id, session);
        announcingChanges(server, this.services);
      },
      onsessionclosed: (id) => void this.sessions.delete(id),
    });
    const session: Session = { clientId, transport, openRequests: 0 };
    const server = createMcpServer(this.services, clientId);
    await server.connect(transport);
    return session;
  }
}
