//! Turns words into a command line and back. On Windows a program gets one string, and splits it itself.

use std::ffi::{OsStr, OsString};
use std::io;
use std::os::windows::ffi::{OsStrExt, OsStringExt};

const QUOTE: u16 = b'"' as u16;
const BACKSLASH: u16 = b'\\' as u16;

/// The line that the C runtime splits into these words.
pub(super) fn for_program(words: &[OsString]) -> OsString {
    words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(OsStr::new(" "))
}

/// Every word is quoted, because MinGW's and Cygwin's runtimes expand wildcards in the others.
fn quoted(word: &OsStr) -> OsString {
    let mut units = vec![QUOTE];
    // Backslashes are doubled only before a quote.
    let double_backslashes = |units: &mut Vec<u16>| {
        let count = units.iter().rev().take_while(|&&unit| unit == BACKSLASH).count();
        units.resize(units.len() + count, BACKSLASH);
    };
    for unit in word.encode_wide() {
        if unit == QUOTE {
            double_backslashes(&mut units);
            units.push(BACKSLASH);
        }
        units.push(unit);
    }
    double_backslashes(&mut units);
    units.push(QUOTE);
    OsString::from_wide(&units)
}

/// The line for `cmd.exe` that runs the batch file `words[0]`. Between quotes, `cmd.exe` takes all
/// characters as text but a few. A word with one of those is refused, because it could run a command.
pub(super) fn for_batch_file(words: &[OsString]) -> io::Result<OsString> {
    let mut line = OsString::from("cmd.exe /d /e:on /v:off /s /c \"");
    for word in words {
        if word.as_encoded_bytes().iter().any(|byte| b"\"%\r\n".contains(byte)) {
            return Err(io::Error::other(format!(
                "a batch file cannot be given {word:?}, which has a quote, a % or a line end"
            )));
        }
        line.push(quoted(word));
        line.push(" ");
    }
    line.push("\"");
    Ok(line)
}

/// The words of a command that the user typed, or `None` if a quote is not closed. Either kind of
/// quote groups words. A backslash is a part of a path, and escapes nothing.
pub fn split_command(line: &str) -> Option<Vec<String>> {
    let (mut words, mut word, mut open_quote) = (Vec::new(), None::<String>, None);
    for letter in line.chars() {
        match (open_quote, letter) {
            (Some(quote), _) if letter == quote => open_quote = None,
            (None, '"' | '\'') => {
                open_quote = Some(letter);
                word.get_or_insert_default();
            }
            (None, ' ' | '\t' | '\r' | '\n') => words.extend(word.take()),
            _ => word.get_or_insert_default().push(letter),
        }
    }
    words.extend(word);
    open_quote.is_none().then_some(words)
}

/// Words as a command to paste into PowerShell. `is_printable` says which characters may stand
/// for themselves on a terminal.
pub fn join_command(words: &[String], is_printable: fn(char) -> bool) -> String {
    let words: Vec<String> = words.iter().map(|word| for_powershell(word, is_printable)).collect();
    // Without the call operator, a quoted first word is only a string.
    let is_quoted = words.first().is_some_and(|first| first.starts_with(['\'', '"']));
    format!("{}{}", if is_quoted { "& " } else { "" }, words.join(" "))
}

fn for_powershell(word: &str, is_printable: fn(char) -> bool) -> String {
    // PowerShell splits a word such as `-a.b` or `-a:b` in two.
    let signs = if word.starts_with('-') { "-_" } else { r"-_./\=+:" };
    if !word.is_empty() && word.chars().all(|at| at.is_alphanumeric() || signs.contains(at)) {
        return word.to_owned();
    }
    if !word.chars().all(is_printable) {
        let unit = |unit: u16| match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii_alphanumeric() => char::from(byte).to_string(),
            _ => format!("$([char]{unit:#x})"),
        };
        return format!("\"{}\"", word.encode_utf16().map(unit).collect::<String>());
    }
    // Typographic quotes end a string too.
    let is_quote = |letter: &char| matches!(letter, '\'' | '\u{2018}'..='\u{201B}');
    let letters = word.chars().flat_map(|letter| [Some(letter), Some(letter).filter(is_quote)]);
    format!("'{}'", letters.flatten().collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backslashes_are_doubled_only_before_a_quote() {
        let words = [r"C:\a b\", r#"say \"x""#, ""].map(OsString::from);
        assert_eq!(for_program(&words), r#""C:\a b\\" "say \\\"x\"" """#);
    }

    #[test]
    fn a_batch_file_gets_no_word_that_could_run_a_command() {
        assert!(for_batch_file(&["a.cmd".into(), "x & y".into()]).is_ok());
        for word in ["\" & calc", "%PATH%", "a\nb"] {
            assert!(for_batch_file(&["a.cmd".into(), word.into()]).is_err(), "{word}");
        }
    }

    #[test]
    fn a_typed_command_keeps_its_backslashes() {
        let words = split_command(r#""C:\My Code\a.exe" .\b '' 'c "d"'"#).unwrap();
        assert_eq!(words, [r"C:\My Code\a.exe", r".\b", "", "c \"d\""]);
        assert_eq!(split_command("a 'b"), None);
    }

    #[test]
    fn a_command_for_powershell_quotes_all_that_it_would_read() {
        let words = [r"C:\My Code\judge.exe", r"a\b.py", "it's $x", "a,b", "-a.b", "a\tb"];
        assert_eq!(
            join_command(&words.map(Into::into), |letter| !letter.is_control()),
            r#"& 'C:\My Code\judge.exe' a\b.py 'it''s $x' 'a,b' '-a.b' "a$([char]0x9)b""#
        );
    }
}
