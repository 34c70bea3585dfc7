import "@fontsource-variable/inter/wght.css";
import "./ui/theme.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { signIn } from "./api/client.ts";
import { followEvents } from "./api/events.ts";
import { queryClient } from "./api/hooks.ts";
import { App } from "./app/App.tsx";
import { Localised } from "./app/Localised.tsx";

await signIn();
void followEvents();

createRoot(document.querySelector("#root") as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <Localised>
        <App />
      </Localised>
    </QueryClientProvider>
  </StrictMode>,
);
