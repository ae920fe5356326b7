//! One source file of a crate: what it refers to, and how it is written into the bundle.

use std::collections::HashSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure, Result};
use syn::spanned::Spanned;
use syn::{Attribute, Item, ItemFn, Meta};

use super::conditions::without_disabled;
use super::macros;
use super::paths::{mentions, Mention};
use super::splice::{self, Replacement};
use crate::files::{self, shown};

const DEEPEST: usize = 32;

pub struct Module {
    file: PathBuf,
    /// From the bundle's root.
    pub path: Vec<String>,
    /// The name of the library, which is a child of the root.
    library: Option<String>,
    text: String,
    syntax: syn::File,
    /// The paths of the macros that it and its children export.
    exported: Vec<Vec<String>>,
    /// Each with its declaration, which the library does not have.
    children: Vec<(Option<Range<usize>>, Module)>,
}

impl Module {
    pub fn load_root(file: &Path, library: Option<(&str, &Path)>) -> Result<Self> {
        let name = library.map(|(name, _)| name.to_owned());
        let mut root = Self::load(file, Vec::new(), &name, true)?;
        if let Some((library, file)) = library {
            root.children.push((None, Self::load(file, vec![library.to_owned()], &name, true)?));
        }
        Ok(root)
    }

    fn load(
        file: &Path,
        path: Vec<String>,
        library: &Option<String>,
        owns_folder: bool,
    ) -> Result<Self> {
        ensure!(path.len() < DEEPEST, "{}: its modules include each other", shown(file));
        let located = |error: syn::Error| {
            anyhow!("{}, line {}: {error}", shown(file), error.span().start().line)
        };
        let text = files::read_text(file)?;
        let text = without_disabled(&text, &syn::parse_file(&text).map_err(located)?);
        let (mut text, names) =
            macros::localize(&text, &syn::parse_file(&text).map_err(located)?, library.as_deref());
        let mut exported: Vec<Vec<String>> =
            names.into_iter().map(|name| [&path[..], &[name]].concat()).collect();
        let syntax = syn::parse_file(&text).map_err(located)?;
        let beside = file.parent().unwrap_or(file);
        let folder = if owns_folder { beside.to_owned() } else { file.with_extension("") };
        let mut children = Vec::new();
        for item in &syntax.items {
            let Item::Mod(declaration @ syn::ItemMod { content: None, .. }) = item else {
                continue;
            };
            let name = declaration.ident.to_string();
            let flat = folder.join(format!("{name}.rs"));
            let (file, owns_folder) = match declaration.attrs.iter().find_map(named_path) {
                Some(named) => (beside.join(named), true),
                None if flat.exists() => (flat, false),
                None => (folder.join(&name).join("mod.rs"), true),
            };
            let child = Self::load(&file, [&path[..], &[name]].concat(), library, owns_folder)?;
            if path.len() == 1 && path.first() == library.as_ref() {
                text.extend(
                    child
                        .exported
                        .iter()
                        .map(|path| format!("pub(crate) use self::{};\n", path[1..].join("::"))),
                );
            }
            exported.extend(child.exported.iter().cloned());
            children.push((Some(item.span().byte_range()), child));
        }
        Ok(Self {
            file: file.to_owned(),
            path,
            library: library.clone(),
            text,
            syntax,
            exported,
            children,
        })
    }

    /// The files of this module and of all below it.
    pub fn files(&self) -> Vec<PathBuf> {
        let below = self.children.iter().flat_map(|(_, child)| child.files());
        below.chain([self.file.clone()]).collect()
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children
            .iter()
            .map(|(_, child)| child)
            .find(|child| child.path.last().is_some_and(|last| last == name))
    }

    fn is_in_library(&self) -> bool {
        self.library.is_some() && self.path.first() == self.library.as_ref()
    }

    fn mentions(&self) -> Vec<Mention> {
        mentions(self.text.parse().unwrap_or_default())
    }

    /// Every path from the root that this module may mean. Too many only make a longer bundle.
    pub fn references(&self) -> Vec<Vec<String>> {
        let mentions = self.mentions();
        let direct: Vec<Vec<String>> =
            mentions.iter().map(|mention| self.resolve(mention)).collect();
        let mut references = direct.clone();
        for (import, target) in mentions.iter().zip(&direct) {
            for Mention { segments, .. } in &mentions {
                match target.split_last() {
                    Some((last, parent)) if last == "*" => {
                        references.push([parent, segments].concat())
                    }
                    _ if import.alias == segments[0] => {
                        references.push([target, &segments[1..]].concat())
                    }
                    _ => {}
                }
            }
        }
        let unnamed = self.children.iter().filter(|(_, child)| child.acts_unnamed());
        references.extend(unnamed.map(|(_, child)| child.path.clone()));
        references
    }

    fn resolve(&self, mention: &Mention) -> Vec<String> {
        let mut path = [&self.path[..], &mention.scope].concat();
        for (index, segment) in mention.segments.iter().enumerate() {
            match segment.as_str() {
                "crate" => path.truncate(usize::from(self.is_in_library())),
                "super" => drop(path.pop()),
                "self" => {}
                _ if index == 0 && Some(segment) == self.library.as_ref() => {
                    path = vec![segment.clone()]
                }
                _ => path.push(segment.clone()),
            }
        }
        path
    }

    /// Whether it matters without being named: it adds to a type from elsewhere, or has macros.
    fn acts_unnamed(&self) -> bool {
        let defines = |name: &syn::Ident| {
            self.syntax.items.iter().any(|item| match item {
                Item::Struct(own) => own.ident == *name,
                Item::Enum(own) => own.ident == *name,
                Item::Trait(own) => own.ident == *name,
                _ => false,
            })
        };
        self.syntax.items.iter().any(|item| match item {
            Item::Impl(block) => {
                let header = &self.text[block.impl_token.span().byte_range().start
                    ..block.self_ty.span().byte_range().end];
                !header
                    .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
                    .filter_map(|word| syn::parse_str(word).ok())
                    .any(|word| defines(&word))
            }
            Item::Macro(definition) => definition.ident.is_some(),
            _ => false,
        })
    }

