import { renameSync } from "node:fs";
import path from "node:path";
import type { Events } from "../shared/events.ts";
import { Settings } from "../shared/settings.ts";

/** electron-store's class under the app, and its base, conf, when headless. Both read the same file. */
export type PreferenceFile = new (options: { cwd: string }) => { store: Record<string, unknown> };

export class Preferences {
  /** Set when the file could not be read and the defaults are in use. */
  readonly notice: string | undefined;
  private readonly file: InstanceType<PreferenceFile>;
  private readonly events: Events;
  private settings: Settings;

  constructor(File: PreferenceFile, folder: string, events: Events) {
    this.events = events;
    try {
      this.file = new File({ cwd: folder });
      this.settings = Settings.parse(this.file.store);
    } catch {
      const kept = path.join(folder, `config.damaged-${Date.now()}.json`);
      renameSync(path.join(folder, "config.json"), kept);
      this.notice = `The settings were damaged, so the defaults are in use. The old file is kept as ${kept}.`;
      this.file = new File({ cwd: folder });
      this.settings = Settings.parse({});
    }
  }

  get current(): Settings {
    return this.settings;
  }

  update(changes: Partial<Settings>): Settings {
    const settings = Settings.parse({ ...this.settings, ...changes });
    this.file.store = { ...this.file.store, ...changes };
    this.settings = settings;
    this.events.emit({ topic: "settings" });
    return settings;
  }
}
