import { Play } from "lucide-react";
import { useState } from "react";
import { useLocale } from "react-aria-components";
import type { ParameterSchema, PluginTool } from "../../src-main/shared/plugin.ts";
import { plainText } from "../../src-main/shared/format-value.ts";
import { useAction } from "../api/hooks.ts";
import { CellView } from "../results/CellView.tsx";
import { ActionStatus } from "../ui/ActionStatus.tsx";
import { Button } from "../ui/Button.tsx";
import { Field, SelectField } from "../ui/Field.tsx";
import { Form } from "../ui/Form.tsx";
import { useMessages } from "../ui/messages.ts";

const messages = { run: ["Try it", "Probar", "Testar"] } as const;

/** A field for each of a tool's parameters, and the result of calling it. */
export function ToolForm({ tool: { name, input_schema } }: { tool: PluginTool }) {
  const t = useMessages(messages);
  const { locale } = useLocale();
  const [typed, setTyped] = useState<Record<string, string>>({});
  const call = useAction("try_plugin_tool");
  const parameters = Object.entries(input_schema.properties ?? {});
  const given = parameters.flatMap(([key, schema]) => (typed[key] ? [[key, valueOf(typed[key], schema)]] : []));
  return (
    <Form onSubmit={() => call.mutate({ name, arguments: Object.fromEntries(given), language: locale })}>
      <div className="row fields">
        {parameters.map(([key, schema]) => {
          const choices = schema.type === "boolean" ? ["true", "false"] : schema.enum?.map(plainText);
          const isRequired = input_schema.required?.includes(key);
          const field = {
            label: isRequired ? `${key} *` : key,
            value: typed[key] ?? "",
            onChange: (value: string) => setTyped({ ...typed, [key]: value }),
          };
          return choices ? (
            <SelectField
              key={key}
              {...field}
              options={Object.fromEntries(["", ...choices].map((choice) => [choice, choice]))}
            />
          ) : (
            <Field
              key={key}
              {...field}
              isRequired={isRequired}
              type={schema.format === "date" ? "date" : "text"}
              placeholder={hintFor(schema)}
            />
          );
        })}
        <Button type="submit" icon={Play} isDisabled={call.isPending}>
          {t("run")}
        </Button>
      </div>
      <ActionStatus action={call} />
      {call.data && <CellView cell={call.data} />}
    </Form>
  );
}

function hintFor({ type, default: usual, description, properties }: ParameterSchema): string {
  if (type === "array") return '["…", "…"]';
  if (properties) return JSON.stringify(Object.fromEntries(Object.keys(properties).map((key) => [key, "…"])));
  return plainText(usual ?? description ?? "");
}

/** What cannot be read as the parameter's type goes as text, so that the tool says what is wrong with it. */
function valueOf(text: string, { type }: ParameterSchema): unknown {
  if ([type].flat().includes("string")) return text;
  try {
    return /^-?\d{16,}$/.test(text) ? text : JSON.parse(text);
  } catch {
    return text;
  }
}
