/** The window's route for a `cifra://` link. Any web page can send one, so a link can only show something. */
export function routeOfLink(link: string): string | undefined {
  return /^cifra:\/(\/(?:thread|smartbook|dashboard)\/[\da-f-]{36})\/?$/i.exec(link)?.[1]?.toLowerCase();
}
