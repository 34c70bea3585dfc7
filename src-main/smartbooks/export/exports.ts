import { LRUCache } from "lru-cache";
import { randomUUID } from "node:crypto";
import { copyFile, mkdir, rename, rm, stat } from "node:fs/promises";
import path from "node:path";
import type { Dataframe } from "../../engine/dataframe.ts";
import type { Job } from "../../shared/events.ts";
import { messageOf, Problem } from "../../shared/problem.ts";
import { slug } from "../../shared/words.ts";
import type { ExportRequest, ExportServices, Printer } from "./write-export.ts";

const draftLifeMs = 30 * 60_000;

/** Makes files in a scratch folder, where they wait until they are saved, so that the user can first see what they hold. */
export class Exports {
  printer: Printer | undefined;
  private readonly services: ExportServices;
  private readonly folder: string;
  private readonly drafts = new LRUCache<string, string>({
    max: 10,
    ttl: draftLifeMs,
    ttlAutopurge: true,
    dispose: (file) => void rm(path.dirname(file), { recursive: true, force: true }).catch(() => {}),
  });

  constructor(homeFolder: string, services: ExportServices) {
    this.services = services;
    this.folder = path.join(homeFolder, "scratch", "exports");
  }

  ofSmartbook(request: ExportRequest, job: Job) {
    const { title } = this.services.smartbooks.library.record(request.smartbook_uuid);
    return this.draft(`${slug(title, "smartbook")}.${request.format}`, async (file) => {
      const { writeExport } = await import("./write-export.ts");
      return writeExport(this.services, request, file, this.printer, job);
    });
  }

  ofRows(name: string, frame: Dataframe, format: "csv" | "xlsx", { signal }: Job) {
    return this.draft(`${name}.${format}`, async (file) => {
      if (format === "csv") await (await import("./csv.ts")).writeCsv(this.services, frame, file, signal);
      else await (await import("./workbook.ts")).writeWorkbook(this.services, [{ name, frame }], file, signal);
    });
  }

  fileOf(id: string): string | undefined {
    return this.drafts.get(id);
  }

  /** Whatever was at `target` stays there unless the whole new file has been written. */
  async saveAs(id: string, target: string): Promise<void> {
    const partial = path.join(path.dirname(target), `.${id}.partial`);
    try {
      await copyFile(this.fileOf(id) ?? "", partial);
      await rename(partial, target);
    } catch (cause) {
      await rm(partial, { force: true }).catch(() => {});
      const reason = messageOf(cause).replace(/, (copyfile|rename) .*/s, "");
      throw new Problem(
        "cannot-write",
        `Could not write ${target} (${reason}). Check that its folder exists and can be written to.`,
        { cause },
      );
    } finally {
      this.drafts.delete(id);
    }
  }

  private async draft<Holds>(name: string, write: (file: string) => Promise<Holds>) {
    const id = randomUUID();
    const file = path.join(this.folder, id, name);
    await mkdir(path.dirname(file), { recursive: true });
    this.drafts.set(id, file);
    try {
      const holdings = await write(file);
      return { id, name, bytes: (await stat(file)).size, holdings };
    } catch (error) {
      this.drafts.delete(id);
      throw error;
    }
  }
}
