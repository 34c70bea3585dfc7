import { lazy, Suspense } from "react";

// Loaded on first use, so that the window opens without the notebook and the dashboard.
const Smartbook = lazy(async () => ({ default: (await import("./SmartbookPage.tsx")).SmartbookPage }));
const Library = lazy(async () => ({ default: (await import("./LibraryPage.tsx")).LibraryPage }));

export const smartbookPages = {
  smartbook: (id: string) => (
    <Suspense>
      <Smartbook key={id} uuid={id} />
    </Suspense>
  ),
  smartbooks: () => (
    <Suspense>
      <Library />
    </Suspense>
  ),
};
