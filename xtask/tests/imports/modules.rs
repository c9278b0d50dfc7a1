//! What each module of a crate defines, imports and mentions. Tests are left out.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, Item, UseTree, Visibility};

/// The segments of a path. A module's is counted from the crate's root.
pub(crate) type Segments = Vec<String>;

pub(crate) type Modules = BTreeMap<Segments, Module>;

#[derive(Default)]
pub(crate) struct Module {
    /// From the crate's `src`, with `/` between folders.
    pub(crate) file: String,
    pub(crate) defined: BTreeSet<String>,
    /// Each name that a `use` brings in, or `*`, and its path.
    pub(crate) imports: Vec<(String, Segments)>,
    /// The paths in its code and in its private imports. A re-export counts only if the code names it.
    pub(crate) mentions: BTreeSet<Segments>,
    /// Whether it has more than modules, re-exports and deprecated aliases.
    pub(crate) has_code: bool,
}

pub(crate) fn read(src: &Path) -> Modules {
    let mut modules = Modules::new();
    read_file(src, &["lib.rs".into(), "main.rs".into()], Vec::new(), &mut modules);
    modules
}

fn read_file(src: &Path, names: &[String], path: Segments, modules: &mut Modules) {
    let file = names.iter().find(|name| src.join(name).exists());
    let file = file.unwrap_or_else(|| panic!("{} has none of {names:?}", src.display()));
    let parsed = syn::parse_file(&fs::read_to_string(src.join(file)).unwrap());
    let parsed = parsed.unwrap_or_else(|error| panic!("{file}: {error}"));
    if !is_test(&parsed.attrs) {
        read_items(src, file, &parsed.items, path, modules);
    }
}

fn read_items(src: &Path, file: &str, items: &[Item], path: Segments, modules: &mut Modules) {
    let mut module = Module { file: file.into(), ..Module::default() };
    for item in items.iter().filter(|item| !is_test(head(item).0)) {
        if let Item::Mod(child) = item {
            let path = [&path[..], &[child.ident.to_string()]].concat();
            let stem = path.join("/");
            match &child.content {
                Some((_, items)) => read_items(src, file, items, path, modules),
                None => read_file(src, &[format!("{stem}.rs"), format!("{stem}/mod.rs")], path, modules),
            }
            continue;
        }
        let (attributes, name) = head(item);
        let is_deprecated = attributes.iter().any(|attribute| attribute.path().is_ident("deprecated"));
        module.has_code |= !matches!((item, is_deprecated), (Item::Use(_), _) | (Item::Type(_), true));
        module.defined.extend(name.map(ToString::to_string));
        module.visit_item(item);
    }
    modules.insert(path, module);
}

fn head(item: &Item) -> (&[Attribute], Option<&syn::Ident>) {
    match item {
        Item::Const(item) => (&item.attrs, Some(&item.ident)),
        Item::Enum(item) => (&item.attrs, Some(&item.ident)),
        Item::Fn(item) => (&item.attrs, Some(&item.sig.ident)),
        Item::Impl(item) => (&item.attrs, None),
        Item::Macro(item) => (&item.attrs, item.ident.as_ref()),
        Item::Mod(item) => (&item.attrs, None),
        Item::Static(item) => (&item.attrs, Some(&item.ident)),
        Item::Struct(item) => (&item.attrs, Some(&item.ident)),
        Item::Trait(item) => (&item.attrs, Some(&item.ident)),
        Item::Type(item) => (&item.attrs, Some(&item.ident)),
        Item::Union(item) => (&item.attrs, Some(&item.ident)),
        Item::Use(item) => (&item.attrs, None),
        _ => (&[], None),
    }
}

fn is_test(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| match &attribute.meta {
        syn::Meta::List(list) => list.path.is_ident("cfg") && list.tokens.to_string() == "test",
        meta => meta.path().is_ident("test"),
    })
}

impl Module {
    fn import(&mut self, tree: &UseTree, mut path: Segments, is_private: bool) {
        let (last, name) = match tree {
            UseTree::Path(tree) => {
                path.push(tree.ident.to_string());
                return self.import(&tree.tree, path, is_private);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.import(tree, path.clone(), is_private));
            }
            UseTree::Glob(_) => return self.imports.push(("*".into(), path)),
            UseTree::Name(tree) => (&tree.ident, None),
            UseTree::Rename(tree) => (&tree.ident, Some(tree.rename.to_string())),
        };
        path.extend((last != "self").then(|| last.to_string()));
        self.mentions.extend(is_private.then(|| path.clone()));
        self.imports.extend(name.or(path.last().cloned()).map(|name| (name, path)));
    }

    /// The arguments of macros and attributes are not parsed, so whatever looks like a path is taken for one.
    fn scan(&mut self, tokens: TokenStream) {
        let (mut path, mut signs) = (Segments::new(), String::new());
        for token in tokens {
            match token {
                TokenTree::Punct(sign) => {
                    signs.push(sign.as_char());
                    continue;
                }
                TokenTree::Ident(word) if signs == "::" => path.push(word.to_string()),
                TokenTree::Ident(word) => {
                    let start = Vec::from_iter((signs != ".").then(|| word.to_string()));
                    self.mentions.insert(std::mem::replace(&mut path, start));
                }
                TokenTree::Group(group) => self.scan(group.stream()),
                TokenTree::Literal(_) => {}
            }
            signs.clear();
        }
        self.mentions.insert(path);
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.import(&item.tree, Vec::new(), matches!(item.vis, Visibility::Inherited));
    }

    fn visit_impl_item_fn(&mut self, item: &syn::ImplItemFn) {
        if !is_test(&item.attrs) {
            visit::visit_impl_item_fn(self, item);
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.mentions.insert(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.scan(call.tokens.clone());
    }

    fn visit_meta_list(&mut self, list: &syn::MetaList) {
        self.scan(list.tokens.clone());
    }

    // `pub(in crate::a)` uses nothing.
    fn visit_visibility(&mut self, _: &Visibility) {}
}
