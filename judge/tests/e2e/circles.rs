//! No sibling modules of the judge import each other in a circle.

use std::collections::{BTreeMap, BTreeSet};

use syn::visit::{self, Visit};
use syn::UseTree;

use crate::layers::sources;

/// A module's path from the crate's root.
type Module = Vec<String>;

/// Collects every path that a file names, outside its inline modules, which hold tests.
#[derive(Default)]
struct Paths(Vec<Module>);

impl Paths {
    fn add_tree(&mut self, mut prefix: Module, tree: &UseTree) {
        match tree {
            UseTree::Group(group) => {
                return group.items.iter().for_each(|item| self.add_tree(prefix.clone(), item))
            }
            UseTree::Path(path) => {
                prefix.push(path.ident.to_string());
                return self.add_tree(prefix, &path.tree);
            }
            UseTree::Name(name) => prefix.push(name.ident.to_string()),
            UseTree::Rename(rename) => prefix.push(rename.ident.to_string()),
            UseTree::Glob(_) => {}
        }
        self.0.push(prefix);
    }
}

impl Visit<'_> for Paths {
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_tree(Vec::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.0.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }
}

/// The modules that are in a circle with their siblings. Each file is a path and a text. A folder
/// counts as one module, and an import from the parent's own `mod.rs` is no import of a sibling.
fn in_circles(files: &[(String, String)]) -> Vec<String> {
    let module = |path: &str| -> Module {
        path.trim_end_matches(".rs").trim_end_matches("/mod").split('/').map(Into::into).collect()
    };
    let modules: BTreeSet<Module> = files.iter().map(|(path, _)| module(path)).collect();
    let mut imports: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (path, text) in files {
        let (own, mut paths) = (module(path), Paths::default());
        paths.visit_file(&syn::parse_file(text).unwrap());
        for named in paths.0 {
            let ups = named.iter().take_while(|word| *word == "super").count();
            let target = match named[0].as_str() {
                "crate" => named[1..].to_vec(),
                _ => [&own[..own.len() - ups], &named[ups..]].concat(),
            };
            let Some(fork) = own.iter().zip(&target).position(|(one, other)| one != other) else {
                continue;
            };
            if modules.contains(&target[..=fork]) {
                imports
                    .entry(own[..=fork].join("/"))
                    .or_default()
                    .insert(target[..=fork].join("/"));
            }
        }
    }
    let reaches_itself = |start: &&String| {
        let (mut seen, mut pending) = (BTreeSet::new(), vec![*start]);
        while let Some(next) = pending.pop() {
            pending.extend(imports.get(next).into_iter().flatten().filter(|to| seen.insert(*to)));
        }
        seen.contains(start)
    };
    imports.keys().filter(reaches_itself).cloned().collect()
}

#[test]
fn no_sibling_modules_import_each_other_in_a_circle() {
    let files: Vec<_> = sources().into_iter().map(|(path, _, text)| (path, text)).collect();
    assert_eq!(in_circles(&files), [""; 0]);
}

#[test]
fn a_circle_is_seen_through_a_folder_and_however_it_is_written() {
    let files = |last: &str| {
        let texts = [
            ("a/one.rs", "use super::{two::Item, Shared};"),
            ("a/two/mod.rs", ""),
            ("a/two/inner.rs", "fn f() { super::super::three::g() }"),
            ("a/three.rs", last),
        ];
        texts.map(|(path, text)| (path.to_owned(), text.to_owned()))
    };
    assert_eq!(in_circles(&files("use crate::a::one;")), ["a/one", "a/three", "a/two"]);
    assert_eq!(in_circles(&files("use super::Shared;")), [""; 0]);
}
