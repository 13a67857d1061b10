// Offers `cleave mcp` to VS Code's agents.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import { installedServer, resolved } from "./installation";

/** What VS Code 1.101 added. The extension also runs in earlier ones, and has their types. */
interface McpApi {
  lm?: { registerMcpServerDefinitionProvider?(id: string, provider: object): vscode.Disposable };
  McpStdioServerDefinition: new (label: string, command: string, args: string[]) => object;
}

export class AgentTools {
  private readonly changed = new vscode.EventEmitter<void>();

  constructor(private readonly context: vscode.ExtensionContext) {
    const api = vscode as unknown as McpApi;
    const registration = api.lm?.registerMcpServerDefinitionProvider?.("cleave", {
      onDidChangeMcpServerDefinitions: this.changed.event,
      provideMcpServerDefinitions: () => this.definitions(api),
    });
    context.subscriptions.push(this.changed, ...(registration ? [registration] : []));
  }

  /** For when the server, the settings, the folders or the trust have changed. */
  refresh(): void {
    this.changed.fire();
  }

  private definitions(api: McpApi): object[] {
    const folders = (vscode.workspace.workspaceFolders ?? [])
      .map((folder) => folder.uri)
      .filter((uri) => uri.scheme === "file");
    const command = vscode.workspace.isTrusted && installedServer(this.context);
    if (!command || !folders[0]) return [];
    const args = ["mcp", ...engineFlags(folders[0]), ...folders.map((uri) => uri.fsPath)];
    const definition = new api.McpStdioServerDefinition("Cleave", command, args);
    const mirror = vscode.workspace.getConfiguration("cleave").get<string>("mirror");
    const env = mirror ? { CLEAVE_MIRROR: mirror } : {};
    // Not in the workspace, where Windows would look for programs first.
    return [Object.assign(definition, { cwd: vscode.Uri.file(homedir()), env })];
  }
}

function engineFlags(folder: vscode.Uri): string[] {
  const settings = vscode.workspace.getConfiguration("cleave", folder);
  const flags = ["--trust"];
  // This server cannot ask before a download.
  if (settings.get("install") !== "always") flags.push("--no-install");
  for (const key of ["jdtls", "java"]) {
    const value = settings.get<string>(key);
    if (value) flags.push(`--${key}=${resolved(folder.fsPath, value)}`);
  }
  for (const entry of settings.get<string[]>("classpath") ?? []) {
    const place = resolved(folder.fsPath, entry);
    // The command would refuse a folder that has not been built yet.
    if (existsSync(path.basename(place) === "*" ? path.dirname(place) : place)) {
      flags.push(`--classpath=${place}`);
    }
  }
  return flags;
}
