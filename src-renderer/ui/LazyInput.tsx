import { type ComponentProps, useState } from "react";

interface Props extends Omit<ComponentProps<"input">, "value" | "onChange"> {
  value: string;
  onCommit: (value: string) => void;
}

/** An input that reports its text on Enter, on leaving it, or when a date is picked from its calendar. */
export function LazyInput({ value, onCommit, ...props }: Props) {
  const [draft, setDraft] = useState<{ text: string; over: string }>();
  const text = draft?.over === value ? draft.text : value;
  const commit = (next: string) => next !== value && onCommit(next);
  return (
    <input
      {...props}
      value={text}
      onChange={({ target }) => {
        setDraft({ text: target.value, over: value });
        // While a year is being typed, it passes through 0002, 0020 and 0202.
        if (props.type === "date" && target.value >= "1000") commit(target.value);
      }}
      onBlur={() => {
        commit(text);
        setDraft(undefined);
      }}
      onKeyDown={({ key }) => (key === "Enter" ? commit(text) : key === "Escape" && setDraft(undefined))}
    />
  );
}