    fn function(&self, name: &str) -> Option<&ItemFn> {
        self.syntax.items.iter().find_map(|item| match item {
            Item::Fn(function) if function.sig.ident == name => Some(function),
            _ => None,
        })
    }

    fn find_function(&self, name: &str, among: &HashSet<Vec<String>>) -> Option<(&Self, &ItemFn)> {
        let own = self
            .function(name)
            .filter(|_| among.contains(&self.path))
            .map(|function| (self, function));
        own.or_else(|| self.children.iter().find_map(|(_, child)| child.find_function(name, among)))
    }

    /// Makes this root module offer `Solution::name` in place of `main`, if one of the modules
    /// `among` has such a function.
    pub fn become_function(&mut self, name: &str, among: &HashSet<Vec<String>>) -> bool {
        let is_method = |item: &syn::ImplItem| matches!(item, syn::ImplItem::Fn(method) if method.sig.ident == name);
        let has_method = self
            .syntax
            .items
            .iter()
            .any(|item| matches!(item, Item::Impl(block) if block.items.iter().any(is_method)));
        let (wrapper, keeps_own_code) = match self.find_function(name, among) {
            _ if has_method => (String::new(), true),
            Some((home, function)) => (home.wrapper(function), !home.is_in_library()),
            None => return false,
        };
        let is_supplied = |item: &Item| match item {
            Item::Fn(function) => function.sig.ident == "main",
            Item::Struct(own) => own.ident == "Solution",
            _ => false,
        };
        let dropped = self.syntax.items.iter().filter(|item| !keeps_own_code || is_supplied(item));
        let mut removals: Vec<Replacement> =
            dropped.map(|item| splice::removal(&self.text, item.span().byte_range())).collect();
        // The site's own code may come first, after which no inner attribute is allowed.
        for range in self.syntax.attrs.iter().map(|attribute| attribute.span().byte_range()) {
            removals.push(match self.text[range.clone()].strip_prefix("//!") {
                Some(comment) => (range, format!("//{comment}")),
                None => splice::removal(&self.text, range),
            });
        }
        let text = format!("{}\n\n{wrapper}", splice::apply(&self.text, removals));
        let Ok(syntax) = syn::parse_file(&text) else { return false };
        self.children.retain_mut(|(declaration, child)| {
            let is_its = |item: &&Item| matches!(item, Item::Mod(own) if child.path.last().is_some_and(|last| own.ident == last));
            declaration.is_none() || syntax.items.iter().find(is_its).map(|item| *declaration = Some(item.span().byte_range())).is_some()
        });
        (self.text, self.syntax) = (text, syntax);
        true
    }

    fn wrapper(&self, function: &ItemFn) -> String {
        let source = |range: Range<usize>| &self.text[range];
        let parameters = function.sig.inputs.iter().filter_map(|input| match input {
            syn::FnArg::Typed(typed) => {
                Some(source(typed.pat.span().byte_range()).trim_start_matches("mut "))
            }
            syn::FnArg::Receiver(_) => None,
        });
        let header =
            source(function.sig.span().byte_range()).replace("(mut ", "(").replace(" mut ", " ");
        let callee = [&self.path[..], &[function.sig.ident.to_string()]].concat().join("::");
        let call = format!("{callee}({})", parameters.collect::<Vec<_>>().join(", "));
        format!(
            "impl Solution {{\n{}\n}}",
            splice::indent(&format!("pub {header} {{\n    {call}\n}}"))
        )
    }

    /// The text, with the `needed` children written out in place.
    pub fn render(&self, needed: &HashSet<Vec<String>>) -> String {
        let mut replacements: Vec<Replacement> = Vec::new();
        for Mention { segments, start, scope, .. } in self.mentions() {
            let Some(library) = &self.library else { break };
            let is_below_root = !self.path.is_empty() || !scope.is_empty();
            let its_name = if self.is_in_library() { "crate" } else { library };
            if segments[0] == its_name && is_below_root {
                replacements.push((start, format!("crate::{library}")));
            }
        }
        // Children go last, so that a reader meets each module's own code first.
        let mut bodies = String::new();
        for (declaration, child) in &self.children {
            let header = match declaration {
                Some(range) => self.text[range.clone()]
                    .lines()
                    .filter(|line| !line.contains("#[path"))
                    .collect::<Vec<_>>()
                    .join("\n"),
                None => format!(
                    "#[allow(dead_code, unused_imports, unused_macros)]\nmod {}",
                    child.path.concat()
                ),
            };
            let body = || {
                format!(
                    "{} {{\n{}}}",
                    header.trim_end_matches(';'),
                    splice::indent(&child.render(needed))
                )
            };
            match declaration.clone() {
                // Its macros are known only below it.
                Some(range) if header.contains("#[macro_use]") => {
                    replacements.push((range, body()))
                }
                range => {
                    replacements.extend(range.map(|range| splice::removal(&self.text, range)));
                    bodies.extend(needed.contains(&child.path).then(|| format!("\n\n{}", body())));
                }
            }
        }
        (splice::apply(&self.text, replacements) + &bodies).trim_start().to_owned() + "\n"
    }
}

fn named_path(attribute: &Attribute) -> Option<String> {
    let Meta::NameValue(pair) = &attribute.meta else { return None };
    let syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(path), .. }) = &pair.value else {
        return None;
    };
    pair.path.is_ident("path").then(|| path.value())
}
