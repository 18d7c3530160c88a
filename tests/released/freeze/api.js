// Turns rustdoc's JSON, on standard input, into a Rust client that compiles only while every public item keeps its
// shape. It throws on a construct that it cannot write, so that nothing is left unguarded in silence.

import { readFileSync } from "node:fs";

const { index, paths, root } = JSON.parse(readFileSync(0, "utf8"));
const PRELUDE =
  /^(AsRef|Box|Clone|Copy|Default|(Partial)?(Eq|Ord)|(Try)?From|Into|\w*Iterator|Option|Result|Send|String|Sync|Unpin|Vec)$/;
const UNSTABLE = ["Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin"];

const tagged = (value) => (typeof value === "string" ? [value] : Object.entries(value)[0]);
const isOpen = (item) => item.attrs.includes("non_exhaustive");
const list = (items) => items.join(", ");
const indent = (lines) => lines.map((line) => `    ${line}`);

function unsupported(what) {
  throw new Error(`cannot write a client for ${JSON.stringify(what)}`);
}

/** The public name of an item, which rustdoc knows by the private module that defines it. */
function name(id) {
  const [crate, module] = paths[id].path;
  const last = paths[id].path.at(-1);
  if (crate === "armspan") return last;
  if (!["core", "alloc", "std"].includes(crate)) return `${crate.replace(/_core$/, "")}::${last}`;
  return PRELUDE.test(last) ? last : `std::${module}::${last}`;
}

/** In `scope`, `self` is what `Self` stands for, and `elided` is the lifetime of a reference that names none. */
function path({ id, args }, scope, more = []) {
  if (args && !args.angle_bracketed) unsupported(args);
  const { args: given = [], constraints = [] } = args?.angle_bracketed ?? {};
  const all = [
    ...given.map((arg) => arg.lifetime ?? type(arg.type, scope)),
    ...constraints.map(({ name, binding }) => `${name} = ${type(binding.equality.type, scope)}`),
    ...more,
  ];
  return name(id) + (all.length ? `<${list(all)}>` : "");
}

function type(value, scope = {}) {
  const [kind, it] = tagged(value);
  const inner = (value) => type(value, scope);
  if (kind === "primitive") return it;
  if (kind === "generic" && it === "Self") return scope.self;
  if (kind === "resolved_path") return path(it, scope);
  if (kind === "tuple") return `(${list(it.map(inner))}${it.length === 1 ? "," : ""})`;
  if (kind === "slice") return `[${inner(it)}]`;
  if (kind === "array") return `[${inner(it.type)}; ${it.len}]`;
  if (kind === "impl_trait") return `impl ${it.map((bound) => path(bound.trait_bound.trait, scope)).join(" + ")}`;
  if (kind !== "borrowed_ref") unsupported(value);
  const lifetime = it.lifetime ?? scope.elided;
  return `&${lifetime ? `${lifetime} ` : ""}${it.is_mutable ? "mut " : ""}${inner(it.type)}`;
}

const fieldType = (id) => type(index[id].inner.struct_field);

function struct(item) {
  const { fields, has_stripped_fields } = item.inner.struct.kind.plain ?? { fields: [], has_stripped_fields: true };
  if (item.inner.struct.kind === "unit" || item.inner.struct.kind.tuple?.some((id) => id !== null)) unsupported(item);
  const names = fields.map((id) => index[id].name);
  const literal = `${item.name} { ${list(names.map((name) => `${name}: it.${name}`))} };`;
  const lines = fields.map((id) => `let _: ${fieldType(id)} = it.${index[id].name};`);
  if (!isOpen(item) && !has_stripped_fields) lines.push(`let _ = ${literal}`);
  return lines.length ? [`fn fields(it: ${item.name}) {`, ...indent(lines), "}"] : [];
}

