import envPaths from "env-paths";

/** Give this to an owner as its environment, so that all tests use the one Python that `npm test` sets up. */
export const sharedPython = { CIFRA_PYTHON_HOME: envPaths("cifra-tests", { suffix: "" }).cache };
