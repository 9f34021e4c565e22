// Runs in_pyodide.py. bytecode.py copies both into a folder with Pyodide and the packages.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { loadPyodide } from "./pyodide.mjs";
import { unpack } from "./tar.mjs";

try {
  const pyodide = await loadPyodide({
    env: { PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0" },
    fsInit: (files, { sitePackages }) => unpack(readFileSync("packages.tar"), files, sitePackages),
  });
  pyodide.runPython(readFileSync("in_pyodide.py", "utf8"));
  for (const [name, bytecode] of pyodide.runPython("compile_what_is_used()").toJs({ dict_converter: (pairs) => new Map(pairs) })) {
    mkdirSync(dirname(join("bytecode", name)), { recursive: true });
    writeFileSync(join("bytecode", name), bytecode);
  }
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
