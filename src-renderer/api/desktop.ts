/** What the app's preload script offers. A browser has none of it. */
export const desktop = (globalThis as { desktop?: { pathOf(file: File): string } }).desktop;
