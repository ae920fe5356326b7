//! Splits C or C++ into the lines that its preprocessor sees.

/// One line, with those that a backslash, a comment or a raw string joins to it.
pub struct Line<'a> {
    pub text: &'a str,
    pub number: usize,
    /// Without comments.
    code: String,
}

impl Line<'_> {
    /// A directive's name, and what follows it.
    pub fn directive(&self) -> Option<(&str, &str)> {
        let rest = self.code.trim().strip_prefix('#')?.trim_start();
        let (name, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_alphabetic).count());
        Some((name, rest.trim_start()))
    }
}

pub fn lines(mut source: &str) -> Vec<Line<'_>> {
    let (mut lines, mut number) = (Vec::new(), 1);
    while !source.is_empty() {
        let (mut code, mut at) = (String::new(), 0);
        while at < source.len() && !code.ends_with('\n') {
            let (length, counts) = piece(&source[..at], &source[at..]);
            code += counts;
            at += length;
        }
        let (text, rest) = source.split_at(at);
        lines.push(Line { text, number, code });
        number += text.matches('\n').count();
        source = rest;
    }
    lines
}

/// The length of the comment, literal or character that `rest` starts with, and what it counts as.
fn piece<'a>(before: &str, rest: &'a str) -> (usize, &'a str) {
    let until = |from: usize, end: &str| {
        rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len())
    };
    let first = rest.chars().next().unwrap_or_default();
    // In `1'000` the quote belongs to the number.
    let word = || before.rsplit(|letter: char| !letter.is_alphanumeric() && letter != '\'').next();
    let in_number = || word().is_some_and(|word| word.starts_with(char::is_numeric));
    let length = if rest.starts_with("\\\n") {
        return (2, "");
    } else if rest.starts_with("/*") {
        return (until(2, "*/"), " ");
    } else if rest.starts_with("//") {
        let mut ends = rest.match_indices('\n').map(|(at, _)| at);
        return (ends.find(|&at| !rest[..at].ends_with('\\')).unwrap_or(rest.len()), " ");
    } else if first == '"' && before.ends_with('R') && rest.contains('(') {
        let open = until(0, "(");
        until(open, &format!("){}\"", &rest[1..open - 1]))
    } else if first == '"' || (first == '\'' && !in_number()) {
        let mut escaped = false;
        let end = rest.char_indices().skip(1).find(|&(_, letter)| {
            let ends = !escaped && (letter == first || letter == '\n');
            escaped = !escaped && letter == '\\';
            ends
        });
        end.map_or(rest.len(), |(at, letter)| at + usize::from(letter == first))
    } else {
        first.len_utf8()
    };
    (length, &rest[..length])
}

/// The indices of the `#ifndef` and the `#endif` of a guard around the whole file.
pub fn guard(lines: &[Line]) -> Option<[usize; 2]> {
    let matters =
        |line: &Line| !line.code.trim().is_empty() && line.directive() != Some(("pragma", "once"));
    let mut code = lines.iter().enumerate().filter(|(_, line)| matters(line));
    let (start, first) = code.next()?;
    let ("ifndef", name) = first.directive()? else { return None };
    let ("define", defined) = code.next()?.1.directive()? else { return None };
    let mut depth = 1;
    let (end, last) = code.find(|(_, line)| {
        let directive = line.directive().unwrap_or_default().0;
        depth += i32::from(directive.starts_with("if")) - i32::from(directive == "endif");
        depth == 0 || (depth == 1 && directive.starts_with("el"))
    })?;
    let is_whole = last.directive()?.0 == "endif" && code.next().is_none();
    (is_whole && defined.split_whitespace().next() == Some(name)).then_some([start, end])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_real_directives_are_found_and_no_text_is_lost() {
        let source = "/*\n#include \"a\"\n*/ int n = 1'000; char c = '\"'; // \\\n#include \"b\"\n\
            auto s = R\"x(\n#include \"c\"\n)\")x\"; auto t = \"/*\\\"\";\n # include /* d */ \"e\" // f\n#error it's";
        let lines = lines(source);
        let found: Vec<_> =
            lines.iter().filter_map(|line| Some((line.number, line.directive()?))).collect();
        assert_eq!(found, [(8, ("include", "\"e\"")), (9, ("error", "it's"))]);
        assert_eq!(lines.iter().map(|line| line.text).collect::<String>(), source);
    }

    #[test]
    fn a_guard_holds_the_whole_file() {
        let guarded = |text| guard(&lines(text));
        assert_eq!(
            guarded("// a\n#ifndef A\n#define A 1\n#if B\n#else\n#endif\n#endif\n"),
            Some([1, 6])
        );
        assert_eq!(guarded("#ifndef N\n#define N 5\n#endif\nint a[N];\n"), None);
        assert_eq!(guarded("#ifndef A\n#define A\n#else\n#endif\n"), None);
    }
}
