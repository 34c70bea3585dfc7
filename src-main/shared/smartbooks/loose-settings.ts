/** A cell's settings as they were saved, which may be half made or not JSON at all. */
export function looseSettings(code: string): Record<string, unknown> {
  try {
    return { ...(JSON.parse(code) as object) };
  } catch {
    return {};
  }
}
