import * as vscode from "vscode";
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
    vscode.commands.registerCommand("cleave.restart", () => server.restart()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("cleave.server")) await server.restart();
      else if (change.affectsConfiguration("cleave")) await server.announceSettings();
    }),
  );
  connection = server;
  void server.started();
}

export async function deactivate(): Promise<void> {
  await connection?.stop();
}
