import "./python.css";
import type { Cell } from "../../src-main/shared/cell.ts";
import { useOperation } from "../api/hooks.ts";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice } from "../ui/Notice.tsx";

const messages = {
  figure: ["Figure {number} of {name}", "Figura {number} de {name}", "Figura {number} de {name}"],
} as const;

/** What a Python cell printed and drew. It shows nothing for any other cell. */
export function PythonOutput({ cell }: { cell: Cell }) {
  return (
    <>
      {cell.output && <pre className="python-output">{cell.output}</pre>}
      {cell.figure_count ? <Figures cell={cell} /> : null}
    </>
  );
}

function Figures({ cell: { uuid, run_id, name } }: { cell: Cell }) {
  const t = useMessages(messages);
  const { data, error } = useOperation("get_figures", { cell_uuid: uuid, run_id }, []);
  return (
    <>
      <ErrorNotice error={error} />
      {data?.figures.map((png, index) => (
        <img
          key={index}
          className="python-figure"
          src={`data:image/png;base64,${png}`}
          alt={t("figure", { number: index + 1, name })}
        />
      ))}
    </>
  );
}
