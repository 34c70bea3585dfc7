import "./overlays.css";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import { Menu, MenuItem, MenuTrigger, Popover } from "react-aria-components";
import { Button } from "./Button.tsx";

export interface MenuAction {
  label: string;
  icon?: LucideIcon;
  run: () => void;
}

/** An action that does not apply may be given as `false`. */
export function MenuButton({
  actions,
  ...button
}: ComponentProps<typeof Button> & { actions: (MenuAction | false | undefined)[] }) {
  return (
    <MenuTrigger>
      <Button {...button} />
      <Popover className="popover" placement="bottom end">
        <Menu className="menu">
          {actions.map(
            (action, index) =>
              action && (
                <MenuItem key={index} textValue={action.label} onAction={action.run}>
                  {action.icon && <action.icon aria-hidden />}
                  {action.label}
                </MenuItem>
              ),
          )}
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}
