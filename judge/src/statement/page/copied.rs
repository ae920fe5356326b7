//! Repairs the formulas in text that was copied from a browser.
//!
//! KaTeX and MathJax put hidden MathML beside the formula that they draw, and a copy has both. The
//! MathML has a symbol on each line. KaTeX also gives each script a line of its own:
//!
//! ```text
//! 𝑛⏎≤⏎10⏎5⏎n≤10 ⏎5⏎     becomes     n≤10^5
//! ```
//!
//! A sample can look like either, so among the samples only unmistakable forms are repaired.

use super::characters::upright;
use super::marks::{self, Mark};
use super::mathml::group;

/// KaTeX writes this on a line of its own after a subscript or a fraction.
const LOWERED: &str = "\u{200B}";
/// KaTeX draws `≠` as this stroke over `=`.
const STROKE: &str = "\u{E020}";
const MOST_SYMBOLS: usize = 500;

#[derive(Clone, Copy)]
struct Copied<'a> {
    text: &'a str,
    among_samples: bool,
}

pub fn repair(text: &str) -> String {
    let has_italics = text.contains(|letter| upright(letter) != letter);
    if !has_italics && !text.contains(" \n") && !text.contains("\n)") && !text.contains(LOWERED) {
        return text.to_owned();
    }
    let mut lines = Vec::new();
    let (mut among_samples, mut has_samples) = (false, false);
    for text in text.split('\n') {
        match marks::find(text).map(|(mark, _)| mark) {
            Some(Mark::Example | Mark::Table | Mark::SampleInput) => {
                (among_samples, has_samples) = (true, true)
            }
            Some(Mark::Input | Mark::Output) => {
                among_samples |= has_samples || marks::has_button(text) || text.contains(':');
            }
            // A page in two languages starts again, and notes follow the samples.
            Some(Mark::Constraints) => (among_samples, has_samples) = (false, false),
            Some(Mark::Heading) if !text.starts_with(char::is_lowercase) => among_samples = false,
            _ => {}
        }
        lines.push(Copied { text, among_samples });
    }
    let has_both_forms = has_italics || text.contains(LOWERED);
    let joined = join_lines(&lines, has_both_forms);
    let lines: Vec<Copied> = joined
        .iter()
        .map(|(text, among_samples)| Copied { text, among_samples: *among_samples })
        .collect();
    drop_mathml(&lines, has_italics).join("\n")
}

/// Puts scripts, fractions and single symbols back on their line.
fn join_lines(lines: &[Copied], has_both_forms: bool) -> Vec<(String, bool)> {
    let mut joined: Vec<(String, bool)> = Vec::new();
    let mut at = 0;
    while let Some(line) = lines.get(at) {
        let (mut text, among_samples) = (line.text.to_owned(), line.among_samples);
        at += 1;
        while let Some(length) =
            append_script(&mut text, &lines[at..], among_samples).or_else(|| {
                (!has_both_forms && !among_samples)
                    .then(|| append_symbols(&mut text, &lines[at..]))?
            })
        {
            at += length;
        }
        joined.push((text, among_samples));
    }
    joined
}

/// Appends the script that `next` starts with, and the text after it. Returns the number of lines used.
fn append_script(text: &mut String, next: &[Copied], among_samples: bool) -> Option<usize> {
    let line = |at: usize| next.get(at).map(|line| line.text);
    let script = |at: usize| {
        line(at).filter(|text| {
            (1..=40).contains(&text.len()) && !text.contains(' ') && *text != LOWERED
        })
    };
    if line(0)? == STROKE {
        let rest = line(1)?.strip_prefix('=')?;
        text.extend(["≠", rest]);
        return Some(2);
    }
    let first = script(0)?;
    // An editor may have removed the spaces at the ends of lines.
    let base = text.strip_suffix(' ').unwrap_or(text);
    let has_base = base.ends_with(|last: char| last.is_alphanumeric() || ")]|∑∏".contains(last));
    let tail = tail(base);
    let is_power = || {
        let is_marked = text.ends_with(' ') && line(1).is_some_and(|after| after.starts_with(' '));
        let is_bound = base.ends_with("10") && tail.contains(['≤', '<', '×', '⋅']);
        let is_exponent = first.len() <= 2 && first.parse::<u8>().is_ok();
        let is_word = base.chars().rev().take(2).filter(char::is_ascii_lowercase).count() == 2;
        has_base
            && !is_word
            && (is_marked || (is_bound && is_exponent))
            && (!among_samples
                || (base.ends_with(" 10") && tail.contains(char::is_lowercase))
                || tail.contains(['≤', '×', '⋅', '−']))
    };
    // Without that space, `first` could as well be the base of the next line's subscript.
    let has_two_parts = text.ends_with(' ') && line(2) == Some(LOWERED);
    let (written, length) = match script(1) {
        _ if line(1) == Some(LOWERED) && has_base => (format!("_{}", group(first)), 2),
        Some(second) if has_two_parts && has_base => {
            (format!("_{}^{}", group(first), group(second)), 3)
        }
        Some(second) if has_two_parts => (format!("(({second})/({first}))"), 3),
        _ if is_power() => (format!("^{}", group(first)), 1),
        _ => return None,
    };
    text.truncate(base.len());
    text.push_str(&written);
    let after =
        line(length).and_then(|after| after.strip_prefix(' ').or(after.is_empty().then_some("")));
    text.extend(after);
    Some(length + usize::from(after.is_some()))
}

