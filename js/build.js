// Builds the front end into the Python package. --watch keeps at it; --check writes nothing,
// and fails if the committed files are stale.
import { readFileSync } from "node:fs";
import process from "node:process";
import * as esbuild from "esbuild";

const options = {
  entryPoints: { widget: "src/widget.ts", loader: "src/loader.ts" },
  outdir: "../devils_widget/static",
  bundle: true,
  minify: true,
  format: "esm",
  target: ["es2022", "chrome111", "firefox115", "safari16.4"],
  logLevel: "info",
};

if (process.argv.includes("--watch")) {
  await (await esbuild.context(options)).watch();
} else if (process.argv.includes("--check")) {
  const { outputFiles } = await esbuild.build({ ...options, write: false });
  for (const file of outputFiles) {
    if (readFileSync(file.path, "utf8") !== file.text) {
      process.stderr.write(`${file.path} is stale. Run "npm run build" in js/.\n`);
      process.exitCode = 1;
    }
  }
} else {
  await esbuild.build(options);
}
