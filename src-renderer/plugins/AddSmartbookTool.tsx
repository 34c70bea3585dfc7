import { BookOpen } from "lucide-react";
import { useState } from "react";
import { useAction, useOperation } from "../api/hooks.ts";
import { Button } from "../ui/Button.tsx";
import { Field, SelectField } from "../ui/Field.tsx";
import { Form } from "../ui/Form.tsx";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice } from "../ui/Notice.tsx";

const messages = {
  description: ["What it answers", "Qué responde", "O que ele responde"],
  add: ["Make it a tool", "Convertir en herramienta", "Transformar em ferramenta"],
} as const;

/** Turns a Smartbook into a tool, whose parameters are its inputs. */
export function AddSmartbookTool() {
  const t = useMessages(messages);
  const smartbooks = useOperation("list_smartbooks", {}, ["smartbook"]).data?.smartbooks ?? [];
  const [chosen, setChosen] = useState<string>();
  const [description, setDescription] = useState("");
  const add = useAction("add_plugin");
  const uuid = chosen ?? smartbooks[0]?.uuid;
  if (!uuid) return null;
  const submit = () =>
    add.mutate(
      { origin: `smartbook:${uuid}`, description: description.trim() || undefined },
      { onSuccess: () => setDescription("") },
    );
  return (
    <Form onSubmit={submit}>
      <div className="row fields">
        <SelectField
          label="Smartbook"
          value={uuid}
          options={Object.fromEntries(smartbooks.map((book) => [book.uuid, book.title]))}
          onChange={setChosen}
        />
        <Field label={t("description")} value={description} onChange={setDescription} />
        <Button type="submit" icon={BookOpen}>
          {t("add")}
        </Button>
      </div>
      <ErrorNotice error={add.error} />
    </Form>
  );
}
