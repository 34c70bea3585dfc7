import type { Warning } from "../../shared/cell.ts";
import { Problem } from "../../shared/problem.ts";
import { unlessAborted, within } from "../../shared/promises.ts";
import type { Address } from "./address.ts";
import type { Ask, Connector, RowSink, ServerConnection, ServerError, TextRow } from "./connector.ts";
import { connectorFor } from "./connectors.ts";
import { connectionProblem, type Peer, queryProblem } from "./failures.ts";
import { tlsModeFor, tlsOptions } from "./tls.ts";

export interface Limits {
  signal: AbortSignal;
  limitMs: number;
}

const connectTimeoutMs = 10_000;
const cancelWaitMs = 3000;
const cancelRepeatMs = 100;
const maxIdleConnections = 4;
// Shorter than the time after which firewalls forget a connection without telling either end.
const idleLifeMs = 30_000;

/** The connections to one source's server. None is made until a query needs it. */
export class Server implements Peer {
  readonly name: string;
  readonly address: Address;
  readonly connector: Connector;
  /** For the user, about how the login is kept. */
  readonly notes: Warning[] = [];
  private readonly findPassword: () => Promise<string | undefined>;
  private readonly idle = new Map<ServerConnection, NodeJS.Timeout>();
  private readonly running = new Map<AbortController, Promise<void>>();
  private isClosed = false;

  constructor(name: string, address: Address, findPassword: () => Promise<string | undefined>) {
    this.name = name;
    this.address = address;
    this.connector = connectorFor(address.dialect);
    this.findPassword = findPassword;
  }

  /** Resolves only once the sink has every row. */
  async run(sql: string, sink: RowSink, { signal, limitMs }: Limits): Promise<void> {
    signal.throwIfAborted();
    const stopper = new AbortController();
    const stop = () => stopper.abort(signal.reason);
    const timer = setTimeout(() => stopper.abort(this.timeLimit(limitMs)), limitMs);
    signal.addEventListener("abort", stop, { once: true });
    const work = this.runUntilStopped(sql, stoppingOnError(sink, stopper), { signal: stopper.signal, limitMs });
    this.running.set(stopper, work);
    try {
      await work;
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", stop);
      this.running.delete(stopper);
    }
  }

  asker(limits: Limits): Ask {
    return async <Row>(sql: string) => {
      const rows: TextRow[] = [];
      await this.run(sql, { begin() {}, add: (row) => void rows.push(row) }, limits);
      return rows as Row[];
    };
  }

  /** Lets running queries finish, and keeps no connection after them. */
  retire(): void {
    this.isClosed = true;
    for (const connection of this.idle.keys()) this.take(connection).close();
  }

  async close(): Promise<void> {
    this.retire();
    for (const stopper of this.running.keys()) stopper.abort();
    await Promise.allSettled(this.running.values());
  }

  private async runUntilStopped(sql: string, sink: RowSink, { signal, limitMs }: Limits): Promise<void> {
    const connection = await this.borrow(signal);
    const work = connection.run(sql, limitMs, sink);
    try {
      await unlessAborted(work, signal);
      this.giveBack(connection);
    } catch (error) {
      // Closing the socket would not do: a server goes on working until it has something to send.
      if (signal.aborted) await cancel(connection, work);
      connection.close();
      throw signal.aborted ? signal.reason : queryProblem(error, this, sql);
    }
  }

  private async borrow(signal: AbortSignal): Promise<ServerConnection> {
    for (const connection of this.idle.keys()) if (this.take(connection).isOpen) return connection;
    const opening = this.open();
    try {
      return await unlessAborted(opening, signal);
    } catch (error) {
      opening.then((late) => late.close()).catch(() => {});
      throw error;
    }
  }

  private giveBack(connection: ServerConnection): void {
    if (this.isClosed || this.idle.size >= maxIdleConnections) connection.close();
    else this.idle.set(connection, setTimeout(() => this.take(connection).close(), idleLifeMs).unref());
  }

  private take(connection: ServerConnection): ServerConnection {
    clearTimeout(this.idle.get(connection));
    this.idle.delete(connection);
    return connection;
  }

  private async open(): Promise<ServerConnection> {
    const { address, connector } = this;
    const login = { ...address, password: await this.findPassword(), tls: await tlsOptions(address), connectTimeoutMs };
    try {
      return await connector.open(login).catch((error: ServerError) => {
        if (tlsModeFor(address) !== "prefer" || connector.faultOf(error) !== "no-tls") throw error;
        return connector.open({ ...login, tls: undefined });
      });
    } catch (error) {
      throw connectionProblem(error, this, login.password !== undefined);
    }
  }

  private timeLimit(limitMs: number): Problem {
    return new Problem(
      "time-limit",
      `The query was stopped on "${this.name}" at the time limit of ${limitMs / 1000} seconds. Filter or aggregate more, or raise the limit in Settings.`,
    );
  }
}

/** A server forgets a cancellation that lands before the statement has begun, so it is repeated until the work ends. */
async function cancel(connection: ServerConnection, work: Promise<void>): Promise<void> {
  const ended = Promise.allSettled([work]);
  const deadline = performance.now() + cancelWaitMs;
  do await within(cancelWaitMs, Promise.allSettled([connection.cancel()]));
  while (!(await within(cancelRepeatMs, ended)) && performance.now() < deadline);
}

/** Drivers call the sink from socket events, where an exception would end the process. */
function stoppingOnError(sink: RowSink, stopper: AbortController): RowSink {
  return {
    begin: (columns) => sink.begin(columns),
    add(row) {
      try {
        if (!stopper.signal.aborted) sink.add(row);
      } catch (error) {
        stopper.abort(error);
      }
    },
  };
}
