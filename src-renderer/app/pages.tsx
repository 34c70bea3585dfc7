import { lazy, type ReactNode } from "react";

// Each is loaded on first use, so that the window opens with only the first page's code.
const Thread = lazy(async () => ({ default: (await import("../threads/ThreadPage.tsx")).ThreadPage }));
const Smartbook = lazy(async () => ({ default: (await import("../smartbooks/SmartbookPage.tsx")).SmartbookPage }));
const Library = lazy(async () => ({ default: (await import("../smartbooks/LibraryPage.tsx")).LibraryPage }));
const Sources = lazy(async () => ({ default: (await import("../sources/SourcesPage.tsx")).SourcesPage }));
const Catalog = lazy(async () => ({ default: (await import("../catalog/CatalogPage.tsx")).CatalogPage }));
const Glossary = lazy(async () => ({ default: (await import("../catalog/GlossaryPage.tsx")).GlossaryPage }));
const Plugins = lazy(async () => ({ default: (await import("../plugins/PluginsPage.tsx")).PluginsPage }));
const Agents = lazy(async () => ({ default: (await import("../agents/AgentsPage.tsx")).AgentsPage }));
const Settings = lazy(async () => ({ default: (await import("../settings/SettingsPage.tsx")).SettingsPage }));

/** By the first part of the route. Each is given the second. */
export const pages: Record<string, (id: string) => ReactNode> = {
  thread: (id) => <Thread key={id} uuid={id} />,
  smartbook: (id) => <Smartbook key={id} uuid={id} />,
  smartbooks: () => <Library />,
  sources: () => <Sources />,
  catalog: (id) => <Catalog id={id} />,
  glossary: () => <Glossary />,
  plugins: () => <Plugins />,
  agents: () => <Agents />,
  settings: () => <Settings />,
};
