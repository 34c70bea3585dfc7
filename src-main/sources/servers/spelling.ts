import type { Syntax } from "./connector.ts";

/** Always quoted, since each server has its own reserved words and its own rule for case. */
export function quoteRemote({ quote }: Pick<Syntax, "quote">, ...path: string[]): string {
  return path.map((name) => quote + name.replaceAll(quote, quote + quote) + quote).join(".");
}

/** Bytes as the text that DuckDB casts to a BLOB. */
export function blobText(bytes: Buffer): string {
  return bytes.toString("hex").replace(/../g, "\\x$&");
}

export function decimalType(precision: number, scale: number): string {
  return precision >= 1 && precision <= 38 && scale >= 0 && scale <= precision
    ? `DECIMAL(${precision},${scale})`
    : "DECIMAL";
}

export function hostAndPort({ host, port }: { host: string; port: number }): string {
  return `${host.includes(":") ? `[${host}]` : host}:${port}`;
}
