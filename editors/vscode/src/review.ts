// A change of several parts before it is made: its diff, and a list in which to untick and rename.
import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { DiffTab } from "./diffs";
import { applyEdit, CHANGED } from "./edits";
import { unlinked } from "./messages";
import { askName } from "./naming";
import * as cleave from "./protocol";

const VIEW = "cleave.review";
const KEYS = "Space ticks, Enter renames, Ctrl+Enter applies and Escape discards.";
const NAME_REFUSALS = ["invalid-name", "name-clash"];

/** The list, whose elements are the indexes of the items. It holds one review at a time. */
export class ReviewView implements vscode.TreeDataProvider<string> {
  private readonly changed = new vscode.EventEmitter<string[] | undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view = vscode.window.createTreeView(VIEW, { treeDataProvider: this });
  private review: Review | undefined;
  private shownCount = 0;
  private readonly listeners = [
    this.view.onDidChangeCheckboxState(({ items }) => {
      for (const [index, state] of items) {
        const ticked = state === vscode.TreeItemCheckboxState.Checked;
        void this.review?.answer(Number(index), { ticked });
      }
    }),
    vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
      if (closed.length > 0 && this.review && !this.review.diff.tab) void this.close();
    }),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (document === this.review?.document && contentChanges.length > 0) this.review.outdate();
    }),
    vscode.commands.registerCommand(`${VIEW}.rename`, (index) => this.rename(index)),
    vscode.commands.registerCommand(`${VIEW}.toggle`, () => this.toggle()),
    vscode.commands.registerCommand(`${VIEW}.apply`, () => this.apply()),
    vscode.commands.registerCommand(`${VIEW}.discard`, () => this.close()),
  ];

  /** Takes the focus at once, and never later, when the user may be typing elsewhere. */
  async open(client: LanguageClient, offer: cleave.Offer): Promise<void> {
    await this.close();
    const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(offer.uri));
    const review = new Review(client, offer, document, () => this.refresh());
    await review.diff.open(offer.cuts.some((cut) => cut.kind === "extract-class"));
    this.review = review;
    void review.check();
    await vscode.commands.executeCommand("setContext", "cleave.reviewing", true);
    await this.view.reveal("0", { focus: true });
  }

  /** Never empty during a review, since an empty list cannot hold the focus. */
  getChildren(): string[] {
    const count = this.review ? Math.max(this.review.items.length, 1) : 0;
    return Array.from({ length: count }, (_, index) => String(index));
  }

  getParent(): undefined {}

  getTreeItem(index: string): vscode.TreeItem {
    const item = this.review?.items[Number(index)];
    if (!item) return { id: index, label: this.review?.offer.title };
    const { Checked, Unchecked } = vscode.TreeItemCheckboxState;
    return {
      id: index,
      label: item.title,
      description: item.note,
      checkboxState: item.required ? undefined : item.ticked ? Checked : Unchecked,
      contextValue: item.names.length > 0 ? "named" : undefined,
    };
  }

  dispose(): void {
    [this.changed, this.view, ...this.listeners].forEach((each) => each.dispose());
  }

  private refresh(): void {
    const keys = process.platform === "darwin" ? KEYS.replace("Ctrl", "Cmd") : KEYS;
    this.view.message = this.review && `${unlinked(this.review.message)} ${keys}`;
    // While VS Code reloads a whole list, it drops the keys and clicks that are meant for a row.
    const rows = this.getChildren();
    this.changed.fire(rows.length === this.shownCount ? rows : undefined);
    this.shownCount = rows.length;
  }

  /** An extension cannot see which row has the focus, so each key's binding selects it first. */
  private get focused(): number {
    return Number(this.view.selection[0]);
  }

  private toggle(): void {
    const index = this.focused;
    const item = this.review?.items[index];
    if (item && !item.required) void this.review?.answer(index, { ticked: !item.ticked });
  }

  private rename(clicked: string | undefined): void {
    const index = clicked ? Number(clicked) : this.focused;
    const review = this.review;
    const item = review?.items[index];
    if (!review || !item?.names.length) return;
    askName(item.title, item.names, async (name) => {
      const { code, message } = await review.answer(index, { name, ticked: true });
      if (!NAME_REFUSALS.includes(code)) return undefined;
      void review.answer(index, { name: item.names[0], ticked: item.ticked });
      return message;
    });
  }

  private async apply(): Promise<void> {
    const review = this.review;
    const asked = review?.latest;
    const edit = (await asked)?.edit;
    if (!review || review !== this.review || asked !== review.latest) return;
    if (!edit) return void review.check(); // What stood in the way may be gone.
    await this.close();
    await applyEdit(review.client, review.document, edit);
  }

  private async close(): Promise<void> {
    const review = this.review;
    if (!review) return;
    this.review = undefined;
    const isInFront = review.diff.tab?.isActive && review.diff.tab.group.isActive;
    // Left open, the panel would turn to another view, and perhaps start a terminal.
    if (this.view.visible) await vscode.commands.executeCommand("workbench.action.closePanel");
    await vscode.commands.executeCommand("setContext", "cleave.reviewing", false);
    await review.diff.dispose();
    if (isInFront) await vscode.window.showTextDocument(review.document);
    this.refresh();
  }
}

/** What the user has answered so far, and what the server makes of it. */
class Review {
  readonly diff: DiffTab;
  items: cleave.Item[] = [];
  message = "";
  /** For the answers as they are now. */
  latest: Promise<cleave.Preview> | undefined;
  private answers: cleave.Answer[] = [];

  constructor(
    readonly client: LanguageClient,
    readonly offer: cleave.Offer,
    readonly document: vscode.TextDocument,
    private readonly onChange: () => void,
  ) {
    this.diff = new DiffTab(document, `Review: ${offer.title}`);
  }

  answer(index: number, change: Partial<cleave.Answer>): Promise<cleave.Preview> {
    this.answers = this.items.map((_, i) => ({
      ...(this.answers[i] ?? { ticked: true, name: "" }),
      ...(i === index && change),
    }));
    const ticked = this.answers[index]?.ticked ?? true;
    this.items = this.items.map((item, i) => (i === index ? { ...item, ticked } : item));
    return this.check();
  }

  check(): Promise<cleave.Preview> {
    this.message = "Checking the change with the compiler…";
    this.onChange();
    const params = { offer: this.offer, answers: this.answers };
    const request = this.client.sendRequest(cleave.preview, params);
    return this.follow(request.catch((error) => refusal(String(error))));
  }

  outdate(): void {
    void this.follow(Promise.resolve(refusal(CHANGED)));
  }

  private async follow(coming: Promise<cleave.Preview>): Promise<cleave.Preview> {
    this.latest = coming;
    const preview = await coming;
    if (this.latest === coming) {
      if (preview.items.length > 0) this.items = preview.items;
      this.message = preview.message.replace(/\.?$/, ".");
      this.diff.show(preview.edit);
      this.onChange();
    }
    return preview;
  }
}

function refusal(message: string): cleave.Preview {
  return { items: [], message, code: "", edit: null };
}
