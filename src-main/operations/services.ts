import { Memory } from "../analyst/memory/memory.ts";
import { Catalog } from "../catalog/catalog.ts";
import { Glossary } from "../catalog/glossary.ts";
import { DataframeFiles } from "../engine/dataframe-files.ts";
import { Engine } from "../engine/engine.ts";
import { ModelRecords } from "../models/model-records.ts";
import { Models } from "../models/models.ts";
import { Plugins } from "../plugins/plugins.ts";
import { QueryRunner } from "../query/query-runner.ts";
import { Reuse } from "../query/reuse/reuse.ts";
import { ServerRunner } from "../query/server/server-runner.ts";
import { Keychain } from "../secrets/keychain.ts";
import { user } from "../shared/caller.ts";
import { Events } from "../shared/events.ts";
import { createSmartbookServices } from "../smartbooks/create.ts";
import { samplerOf } from "../sources/servers/sample.ts";
import { Servers } from "../sources/servers/servers.ts";
import { Sources } from "../sources/sources.ts";
import type { Home } from "../store/home.ts";
import { type PreferenceFile, Preferences } from "../store/preferences.ts";
import { Store } from "../store/store.ts";
import { Cells } from "../threads/cells.ts";
import { PythonCells } from "../threads/python-cells.ts";
import { Requests } from "../threads/requests.ts";
import { Threads } from "../threads/threads.ts";
import { Clients } from "./clients/clients.ts";
import { Consents } from "./consent/consents.ts";
import { offerSmartbooksAsTools } from "./smartbook-tools.ts";

/** What differs between the app and a headless owner. */
export interface Host {
  kind: "desktop" | "headless";
  /** The loopback address, such as http://127.0.0.1:47372. */
  url: string;
  /** What the user should know about this run, such as a port that was taken. */
  notices: string[];
  /** An address that opens a route of the window, such as `/smartbook/<uuid>`. It grants no access. */
  linkTo(route: string): string;
  /** Shows the window. Headless, it returns a one-time sign-in address instead. */
  openWindow(route: string): string | undefined;
}

export interface Environment {
  home: Home;
  host: Host;
  PreferenceFile: PreferenceFile;
  env: NodeJS.ProcessEnv;
  now: () => Date;
}

export type Services = ReturnType<typeof createServices>;

/** Builds everything that an owner runs. Nothing here loads DuckDB or starts a process. */
export function createServices({ home, host, PreferenceFile, env, now }: Environment) {
  const events = new Events();
  const store = new Store(home.folder);
  const preferences = new Preferences(PreferenceFile, home.folder, events);
  const settings = () => preferences.current;
  const keychain = new Keychain(home.id);
  const engine = new Engine(home.folder, settings);
  const files = new DataframeFiles(home.folder);
  const consents = new Consents({ events, now, host });
  const base = { consents, home, host, env, now, events, store, preferences, settings, keychain, engine, files };

  const servers = new Servers(home.folder, base);
  const sources = new Sources(home.folder, { ...base, servers, readPlugin: (origin) => plugins.readerFor(origin) });
  const plugins: Plugins = new Plugins({ ...base, sources });
  const glossary = new Glossary(store, events);
  const catalog = new Catalog({ ...base, sources, glossary, sampleServer: samplerOf(servers) });
  const reuse = new Reuse(base);
  const runner = new QueryRunner(
    engine,
    sources,
    files,
    catalog,
    new ServerRunner({ ...base, sources, servers }),
    reuse,
  );
  const threads = new Threads(store, events, now);
  const cells = new Cells(store, files, now);
  const saved = { ...base, servers, sources, glossary, catalog, runner, threads, cells };
  const python = new PythonCells(saved);
  const data = { ...saved, plugins, python };

  const models = new Models(home.folder, base);
  const requests = new Requests(data);
  const clients = new Clients(base);
  const smartbookServices = createSmartbookServices(data, (id) => {
    const client = clients.byId(id);
    return id === user.id ? user : client?.revoked ? undefined : client;
  });
  offerSmartbooksAsTools({ ...data, ...smartbookServices });

  async function close(): Promise<void> {
    requests.interruptAll();
    await smartbookServices.schedules.close();
    models.close();
    await python.kernels.close();
    await plugins.close();
    await sources.watcher.close();
    await catalog.close();
    await servers.close();
    await engine.close();
    store.close();
  }

  return {
    ...data,
    reuse,
    models,
    modelRecords: new ModelRecords(store, now),
    memory: new Memory(data),
    requests,
    ...smartbookServices,
    clients,
    close,
  };
}
