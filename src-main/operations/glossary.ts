import { z } from "zod";
import { editGlossary } from "../catalog/edit-glossary.ts";
import { GlossaryDocument } from "../shared/glossary.ts";
import { type Call, operation } from "./operation.ts";

const yamlForm = () => import("../catalog/glossary-yaml.ts");
const maxYamlLength = 5_000_000;

async function edit(document: GlossaryDocument, replace: boolean, { services, caller, signal }: Call) {
  await editGlossary(services, services.sources.viewFor(caller), document, { replace, signal });
  return { tables: document.tables?.length ?? 0 };
}

const savedText = ({ tables }: { tables: number }) => `Saved the glossary. Tables changed: ${tables}.`;

export const glossaryOperations = {
  get_glossary: operation({
    scope: "manage",
    input: z.object({}),
    run: (_, { services, caller }) => services.glossary.documentFor(services.sources.viewFor(caller)),
  }),

  /** Each table given gets that entry in place of its old one. What is not given stays. */
  set_glossary: operation({
    scope: "manage",
    input: GlossaryDocument,
    run: (document, call) => edit(document, false, call),
    toText: savedText,
  }),

  export_glossary: operation({
    scope: "manage",
    input: z.object({}),
    async run(_, { services, caller }) {
      const { glossaryToYaml } = await yamlForm();
      return { yaml: glossaryToYaml(services.glossary.documentFor(services.sources.viewFor(caller))) };
    },
    toText: ({ yaml }) => yaml.trimEnd(),
  }),

  import_glossary: operation({
    scope: "manage",
    input: z.object({ yaml: z.string().max(maxYamlLength), replace: z.boolean().default(false) }),
    run: async ({ yaml, replace }, call) => edit((await yamlForm()).glossaryFromYaml(yaml), replace, call),
    toText: savedText,
  }),
};
