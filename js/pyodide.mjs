/** Runs a Python script in Pyodide: node js/pyodide.mjs SCRIPT [ARGUMENTS] */

import { readFileSync } from "node:fs";
import { delimiter } from "node:path";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const project = fileURLToPath(new URL("..", import.meta.url));
const folders = [project, ...(process.env.PYTHONPATH?.split(delimiter) ?? [])].filter(Boolean);
const words = process.argv.slice(2);

const pyodide = await loadPyodide();
pyodide.pyimport("js"); // before the project's folder of that name can hide it
const sys = pyodide.pyimport("sys");
folders.forEach((folder, index) => {
  pyodide.mountNodeFS(`/mounted/${index}`, folder);
  sys.path.append(`/mounted/${index}`);
});
sys.argv = pyodide.toPy(words);
sys.dont_write_bytecode = true;
try {
  await pyodide.runPythonAsync(readFileSync(words[0], "utf8"), { filename: words[0] });
} catch (error) {
  console.error(error.message); // Node would print a megabyte of Pyodide's source with it
  process.exitCode = 1;
}
