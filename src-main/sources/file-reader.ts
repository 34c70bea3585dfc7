import { createHash } from "node:crypto";
import path from "node:path";
import type { ReadSettings } from "../shared/read-settings.ts";
import type { FileOrigin, Source } from "../shared/source.ts";
import { slug } from "../shared/words.ts";
import { type Downloads, isUrl, urlCitation } from "./files/downloads.ts";
import { stemOf } from "./files/formats.ts";
import { fingerprintOf, folderOf, locate, type Located } from "./files/locate.ts";
import type { Reader } from "./reader.ts";

interface FileSource {
  origin: FileOrigin;
  settings?: ReadSettings;
  previous?: Source;
}

export function addressesOf({ path: first, appended = [] }: FileOrigin): string[] {
  return [first, ...appended];
}

export function urlsOf({ origin }: Source): string[] {
  return origin.kind === "file" ? addressesOf(origin).filter(isUrl) : [];
}

/** Reads a file, a URL, a folder or a pattern, and whatever has been appended to it, as one source. */
export function fileReader({ origin, settings = {}, previous }: FileSource, downloads: Downloads): Reader {
  const addresses = addressesOf(origin);
  const citations = addresses.map((address) => (isUrl(address) ? urlCitation(address) : path.basename(address)));
  const locateAny = (address: string): Located =>
    isUrl(address) ? { files: [downloads.copyOf(address)?.file ?? address] } : locate(address);
  let details: Partial<Source> = {};
  return {
    get defaultName() {
      const { files, collection } = locateAny(origin.path);
      if (!collection) return slug(stemOf(files[0] ?? ""), "data");
      const isFolder = collection.folder === origin.path;
      return (
        slug(isFolder ? "" : stemOf(origin.path), "") ||
        slug(path.basename(isFolder ? origin.path : folderOf(origin.path)), "data")
      );
    },
    citation:
      citations.length > 3 ? `${citations[0]} … ${citations.at(-1)} (${citations.length})` : citations.join(" + "),
    async fetch(job, force) {
      for (const url of addresses.filter(isUrl)) await downloads.update(url, job, force);
    },
    fingerprint() {
      const prints = addresses.flatMap((address) =>
        isUrl(address)
          ? (downloads.copyOf(address)?.digest ?? "")
          : locate(address).files.map((file) => `${fingerprintOf(file)} ${path.basename(file)}`),
      );
      return prints.length === 1 ? (prints[0] ?? "") : createHash("sha256").update(prints.join("\n")).digest("hex");
    },
    async load(connection, sourceName, job) {
      const { importFiles } = await import("./import-files.ts");
      const { tables, ...found } = await importFiles(addresses.map(locateAny), {
        connection,
        sourceName,
        job,
        settings,
        previous,
      });
      details = found;
      return tables;
    },
    details: () => details,
  };
}
