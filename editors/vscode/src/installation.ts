// Finds the `cleave` command, or installs the wheel that the extension carries.
import { execFile } from "node:child_process";
import { existsSync, lstatSync, readdirSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { tell, unlinked } from "./messages";

const windows = process.platform === "win32";
const VERSIONS = ["3.14", "3.13", "3.12", "3.11"];
const PYTHONS: Command[] = [
  ["python3"],
  ["python"],
  ...VERSIONS.map((version): Command => (windows ? ["py", `-${version}`] : [`python${version}`])),
];
const [INSTALL, RETRY, MIRROR, OUTPUT] = ["Install", "Retry", "Set a Mirror", "Show Output"];

type Command = [program: string, ...args: string[]];
type Failure = Error & { stdout?: string; stderr?: string };

/** Each command that finds no server makes the offer again, also during an installation. */
let isInstalling = false;

/** Undefined if there is none yet; the user is then offered a way to get one. */
export async function findServer(
  context: vscode.ExtensionContext,
  log: vscode.LogOutputChannel,
): Promise<string | undefined> {
  const found = installedServer(context);
  if (found) return found;
  const configured = configuredServer();
  const missing = `cleave.server.path names ${configured}, which does not exist.`;
  if (configured) void tell(missing, "error");
  else if (!isInstalling) void offerInstall(context, log);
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
  const python = await findPython(context);
  if (typeof python === "string") {
    const remedy = "Install that and restart VS Code, or set cleave.server.path to a cleave command.";
    return tell(`${python} ${remedy}`, "error");
  }
  const question =
    "Cleave's server is not installed. Install it into the extension's own folder? " +
    "pip will download its libraries (up to 350 MB).";
  let answer = await vscode.window.showInformationMessage<string>(question, INSTALL);
  while ((answer === INSTALL || answer === RETRY) && !isInstalling) {
    const failure = await attempt(context, python, log);
    if (!failure) return vscode.commands.executeCommand("cleave.restart");
    answer = await vscode.window.showErrorMessage(unlinked(failure), RETRY, MIRROR, OUTPUT);
  }
  if (answer === OUTPUT) log.show();
  if (answer === MIRROR) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "cleave.server");
  }
}

/** Gives the cause if it fails. */
async function attempt(
  context: vscode.ExtensionContext,
  python: Command,
  log: vscode.LogOutputChannel,
): Promise<string | undefined> {
  isInstalling = true;
  try {
    await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Notification, title: "Installing Cleave's server" },
      () => install(context, python),
    );
    return undefined;
  } catch (error) {
    const { message, stdout = "", stderr = "" } = error as Failure;
    log.error(message, stdout);
    return `Cleave's server could not be installed: ${causeIn(stderr || stdout || message)}`;
  } finally {
    isInstalling = false;
  }
}

/** When pip cannot connect, it only warns, and then ends by saying that it found no version. */
function causeIn(output: string): string {
  const broken = /connection broken by '(.*)': \S*\s*$/m.exec(output)?.[1];
  if (broken) return `pip could not reach the package index: ${broken.replace(/<.*?>[:,] /, "")}`;
  const lines = output.trim().split(/\r?\n/);
  return lines.find((line) => /^error:/i.test(line))?.replace(/^error: /i, "") ?? `${lines.at(-1)}`;
}

async function install(context: vscode.ExtensionContext, python: Command): Promise<void> {
  const out = context.asAbsolutePath("out");
  const wheels = readdirSync(out).filter((name) => name.endsWith(".whl"));
  const index = vscode.workspace.getConfiguration("cleave").get<string>("server.packageIndex");
  rmSync(path.dirname(environment(context)), { recursive: true, force: true }); // older versions
  await run([...python, "-m", "venv", environment(context)]);
  const pip = ["-m", "pip", "install", "--quiet", ...wheels.map((name) => path.join(out, name))];
  // Not as a flag, since a failed command is logged, and the URL may hold a password.
  await run([inEnvironment(context, "python"), ...pip], index ? { PIP_INDEX_URL: index } : {});
}

/** The first that the server's libraries support, or else a sentence that says which is needed. */
async function findPython(context: vscode.ExtensionContext): Promise<Command | string> {
  let needed: string | undefined;
  for (const [name, ...flags] of PYTHONS) {
    const program = locate(name);
    if (!program) continue;
    try {
      await run([program, ...flags, context.asAbsolutePath("out/supported.py")]);
      return [program, ...flags];
    } catch (error) {
      needed ??= /^Cleave needs .*/.exec((error as Failure).stdout ?? "")?.[0];
    }
  }
  return needed ?? `Cleave needs Python ${VERSIONS.at(-1)} to ${VERSIONS[0]}, and found none.`;
}

/** A bare name is looked up on PATH and where pipx and uv put commands. */
function locate(program: string): string | undefined {
  const onPath = [...(process.env.PATH ?? "").split(path.delimiter), `${homedir()}/.local/bin`];
  const bare = path.basename(program) === program;
  const workspace = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? homedir();
  return (bare ? onPath.filter((folder) => path.isAbsolute(folder)) : [workspace])
    .map((folder) => resolved(folder, program))
    .map((file) => (windows && !path.extname(file) ? `${file}.exe` : file))
    .find(windows ? isListed : existsSync);
}

/** The Store and python.org's manager install aliases, which can be run but not followed. */
function isListed(file: string): boolean {
  try {
    return Boolean(lstatSync(file));
  } catch {
    return false;
  }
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

function run([program, ...args]: Command, variables = {}) {
  const env = { ...process.env, ...variables };
  return promisify(execFile)(program, args, { cwd: homedir(), env });
}
