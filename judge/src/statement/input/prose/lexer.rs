//! Splits a sentence into pieces: words, arithmetic, quotations and signs.
//!
//! A copied page no longer marks its formulas, so a name is told from a word by its form and by
//! what stands beside it. Korean has one piece for each syllable, since its spacing varies.

use super::grammar;
use super::pieces::{bracketed, is_hangul, run, Class, Piece};

const RELATIONS: [&str; 7] = ["<=", ">=", "!=", "==", "<", ">", "="];
const FUNCTIONS: [&str; 4] = ["min", "max", "abs", "len"];
const DEEPEST: usize = 8;

pub struct Lexer<'a> {
    /// The names of several letters, such as `hp`, that the statement's formulas use.
    pub long_names: &'a [String],
    /// In a Korean sentence, every Latin word is a name.
    pub is_korean: bool,
}

impl Lexer<'_> {
    pub fn pieces(&self, sentence: &str) -> Vec<Piece> {
        let mut pieces: Vec<Piece> = Vec::new();
        let mut rest = sentence;
        loop {
            let is_glued = !rest.starts_with(' ');
            rest = rest.trim_start();
            let Some(first) = rest.chars().next() else { return pieces };
            let last = pieces.last();
            let follows_value = last.is_some_and(|last| last.class == Class::Math || last.is(")"));
            let follows_word = is_glued && last.is_some_and(|last| last.class == Class::Word);
            let is_operand = last.is_some_and(|last| last.class == Class::Relation)
                || pieces.iter().rev().take(2).any(|piece| piece.is("…")) && rest.starts_with("an")
                || first.is_ascii_digit()
                    && last.is_some_and(|last| grammar::precedes_count(&last.word));
            let is_hyphen = first == '-' && (follows_value || follows_word);
            let mut math = String::new();
            let after_math =
                (!is_hyphen).then(|| self.expression(rest, is_operand, 0, &mut math)).flatten();
            let (piece, length) = if let Some(after) = after_math {
                (Piece::new(Class::Math, &math), rest.len() - after.len())
            } else if let Some(length) = quotation(rest).filter(|_| !follows_word) {
                (Piece::new(Class::Quote, &rest[1..length - 1]), length)
            } else if let Some(sign) = RELATIONS.iter().find(|sign| rest.starts_with(**sign)) {
                (Piece::new(Class::Relation, sign), sign.len())
            } else if is_hangul(first) {
                let is_inner = follows_word && last.is_some_and(|last| !last.word.is_ascii());
                (Piece { is_inner, ..Piece::new(Class::Word, &rest[..3]) }, 3)
            } else if first.is_alphabetic() {
                let length = run(rest, |letter| letter.is_alphabetic() && !is_hangul(letter));
                (Piece::new(Class::Word, &rest[..length]), length)
            } else if rest.starts_with("..") {
                (Piece::new(Class::Sign, "…"), run(rest, |letter| letter == '.'))
            } else {
                (Piece::new(Class::Sign, &rest[..first.len_utf8()]), first.len_utf8())
            };
            rest = &rest[length..];
            // `space-separated` and `i-th` are two words each, and `Ann's` is one.
            let joins = is_glued && rest.starts_with(char::is_alphabetic);
            if piece.is("'") && joins && rest.starts_with('s') {
                rest = &rest[1..];
            } else if !(is_hyphen && joins && (follows_word || run(rest, char::is_alphabetic) > 1))
            {
                pieces.push(piece);
            }
        }
    }

    /// Appends the arithmetic that `text` starts with to `out`, without spaces. Returns the rest.
    fn expression<'t>(
        &self,
        text: &'t str,
        is_operand: bool,
        depth: usize,
        out: &mut String,
    ) -> Option<&'t str> {
        let start = out.len();
        let unsigned = text.strip_prefix('-').map(str::trim_start);
        out.extend(unsigned.map(|_| '-'));
        let Some(mut rest) = self.atom(unsigned.unwrap_or(text), is_operand, depth, out) else {
            out.truncate(start);
            return None;
        };
        loop {
            let (end, next) = (out.len(), rest.trim_start());
            let after_number = out.ends_with(|last: char| last.is_ascii_digit());
            let is_factor = next
                .starts_with(|first: char| first.is_ascii_alphabetic() || first == '(')
                && (next.len() == rest.len() && (after_number || out.ends_with(')') || is_operand)
                    || is_operand && next.starts_with('(') && (depth > 0 || out.ends_with(')'))
                    || is_operand
                        && after_number
                        && run(next, char::is_alphabetic) == 1
                        && !next.starts_with("a "));
            let operand = match next.chars().next() {
                Some(sign @ ('+' | '-' | '*' | '/' | '^' | '%')) => {
                    out.push(sign);
                    let operand = next[1..].trim_start();
                    let unsigned = operand.strip_prefix('-').filter(|_| sign == '^');
                    out.extend(unsigned.map(|_| '-'));
                    unsigned.unwrap_or(operand)
                }
                _ if is_factor => {
                    out.push('*');
                    next
                }
                _ => return Some(rest),
            };
            match self.atom(
                operand,
                !out.ends_with(['-', '/']) && (!is_factor || is_operand),
                depth,
                out,
            ) {
                Some(after) => rest = after,
                None => {
                    out.truncate(end);
                    return Some(rest);
                }
            }
        }
    }

    fn atom<'t>(
        &self,
        text: &'t str,
        is_operand: bool,
        depth: usize,
        out: &mut String,
    ) -> Option<&'t str> {
        let first = text.chars().next().filter(|_| depth < DEEPEST)?;
        if first.is_ascii_digit() {
            return Some(number(text, out));
        }
        if let Some(close) = [('(', ')'), ('{', '}'), ('|', '|')]
            .iter()
            .find(|(open, _)| *open == first)
            .map(|&(_, close)| close)
        {
            let is_call = out.ends_with(char::is_alphabetic);
            let mut is_tuple = false;
            let is_inside = is_operand || !out.is_empty();
            out.push(if first == '|' { '|' } else { '(' });
            let mut rest =
                self.expression(text[1..].trim_start(), is_inside, depth + 1, out)?.trim_start();
            while let Some(next) = rest.strip_prefix(',').filter(|_| first == '(') {
                is_tuple = !is_call;
                out.push(',');
                rest = self.expression(next.trim_start(), is_call, depth + 1, out)?.trim_start();
            }
            out.push(if first == '|' { '|' } else { ')' });
            let rest = rest.strip_prefix(close)?;
            // A bracket alone, as in "a dot (0)", is an aside.
            let goes_on = rest.trim_start().starts_with(['*', '/', '^', '+', '<', '>'])
                || rest.starts_with("-th");
            if is_tuple {
                return (is_operand && depth == 0 || rest.trim_start().starts_with("!="))
                    .then_some(rest);
            }
            return (first != '(' || is_inside || goes_on).then_some(rest);
        }
        let (word, mut rest) = text.split_at(run(text, |letter| letter.is_ascii_alphabetic()));
        if FUNCTIONS.contains(&word) && rest.trim_start().starts_with(['(', '{']) {
            let call = rest.trim_start();
            let inner = call.strip_prefix("{(").and_then(|_| Some(call.split_at(bracketed(call)?)));
            out.push_str(word);
            return match inner {
                Some((braced, after)) => {
                    self.atom(&braced[1..], true, depth + 1, out).map(|_| after)
                }
                None => self.atom(call, true, depth + 1, out),
            };
        }
        let mut subscripts = Vec::new();
        while !word.is_empty() {
            let tail = rest.strip_prefix('_').unwrap_or(rest);
            let is_marked = tail.len() < rest.len();
            let length = match tail.chars().next() {
                Some('[') => bracketed(tail),
                Some('{' | '(') if is_marked => bracketed(tail),
                _ if is_marked => Some(run(tail, |letter| letter.is_ascii_alphanumeric())),
                _ => Some(run(tail, |letter| letter.is_ascii_digit())),
            };
            let Some(length) = length.filter(|length| (1..40).contains(length)) else { break };
            let inner = if tail.starts_with(['[', '{', '(']) {
                &tail[1..length - 1]
            } else {
                &tail[..length]
            };
            subscripts.push(inner.replace(' ', ""));
            rest = &tail[length..];
        }
        if word.is_empty() || subscripts.is_empty() && !self.is_name(word, rest, is_operand) {
            return None;
        }
        out.push_str(word);
        if !subscripts.is_empty() {
            out.extend(["_{", &subscripts.join(","), "}"]);
        }
        Some(rest)
    }

    fn is_name(&self, word: &str, rest: &str, is_operand: bool) -> bool {
        let next = rest.trim_start();
        let next_word = &next[..run(next, |letter| letter.is_ascii_alphabetic())];
        let is_compared = RELATIONS.iter().any(|sign| next.starts_with(sign));
        match word {
            _ if rest.starts_with(|letter: char| letter.is_alphabetic() && !is_hangul(letter)) => {
                false
            }
            _ if self.is_korean => word.len() == 1 || !grammar::is_common(word),
            "a" | "A" | "I" if !is_operand => {
                let is_article = next_word.len() > 1 && !grammar::follows_name(next_word)
                    || rest.starts_with(' ')
                        && next.starts_with(|first: char| {
                            first.is_ascii_digit() || "'\"".contains(first)
                        });
                !is_article
            }
            _ if word.len() == 1 => true,
            "an" => is_operand,
            _ => {
                let is_named = is_operand
                    || is_compared
                    || word.len() == 2 && starts_compared_list(next)
                    || word.len() == 2 && word.ends_with(['i', 'j']) && !rest.starts_with('-');
                is_named && !grammar::is_common(word)
                    || self.long_names.iter().any(|name| name == word)
            }
        }
    }
}

