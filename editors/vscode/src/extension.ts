import * as vscode from "vscode";
import { AgentTools } from "./agents";
import { Connection } from "./connection";
import { carryOut } from "./extraction";
import { IntentColours } from "./intents";
import { pickOffer, reviewFix } from "./picker";
import { WorstMethods } from "./ranking";
import { ReviewView } from "./review";

let connection: Connection | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const review = new ReviewView();
  const server = new Connection(context, {
    "cleave.extract": (client, offer) => carryOut(client, offer, review),
    "cleave.choose": (client, at) => pickOffer(client, at, review),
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

  async function atCursor(command: typeof pickOffer): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    const client = await server.required();
    if (client && editor) {
      const { asTextDocumentPositionParams } = client.code2ProtocolConverter;
      const at = asTextDocumentPositionParams(editor.document, editor.selection.active);
      await command(client, at, review);
    }
  }

  context.subscriptions.push(
    review,
    colours,
    ranking,
    vscode.commands.registerCommand("cleave.suggest", () => atCursor(pickOffer)),
    vscode.commands.registerCommand("cleave.fix", () => atCursor(reviewFix)),
    vscode.commands.registerCommand("cleave.toggleIntents", () => colours.toggle()),
    vscode.commands.registerCommand("cleave.rank", () => ranking.show()),
    vscode.commands.registerCommand("cleave.restart", async () => {
      agents.refresh();
      await server.restart();
      ranking.refreshSoon();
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
      if (change.affectsConfiguration("cleave")) ranking.refreshSoon();
    }),
  );
  connection = server;
  startForJava();
}

export async function deactivate(): Promise<void> {
  await connection?.stop();
}
