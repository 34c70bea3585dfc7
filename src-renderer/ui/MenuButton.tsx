import type { LucideIcon } from "lucide-react";
import { type ComponentProps, memo, useCallback, useLayoutEffect, useRef } from "react";
import { Menu, MenuItem, MenuTrigger, Popover } from "react-aria-components";
import { Button } from "./Button.tsx";

export interface MenuAction {
  label: string;
  icon?: LucideIcon;
  run: () => void;
}

/** An action that does not apply may be given as `false`. */
type Actions = (MenuAction | false | undefined)[];
type ButtonProps = ComponentProps<typeof Button>;

/** The actions are read when the menu opens, so a page of closed menus costs nothing to draw again. */
export function MenuButton({ actions, ...button }: ButtonProps & { actions: Actions }) {
  const latest = useRef(actions);
  useLayoutEffect(() => void (latest.current = actions));
  const read = useCallback(() => latest.current, []);
  return <Trigger actions={read} {...button} />;
}

const Trigger = memo(function Trigger({ actions, ...button }: ButtonProps & { actions: () => Actions }) {
  return (
    <MenuTrigger>
      <Button {...button} />
      <Popover className="popover" placement="bottom end">
        <Items actions={actions} />
      </Popover>
    </MenuTrigger>
  );
});

function Items({ actions }: { actions: () => Actions }) {
  return (
    <Menu className="menu">
      {actions().map(
        (action, index) =>
          action && (
            <MenuItem key={index} textValue={action.label} onAction={action.run}>
              {action.icon && <action.icon aria-hidden />}
              {action.label}
            </MenuItem>
          ),
      )}
    </Menu>
  );
}
