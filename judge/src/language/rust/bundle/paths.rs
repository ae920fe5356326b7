//! Finds the paths that a file mentions. It reads tokens, so it also sees into macro calls.

use std::ops::Range;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

pub struct Mention {
    /// As written, with `use` groups spelled out. A glob ends in `*`.
    pub segments: Vec<String>,
    /// Where its first segment is.
    pub start: Range<usize>,
    /// The inline modules around it.
    pub scope: Vec<String>,
    /// The name that it may be known by afterwards.
    pub alias: String,
}

pub fn mentions(tokens: TokenStream) -> Vec<Mention> {
    let mut found = Vec::new();
    collect(tokens, &[], None, &mut found);
    found
}

fn collect(
    tokens: TokenStream,
    scope: &[String],
    prefix: Option<(&[String], &Range<usize>)>,
    found: &mut Vec<Mention>,
) {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let is = |index: usize, text: &str| matches!(tokens.get(index), Some(token @ (TokenTree::Ident(_) | TokenTree::Punct(_))) if token.to_string() == text);
    let mut index = 0;
    while let Some(token) = tokens.get(index) {
        let is_segment =
            matches!(token, TokenTree::Ident(_)) || (prefix.is_some() && is(index, "*"));
        if !is_segment {
            if let TokenTree::Group(group) = token {
                let module =
                    (index >= 2 && is(index - 2, "mod")).then(|| tokens[index - 1].to_string());
                collect(group.stream(), &[scope, module.as_slice()].concat(), None, found);
            }
            index += 1;
            continue;
        }
        let (mut segments, start) = prefix
            .map_or((Vec::new(), token.span().byte_range()), |(path, start)| {
                (path.to_vec(), start.clone())
            });
        segments.push(token.to_string());
        while is(index + 1, ":") && is(index + 2, ":") {
            match tokens.get(index + 3) {
                Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace => {
                    collect(group.stream(), scope, Some((&segments, &start)), found)
                }
                Some(next) if matches!(next, TokenTree::Ident(_)) || is(index + 3, "*") => {
                    segments.push(next.to_string())
                }
                _ => break,
            }
            index += 3;
        }
        if segments.len() > 1 || is(index + 1, "as") {
            if segments.len() > 1 && segments.last().is_some_and(|last| last == "self") {
                segments.pop();
            }
            let renamed =
                tokens.get(index + 2).filter(|_| is(index + 1, "as")).map(ToString::to_string);
            let alias = renamed.or_else(|| segments.last().cloned()).unwrap_or_default();
            found.push(Mention { segments, start, scope: scope.to_vec(), alias });
        }
        index += 1;
    }
}
