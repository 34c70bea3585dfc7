import "./app.css";
import { type ReactNode, useState } from "react";
import { AgentsPage } from "../agents/AgentsPage.tsx";
import { useOperation } from "../api/hooks.ts";
import { CatalogPage } from "../catalog/CatalogPage.tsx";
import { GlossaryPage } from "../catalog/GlossaryPage.tsx";
import { ConsentDialog } from "../consent/ConsentDialog.tsx";
import { HomePage } from "../home/HomePage.tsx";
import { PluginsPage } from "../plugins/PluginsPage.tsx";
import { SettingsPage } from "../settings/SettingsPage.tsx";
import { smartbookPages } from "../smartbooks/pages.tsx";
import { DropTarget } from "../sources/DropTarget.tsx";
import { SourcesPage } from "../sources/SourcesPage.tsx";
import { ThreadPage } from "../threads/ThreadPage.tsx";
import { ErrorNotice, Notice } from "../ui/Notice.tsx";
import { Palette } from "./Palette.tsx";
import { useRoute } from "./route.ts";
import { Sidebar } from "./Sidebar.tsx";
import { Toast } from "./Toast.tsx";
import { useShortcuts } from "./use-shortcuts.ts";

const pages: Record<string, (id: string) => ReactNode> = {
  thread: (id) => <ThreadPage key={id} uuid={id} />,
  ...smartbookPages,
  sources: () => <SourcesPage />,
  catalog: (id) => <CatalogPage id={id} />,
  glossary: () => <GlossaryPage />,
  plugins: () => <PluginsPage />,
  agents: () => <AgentsPage />,
  settings: () => <SettingsPage />,
};

export function App() {
  const [page = "", id = ""] = useRoute();
  const [isSearching, setSearching] = useState(false);
  useShortcuts(() => setSearching(true));
  const status = useOperation("get_status", {}, ["settings"]);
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
        {pages[page]?.(id) ?? <HomePage />}
      </main>
      <DropTarget />
      <ConsentDialog />
      <Toast />
      {isSearching && <Palette onClose={() => setSearching(false)} />}
    </div>
  );
}
