//! Source code as tokens with their brackets paired. Whether it is valid is left to its compiler.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::tokens::{is_word, tokens, Syntax, Token};
use crate::interface::Type;

/// Indices of tokens.
pub type Span = Range<usize>;

pub struct Code<'a> {
    pub source: &'a str,
    pub syntax: &'a Syntax,
    tokens: Arc<Tokens>,
    node: OnceCell<Option<Type>>,
    aliases: OnceCell<HashMap<String, usize>>,
}

/// Where the tokens of a text are. It borrows nothing, so it can be kept beside that text.
pub struct Tokens {
    /// The bytes of each token, and how many braces are open around it.
    places: Vec<(Range<usize>, usize)>,
    closers: Vec<usize>,
    /// The offset of each line break.
    breaks: Vec<usize>,
}

impl Tokens {
    pub fn new(source: &str, syntax: &Syntax) -> Arc<Self> {
        let plain = tokens(source, syntax);
        let tokens = if syntax.keeps_literals { with_literals(source, plain) } else { plain };
        let place = |token: &Token| (token.offset..token.offset + token.text.len(), token.depth);
        Arc::new(Self {
            places: tokens.iter().map(place).collect(),
            closers: closers(&tokens),
            breaks: memchr::memchr_iter(b'\n', source.as_bytes()).collect(),
        })
    }
}

impl<'a> Code<'a> {
    pub fn new(source: &'a str, syntax: &'a Syntax) -> Self {
        Self::with_tokens(source, syntax, Tokens::new(source, syntax))
    }

    pub(super) fn with_tokens(source: &'a str, syntax: &'a Syntax, tokens: Arc<Tokens>) -> Self {
        Self { source, syntax, tokens, node: OnceCell::new(), aliases: OnceCell::new() }
    }

    /// The type of the sites' node class with this name. The whole file decides what `Node` means.
    pub fn node_type(&self, class: &str) -> Option<Type> {
        match class {
            "Node" | "_Node" => self.node.get_or_init(|| Type::node(class, self.source)).clone(),
            _ => Type::node(class, ""),
        }
    }

    /// The token after `type NAME =` or `typealias NAME =`, if the file has such an alias.
    pub fn alias(&self, name: &str) -> Option<usize> {
        let is_alias =
            |&at: &usize| matches!(self.text(at), "type" | "typealias") && self.text(at + 2) == "=";
        let find =
            || self.all().rev().filter(is_alias).map(|at| (self.text(at + 1).to_owned(), at + 3));
        self.aliases.get_or_init(|| find().collect()).get(name).copied()
    }

    pub fn all(&self) -> Span {
        0..self.tokens.places.len()
    }

    pub fn text(&self, index: usize) -> &'a str {
        &self.source[self.place(index)]
    }

    pub fn before(&self, index: usize) -> &'a str {
        self.text(index.wrapping_sub(1))
    }

    pub fn is_at(&self, index: usize, words: &[&str]) -> bool {
        words.iter().enumerate().all(|(step, word)| self.text(index.wrapping_add(step)) == *word)
    }

    pub fn has(&self, words: &[&str]) -> bool {
        self.all().any(|index| self.is_at(index, words))
    }

    pub fn has_any(&self, words: &[&str]) -> bool {
        self.all().any(|index| words.contains(&self.text(index)))
    }

    /// The bytes that these words take up, where they first are outside all brackets.
    pub fn top_level(&self, words: &[&str]) -> Option<Range<usize>> {
        let start = self.level(self.all()).find(|&index| self.is_at(index, words))?;
        Some(self.bytes(start..start + words.len()))
    }

    pub fn texts(&self, span: Span) -> Vec<&'a str> {
        span.map(|index| self.text(index)).collect()
    }

    pub fn line(&self, index: usize) -> usize {
        self.tokens.breaks.partition_point(|&offset| offset < self.place(index).start) + 1
    }

    /// How many braces are open around a token.
    pub fn depth(&self, index: usize) -> usize {
        self.tokens.places.get(index).map_or(0, |(_, depth)| *depth)
    }

    /// The bytes of the source that a token takes up; past the last token, none at its end.
    pub fn place(&self, index: usize) -> Range<usize> {
        let end = self.source.len();
        self.tokens.places.get(index).map_or(end..end, |(bytes, _)| bytes.clone())
    }

    /// Where these tokens are in the source.
    pub fn bytes(&self, span: Span) -> Range<usize> {
        let last = span.end.saturating_sub(1).max(span.start);
        self.place(span.start).start..self.place(last).end
    }

    /// The comments and spaces between this token and the one before it.
    pub fn comment_before(&self, index: usize) -> &'a str {
        let (text, place) = (self.before(index), self.place(index.wrapping_sub(1)));
        let is_literal = text.len() > 1 && !is_word(text);
        let start = match text {
            "" => 0,
            _ if is_literal => place.start,
            _ => place.end,
        };
        &self.source[start..self.place(index).start]
    }

    pub fn starts_line(&self, index: usize) -> bool {
        let end = self.bytes(index.saturating_sub(1)..index).end;
        index == 0 || self.source[end..self.place(index).start].contains('\n')
    }

    /// The bracket that closes the one at `open`, or the end of the file. Any other token closes
    /// itself.
    pub fn closing(&self, open: usize) -> usize {
        self.tokens.closers.get(open).copied().unwrap_or(open)
    }

    /// The index after this token, or after the whole group if it opens one.
    pub fn after(&self, index: usize) -> usize {
        (self.closing(index) + 1).min(self.tokens.places.len()).max(index + 1)
    }

    /// What lies between the bracket at `open` and its partner.
    pub fn inside(&self, open: usize) -> Span {
        open + 1..self.closing(open).max(open + 1)
    }

    /// The tokens of a span that are in no bracket within it.
    pub fn level(&self, span: Span) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(span.start), |&index| Some(self.after(index)))
            .take_while(move |&index| index < span.end.min(self.tokens.places.len()))
    }

    pub fn find(&self, span: Span, marks: &[&str]) -> Option<usize> {
        self.level(span).find(|&index| marks.contains(&self.text(index)))
    }

    /// The index after the type arguments at `index`, if there are any.
    pub fn after_angles(&self, index: usize) -> usize {
        if self.text(index) != "<" {
            return index;
        }
        let mut depth = 0;
        let mut tokens = self.level(index..self.tokens.places.len()).take_while(|&at| {
            !matches!(self.text(at), ";" | ")" | "]" | "}") && !self.is_at(at, &["<", "<"])
        });
        let close = tokens.find(|&at| {
            let is_arrow = matches!(self.before(at), "=" | "-");
            depth += i32::from(self.text(at) == "<") - i32::from(self.text(at) == ">" && !is_arrow);
            depth == 0
        });
        close.map_or(index, |close| close + 1)
    }

    /// Splits at each `mark` that is outside brackets and type arguments.
    pub fn split(&self, span: Span, mark: &str) -> Vec<Span> {
        let mut parts = Vec::new();
        let (mut start, mut index) = (span.start, span.start);
        while index < span.end {
            if self.text(index) == mark {
                parts.push(start..index);
                start = index + 1;
            }
            index = self.after(index).max(self.after_angles(index));
        }
        parts.push(start..span.end);
        parts.retain(|part| !part.is_empty());
        parts
    }

    /// The part of its line that comes before this token.
    pub fn line_to(&self, index: usize) -> &'a str {
        let previous_break = self.tokens.breaks.get(self.line(index).wrapping_sub(2));
        &self.source[previous_break.map_or(0, |end| end + 1)..self.place(index).start]
    }
}

