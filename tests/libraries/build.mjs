// Builds each file of src/, or those that are named, as a developer would debug it: with a source map.

import { readdirSync, writeFileSync } from "node:fs";
import { parse } from "node:path";
import { build } from "esbuild";

process.chdir(import.meta.dirname);
const wanted = process.argv.slice(2);
const files = readdirSync("src").filter((file) => !wanted.length || wanted.includes(parse(file).name));

await build({
  entryPoints: files.map((file) => `src/${file}`),
  outdir: "dist",
  bundle: true,
  sourcemap: true,
  jsx: "automatic",
  loader: {
    ".png": "dataurl",
    ".svg": "dataurl",
    ".gif": "dataurl",
    ".woff2": "empty",
    ".woff": "empty",
    ".ttf": "empty",
  },
  define: {
    global: "window",
    "process.env.NODE_ENV": '"development"',
    "process.env.DRAGGABLE_DEBUG": "false",
    __VUE_OPTIONS_API__: "true",
    __VUE_PROD_DEVTOOLS__: "false",
    __VUE_PROD_HYDRATION_MISMATCH_DETAILS__: "false",
  },
});
for (const { name } of files.map(parse)) {
  const head = `<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="${name}.css">`;
  writeFileSync(`dist/${name}.html`, `${head}<div id="root"></div><script src="${name}.js"></script>`);
}
