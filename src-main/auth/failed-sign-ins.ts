export const maxFailuresPerMinute = 300;

/** Counts wrong secrets. Only further wrong ones are refused, so nobody can lock the user's own clients out. */
export class FailedSignIns {
  private readonly now: () => Date;
  private minuteEndsAtMs = 0;
  private count = 0;

  constructor(now: () => Date) {
    this.now = now;
  }

  /** Counts one, and returns the refusal to send if it is one too many. */
  note(): Response | undefined {
    const nowMs = this.now().getTime();
    if (nowMs >= this.minuteEndsAtMs) [this.minuteEndsAtMs, this.count] = [nowMs + 60_000, 0];
    if (++this.count <= maxFailuresPerMinute) return undefined;
    const error_description = `More than ${maxFailuresPerMinute} sign-ins failed in a minute. Check the token, and wait.`;
    const headers = { "retry-after": String(Math.ceil((this.minuteEndsAtMs - nowMs) / 1000)) };
    return Response.json({ error: "too_many_requests", error_description }, { status: 429, headers });
  }
}