/// The tokens, with each run of literals between two of them as one more.
fn with_literals<'a>(source: &'a str, plain: Vec<Token<'a>>) -> Vec<Token<'a>> {
    let (mut all, mut gap) = (Vec::new(), 0);
    for token in plain.into_iter().chain([Token { text: "", offset: source.len(), depth: 0 }]) {
        let literal = after_comments(&source[gap..token.offset]);
        let offset = token.offset - literal.len();
        all.extend([Token { text: literal.trim_end(), offset, ..token }, token]);
        gap = token.offset + token.text.len();
    }
    all.retain(|token| !token.text.is_empty());
    all
}

/// For each token, the bracket that closes it, or its own index if it opens nothing.
fn closers(tokens: &[Token]) -> Vec<usize> {
    let mut closers: Vec<usize> = (0..tokens.len()).collect();
    let mut open: Vec<usize> = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let opener = match token.text {
            "(" | "[" | "{" => {
                open.push(index);
                continue;
            }
            ")" => "(",
            "]" => "[",
            "}" => "{",
            _ => continue,
        };
        // Only a brace gives up on the brackets that were left open inside it.
        while opener == "{" && open.pop_if(|last| tokens[*last].text != opener).is_some() {}
        if let Some(partner) = open.pop_if(|last| tokens[*last].text == opener) {
            closers[partner] = index;
        }
    }
    // A file that is still being typed declares what it has so far.
    open.into_iter().for_each(|index| closers[index] = tokens.len());
    closers
}

fn after_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let end = match text.get(..2) {
            Some("//") => "\n",
            Some("/*") => "*/",
            _ => return text,
        };
        text = text[2..].split_once(end).map_or("", |(_, rest)| rest);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commas_in_brackets_type_arguments_and_literals_do_not_split() {
        let code = Code::new(
            "f(Map<A, B> a, /* , */ g(1, 2), \",\", x < y)",
            &Syntax { keeps_literals: true, ..Syntax::C },
        );
        let parts = code.split(code.inside(1), ",");
        let parts: Vec<&str> =
            parts.into_iter().map(|part| &code.source[code.bytes(part)]).collect();
        assert_eq!(parts, ["Map<A, B> a", "g(1, 2)", "\",\"", "x < y"]);
    }

    #[test]
    fn an_arrow_closes_no_type_arguments() {
        let code = Code::new("(a: Map<K, V>, f: F<fn(u8) -> K, V>, b: [u8; 2],)", &Syntax::C);
        let parts = code.split(code.inside(0), ",").into_iter();
        let parts: Vec<String> = parts.map(|part| code.texts(part).concat()).collect();
        assert_eq!(parts, ["a:Map<K,V>", "f:F<fn(u8)->K,V>", "b:[u8;2]"]);
    }

    #[test]
    fn a_group_that_is_left_open_ends_with_the_file() {
        let code = Code::new("a { b { c } }\nd ( e", &Syntax::C);
        assert_eq!((code.closing(1), code.closing(8), code.inside(8)), (6, 10, 9..10));
        assert_eq!((code.line(6), code.line(7), code.depth(4)), (1, 2, 2));
    }

    #[test]
    fn a_stray_bracket_spoils_only_its_own_block() {
        let code = Code::new("{ ( ] } a\n{ b", &Syntax::C);
        let top: Vec<&str> = code.level(code.all()).map(|index| code.text(index)).collect();
        assert_eq!(top, ["{", "a", "{"]);
        assert!(code.starts_line(5) && !code.starts_line(4));
    }
}