/// Whether `text` goes on as in `, vx, vy <= 9`.
fn starts_compared_list(text: &str) -> bool {
    let (list, rest) =
        text.split_at(run(text, |letter| letter.is_ascii_alphabetic() || ", ".contains(letter)));
    list.starts_with(',')
        && rest.starts_with('<')
        && list.split(',').skip(1).all(|name| (1..=2).contains(&name.trim().len()))
}

/// Appends a number such as `200 000` or `1,000.5` to `out` as plain digits. Returns the rest.
fn number<'t>(text: &'t str, out: &mut String) -> &'t str {
    let digits = |text: &str| run(text, |letter| letter.is_ascii_digit());
    let (head, mut rest) = text.split_at(digits(text));
    let may_group = head.len() <= 3 && !head.starts_with('0') && !out.ends_with('^');
    out.push_str(head);
    loop {
        let group = rest.strip_prefix([',', '\'']).unwrap_or(rest.trim_start());
        let group = if group.starts_with(" 000") { &group[1..] } else { group };
        if !may_group || digits(group) != 3 {
            break;
        }
        out.push_str(&group[..3]);
        rest = &group[3..];
    }
    for mark in ['.', 'e'] {
        if let Some(length) = rest.strip_prefix(mark).map(digits).filter(|&length| length > 0) {
            out.push_str(&rest[..=length]);
            rest = &rest[length + 1..];
        }
    }
    rest
}

/// The length of the short quotation that `text` starts with.
pub fn quotation(text: &str) -> Option<usize> {
    let mark = text.chars().next().filter(|mark| "'\"".contains(*mark))?;
    let (end, _) = text.char_indices().skip(2).take(60).find(|&(_, letter)| letter == mark)?;
    let is_apostrophe = mark == '\''
        && (text[1..].starts_with("s ")
            || text[end + 1..].starts_with(|next: char| next.is_ascii_alphabetic() && next != 's'));
    (!is_apostrophe).then_some(end + 1)
}
