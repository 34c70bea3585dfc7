import { useEffect, useEffectEvent } from "react";
import type { Figure } from "../../src-main/shared/request.ts";

const clicks = new EventTarget();

export function showFigure(figure: Figure): void {
  clicks.dispatchEvent(new CustomEvent(figure.cell_uuid, { detail: figure }));
}

/** Calls `show` when the user clicks a figure that was read from this cell. */
export function useShownFigure(cellUuid: string, show: (figure: Figure) => void): void {
  const onClick = useEffectEvent((event: Event) => show((event as CustomEvent<Figure>).detail));
  useEffect(() => {
    const listener = (event: Event) => onClick(event);
    clicks.addEventListener(cellUuid, listener);
    return () => clicks.removeEventListener(cellUuid, listener);
  }, [cellUuid]);
}
