// Run by an installed cifra command that finds itself on an old Node.
import { ensureNode } from "./node.mjs";

ensureNode();
