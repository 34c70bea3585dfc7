import "./app.css";
import { lazy, useState } from "react";
import { useOperation } from "../api/hooks.ts";
import { HomePage } from "../home/HomePage.tsx";
import { DropTarget } from "../sources/DropTarget.tsx";
import { Contained } from "../ui/Contained.tsx";
import { ErrorNotice, Notice } from "../ui/Notice.tsx";
import { PendingPage } from "../ui/PendingPage.tsx";
import { pages } from "./pages.tsx";
import { Palette } from "./Palette.tsx";
import { useRoute } from "./route.ts";
import { Sidebar } from "./Sidebar.tsx";
import { Toast } from "./Toast.tsx";
import { useShortcuts } from "./use-shortcuts.ts";

const ConsentDialog = lazy(async () => ({ default: (await import("../consent/ConsentDialog.tsx")).ConsentDialog }));

export function App() {
  const [page = "", id = ""] = useRoute();
  const [isSearching, setSearching] = useState(false);
  useShortcuts(() => setSearching(true));
  const status = useOperation("get_status", {}, ["settings"]);
  const consent = useOperation("list_consents", {}, ["consents"]).data?.consents[0];
  if (status.error)
    return (
      <main className="page">
        <ErrorNotice error={status.error} />
      </main>
    );
  return (
    <div className="app">
      <Sidebar onSearch={() => setSearching(true)} />
      <main>
        {status.data?.notices.map((notice) => (
          <Notice key={notice} tone="warning">
            {notice}
          </Notice>
        ))}
        <Contained key={page === "catalog" ? page : `${page}/${id}`} whileLoading={<PendingPage />}>
          {pages[page]?.(id) ?? <HomePage />}
        </Contained>
      </main>
      <DropTarget />
      <Contained>{consent && <ConsentDialog key={consent.id} consent={consent} />}</Contained>
      <Toast />
      {isSearching && <Palette onClose={() => setSearching(false)} />}
    </div>
  );
}
