import "./sources.css";
import { useEffect, useEffectEvent, useState } from "react";
import { useMessages } from "../ui/messages.ts";
import { useOperation } from "../api/hooks.ts";
import { navigate } from "../app/route.ts";
import { AddingStatus, useAdding } from "./use-adding.tsx";

const messages = {
  hint: [
    "Drop files or a folder to add them. Drop a file on a source to replace or extend it.",
    "Suelta archivos o una carpeta para añadirlos. Suelta un archivo sobre una fuente para reemplazarla o ampliarla.",
    "Solte arquivos ou uma pasta para adicioná-los. Solte um arquivo sobre uma fonte para substituí-la ou ampliá-la.",
  ],
} as const;

/** Makes the whole window take dropped files. */
export function DropTarget() {
  const t = useMessages(messages);
  const adding = useAdding();
  const hasData = useOperation("list_sources", {}, ["sources"]).data?.sources.length !== 0;
  const [isOver, setOver] = useState(false);

  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    const isTaken = event.defaultPrevented;
    event.preventDefault();
    setOver(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
    if (event.type !== "drop" || isTaken) return;
    // The first file leads straight to questions about it.
    navigate(hasData ? "/sources" : "/new");
    void adding.addFiles([...event.dataTransfer.files]);
  });
  useEffect(() => {
    const stopper = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const)
      addEventListener(type, (event) => onDrag(event), { signal: stopper.signal });
    return () => stopper.abort();
  }, []);

  return (
    <>
      {isOver && (
        <div className="drop-hint">
          <p>{t("hint")}</p>
        </div>
      )}
      {!adding.isQuiet && (
        <div className="drop-status stack">
          <AddingStatus adding={adding} />
        </div>
      )}
    </>
  );
}
