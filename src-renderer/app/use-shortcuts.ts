import { useEffect, useEffectEvent } from "react";
import { places } from "./places.ts";
import { navigate } from "./route.ts";

const routes = new Map([
  ["n", "/new"],
  [",", "/settings"],
  ...places.map(({ page }, index) => [String(index + 1), `/${page}`] as const),
]);

export function useShortcuts(openPalette: () => void): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const route = routes.get(event.key);
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey || !(route || event.key === "k")) return;
    event.preventDefault();
    if (route) navigate(route);
    else openPalette();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}
