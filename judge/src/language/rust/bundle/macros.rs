//! Keeps a library's exported macros reachable once the library is only a module.
//!
//! `#[macro_export]` puts a macro at the root of its crate, which in a bundle is the binary's.
//! An import takes its place, so that `library::name!` still means the same.

use syn::spanned::Spanned;
use syn::Item;

use super::splice;

/// The rewritten text, and the names of the macros that it exported.
pub fn localize(text: &str, syntax: &syn::File, library: Option<&str>) -> (String, Vec<String>) {
    let (mut replacements, mut names) = (Vec::new(), Vec::new());
    for item in &syntax.items {
        let range = item.span().byte_range();
        match item {
            Item::Macro(syn::ItemMacro { ident: Some(name), attrs, .. }) => {
                if let Some(export) =
                    attrs.iter().find(|attribute| attribute.path().is_ident("macro_export"))
                {
                    replacements.push(splice::removal(text, export.span().byte_range()));
                    replacements.push((range.end..range.end, format!("\npub(crate) use {name};")));
                    names.push(name.to_string());
                }
            }
            Item::ExternCrate(import) if library.is_some_and(|library| import.ident == library) => {
                let alias = import
                    .rename
                    .as_ref()
                    .map(|(_, alias)| format!("use {} as {alias};\n", import.ident));
                let macros =
                    (!import.attrs.is_empty()).then(|| format!("use {}::*;", import.ident));
                replacements.push((range, alias.into_iter().chain(macros).collect()));
            }
            _ => {}
        }
    }
    (splice::apply(text, replacements) + "\n", names)
}
