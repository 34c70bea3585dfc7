import { ProtocolError, ProtocolErrorCode, type Server } from "@modelcontextprotocol/server";

const ask = {
  name: "ask",
  title: "Ask Cifra",
  description: "Answers a question from your own data.",
  arguments: [{ name: "question", description: "What you want to know", required: true }],
};

/** Hosts show a prompt as a command, with which a user sends a question to Cifra and not to the model's memory. */
export function servePrompts(server: Server): void {
  server.setRequestHandler("prompts/list", () => ({ prompts: [ask] }));
  server.setRequestHandler("prompts/get", ({ params }) => {
    const question = params.arguments?.question?.trim();
    if (params.name !== ask.name || !question) {
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, 'The only prompt is "ask", and it needs a question.');
    }
    const text = `Answer this with Cifra's create_thread and submit_chat tools, and quote its figures exactly:\n\n${question}`;
    return { messages: [{ role: "user", content: { type: "text", text } }] };
  });
}
