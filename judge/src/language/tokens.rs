//! Splits source code into words and marks, leaving out comments and literals.

/// What tells a language's comments and literals from its code.
pub struct Syntax {
    pub line_comment: &'static str,
    /// Block comments and literals that have no escapes: what opens each, and what closes it.
    pub raw_spans: &'static [(&'static str, &'static str)],
    /// The length of the comment or literal that a text starts with, if it is of a kind whose
    /// end is not a fixed mark.
    pub measured_span: fn(&str) -> Option<usize>,
    pub strings_span_lines: bool,
    /// `'a` is a name, not the start of a character.
    pub has_lifetimes: bool,
    /// `1'000'000` is one number.
    pub has_digit_quotes: bool,
    /// Where a value is expected, a slash starts a regular expression.
    pub has_regexes: bool,
    /// Its reader needs literals as tokens, to see where an expression ends.
    pub keeps_literals: bool,
    /// A method is always called through an object, as in `self.find()`.
    pub methods_need_receiver: bool,
}

impl Syntax {
    pub const C: Self = Self {
        line_comment: "//",
        raw_spans: &[("/*", "*/")],
        measured_span: |_| None,
        strings_span_lines: false,
        has_lifetimes: false,
        has_digit_quotes: false,
        has_regexes: false,
        keeps_literals: false,
        methods_need_receiver: false,
    };
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    pub offset: usize,
    /// How many braces are open around it.
    pub depth: usize,
}

pub fn is_word(text: &str) -> bool {
    text.starts_with(in_word)
}

fn in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == '$'
}

pub fn tokens<'a>(source: &'a str, syntax: &Syntax) -> Vec<Token<'a>> {
    scan(source, syntax, &mut |_, _| ())
}

/// The offset and the content of each string literal.
pub fn strings<'a>(source: &'a str, syntax: &Syntax) -> Vec<(usize, &'a str)> {
    let mut found = Vec::new();
    scan(source, syntax, &mut |offset, text| {
        if let Some(quote) = text.chars().next().filter(|first| "\"'`".contains(*first)) {
            found.push((offset, text.trim_matches(quote)));
        }
    });
    found
}

/// Returns the tokens, and gives each comment and literal to `skip`.
fn scan<'a>(
    source: &'a str,
    syntax: &Syntax,
    skip: &mut dyn FnMut(usize, &'a str),
) -> Vec<Token<'a>> {
    let mut tokens = Vec::new();
    let (mut offset, mut depth) = (0, 0_usize);
    while let Some(first) = source[offset..].chars().next() {
        let rest = &source[offset..];
        let expects_value = syntax.has_regexes
            && tokens.last().is_none_or(|last: &Token| {
                "( , = : [ ! & | ? { ; > return".split(' ').any(|mark| mark == last.text)
            });
        if let Some(length) = skipped(rest, syntax, expects_value) {
            skip(offset, &rest[..length]);
            offset += length;
            continue;
        }
        let word = rest.find(|letter| !in_word(letter)).unwrap_or(rest.len());
        let mut length = word.max(first.len_utf8());
        if first.is_ascii_digit() && syntax.has_digit_quotes {
            length = rest.find(|letter| !in_word(letter) && letter != '\'').unwrap_or(rest.len());
        }
        depth = depth.saturating_sub(usize::from(first == '}'));
        if !first.is_whitespace() {
            tokens.push(Token { text: &rest[..length], offset, depth });
        }
        depth += usize::from(first == '{');
        offset += length;
    }
    tokens
}

/// The length of the comment or literal that `rest` starts with.
fn skipped(rest: &str, syntax: &Syntax, expects_value: bool) -> Option<usize> {
    let until = |from: usize, end: &str| {
        Some(rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len()))
    };
    if rest.starts_with(syntax.line_comment) {
        return until(0, "\n");
    }
    if let Some(length) = (syntax.measured_span)(rest) {
        return Some(length);
    }
    if let Some((open, close)) = syntax.raw_spans.iter().find(|(open, _)| rest.starts_with(open)) {
        return until(open.len(), close);
    }
    let is_lifetime =
        || rest.starts_with('\'') && !rest.starts_with("'\\") && rest.chars().nth(2) != Some('\'');
    if syntax.has_lifetimes && is_lifetime() {
        return None;
    }
    let quote = rest
        .chars()
        .next()
        .filter(|&first| first == '"' || first == '\'' || (first == '/' && expects_value))?;
    let mut letters = rest.char_indices().skip(1);
    while let Some((at, letter)) = letters.next() {
        if letter == quote || (letter == '\n' && !syntax.strings_span_lines) {
            return Some(at + 1);
        } else if letter == '\\' {
            letters.next();
        }
    }
    Some(rest.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::{cpp::Cpp, rust::Rust, Language, LANGUAGES};

    fn words(language: &dyn Language, text: &str) -> String {
        let found: Vec<&str> =
            tokens(text, language.syntax()).iter().map(|token| token.text).collect();
        found.join(" ")
    }

    #[test]
    fn comments_and_literals_are_left_out() {
        let cpp = r#"a /* { */ '\'' "\"{" 1'000 R"x()" { )x" b // {"#;
        assert_eq!(words(&Cpp, cpp), "a 1'000 b");
        let rust = r###"&'a b'{' r"\" c /* /* */ { */ br##"a"#{"## r#d '한' "two
            lines" e"###;
        assert_eq!(words(&Rust, rust), "& ' a b c r # d e");
    }

    #[test]
    fn an_unclosed_string_ends_with_its_line_where_strings_cannot_span_lines() {
        assert_eq!(words(&Cpp, "#error don't\nint a;"), "# error don int a ;");
    }

    #[test]
    fn a_brace_is_as_deep_as_what_surrounds_it() {
        let found = tokens("} a { b { c } }", &Syntax::C);
        assert_eq!(
            found.iter().map(|token| token.depth).collect::<Vec<_>>(),
            [0, 0, 0, 1, 1, 2, 1, 0]
        );
    }

    #[test]
    fn the_tokens_of_any_text_are_parts_of_it_in_order() {
        let pieces = [
            "\"", "'", "`", "\\", "/", "*", "#", "{", "}", "(", ")", "\n", " ", "r", "R", "b", "1",
            "é", "한", "$",
        ];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let text: String =
                (0..random.usize(..24)).filter_map(|_| random.choice(pieces)).collect();
            for language in LANGUAGES {
                let mut end = 0;
                for token in tokens(&text, language.syntax()) {
                    assert!(token.offset >= end && !token.text.trim().is_empty(), "{text:?}");
                    assert!(text[token.offset..].starts_with(token.text), "{text:?}");
                    end = token.offset + token.text.len();
                }
            }
        }
    }
}
