// Cleave's additions to LSP. docs/editors.md describes them.
import * as lsp from "vscode-languageclient/node";

export interface Offer {
  uri: string;
  title: string;
  gain: string;
  /** It has several parts, so the user should see it before it is made. */
  review: boolean;
  cuts: { kind: string; names: string[]; range: lsp.Range; duplicates: lsp.Range[] }[];
}

export interface CheckedEdit {
  version: number;
  edits: lsp.TextEdit[];
  /** Of the new method's name at its call, once the edits are applied; if they make one. */
  name?: lsp.Range | null;
  created: { uri: string; text: string }[];
}

/** A step of a fix, or a member of a new class. */
export interface Item {
  title: string;
  ticked: boolean;
  required: boolean;
  /** Of what it makes: first the one in use. */
  names: string[];
  note: string;
}

export interface Answer {
  ticked: boolean;
  name: string;
}

export interface Preview {
  items: Item[];
  /** What the edit gains, or else why there is none. */
  message: string;
  edit: CheckedEdit | null;
  /** Of the refusal. */
  code: string;
}

export interface Intent {
  name: string;
  ranges: lsp.Range[];
}

export interface RankedMethod {
  name: string;
  location: lsp.Location;
  cognitive: number;
  lines: number;
  message: string;
}

export type At = lsp.TextDocumentPositionParams;

export const offers = new lsp.RequestType<At, Offer[], void>("cleave/offers");
export const extract = new lsp.RequestType<Offer, CheckedEdit | null, void>("cleave/extract");
export const reasons = new lsp.RequestType<At, string[], void>("cleave/reasons");
export const preview = new lsp.RequestType<{ offer: Offer; answers: Answer[] }, Preview, void>(
  "cleave/preview",
);
export const intents = new lsp.RequestType<At, Intent[], void>("cleave/intents");
export const worstMethods = new lsp.RequestType<object, RankedMethod[], void>(
  "cleave/worstMethods",
);
export const classpath = new lsp.RequestType<lsp.TextDocumentIdentifier, string[], void>(
  "cleave/classpath",
);
