import type { LucideIcon } from "lucide-react";
import { useRoute } from "./route.ts";

export function NavLink({ route, icon: Icon, label }: { route: string; icon: LucideIcon; label: string }) {
  const isCurrent = `/${useRoute().join("/") || "new"}/`.startsWith(`${route}/`);
  return (
    <a className="nav-link" href={`#${route}`} aria-current={isCurrent ? "page" : undefined} title={label}>
      <Icon aria-hidden /> <span>{label}</span>
    </a>
  );
}