function arm(owner, variant) {
  const [kind, it] = tagged(variant.inner.variant.kind);
  const ids = it?.fields ?? it ?? [];
  const names = ids.map((id, place) => (kind === "tuple" ? `_${place}` : index[id].name));
  const checks = ids.map((id, place) => `let _: ${fieldType(id)} = ${names[place]};`);
  if (isOpen(variant) && kind === "tuple") unsupported(variant);
  const braces = ` { ${list(isOpen(variant) ? [...names, ".."] : names)} }`;
  const pattern = kind === "tuple" ? `(${list(names)})` : kind === "struct" || isOpen(variant) ? braces : "";
  return `${owner}::${variant.name}${pattern} => {${checks.length ? ` ${checks.join(" ")} ` : ""}}`;
}

function enumeration(item) {
  const variants = item.inner.enum.variants.map((id) => index[id]);
  const arms = [...variants.map((variant) => arm(item.name, variant)), ...(isOpen(item) ? ["_ => {}"] : [])];
  const lines = [`fn variants(it: ${item.name}) {`, ...indent(["match it {", ...indent(arms), "}"]), "}"];
  if (variants.some((variant) => variant.inner.variant.kind !== "plain" || isOpen(variant))) return lines;
  // A client may cast such an enum to a number.
  let next = 0;
  for (const variant of variants) {
    next = Number(variant.inner.variant.discriminant?.value ?? next);
    lines.push(`assert!(${item.name}::${variant.name} as isize == ${next++});`);
  }
  return lines;
}

function member(self, item) {
  const { assoc_const: constant, function: method } = item.inner;
  if (constant) return `const _: ${type(constant.type, { self })} = ${self}::${item.name};`;
  if (method.generics.params.some((param) => !param.kind.type?.is_synthetic)) unsupported(item);
  const { inputs, output } = method.sig;
  const elided = inputs[0]?.[0] === "self" && inputs[0][1].borrowed_ref ? "'a" : undefined;
  const names = inputs.map(([name], place) => (name === "self" ? "it" : /^\w+$/.test(name) ? name : `_${place}`));
  const params = inputs.map(([, it], place) => `${names[place]}: ${type(it, { self, elided: place ? "" : elided })}`);
  const head = `${method.header.is_const ? "const " : ""}fn ${item.name}${elided ? `<${elided}>` : ""}`;
  const result = output ? ` -> ${type(output, { self, elided })}` : "";
  return `${head}(${list(params)})${result} { ${self}::${item.name}(${list(names)}) }`;
}

function bound(self, { trait, items }) {
  if (name(trait.id) === "serde::Deserialize") return "serde::de::DeserializeOwned";
  const scope = { self, elided: "'a" };
  const associated = items.map((id) => index[id]).filter((item) => item.inner.assoc_type);
  const outputs = associated.map((item) => `${item.name} = ${type(item.inner.assoc_type.type, scope)}`);
  const text = path(trait, scope, outputs);
  return text.includes("'a") ? `for<'a> ${text}` : text;
}

const blocks = new Map();
for (const id of index[root].inner.module.items) {
  const item = index[index[id].inner.use?.id] ?? unsupported(index[id]);
  const write = { struct, enum: enumeration }[tagged(item.inner)[0]] ?? unsupported(item);
  blocks.set(item.name, { lines: write(item), bounds: [] });
}
for (const { impl } of Object.values(index).map((item) => item.inner)) {
  if (!impl || impl.blanket_impl || impl.is_negative) continue;
  if (impl.trait && UNSTABLE.includes(paths[impl.trait.id].path.at(-1))) continue;
  const self = type(impl.for);
  if (!blocks.has(self)) blocks.set(self, { lines: [], bounds: [] });
  if (impl.trait) blocks.get(self).bounds.push(bound(self, impl));
  else blocks.get(self).lines.push(...impl.items.map((id) => member(self, index[id])));
}

console.log("// Written by scripts/freeze at a release. Do not edit.\n\nuse armspan::*;");
for (const self of [...blocks.keys()].sort()) {
  const { lines, bounds } = blocks.get(self);
  const traits = [`const fn implements<T: ${bounds.sort().join(" + ")}>() {}`, `implements::<${self}>();`];
  console.log(["", `const _: () = {`, ...indent([...traits, ...lines]), "};"].join("\n"));
}