/// Appends a formula that MathJax drew with a symbol on each line in the middle of a sentence, and
/// the text after it. Returns the number of lines used.
fn append_symbols(text: &mut String, next: &[Copied]) -> Option<usize> {
    let symbols = next.iter().map(|line| line.text).take_while(|line| is_symbol(line));
    let symbols: Vec<String> =
        symbols.take(MOST_SYMBOLS * usize::from(is_open(text))).map(str::to_owned).collect();
    let after = next.get(symbols.len())?.text;
    let goes_on = after.starts_with([' ', ')', ',', '.']);
    if !goes_on && symbols.last()? != "." || symbols.is_empty() {
        return None;
    }
    text.extend([with_scripts(&symbols).as_str(), if goes_on { after } else { "" }]);
    Some(symbols.len() + usize::from(goes_on))
}

/// Whether the line stops in the middle of its text, as it does before a formula.
pub(super) fn is_open(text: &str) -> bool {
    let is_label = || {
        text.len() < 100 && marks::find(text).is_some_and(|(_, end)| end >= text.trim_end().len())
    };
    text.ends_with([' ', '(', '（', '、', '“']) && !text.trim_end().is_empty() && !is_label()
}

/// Whether the line could be one symbol, name or number of MathML.
fn is_symbol(line: &str) -> bool {
    let is_number = || line.chars().all(|sign| sign.is_ascii_digit() || ".,".contains(sign));
    let is_name = || line.len() <= 12 && line.chars().all(|letter| letter.is_ascii_alphabetic());
    line.chars().count() == 1 || (!line.is_empty() && (is_number() || is_name()))
}

/// A hash for each character that both forms of a formula have. The forms order a fraction
/// differently, so they are compared by the sums of these.
fn hashes(text: &str) -> impl DoubleEndedIterator<Item = u64> + '_ {
    let is_shared =
        |sign: &char| !sign.is_whitespace() && !"^_{}()/\u{2061}\u{2062}\u{200B}".contains(*sign);
    text.chars().filter(is_shared).map(|sign| u64::from(upright(sign)).pow(3) % 1_000_000_007)
}

/// How many of these lines of MathML spell the same formula as the first characters of `drawn`.
fn repeated<'a>(
    symbols: impl Iterator<Item = &'a str>,
    mut drawn: impl Iterator<Item = u64>,
) -> usize {
    let (mut in_symbols, mut in_drawn, mut longest) = (0, 0, 0);
    for (index, symbol) in symbols.take_while(|line| is_symbol(line)).take(MOST_SYMBOLS).enumerate()
    {
        for hash in hashes(symbol) {
            let Some(other) = drawn.next() else { return longest };
            (in_symbols, in_drawn) = (in_symbols + hash, in_drawn + other);
        }
        if in_symbols == in_drawn && in_drawn > 0 {
            longest = index + 1;
        }
    }
    longest
}

