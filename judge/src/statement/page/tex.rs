//! Turns the TeX source of a statement, as problem packages hold it, into Markdown.
//!
//! Only the structure changes here. Formulas stay in TeX, which later steps read in any page.

/// A line that starts with one of these commands has none of the statement's text.
const LAYOUT_COMMANDS: [&str; 6] =
    ["\\begin", "\\end", "\\includegraphics", "\\illustration", "\\centering", "\\label"];
const HEADINGS: [&str; 4] = ["\\problemname{", "\\section*{", "\\section{", "\\subsection*{"];
const PUNCTUATION: [(&str, &str); 7] = [
    ("``", "\""),
    ("''", "\""),
    ("`", "'"),
    ("---", " — "),
    ("--", " — "),
    ("~", " "),
    ("\\\\", " "),
];

pub fn is_tex(text: &str) -> bool {
    text.lines().any(|line| heading(line.trim()).is_some())
}

fn heading(line: &str) -> Option<(&str, &str)> {
    HEADINGS.iter().find_map(|command| line.strip_prefix(command))?.split_once('}')
}

/// A paragraph or a list item becomes one line.
pub fn to_markdown(text: &str) -> String {
    let mut out = String::new();
    for line in text.lines().map(str::trim).filter(|line| !line.starts_with('%')) {
        let comment = line.match_indices('%').find(|&(at, _)| !line[..at].ends_with('\\'));
        let line = comment.map_or(line, |(at, _)| &line[..at]);
        let line =
            PUNCTUATION.iter().fold(line.to_owned(), |line, (tex, plain)| line.replace(tex, plain));
        if let Some((title, rest)) = heading(&line) {
            out.extend(["\n\n## ", title, "\n\n", rest]);
        } else if let Some(item) = line.strip_prefix("\\item") {
            out.extend(["\n- ", item.trim_start(), " "]);
        } else if line.is_empty() || LAYOUT_COMMANDS.iter().any(|command| line.starts_with(command))
        {
            out.push_str("\n\n");
        } else {
            out.extend([line.trim_start_matches("\\noindent"), " "]);
        }
    }
    out
}
