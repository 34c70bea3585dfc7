import { z } from "zod";
import { version } from "../installation.ts";
import { Settings } from "../shared/settings.ts";
import { operation } from "./operation.ts";

// The model and privacy have operations of their own, which check more.
const { model: _model, modelUrl: _url, modelPrivacy: _privacy, windowPlace: _place, ...plainSettings } = Settings.shape;

// Without their defaults, so that a setting that is left out stays as it is.
const Changes = z.object(
  Object.fromEntries(Object.entries(plainSettings).map(([name, setting]) => [name, setting.unwrap().optional()])) as {
    [Name in keyof typeof plainSettings]: z.ZodOptional<ReturnType<(typeof plainSettings)[Name]["unwrap"]>>;
  },
);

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
    input: Changes,
    run: (changes, { services }) => services.preferences.update(changes),
  }),

  open_window: operation({
    scope: "manage",
    input: z.object({ route: z.string().startsWith("/").default("/") }),
    run: ({ route }, { services }) => ({ url: services.host.openWindow(route) }),
    toText: ({ url }) => (url ? `Cifra's window is at ${url}` : "Cifra's window is open."),
  }),
};
