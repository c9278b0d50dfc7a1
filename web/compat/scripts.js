// The built-in names that a project's scripts use, under MDN's names. The type checker says whose each one is.

import { resolve } from "node:path";
import { SyntaxKind } from "typescript/ast";
import { API } from "typescript/sync";
import { data, entry, isLacking } from "./support.js";

const within = (path, node) => Object.keys(node).map((name) => `${path}.${name}`);
const OWNERS = [
  ...within("api", data.api),
  ...within("javascript.builtins", data.javascript.builtins),
  ...within("javascript.builtins.Intl", data.javascript.builtins.Intl),
  ...within("webassembly.api", data.webassembly.api),
];

/** TypeScript has mixins that MDN has not. A member of one counts as there if any owner has it. */
function anyOwners(member) {
  const paths = OWNERS.map((owner) => `${owner}.${member}`).filter(entry);
  return paths.every(isLacking) ? paths[0] : undefined;
}

function featureOf(name, declaration) {
  const isGlobal = [SyntaxKind.VariableDeclaration, SyntaxKind.FunctionDeclaration].includes(
    declaration.kind,
  );
  const named = (name) => OWNERS.filter((path) => path.endsWith(`.${name}`));
  if (isGlobal) return [...named(name), `api.Window.${name}`].find(entry) ?? anyOwners(name);
  const { parent } = declaration;
  const isStatic = parent.kind === SyntaxKind.TypeLiteral;
  const owners = named((isStatic ? parent.parent : parent).name?.text.replace(/^Readonly|Constructor$/, ""));
  const members = [isStatic ? `${name}_static` : name, name.replace(/^on([a-z]+)$/, "$1_event")];
  return (
    owners.flatMap((owner) => members.map((member) => `${owner}.${member}`)).find(entry) ??
    anyOwners(members[1])
  );
}

function descendants(node, all = []) {
  node.forEachChild((child) => void descendants(child, all));
  all.push(node);
  return all;
}

/** `thing.name?.()` and `thing.name?.more` already do without the name. */
const isOptional = ({ parent }) => parent.parent?.questionDotToken && parent.parent.expression === parent;

const isEventName = ({ kind, parent }) =>
  kind === SyntaxKind.StringLiteral &&
  (parent.expression?.name ?? parent.expression)?.text === "addEventListener";

export function usesInScripts(config) {
  const api = new API();
  try {
    const [{ program, checker }] = api.createSnapshot({ openProjects: [resolve(config)] }).getProjects();
    const isWorker = program.getCompilerOptions().lib.some((name) => name.includes("webworker"));

    function featuresOf(node) {
      if (isEventName(node)) return [anyOwners(`${node.text}_event`)];
      if (node.kind !== SyntaxKind.Identifier || isOptional(node)) return [];
      const { parent } = node;
      const isDestructured = parent.parent?.kind === SyntaxKind.ObjectBindingPattern;
      const symbol = isDestructured
        ? checker.getPropertyOfType(checker.getTypeAtLocation(parent.parent), node.text)
        : checker.getSymbolAtLocation(node);
      const builtIn = (symbol?.declarations ?? []).filter(({ path }) => /\/lib\.[\w.]+\.d\.ts$/.test(path));
      return builtIn.map((handle) => featureOf(node.text, handle.resolve()));
    }

    const files = program.getRootFileNames().filter((file) => file.endsWith(".js"));
    return files.flatMap((file) => {
      const source = program.getSourceFile(file);
      return descendants(source).flatMap((node) =>
        [...new Set(featuresOf(node))]
          .filter(Boolean)
          .flatMap((feature) => (isWorker ? [feature, `${feature}.worker_support`] : feature))
          .map((feature) => ({ feature, file, line: source.text.slice(0, node.end).split("\n").length })),
      );
    });
  } finally {
    api.close();
  }
}
