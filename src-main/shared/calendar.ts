/** The user's calendar day at this moment, as ISO text. */
export function localDay(now: Date): string {
  return isoDay(now.getFullYear(), now.getMonth() + 1, now.getDate());
}

/** A month or day out of range rolls over, so month 13 is January of the next year. */
export function isoDay(year: number, month: number, day: number): string {
  return new Date(Date.UTC(year, month - 1, day)).toISOString().slice(0, 10);
}
