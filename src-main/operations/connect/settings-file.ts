import { writeFileSync } from "atomically";
import * as jsonc from "jsonc-parser";
import { copyFileSync, existsSync, readFileSync, rmSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { messageOf, Problem } from "../../shared/problem.ts";
import type { KnownApp } from "./known-apps.ts";

const serverName = "cifra";

/** Cifra's entry in an application's settings, if there is one. */
export function entryIn(app: KnownApp, text = read(app.file)): unknown {
  const node = entryNode(app, text);
  // Through JSON, because the parser's objects have no prototype and would equal nothing.
  return node && JSON.parse(JSON.stringify(jsonc.getNodeValue(node)));
}

/** Changes nothing else in the file. Returns where the file as it was is kept, if there was one. */
export function addEntry(app: KnownApp, entry: object): string | undefined {
  const [text, backup] = [read(app.file), backupOf(app)];
  const earlier = entryIn(app, text);
  if (!isDeepStrictEqual(earlier, entry)) {
    changing(app, () => {
      // Setting up again must not replace the backup with a file that Cifra has already changed.
      if (existsSync(app.file) && !(earlier && existsSync(backup))) copyFileSync(app.file, backup);
      writeFileSync(app.file, withEntry(app, text, entry), existsSync(app.file) ? {} : { mode: 0o600 });
    });
  }
  return existsSync(backup) ? backup : undefined;
}

/** Puts the file back as it was or, if it has changed since, takes out only Cifra's entry. Says whether there was one. */
export function removeEntry(app: KnownApp): boolean {
  const text = read(app.file);
  const entry = entryIn(app, text);
  if (entry === undefined) return false;
  const hasBackup = existsSync(backupOf(app));
  const before = read(backupOf(app));
  changing(app, () => {
    if (entryIn(app, before) || withEntry(app, before, entry) !== text)
      writeFileSync(app.file, withoutEntry(app, text));
    else if (hasBackup) writeFileSync(app.file, before);
    else rmSync(app.file);
  });
  return true;
}

function backupOf({ file }: KnownApp): string {
  return `${file}.cifra-backup`;
}

function read(file: string): string {
  try {
    return existsSync(file) ? readFileSync(file, "utf8") : "";
  } catch (cause) {
    throw new Problem("unreadable-settings", `Cifra cannot read ${file} (${messageOf(cause)}).`, { cause });
  }
}

function changing({ file }: KnownApp, change: () => void): void {
  try {
    change();
  } catch (cause) {
    throw new Problem("unwritable-settings", `Cifra cannot change ${file} (${messageOf(cause)}).`, { cause });
  }
}

/** The parser takes a byte order mark for a fault. A space in its place keeps every offset. */
const parsable = (text: string) => text.replace(/^\uFEFF/, " ");

function entryNode({ file, key }: KnownApp, text: string): jsonc.Node | undefined {
  const faults: jsonc.ParseError[] = [];
  const root = jsonc.parseTree(parsable(text), faults, { allowTrailingComma: true, allowEmptyContent: true });
  const servers = root && jsonc.findNodeAtLocation(root, [key]);
  const offset = faults[0]?.offset ?? [root, servers].find((node) => node && node.type !== "object")?.offset;
  if (offset === undefined) return servers && jsonc.findNodeAtLocation(servers, [serverName]);
  const line = text.slice(0, offset).split("\n").length;
  throw new Problem(
    "invalid-settings",
    `${file} is not valid settings JSON at line ${line}, so Cifra left it as it is. Mend it, and try again.`,
  );
}

function withEntry({ key }: KnownApp, text: string, entry: unknown): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: indent[0] === " ", tabSize: indent[0] === " " ? indent.length : 4 };
  // First in its list, where it cannot come between a line and that line's comment.
  const options = { formattingOptions, getInsertionIndex: () => 0 };
  const mark = text.startsWith("\uFEFF") ? "\uFEFF" : "";
  const body = text.slice(mark.length);
  return mark + jsonc.applyEdits(body, jsonc.modify(body, [key, serverName], entry, options));
}

/** Not `modify`, which would also delete the comments that follow the entry. */
function withoutEntry(app: KnownApp, text: string): string {
  const property = entryNode(app, text)?.parent;
  const siblings = property?.parent?.children ?? [];
  if (!property) return text;
  const commaAfter = (node: jsonc.Node | undefined) => {
    if (!node) return undefined;
    const scanner = jsonc.createScanner(text, true);
    scanner.setPosition(node.offset + node.length);
    scanner.scan();
    return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
  };
  const comma = commaAfter(property) ?? commaAfter(siblings[siblings.indexOf(property) - 1]);
  const lead =
    /(?:\r?\n[ \t]*)?$/.exec(text.slice(Math.max(0, property.offset - 100), property.offset))?.[0].length ?? 0;
  const isAloneOnLine = /^,?[ \t]*\r?\n/.test(text.slice(property.offset + property.length));
  const offset = property.offset - (isAloneOnLine ? lead : 0);
  return jsonc.applyEdits(text, [
    { offset, length: property.offset + property.length - offset, content: "" },
    ...(comma === undefined ? [] : [{ offset: comma, length: 1, content: "" }]),
  ]);
}
