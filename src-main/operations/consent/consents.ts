import { randomInt } from "node:crypto";
import type { Caller } from "../../shared/caller.ts";
import type { Access } from "../../shared/client.ts";
import { type AskConsent, type Consent, consentLifeMs, type ConsentSubject } from "../../shared/consent.ts";
import type { Events } from "../../shared/events.ts";
import { Problem } from "../../shared/problem.ts";
import { unlessAborted, within } from "../../shared/promises.ts";

interface Effects {
  events: Events;
  now: () => Date;
  host: { kind: "desktop" | "headless"; openWindow(route: string): unknown };
}

interface Answer {
  isAllowed: boolean;
  /** For a sign-in: what the user chose to give, if not what was asked for. */
  access?: Access;
}

interface Question {
  consent: Consent;
  askerId: string;
  key: string;
  answered: PromiseWithResolvers<void>;
  answer?: Answer;
}

// MCP hosts commonly give up on a call after 60 seconds.
const waitMs = 45_000;
const maxQuestionsEach = 10;

/** What waits for the user's yes or no. A question outlives the call that asked, so that the call can be made again. */
export class Consents {
  /** How many windows are open to show a question. */
  windows = 0;
  private readonly effects: Effects;
  private readonly questions = new Map<string, Question>();

  constructor(effects: Effects) {
    this.effects = effects;
  }

  get waiting(): Consent[] {
    return this.live()
      .filter(({ answer }) => !answer)
      .map(({ consent }) => consent);
  }

  readonly ask: AskConsent = async (caller, subject, { signal, progress }) => {
    const { id } = this.raise(caller, subject);
    const question = this.questions.get(id);
    if (question && (this.effects.host.kind === "desktop" || this.windows > 0)) {
      progress({ message: "Waiting for the user's consent in Cifra's window" });
      await within(waitMs, unlessAborted(question.answered.promise, signal));
    }
    const isAllowed = this.take(id)?.isAllowed;
    if (isAllowed) return;
    if (isAllowed === false) throw new Problem("consent-denied", "The user did not allow this. Do not ask again.");
    throw new Problem(
      "consent-needed",
      `This needs the user's consent. Ask them to allow it in Cifra's window, or to run \`cifra consent allow ${id}\`, and then make the same call again.`,
    );
  };

  /** Puts a question to the user without waiting. Asking the same thing again gives the same question. */
  raise(asker: Pick<Caller, "id" | "name">, subject: ConsentSubject): Consent {
    const key = JSON.stringify(subject);
    const { events, now, host } = this.effects;
    const own = this.live().filter(({ askerId }) => askerId === asker.id);
    const same = own.find((question) => question.key === key);
    if (same) return same.consent;
    if (own.filter(({ answer }) => !answer).length >= maxQuestionsEach) {
      throw new Problem("too-many-consents", `${maxQuestionsEach} requests already wait for the user's answer.`);
    }
    const consent = { ...subject, id: typeableCode(6), asked_by: asker.name, created_at: now().toISOString() };
    this.questions.set(consent.id, { consent, askerId: asker.id, key, answered: Promise.withResolvers() });
    events.emit({ topic: "consents" });
    // So that the window stops showing it when it expires.
    setTimeout(() => events.emit({ topic: "consents" }), consentLifeMs + 1000).unref();
    if (host.kind === "desktop") host.openWindow("/");
    return consent;
  }

  answer(id: string, answer: Answer): Consent {
    const question = this.live().find(({ consent }) => consent.id === id.toUpperCase());
    if (!question || question.answer) {
      throw new Problem("unknown-consent", `Nothing waits under "${id}"; it may have expired. See \`cifra consent\`.`);
    }
    question.answer = answer;
    question.answered.resolve();
    this.effects.events.emit({ topic: "consents" });
    return question.consent;
  }

  /** The user's answer, if there is one yet. It is given out once. */
  take(id: string): Answer | undefined {
    const answer = this.live().find(({ consent }) => consent.id === id)?.answer;
    if (answer) this.questions.delete(id);
    return answer;
  }

  private live(): Question[] {
    const oldest = this.effects.now().getTime() - consentLifeMs;
    for (const [id, { consent }] of this.questions)
      if (Date.parse(consent.created_at) < oldest) this.questions.delete(id);
    return [...this.questions.values()];
  }
}

/** Without the characters that are mistaken for one another. */
export function typeableCode(length: number): string {
  const alphabet = "ABCDEFGHJKMNPQRSTVWXYZ23456789";
  return Array.from({ length }, () => alphabet[randomInt(alphabet.length)]).join("");
}
