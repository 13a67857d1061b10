// Packages cleave.vsix: the bundled extension, and the server's wheel for it to install.
import { spawnSync } from "node:child_process";
import { copyFileSync, rmSync } from "node:fs";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const python = process.platform === "win32" ? "python" : "python3";
const wheelBuilders = [
  ["uv", "build", "--quiet", "--wheel", "--out-dir", "out", "../.."],
  [python, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", "out", "../.."],
];

rmSync("out", { recursive: true, force: true });
await build({
  entryPoints: ["src/extension.ts"],
  outfile: "out/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  external: ["vscode"],
});
copyFileSync("../../scripts/supported.py", "out/supported.py");
const succeeds = ([program, ...args]) =>
  spawnSync(program, args, { stdio: "inherit" }).status === 0;
if (!wheelBuilders.some(succeeds)) {
  throw new Error("Building the server's wheel needs uv, or Python with pip.");
}
await createVSIX({
  packagePath: "cleave.vsix",
  dependencies: false,
  allowMissingRepository: true,
  skipLicense: true,
});
