// Lists a method's offers, and highlights the lines of the one in focus.
import * as vscode from "vscode";
import type { LanguageClient, TextDocumentPositionParams } from "vscode-languageclient/node";
import { applyOffer } from "./extraction";
import type { Previews } from "./previews";
import * as cleave from "./protocol";

interface Item extends vscode.QuickPickItem {
  offer: cleave.Offer;
}

const SHOW_DIFF = { iconPath: new vscode.ThemeIcon("diff"), tooltip: "Show the Diff" };

export async function pickOffer(
  client: LanguageClient,
  at: TextDocumentPositionParams,
  previews: Previews,
): Promise<void> {
  const offers = await client.sendRequest(cleave.offers, at);
  if (offers.length === 0) {
    void vscode.window.showInformationMessage(
      "Cleave has no suggestion here. To choose for yourself, select statements and use Refactor.",
    );
    return;
  }
  const editor = await vscode.window.showTextDocument(vscode.Uri.parse(at.textDocument.uri));
  const chosen = await choose(client, editor, offers, previews);
  await previews.close();
  if (chosen) await applyOffer(client, chosen);
}

function choose(
  client: LanguageClient,
  editor: vscode.TextEditor,
  offers: cleave.Offer[],
  previews: Previews,
): Promise<cleave.Offer | undefined> {
  const view = editor.visibleRanges[0];
  const highlight = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor("editor.selectionHighlightBackground"),
    borderColor: new vscode.ThemeColor("focusBorder"),
    borderStyle: "solid",
    borderWidth: "0 0 0 3px",
    overviewRulerColor: new vscode.ThemeColor("focusBorder"),
  });
  const picker = vscode.window.createQuickPick<Item>();
  picker.placeholder = "Choose what to extract";
  picker.items = offers.map((offer) => ({
    label: offer.title,
    detail: offer.gain,
    buttons: [SHOW_DIFF],
    offer,
  }));
  picker.onDidChangeActive(async ([item]) => {
    // A diff in its place has put an end to the earlier editor.
    if (await previews.close()) {
      editor = await vscode.window.showTextDocument(editor.document, { preserveFocus: true });
    }
    const ranges = (item?.offer.cuts ?? [])
      .flatMap((cut) => [cut.range, ...cut.duplicates])
      .map((range) => client.protocol2CodeConverter.asRange(range));
    editor.setDecorations(highlight, ranges);
    if (ranges[0]) revealBelowPicker(editor, ranges[0].start.line, offers.length);
  });
  picker.onDidTriggerItemButton(async ({ item }) => {
    picker.busy = picker.ignoreFocusOut = true;
    try {
      await previews.show(client, editor.document, item.offer);
    } finally {
      picker.busy = false;
    }
  });
  return new Promise((resolve) => {
    let chosen: cleave.Offer | undefined;
    picker.onDidAccept(() => {
      chosen = picker.selectedItems[0]?.offer;
      picker.hide();
    });
    picker.onDidHide(() => {
      highlight.dispose();
      picker.dispose();
      if (!chosen && view) editor.revealRange(view, vscode.TextEditorRevealType.AtTop);
      resolve(chosen);
    });
    picker.show();
  });
}

/** The picker covers about two lines of the editor for each of its items. */
function revealBelowPicker(editor: vscode.TextEditor, line: number, items: number): void {
  const top = Math.max(0, line - 2 * items);
  editor.revealRange(new vscode.Range(top, 0, top, 0), vscode.TextEditorRevealType.AtTop);
}
