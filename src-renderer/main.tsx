import "@fontsource-variable/inter/wght.css";
import "./ui/theme.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { signIn } from "./api/client.ts";
import { followEvents } from "./api/events.ts";
import { prefetch, queryClient } from "./api/hooks.ts";
import { App } from "./app/App.tsx";
import { Localised } from "./app/Localised.tsx";

await signIn();
void followEvents();
// Asked for together, and before React starts, because the first page waits for both.
prefetch("get_status", {}, ["settings"]);
prefetch("list_sources", {}, ["sources"]);

createRoot(document.querySelector("#root") as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <Localised>
        <App />
      </Localised>
    </QueryClientProvider>
  </StrictMode>,
);
