import { type Command, InvalidArgumentError } from "commander";
import path from "node:path";
import type { InputOf } from "../../operations/index.ts";
import type { Reading } from "../../shared/readings.ts";
import { isServerAddress } from "../../shared/server-address.ts";
import { call, show } from "../call.ts";

interface ReadFlags {
  dayFirst?: boolean;
  monthFirst?: boolean;
  decimalComma?: boolean;
  decimalPoint?: boolean;
  encoding?: string;
  delimiter?: string;
  table?: string;
  range?: string;
  headerRows?: number;
  type?: InputOf<"set_source">["types"];
  unpivot?: boolean;
  fillDown?: string[];
}

export function addSourceCommands(program: Command): void {
  program
    .command("sample")
    .description("add the sample shop")
    .action(() => show("add_sample", {}));

  withReadFlags(program.command("add <path>"))
    .description("add a file, a folder or pattern of like files, or a file or database by its URL")
    .option("--name <name>", "the source's name")
    .option("--force", "join files although their columns differ")
    .action(async (file: string, { name, force, ...flags }: ReadFlags & { name?: string; force?: boolean }) => {
      const input = { path: addressOf(file), name, force, settings: ifAny(ofSource(flags)) };
      if (!ifAny(ofTable(flags))) return show("add_source_with", input);
      // These flags name tables and columns, which are known only once the file has been read.
      const { result } = await call("add_source_with", input);
      return show("set_source", { name: result.name, ...ofTable(flags) });
    });

  const source = program.command("source").description("manage sources");
  source
    .command("list")
    .description("list the sources and their tables")
    .action(() => show("list_sources", {}));
  source
    .command("report <name>")
    .description("show what was skipped, converted or assumed")
    .action((name: string) => show("get_import_report", { name }));
  source
    .command("refresh <name>")
    .description("read a source again")
    .option("--force", "accept files that do not fit together")
    .action((name: string, flags: { force?: boolean }) => show("refresh_source", { name, ...flags }));
  for (const [verb, description] of [
    ["replace", "read a source from another file, keeping its name and settings"],
    ["append", "add another file's rows to a source"],
  ] as const) {
    source
      .command(`${verb} <name> <path>`)
      .description(description)
      .option("--force", "go on although the columns differ or the periods overlap")
      .action((name: string, file: string, flags: { force?: boolean }) =>
        show(`${verb}_source`, { name, path: addressOf(file), ...flags }),
      );
  }
  for (const [verb, description] of [
    ["confirm", "accept the doubtful readings, so that answers stop stating them"],
    ["flip", "read the doubtful columns the other way"],
  ] as const) {
    source
      .command(`${verb} <name>`)
      .description(description)
      .option("--table <table>", "only in this table")
      .option("--column <column>", "only this column")
      .action((name: string, flags: { table?: string; column?: string }) =>
        show(`${verb}_reading`, { name, ...flags }),
      );
  }
  withReadFlags(source.command("set <name>"))
    .description("change how a source is read")
    .option("--no-unpivot", "keep periods as columns")
    .option("--reset", "first forget all that was set or confirmed")
    .action((name: string, flags: ReadFlags & { reset?: boolean }) =>
      show("set_source", { name, reset: flags.reset, ...ofSource(flags), ...ofTable(flags) }),
    );
  source
    .command("remove <name>")
    .description("forget a source; its data is untouched")
    .action((name: string) => show("remove_source", { name }));
}

function withReadFlags(command: Command): Command {
  return command
    .option("--day-first", "03/04 is 3 April")
    .option("--month-first", "03/04 is March 4")
    .option("--decimal-comma", "1.234 is over a thousand")
    .option("--decimal-point", "1.234 is a little over one")
    .option("--encoding <name>", "the text's encoding, such as windows-1250")
    .option("--delimiter <character>", "what separates the fields")
    .option("--table <table>", "the table that the next five options are for, if there are several")
    .option("--range <cells>", "the cells to read, header included, such as B3:F40 or A3")
    .option("--header-rows <count>", "how many rows the header has, from 0 to 5", Number)
    .option("--type <column=type>", "text, number, date or auto; may be repeated", addType)
    .option(
      "--fill-down <column>",
      "fill its blanks with the label above; may be repeated",
      (column, others: string[] | undefined) => [...(others ?? []), column],
    )
    .option("--unpivot", "turn columns such as Jan, Feb, Mar into rows");
}

function addType(text: string, others: Record<string, string> = {}): Record<string, string> {
  const [, column, type] = /^(.+)=(\w+)$/.exec(text) ?? [];
  if (!column || !type) throw new InvalidArgumentError("Write it like zip=text.");
  return { ...others, [column]: type.toLowerCase() };
}

function addressOf(text: string): string {
  return isServerAddress(text) || /^https?:\/\//i.test(text) ? text : path.resolve(text);
}

function ofSource({ dayFirst, monthFirst, decimalComma, decimalPoint, encoding, delimiter }: ReadFlags) {
  const flags = {
    "day-first": dayFirst,
    "month-first": monthFirst,
    "decimal-comma": decimalComma,
    "decimal-point": decimalPoint,
  };
  const prefer = Object.entries(flags).flatMap(([reading, isSet]) => (isSet ? (reading as Reading) : []));
  return { encoding, delimiter, prefer: prefer.length > 0 ? prefer : undefined };
}

function ofTable({ table, range, headerRows, type, unpivot, fillDown }: ReadFlags) {
  return { table, range, header_rows: headerRows, types: type, unpivot, fill_down: fillDown };
}

function ifAny<Fields extends object>(fields: Fields): Fields | undefined {
  const entries = Object.entries(fields).filter(([, value]) => value !== undefined);
  return entries.length > 0 ? (Object.fromEntries(entries) as Fields) : undefined;
}
