import type { Command } from "commander";
import { show } from "../call.ts";

export function addConsentCommands(program: Command): void {
  const consent = program.command("consent").description("see and answer what waits for your consent");
  consent
    .command("list", { isDefault: true })
    .description("show what waits")
    .action(() => show("list_consents", {}));
  consent
    .command("allow <id>")
    .description("allow it, once")
    .action((id: string) => show("answer_consent", { id, allow: true }));
  consent
    .command("deny <id>")
    .description("refuse it")
    .action((id: string) => show("answer_consent", { id, allow: false }));
}