/// Removes the MathML, which KaTeX puts before the drawn formula and MathJax after it, and joins the
/// lines that it broke.
fn drop_mathml(lines: &[Copied], has_italics: bool) -> Vec<String> {
    let is_italic = |text: &str| text.contains(|letter| upright(letter) != letter);
    let mut kept: Vec<String> = Vec::new();
    // The lines before this one hold no MathML.
    let mut settled = 0;
    let mut at = 0;
    while let Some(&Copied { text, among_samples }) = lines.get(at) {
        at += 1;
        let is_sure = |symbols: &[String], before: &str| {
            let is_in_prose = before.ends_with(' ')
                && tail(before)
                    .contains(|letter: char| letter.is_lowercase() || !letter.is_ascii());
            has_italics
                && (!among_samples
                    || is_in_prose
                    || symbols.iter().any(|symbol| !symbol.is_ascii()))
        };
        let count = match has_italics && !is_italic(text) {
            true => repeated(kept[settled..].iter().rev().map(String::as_str), hashes(text)),
            false => 0,
        };
        let start = kept.len() - count;
        let before = start.checked_sub(1).map_or("", |at| kept[at].as_str());
        // Inside MathML, a number may equal the one before it.
        let goes_on = is_symbol(text)
            && text.is_ascii()
            && count > 0
            && is_symbol(before)
            && start > settled
            && !among_samples;
        let is_repeat = count > 0 && !goes_on && is_sure(&kept[start..], before);
        let continues = !among_samples
            && text.starts_with([' ', ')', ',', '.'])
            && before.ends_with(|last: char| !last.is_whitespace());
        let joins = if is_repeat {
            is_open(before)
        } else {
            continues && count == 0 && is_formula_end(before, text)
        };
        kept.truncate(if is_repeat { start } else { kept.len() });
        match kept.last_mut().filter(|_| joins) {
            Some(last) => last.push_str(text),
            None => kept.push(text.to_owned()),
        }
        let following = || lines[at..].iter().map(|line| line.text);
        let count = match has_italics && !is_repeat && !is_symbol(text) && !text.ends_with(' ') {
            true => repeated(following(), hashes(text).rev()),
            false => 0,
        };
        let symbols: Vec<String> = following().take(count).map(str::to_owned).collect();
        if let Some(last) = kept.last_mut().filter(|_| count > 0 && is_sure(&symbols, "")) {
            restore_scripts(last, &symbols);
            at += count;
        }
        if is_repeat || !is_symbol(text) {
            settled = kept.len();
        }
    }
    kept
}

/// The end of a line. Searching only this keeps the time linear as a line grows.
fn tail(text: &str) -> &str {
    &text[text.floor_char_boundary(text.len().saturating_sub(200))..]
}

/// MathJax ends a line after each formula, even before a bracket or a comma.
fn is_formula_end(before: &str, after: &str) -> bool {
    let is_sentence = tail(before)
        .split(' ')
        .filter(|word| word.len() > 2 && word.chars().all(char::is_alphabetic))
        .count()
        > 1;
    // An indented line that starts a sentence or a rule follows a title or another rule.
    let starts_anew = after.strip_prefix(' ').is_some_and(|text| {
        text.starts_with(|first: char| first.is_uppercase() || first.is_ascii_digit())
    });
    is_sentence
        && !starts_anew
        && !before.ends_with(['.', ':'])
        && !after.starts_with("  ")
        && !after.starts_with("..")
}

/// Joins symbols that no longer show which of them are scripts. A number after a number is a power,
/// and a number or an index after a letter is a subscript.
fn with_scripts(symbols: &[String]) -> String {
    let mut formula = String::new();
    let mut before = "";
    for symbol in symbols {
        let is_number = |text: &str| text.starts_with(|first: char| first.is_ascii_digit());
        let is_letter =
            |text: &str| text.chars().count() == 1 && text.starts_with(char::is_alphabetic);
        let is_index =
            is_letter(symbol) && symbol.starts_with(|letter| "ijkn".contains(upright(letter)));
        if is_number(before) && is_number(symbol) && symbol.len() < 3 {
            formula.push('^');
        } else if is_letter(before) && (is_number(symbol) || is_index) {
            formula.push('_');
        }
        formula.push_str(symbol);
        before = symbol;
    }
    formula
}

/// Rewrites the formula that ends `line` from its MathML, in which a script is a symbol of its own.
fn restore_scripts(line: &mut String, symbols: &[String]) {
    let plain: String = symbols.concat().chars().map(upright).collect();
    let drawn =
        line.char_indices().rev().take(plain.chars().count()).last().map_or(0, |(at, _)| at);
    if line[drawn..].chars().map(upright).eq(plain.chars()) {
        line.replace_range(drawn.., &with_scripts(symbols));
    }
}
