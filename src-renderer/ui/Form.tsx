import type { ReactNode } from "react";

export function Form({
  onSubmit,
  className = "stack",
  children,
}: {
  onSubmit: () => void;
  className?: string;
  children: ReactNode;
}) {
  return (
    <form
      className={className}
      onSubmit={(event) => {
        event.preventDefault();
        // React would pass the submit of a form in a dialog on to any form that the dialog was opened from.
        event.stopPropagation();
        onSubmit();
      }}
    >
      {children}
    </form>
  );
}
