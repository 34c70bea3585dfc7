import Conf from "conf";
import { startOwner } from "../owner/owner.ts";
import { Problem } from "../shared/problem.ts";
import { homeAt } from "../store/home.ts";
import { print } from "./call.ts";
import { lostRaceExitCode } from "./connect.ts";

/** Runs a headless owner until it is told to stop. */
export async function serve(onDemand: boolean): Promise<void> {
  const stop = () => void starting.then((owner) => owner.close()).finally(() => process.exit(0));
  const starting = startOwner({
    home: homeAt(),
    PreferenceFile: Conf,
    env: process.env,
    now: () => new Date(),
    onStop: stop,
  });
  const { services } = await starting.catch((error: unknown) => {
    if (onDemand && error instanceof Problem && error.code === "already-running") process.exit(lostRaceExitCode);
    throw error;
  });
  process.once("SIGINT", stop).once("SIGTERM", stop);
  // One request's bug must not end every other client's work.
  process.on("unhandledRejection", (error) => console.error(error));

  const { host, preferences } = services;
  for (const notice of [...host.notices, preferences.notice]) if (notice) console.error(notice);
  // An owner started on demand writes to a log, which must hold no sign-in link.
  if (onDemand) return;
  const result = { pid: process.pid, url: host.url, window: host.openWindow("/") };
  print({ result, text: `Cifra's window is at ${result.window}\nMCP is at ${host.url}/mcp` });
}
