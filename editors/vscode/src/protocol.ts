// Cleave's additions to LSP. docs/editors.md describes them.
import * as lsp from "vscode-languageclient/node";

export interface Offer {
  uri: string;
  title: string;
  gain: string;
  cuts: { kind: string; range: lsp.Range; duplicates: lsp.Range[] }[];
}

export interface CheckedEdit {
  version: number;
  edits: lsp.TextEdit[];
  /** Of the new method's name at its call, once the edits are applied; if they make one. */
  name?: lsp.Range | null;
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

type At = lsp.TextDocumentPositionParams;

export const offers = new lsp.RequestType<At, Offer[], void>("cleave/offers");
export const extract = new lsp.RequestType<Offer, CheckedEdit | null, void>("cleave/extract");
export const rename = new lsp.RequestType<lsp.RenameParams, CheckedEdit | null, void>(
  "cleave/rename",
);
export const intents = new lsp.RequestType<At, Intent[], void>("cleave/intents");
export const worstMethods = new lsp.RequestType<object, RankedMethod[], void>(
  "cleave/worstMethods",
);
export const classpath = new lsp.RequestType<lsp.TextDocumentIdentifier, string[], void>(
  "cleave/classpath",
);
