import type { DuckDBInstance } from "@duckdb/node-api";
import { mkdir, rm } from "node:fs/promises";
import path from "node:path";
import { type Connection, interruptible, openDuckDb } from "./duckdb.ts";
import { KeptSession } from "./kept-session.ts";
import { quoteList, quoteName, quoteText } from "./quote.ts";

/** A source's cache file, and the name that SQL knows it by. */
export interface Attachment {
  name: string;
  file: string;
  /** Set when columns are hidden: all that may be read of the file. */
  only?: { table: string; columns: string[] }[];
}

export interface Session {
  connection: Connection;
  /** The only folder that this database can read or write. */
  folder: string;
  /** Files in that folder to delete when the session ends. */
  scratchFiles: string[];
  /** Call after leaving state on the connection, such as a temporary table, so that it is not used again. */
  discard(): void;
  /** Takes the connection, with that state, for later use. It is closed with its database at the latest. */
  keep(): KeptSession;
  /** Fires when the work is cancelled or reaches the time limit. */
  signal: AbortSignal;
}

const maxIdleConnections = 8;

/** A DuckDB instance that can reach one set of sources, read-only, and its own scratch folder. */
export class QueryDatabase {
  private readonly instance: DuckDBInstance;
  private readonly folder: string;
  private readonly searchPath: string;
  private readonly idle: Connection[] = [];
  private kept: KeptSession[] = [];

  private constructor(instance: DuckDBInstance, folder: string, searchPath: string) {
    this.instance = instance;
    this.folder = folder;
    this.searchPath = searchPath;
  }

  static async open(attachments: readonly Attachment[], folder: string, memoryLimitMb: number) {
    await mkdir(folder, { recursive: true });
    const instance = await openDuckDb(":memory:", {
      memory_limit: `${memoryLimitMb}MiB`,
      temp_directory: path.join(folder, "spill"),
      // That rule turns some averages into a sum over a count, so their last digit depends on what else is selected.
      disabled_optimizers: "aggregate_function_rewriter",
    });
    const connection = await instance.connect();
    try {
      await connection.run(
        [
          ...attachments.map(({ name, file }) => `ATTACH ${quoteText(file)} AS ${quoteName(name)} (READ_ONLY)`),
          `SET allowed_directories = ${quoteList([folder])}`,
          "SET enable_external_access = false",
          "SET lock_configuration = true",
        ].join(";"),
      );
    } catch (error) {
      instance.closeSync();
      throw error;
    } finally {
      connection.closeSync();
    }
    const searchPath = ["memory", ...attachments.map(({ name }) => name)].map((name) => `"${name}".main`).join(",");
    return new QueryDatabase(instance, folder, searchPath);
  }

  /** Lends a connection that nothing else is using, so that no query waits for another. */
  async use<T>(signal: AbortSignal, work: (session: Session) => Promise<T>): Promise<T> {
    const connection = this.idle.pop() ?? (await this.connect());
    let isReusable = true;
    let isKept = false;
    const scratchFiles: string[] = [];
    const session: Session = {
      connection,
      folder: this.folder,
      scratchFiles,
      signal,
      discard: () => void (isReusable = false),
      keep: () => {
        const kept = new KeptSession(connection, this.folder);
        this.kept = [...this.kept.filter(({ isOpen }) => isOpen), kept];
        [isKept, isReusable] = [true, false];
        return kept;
      },
    };
    try {
      return await interruptible(connection, signal, () => work(session));
    } catch (error) {
      isReusable = false;
      throw error;
    } finally {
      if (isReusable && this.idle.length < maxIdleConnections) this.idle.push(connection);
      else if (!isKept) connection.closeSync();
      for (const file of scratchFiles) await rm(file, { force: true });
    }
  }

  async close(): Promise<void> {
    for (const connection of this.idle.splice(0)) connection.closeSync();
    for (const kept of this.kept) kept.close();
    this.instance.closeSync();
    await rm(this.folder, { recursive: true, force: true });
  }

  private async connect(): Promise<Connection> {
    const connection = await this.instance.connect();
    await connection.run(`SET search_path = ${quoteText(this.searchPath)}`);
    return connection;
  }
}
