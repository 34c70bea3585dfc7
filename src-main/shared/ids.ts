import { z } from "zod";

const uuidPattern = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

/** A refinement, not `z.uuid()`, whose long pattern would be repeated through every tool's schema. */
export const Uuid = z
  .string()
  .toLowerCase()
  .refine((text) => uuidPattern.test(text), "malformed id: it is not a valid UUID. Use one that Cifra returned");
