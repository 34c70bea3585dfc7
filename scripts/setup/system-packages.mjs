import { attempt, run } from "./commands.mjs";

/** Debian and Ubuntu package names. */
export const systemPackages = {
  app: ["libgtk-3-0", "libnss3", "libasound2", "libgbm1", "libxss1", "libsecret-1-0", "bubblewrap"],
  tests: [
    "xvfb",
    "xauth",
    "chromium",
    "gnome-keyring",
    "dbus-x11",
    "openssl",
    "openssl",
    "postgresql",
    "mariadb-server-core",
    "mariadb-client-core",
  ],
};

/**
 * Installs what is missing when running as root, as on a build machine. Anyone else is told the command.
 * @param {string[]} names
 */
export function ensureSystemPackages(names) {
  const listed = attempt("dpkg-query", ["-W", "-f", "${db:Status-Status} ${Package}\n"]);
  if (listed === undefined) return;
  const installed = new Set(listed.split("\n"));
  // Newer releases add "t64" to some library names.
  const missing = names.filter((name) => !installed.has(`installed ${name}`) && !installed.has(`installed ${name}t64`));
  if (missing.length === 0) return;
  if (process.getuid?.() !== 0) {
    console.error(`If the next step fails, first run: sudo apt-get install ${missing.join(" ")}`);
    return;
  }
  process.env.DEBIAN_FRONTEND = "noninteractive";
  run("apt-get", ["update", "-qq"]);
  run("apt-get", ["install", "-y", "-qq", "--no-install-recommends", ...missing]);
}
