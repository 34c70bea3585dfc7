// What authentication adds to a call: all that the doors do for a client beyond the operation itself.
import Conf from "conf";
import { authenticate } from "../../src-main/auth/authenticate.ts";
import { FailedSignIns } from "../../src-main/auth/failed-sign-ins.ts";
import { asClient, type ClientRequest } from "../../src-main/mcp/client-call.ts";
import { startOwner } from "../../src-main/owner/owner.ts";
import { defaultAccess } from "../../src-main/shared/client.ts";
import { homeAt } from "../../src-main/store/home.ts";
import { scratchFolder } from "../support/folders.ts";
import { bearer, oauthSteps } from "../support/raw-http.ts";
import { interleaved, reportLimit, timed } from "./measure.ts";

const files = scratchFolder();
const now = () => new Date();
const owner = await startOwner({
  home: homeAt(files.folder),
  PreferenceFile: Conf,
  env: { CIFRA_PORT: "0" },
  now,
  onStop() {},
});
const { services } = owner;
for (let count = 0; count < 1000; count++) services.clients.forBridge(`client ${count}`);
const issued = await services.clients.createToken("bench", defaultAccess);
const tokens = { "a token": issued.token, OAuth: String((await oauthSteps(owner).signIn()).access_token) };
const failures = new FailedSignIns(now);

async function admit(request: Request): Promise<void> {
  const authInfo = authenticate(services, failures, request);
  if (authInfo instanceof Response) throw new Error("The token was refused.");
  const context = { mcpReq: { signal: new AbortController().signal }, http: { authInfo } } as ClientRequest["context"];
  await asClient({ services, clientId: authInfo.clientId, context, action: "bench" }, async () => ({}));
}

const requests = Object.values(tokens).map((token) => new Request(services.host.url, { headers: bearer(token) }));
const medians = await interleaved(
  5000,
  requests.map((request) => () => timed(() => admit(request))),
);
for (const [index, name] of Object.keys(tokens).entries()) {
  reportLimit(
    `Authentication and logging by ${name}, among 1,000 clients`,
    (medians[index] ?? Number.NaN) * 1000,
    300,
    "µs",
  );
}
await services.clients.revoke(issued);
await owner.close();
files.remove();
