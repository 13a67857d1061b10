import * as vscode from "vscode";
import type { Connection } from "./connection";
import * as cleave from "./protocol";

const COLOURS = 6;
const PAUSE_MS = 150;

/** While on, colours the statements of the method at the cursor by their intent. */
export class IntentColours implements vscode.Disposable {
  private on = false;
  private timer: NodeJS.Timeout | undefined;
  private readonly colours = Array.from({ length: COLOURS }, (_, index) =>
    vscode.window.createTextEditorDecorationType({
      isWholeLine: true,
      backgroundColor: new vscode.ThemeColor(`cleave.intent${index + 1}`),
    }),
  );
  private readonly labels = vscode.window.createTextEditorDecorationType({
    after: {
      color: new vscode.ThemeColor("descriptionForeground"),
      fontStyle: "italic",
      margin: "0 0 0 3ch",
    },
  });
  private readonly listeners = [
    vscode.window.onDidChangeActiveTextEditor(() => this.paintSoon()),
    vscode.window.onDidChangeTextEditorSelection(() => this.paintSoon()),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (document.languageId === "java") this.paintSoon();
    }),
  ];

  constructor(private readonly server: Connection) {}

  async toggle(): Promise<void> {
    if (!(await this.server.required())) return;
    this.on = !this.on;
    const state = this.on ? "on, for the method at the cursor" : "off";
    vscode.window.setStatusBarMessage(`Intent colours are ${state}`, 4000);
    vscode.window.visibleTextEditors.forEach((editor) => this.decorate(editor, []));
    await this.paint();
  }

  dispose(): void {
    clearTimeout(this.timer);
    [...this.colours, this.labels, ...this.listeners].forEach((each) => each.dispose());
  }

  private paintSoon(): void {
    clearTimeout(this.timer);
    if (this.on) this.timer = setTimeout(() => void this.paint(), PAUSE_MS);
  }

  private async paint(): Promise<void> {
    const client = await this.server.started();
    const editor = vscode.window.activeTextEditor;
    if (!this.on || !client || editor?.document.languageId !== "java") return;
    const { document, selection } = editor;
    const version = document.version;
    const at = client.code2ProtocolConverter.asTextDocumentPositionParams(
      document,
      selection.active,
    );
    const intents = await client.sendRequest(cleave.intents, at);
    if (this.on && document.version === version) this.decorate(editor, intents);
  }

  private decorate(editor: vscode.TextEditor, intents: cleave.Intent[]): void {
    this.colours.forEach((colour, index) => {
      const ranges = intents.flatMap((intent, i) => (i % COLOURS === index ? intent.ranges : []));
      const lines = ranges.map(({ start, end }) => new vscode.Range(start.line, 0, end.line, 0));
      editor.setDecorations(colour, lines);
    });
    const labels = intents.flatMap(({ name, ranges }) =>
      ranges.map(({ start }) => {
        const { end } = editor.document.lineAt(start.line).range;
        return {
          range: new vscode.Range(end, end),
          renderOptions: { after: { contentText: name } },
        };
      }),
    );
    editor.setDecorations(this.labels, labels);
  }
}
