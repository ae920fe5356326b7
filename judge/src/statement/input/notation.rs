//! Brings TeX, Unicode and full-width forms to one plain notation.

/// Commands that only choose a font or a spacing.
const STYLES: &str =
    "mathrm mathit mathbf mathtt mathsf text textrm texttt textit textbf rm it bf tt \
    boldsymbol underline limits operatorname displaystyle left right quad qquad hspace vspace";
const COMMANDS: [(&str, &str); 13] = [
    ("le leq leqq leqslant", "<="),
    ("ge geq geqq geqslant", ">="),
    ("lt", "<"),
    ("gt", ">"),
    ("ne neq", "!="),
    ("times cdot", "*"),
    ("ldots cdots dots vdots ddots dotsc dotsb", "…"),
    ("vert lvert rvert mid", "|"),
    ("lfloor", "("),
    ("rfloor", ")"),
    ("bmod mod", "%"),
    ("lbrace", "{"),
    ("rbrace", "}"),
];
const SIGNS: [(&str, &str); 14] = [
    ("\u{200b}\u{200c}\u{200d}\u{2060}\u{feff}`", ""),
    ("≤≦⩽", "<="),
    ("≥≧⩾", ">="),
    ("≠", "!="),
    ("×⋅∗", "*"),
    ("−–‐‑", "-"),
    ("‘’′", "'"),
    ("“”", "\""),
    ("、", ","),
    ("。", "."),
    ("⋯‥⋮︙⋱︰", "…"),
    ("〜", "~"),
    ("∈", " in "),
    ("∣", "|"),
];
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿ";
const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₙₘ";

pub fn plain(line: &str) -> String {
    let mut out = String::new();
    let mut script = None;
    for letter in line.chars() {
        let find = |all: &str, plain: &str| {
            plain.chars().nth(all.chars().position(|each| each == letter)?)
        };
        let scripted = find(RAISED, "0123456789-n").map(|each| ('^', each)).or(find(
            LOWERED,
            "0123456789ijknm",
        )
        .map(|each| ('_', each)));
        match (scripted, SIGNS.iter().find(|(signs, _)| signs.contains(letter))) {
            (Some((mark, plain)), _) => {
                out.extend((script != Some(mark)).then_some(mark).into_iter().chain([plain]))
            }
            (_, Some((_, plain))) => out.push_str(plain),
            _ if letter.is_whitespace() => out.push(' '),
            _ if ('！'..='～').contains(&letter) => {
                out.extend(char::from_u32(letter as u32 - 0xfee0))
            }
            _ => out.push(letter),
        }
        script = scripted.map(|(mark, _)| mark);
    }
    without_tex(
        &without_dollars(&out)
            .replace("{,}", ",")
            .replace("\\dfrac", "\\frac")
            .replace("\\,000", ",000")
            .replace("\\not=", "!="),
    )
    .trim()
    .to_owned()
}

/// Drops the dollar signs around TeX. One in quotes, or one alone, is a letter.
fn without_dollars(text: &str) -> String {
    let (mut out, mut rest, mut dropped) = (String::new(), text, 0);
    while let Some(letter) = rest.chars().next() {
        // After a word, the mark is an apostrophe or a prime.
        let opens =
            "'\"".contains(letter) && (out.is_empty() || out.ends_with([' ', '(', '[', '{', ',']));
        let closing = opens.then(|| rest[1..].find(letter)).flatten();
        let (part, after) = rest.split_at(closing.map_or(letter.len_utf8(), |at| at + 2));
        match part {
            "$" => dropped += 1,
            _ => out.push_str(part),
        }
        rest = after;
    }
    if dropped > 1 {
        out
    } else {
        text.to_owned()
    }
}

fn without_tex(text: &str) -> String {
    let mut out = String::new();
    // For each open brace, what its closing one becomes.
    let mut closers: Vec<&str> = Vec::new();
    let mut rest = text;
    while let Some(letter) = rest.chars().next() {
        rest = &rest[letter.len_utf8()..];
        let word = &rest[..rest.bytes().take_while(u8::is_ascii_alphabetic).count()];
        match letter {
            '\\' if STYLES.split(' ').any(|style| style == word) => {
                rest = rest[word.len()..].trim_start_matches(' ');
                if word.ends_with("space") {
                    rest = rest.split_once('}').map_or(rest, |(_, after)| after);
                } else if let Some(inner) = rest.strip_prefix('{') {
                    rest = inner;
                    closers.push("");
                }
                out.push_str(if word.ends_with("quad") || word.ends_with("space") {
                    " "
                } else {
                    ""
                });
            }
            '\\' if rest.starts_with("frac{") => {
                rest = &rest["frac{".len()..];
                out.push_str("((");
                closers.push(")/");
            }
            '\\' if !word.is_empty() => {
                let command =
                    COMMANDS.iter().find(|(names, _)| names.split(' ').any(|name| name == word));
                out.push_str(command.map_or(word, |(_, plain)| plain));
                rest = &rest[word.len()..];
            }
            '\\' if rest.starts_with(['(', ')']) => rest = &rest[1..],
            '\\' if rest.starts_with([',', ';', ' ', '!']) => {
                out.push(' ');
                rest = &rest[1..];
            }
            '\\' if !rest.starts_with(['\'', '"']) => {}
            '{' if rest.starts_with("\\rm")
                || rest.starts_with("\\it")
                || rest.starts_with("\\tt") =>
            {
                closers.push("")
            }
            '{' if out.ends_with(")/") => {
                out.push('(');
                closers.push("))");
            }
            '{' => {
                out.push('{');
                closers.push("}");
            }
            '}' => out.push_str(closers.pop().unwrap_or("}")),
            _ => out.push(letter),
        }
    }
    out
}
