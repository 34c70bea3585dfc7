import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Button as AriaButton, type ButtonProps } from "react-aria-components";

interface Props extends Omit<ButtonProps, "children" | "className"> {
  variant?: "primary" | "quiet";
  icon?: LucideIcon;
  children?: ReactNode;
}

export function Button({ variant, icon: Icon, children, ...props }: Props) {
  return (
    <AriaButton className={`button ${variant ?? ""}`} {...props}>
      {Icon && <Icon aria-hidden />}
      {children}
    </AriaButton>
  );
}
