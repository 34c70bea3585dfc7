import { z } from "zod";
import { version } from "../installation.ts";
import { Settings } from "../shared/settings.ts";
import { operation } from "./operation.ts";

const { queryTimeoutSeconds, memoryLimitMb, modelTimeoutSeconds, port } = Settings.shape;

export const appOperations = {
  get_status: operation({
    scope: "manage",
    input: z.object({}),
    run: (_, { services: { host, home, preferences } }) => ({
      version,
      kind: host.kind,
      mcp_url: `${host.url}/mcp`,
      folder: home.folder,
      notices: preferences.notice ? [...host.notices, preferences.notice] : host.notices,
      settings: preferences.current,
    }),
  }),

  update_settings: operation({
    scope: "manage",
    // Without their defaults, so that a setting that is left out stays as it is.
    input: z
      .object({
        queryTimeoutSeconds: queryTimeoutSeconds.unwrap(),
        memoryLimitMb: memoryLimitMb.unwrap(),
        modelTimeoutSeconds: modelTimeoutSeconds.unwrap(),
        port: port.unwrap(),
      })
      .partial(),
    run: (changes, { services }) => services.preferences.update(changes),
  }),

  open_window: operation({
    scope: "manage",
    input: z.object({ route: z.string().startsWith("/").default("/") }),
    run: ({ route }, { services }) => ({ url: services.host.openWindow(route) }),
    toText: ({ url }) => (url ? `Cifra's window is at ${url}` : "Cifra's window is open."),
  }),
};
