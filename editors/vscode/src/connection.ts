import { homedir } from "node:os";
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { LastingCommands } from "./actions";
import { classpathOf } from "./classpath";
import { findServer } from "./installation";
import { tell } from "./messages";
import * as cleave from "./protocol";

type Commands = Record<string, (client: lsp.LanguageClient, argument: any) => Promise<void>>;

const LEVELS = ["error", "warning"] as const;

/** The language client, across restarts. */
export class Connection {
  private client: Promise<lsp.LanguageClient | undefined> | undefined;
  private readonly output = vscode.window.createOutputChannel("Cleave", { log: true });
  private readonly lasting = new LastingCommands();

  /** `commands` are those of the server that the extension carries out in its place. */
  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly commands: Commands,
  ) {
    context.subscriptions.push(this.output, this.lasting);
  }

  /** Undefined if there is no server; the user has then been told why. */
  started(): Promise<lsp.LanguageClient | undefined> {
    return (this.client ??= this.start());
  }

  /** For a command of the user's, which tries again if there was no server. */
  async required(): Promise<lsp.LanguageClient | undefined> {
    const earlier = this.client;
    if (earlier && !(await earlier) && this.client === earlier) this.client = undefined;
    return this.started();
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.started();
  }

  /** The server then asks for the settings of each document. */
  async announceSettings(): Promise<void> {
    const client = await this.client;
    await client?.sendNotification(lsp.DidChangeConfigurationNotification.type, { settings: {} });
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await (await client)?.dispose();
  }

  private async start(): Promise<lsp.LanguageClient | undefined> {
    const command = await findServer(this.context, this.output);
    if (!command) return undefined;
    // Not in the workspace, where Windows would look for programs first.
    const executable = { command, args: ["serve"], options: { cwd: homedir() } };
    const client: lsp.LanguageClient = new lsp.LanguageClient("cleave", "Cleave", executable, {
      documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "java" })),
      outputChannel: this.output,
      middleware: {
        executeCommand: (name, args, next) =>
          this.commands[name]?.(client, args[0]) ?? next(name, args),
        provideCodeActions: async (document, range, context, token, next) => {
          const actions = await next(document, range, context, token);
          for (const action of actions ?? []) {
            if (action instanceof vscode.CodeAction && action.command) {
              action.command = this.lasting.inPlaceOf(action.command);
            }
          }
          return actions;
        },
        workspace: { configuration: (params) => params.items.map(settingsFor) },
      },
    });
    client.registerFeature(companion);
    client.onRequest(cleave.classpath, ({ uri }) => classpathOf(uri));
    client.onNotification(lsp.ShowMessageNotification.type, ({ message, type }) => {
      void tell(message, LEVELS[type - 1] ?? "info");
    });
    try {
      await client.start();
    } catch {
      return undefined; // The client has shown the reason.
    }
    await vscode.commands.executeCommand("setContext", "cleave.running", true);
    return client;
  }
}

const companion: lsp.StaticFeature = {
  fillClientCapabilities(capabilities) {
    capabilities.experimental = { cleaveCompanion: true, cleaveCreatesFiles: true };
  },
  initialize() {},
  clear() {},
  getState: () => ({ kind: "static" }),
};

function settingsFor({ scopeUri }: lsp.ConfigurationItem): lsp.LSPAny {
  const scope = scopeUri ? vscode.Uri.parse(scopeUri) : undefined;
  const { server: _, ...settings } = vscode.workspace
    .getConfiguration("", scope)
    .get("cleave") as any;
  return { ...settings, trusted: vscode.workspace.isTrusted };
}
