//! Splits a C++ file into the directives that open it and the rest.
//!
//! The opening is precompiled as it stands, with the macros and pragmas that come before each
//! include, so the library means what it would have meant. Whatever might behave differently in
//! a file of its own ends the opening.

use std::fmt::Write;
use std::path::Path;

#[derive(Default, Clone)]
pub struct Opening {
    /// Its directives, one a line, without comments.
    pub text: String,
    /// The names between angle brackets.
    pub includes: Vec<String>,
    /// Where the rest starts.
    end: usize,
    /// What takes its place in the file.
    remainder: String,
    /// Sets again the pragmas that it set, as a precompiled header need not bring them back.
    pragmas: String,
}

impl Opening {
    /// Ends with the last include that only directives come before.
    pub fn of(source: &[u8]) -> Self {
        let (mut found, mut current) = (Self::default(), Self::default());
        let mut depth = 0;
        while let Some((line, length)) = logical_line(&source[current.end..]) {
            let breaks = source[current.end..][..length].iter().filter(|&&byte| byte == b'\n');
            if !line.is_empty() && current.add(&line, &mut depth).is_none() {
                break;
            }
            current.remainder.extend(breaks.map(|_| '\n'));
            current.end += length;
            if depth == 0 && current.includes.len() > found.includes.len() {
                found = current.clone();
            }
        }
        found
    }

    /// `None` for a line that cannot be part of an opening.
    fn add(&mut self, line: &str, depth: &mut usize) -> Option<()> {
        let directive = line.strip_prefix('#')?.trim_start();
        let name_length = directive.bytes().take_while(u8::is_ascii_alphabetic).count();
        let (name, rest) = (&directive[..name_length], directive[name_length..].trim_start());
        // After the whole library, a macro is the solution's own and changes from one to the next.
        let has_library = self.includes.iter().any(|name| name == "bits/stdc++.h");
        let mut line = format!("#{name} {rest}\n");
        match name {
            "include" => self.includes.push(rest.strip_prefix('<')?.strip_suffix('>')?.to_owned()),
            "define" | "undef" if !has_library => {}
            "ifdef" | "ifndef" => *depth += 1,
            "if" if is_settled(rest) => *depth += 1,
            "elif" | "else" if *depth > 0 && is_settled(rest) => {}
            "endif" => *depth = depth.checked_sub(1)?,
            "line" if *depth == 0 => {
                self.remainder += line.trim_end();
                return Some(());
            }
            "pragma" if !has_library => {
                let mut words =
                    rest.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
                match (words.next()?, words.find(|word| !word.is_empty())) {
                    ("GCC", Some("optimize" | "target")) => {
                        let mark = format!("JUDGE_PRAGMA_{}", self.text.len());
                        self.pragmas += &format!("#ifdef {mark}\n{line}#endif\n");
                        line += &format!("#define {mark}\n");
                    }
                    ("comment", Some("linker")) | ("warning", _) => {}
                    _ => return None,
                }
            }
            _ => return None,
        }
        self.text += &line;
        Some(())
    }

    /// The file without its opening. Every line keeps its number, and the file its `name`.
    pub fn rest(&self, source: &[u8], name: &Path) -> Vec<u8> {
        let mut start = format!("{}#line 1 \"", self.pragmas);
        for &byte in name.as_os_str().as_encoded_bytes() {
            match byte {
                b' '..=b'~' if !b"\"\\?".contains(&byte) => start.push(byte.into()),
                _ => drop(write!(start, "\\{byte:03o}")),
            }
        }
        [start.as_bytes(), b"\"\n", self.remainder.as_bytes(), &source[self.end..]].concat()
    }
}

/// Whether a condition has the same value in any file and on any day.
fn is_settled(condition: &str) -> bool {
    !["__has_include", "__INCLUDE_LEVEL__", "__LINE__", "__COUNTER__"]
        .iter()
        .any(|name| condition.contains(name))
}

/// The first line as the preprocessor sees it, and its length in the source. `None` at the end,
/// and for a line that takes more than this to read: a continued one, or one with a raw string.
fn logical_line(source: &[u8]) -> Option<(String, usize)> {
    let (mut line, mut at) = (Vec::new(), 0);
    let mut quote = None;
    loop {
        let rest = &source[at..];
        let length = match (quote, rest) {
            (None, [b'\n', ..]) => break,
            (None, [b'/', b'/', ..]) => memchr::memchr(b'\n', rest)?,
            (None, [b'/', b'*', body @ ..]) => memchr::memmem::find(body, b"*/")? + 4,
            (_, [] | [b'\n' | b'\\', ..] | [b'R', b'"', ..]) => return None,
            (_, [b'\r', next, ..]) if *next != b'\n' => return None,
            (_, [byte, ..]) => {
                let opens_name = *byte == b'<' && line.trim_ascii_end().ends_with(b"include");
                quote = match quote {
                    Some(end) => Some(end).filter(|end| end != byte),
                    None if opens_name => Some(b'>'),
                    None => Some(*byte).filter(|byte| b"\"'".contains(byte)),
                };
                line.push(*byte);
                at += 1;
                continue;
            }
        };
        let comment = &rest[..length];
        // A backslash joins the next line to a comment, or may split the `*/` that ends one.
        let may_join = |part: &[u8]| match part.trim_ascii_end() {
            [.., b'*', b'\\'] => true,
            [.., b'\\'] => comment[1] == b'/',
            part => part.contains(&b'\r'),
        };
        if comment.split(|&byte| byte == b'\n').any(may_join) {
            return None;
        }
        line.push(b' ');
        at += length;
    }
    Some((String::from_utf8(line.trim_ascii().to_vec()).ok()?, at + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn opening(source: &str) -> String {
        Opening::of(source.as_bytes()).text
    }

    #[test]
    fn comments_and_spacing_do_not_tell_two_openings_apart() {
        for source in [
            "#include <bits/stdc++.h>\nint a;",
            "/* by me\n * today */\r\n// A\r\n  #  include<bits/stdc++.h> // all\r\n#define N 5\n#include <map>\n",
        ] {
            assert_eq!(opening(source), "#include <bits/stdc++.h>\n");
        }
    }

    #[test]
    fn what_comes_before_an_include_is_precompiled_with_it() {
        let source = "#ifdef LOCAL\n#define URL \"a//b\"\n#endif \n#include <map>\n";
        assert_eq!(opening(&format!("{source}#define N 5\n")), source);
    }

    #[test]
    fn what_could_change_its_meaning_ends_the_opening() {
        for start in [
            "int y1;",
            "#include \"mine.h\"",
            "#include NAME",
            "#pragma pack(1)",
            "#pragma GCC push_options",
            "#if 0",
            "#endif",
            "#if __has_include(<x>)\n#endif",
            "// joined \\",
            "/* split *\\\n/ int a; /* */",
            "// old line end\rint a;",
            "#define A \\",
            "#define A R\"(\"",
            "/* open",
        ] {
            assert_eq!(opening(&format!("{start}\n#include <map>\n")), "", "{start}");
        }
    }

    #[test]
    fn the_rest_keeps_its_bytes_and_its_line_numbers() {
        let source = b"/* \xB0\n */ #include <map>\n#line 7\n#include <set>\nputs(\"\xB0\");";
        assert_eq!(
            Opening::of(source).rest(source, Path::new("a\"b.cpp")),
            b"#line 1 \"a\\042b.cpp\"\n\n\n#line 7\n\nputs(\"\xB0\");"
        );
    }
}
