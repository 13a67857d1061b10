// Finds the `cleave` command, or installs the wheel that the extension carries.
import { execFile } from "node:child_process";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";

const windows = process.platform === "win32";
const PYTHONS = ["python3", "python", "py", "python3.14", "python3.13", "python3.12", "python3.11"];
const IS_RECENT = "import sys; sys.exit(sys.version_info < (3, 11))";

/** Undefined if there is none yet; the user is then offered a way to get one. */
export async function findServer(
  context: vscode.ExtensionContext,
  log: vscode.LogOutputChannel,
): Promise<string | undefined> {
  const found = installedServer(context);
  if (found) return found;
  const configured = configuredServer();
  if (configured) void explain(`cleave.server.path names ${configured}, which does not exist.`);
  else void offerInstall(context, log);
  return undefined;
}

export function installedServer(context: vscode.ExtensionContext): string | undefined {
  const configured = configuredServer();
  if (configured) return locate(configured);
  return locate("cleave") ?? locate(inEnvironment(context, "cleave"));
}

/** A path from the settings, which may be relative or start with `~`. */
export function resolved(folder: string, given: string): string {
  return path.resolve(folder, given.replace(/^~(?=[\\/])/, homedir()));
}

function configuredServer(): string | undefined {
  return vscode.workspace.getConfiguration("cleave").get<string>("server.path");
}

async function offerInstall(context: vscode.ExtensionContext, log: vscode.LogOutputChannel) {
  const python = await findPython();
  if (!python) {
    return explain(
      "Cleave needs Python 3.11 or newer and found none. Install it from python.org or with " +
        "your package manager and restart VS Code, or set cleave.server.path to a cleave command.",
    );
  }
  const question =
    "Cleave's server is not installed. Install it into the extension's own folder? " +
    "pip will download its libraries (up to 350 MB).";
  if (!(await vscode.window.showInformationMessage(question, "Install"))) return;
  try {
    await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Notification, title: "Installing Cleave's server" },
      () => install(context, python),
    );
    await vscode.commands.executeCommand("cleave.restart");
  } catch (error) {
    const { message, stdout = "" } = error as Error & { stdout?: string };
    log.error(message, stdout);
    const failure = "Cleave's server could not be installed. It needs Python's venv and pip.";
    if (await vscode.window.showErrorMessage(failure, "Show Output")) log.show();
  }
}

async function install(context: vscode.ExtensionContext, python: string): Promise<void> {
  const out = context.asAbsolutePath("out");
  const wheels = readdirSync(out).filter((name) => name.endsWith(".whl"));
  rmSync(path.dirname(environment(context)), { recursive: true, force: true }); // older versions
  await run(python, "-m", "venv", environment(context));
  const pip = ["-m", "pip", "install", "--quiet", ...wheels.map((name) => path.join(out, name))];
  await run(inEnvironment(context, "python"), ...pip);
}

async function findPython(): Promise<string | undefined> {
  for (const python of PYTHONS.flatMap((name) => locate(name) ?? [])) {
    if (await run(python, "-c", IS_RECENT).catch(() => false)) return python;
  }
  return undefined;
}

async function explain(problem: string): Promise<void> {
  if (await vscode.window.showErrorMessage(problem, "Open Settings")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "cleave.server.path");
  }
}

/** A bare name is looked up on PATH and where pipx and uv put commands. */
function locate(program: string): string | undefined {
  const onPath = [...(process.env.PATH ?? "").split(path.delimiter), `${homedir()}/.local/bin`];
  const bare = path.basename(program) === program;
  const workspace = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? homedir();
  return (bare ? onPath.filter((folder) => path.isAbsolute(folder)) : [workspace])
    .map((folder) => resolved(folder, program))
    .map((file) => (windows && !path.extname(file) ? `${file}.exe` : file))
    .find(existsSync);
}

function environment(context: vscode.ExtensionContext): string {
  return path.join(
    context.globalStorageUri.fsPath,
    "server",
    context.extension.packageJSON.version,
  );
}

function inEnvironment(context: vscode.ExtensionContext, program: string): string {
  return path.join(
    environment(context),
    windows ? "Scripts/" + program + ".exe" : "bin/" + program,
  );
}

function run(program: string, ...args: string[]) {
  return promisify(execFile)(program, args, { cwd: homedir() });
}
