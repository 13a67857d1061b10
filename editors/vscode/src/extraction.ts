// Carries out a chosen offer. Names are asked for first, so that it is one edit and one undo.
import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { applyEdit } from "./edits";
import { askName } from "./naming";
import * as cleave from "./protocol";
import type { ReviewView } from "./review";

export async function carryOut(client: LanguageClient, offer: cleave.Offer, review: ReviewView) {
  if (offer.review) return review.open(client, offer);
  const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(offer.uri));
  const names = offer.cuts[0]?.names ?? [];
  if (names.length === 0) {
    const checked = await client.sendRequest(cleave.extract, offer);
    if (checked) await applyEdit(client, document, checked); // Or the server has said why not.
    return;
  }
  askName(offer.title, names, async (name, isWaiting) => {
    const answers = [{ ticked: true, name }];
    const { edit, message } = await client.sendRequest(cleave.preview, { offer, answers });
    if (!edit) return message;
    await applyEdit(client, document, edit);
    const editor = vscode.window.activeTextEditor;
    if (isWaiting() && editor?.document === document && edit.name) {
      const call = client.protocol2CodeConverter.asRange(edit.name);
      editor.selection = new vscode.Selection(call.start, call.start);
      editor.revealRange(call, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    }
    return undefined;
  });
}
