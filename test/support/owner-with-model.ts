import { onTestFinished } from "vitest";
import { testOwner } from "./owner.ts";
import { type Script, scriptedModel } from "./scripted-model.ts";

/** An owner with one small table, `sales`, and a scripted model. */
export async function ownerWithModel(script: Script, envFor?: (url: string) => NodeJS.ProcessEnv) {
  const model = await scriptedModel(script);
  onTestFinished(model.close);
  const cifra = await testOwner({ env: envFor?.(model.url) ?? model.env });
  await cifra.addFile("sales.csv", "region,amount\nNorth,1200.50\nSouth,7\nNorth,300\n");
  return { cifra, model };
}
