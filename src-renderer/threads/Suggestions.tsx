import { Button } from "../ui/Button.tsx";

export function Suggestions({ questions, onAsk }: { questions: string[]; onAsk: (message: string) => void }) {
  return (
    <div className="row suggestions">
      {questions.map((question) => (
        <Button key={question} onPress={() => onAsk(question)}>
          {question}
        </Button>
      ))}
    </div>
  );
}
