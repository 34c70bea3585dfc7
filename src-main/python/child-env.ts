const basics =
  /^(PATH|PATHEXT|HOME|USER|USERNAME|USERPROFILE|LANG|LC_\w+|TZ|TMPDIR|TEMP|TMP|SYSTEMROOT|WINDIR|COMSPEC|APPDATA|LOCALAPPDATA|XDG_(CACHE|CONFIG|DATA)_HOME|(HTTPS?|ALL|NO)_PROXY|SSL_CERT_(FILE|DIR)|REQUESTS_CA_BUNDLE|NODE_EXTRA_CA_CERTS)$/i;

const installers = /^(UV_\w+|PYENV_\w+|NPM_CONFIG_\w+|GIT_SSL_\w+|SSH_AUTH_SOCK)$/i;

const matching = (pattern: RegExp) =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => pattern.test(name)));

/** What any program needs to find its files and the network. It is a list of what may pass, so no key ever does. */
export function basicEnv(): NodeJS.ProcessEnv {
  return matching(basics);
}

export function installerEnv(): NodeJS.ProcessEnv {
  return { ...basicEnv(), ...matching(installers) };
}
