import type { Plugin } from "../shared/plugin.ts";

/** What plugins tell a model, each fenced to its own tools. It is empty if none says anything. */
export function pluginInstructions(
  plugins: Pick<Plugin, "name" | "description" | "instructions" | "sample_questions">[],
): string {
  return plugins
    .filter(
      ({ description, instructions, sample_questions }) => description || instructions || sample_questions?.length,
    )
    .map(({ name, description, instructions, sample_questions = [] }) =>
      [
        `<plugin name="${name}"> This applies only to the tools named ${name}_*, and to questions about their data.`,
        description,
        instructions,
        ...sample_questions.map((question) => `- ${question}`),
        "</plugin>",
      ]
        .filter(Boolean)
        .join("\n"),
    )
    .join("\n\n");
}
