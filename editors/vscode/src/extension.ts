import * as vscode from "vscode";
import { AgentTools } from "./agents";
import { Connection } from "./connection";
import { applyOffer } from "./extraction";
import { IntentColours } from "./intents";
import { pickOffer } from "./picker";
import { Previews } from "./previews";
import { WorstMethods } from "./ranking";

let connection: Connection | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const previews = new Previews();
  const server = new Connection(context, {
    "cleave.extract": applyOffer,
    "cleave.choose": (client, at) => pickOffer(client, at, previews),
  });
  const colours = new IntentColours(server);
  const ranking = new WorstMethods(server);
  const agents = new AgentTools(context);

  /** An agent's search for tools activates the extension too, in projects of any language. */
  function startForJava(): void {
    const isJava = (document: vscode.TextDocument) => document.languageId === "java";
    if (vscode.workspace.textDocuments.some(isJava)) void server.started();
  }

  async function renew(): Promise<void> {
    agents.refresh();
    await server.stop();
    startForJava();
  }

  async function suggest(editor = vscode.window.activeTextEditor): Promise<void> {
    const client = await server.started();
    if (client && editor) {
      const { asTextDocumentPositionParams } = client.code2ProtocolConverter;
      const at = asTextDocumentPositionParams(editor.document, editor.selection.active);
      await pickOffer(client, at, previews);
    }
  }

  context.subscriptions.push(
    previews,
    colours,
    ranking,
    vscode.commands.registerCommand("cleave.suggest", () => suggest()),
    vscode.commands.registerCommand("cleave.toggleIntents", () => colours.toggle()),
    vscode.commands.registerCommand("cleave.rank", () => ranking.show()),
    vscode.commands.registerCommand("cleave.restart", () => {
      agents.refresh();
      return server.restart();
    }),
    vscode.workspace.onDidOpenTextDocument(startForJava),
    vscode.workspace.onDidChangeWorkspaceFolders(() => agents.refresh()),
    vscode.workspace.onDidGrantWorkspaceTrust(renew),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("cleave.server")) await renew();
      else if (change.affectsConfiguration("cleave")) {
        agents.refresh();
        await server.announceSettings();
      }
    }),
  );
  connection = server;
  startForJava();
}

export async function deactivate(): Promise<void> {
  await connection?.stop();
}
