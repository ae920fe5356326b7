//! Makes any bytes safe to show: nothing in them can steer the terminal or hide.

use std::fmt::Write;

/// One line. Control characters, invisible ones and bytes that are not UTF-8 become escapes.
pub fn bytes(text: &[u8]) -> String {
    let mut shown = String::with_capacity(text.len());
    for chunk in text.utf8_chunks() {
        for letter in chunk.valid().chars() {
            let _ = match letter {
                ' '..='~' => shown.write_char(letter),
                '\t' | '\r' | '\n' => write!(shown, "{}", letter.escape_default()),
                '\0'..='\x7f' => write!(shown, "\\x{:02x}", u32::from(letter)),
                _ => write!(shown, "{}", letter.escape_debug()),
            };
        }
        for byte in chunk.invalid() {
            let _ = write!(shown, "\\x{byte:02x}");
        }
    }
    shown
}

pub fn line(text: &str) -> String {
    bytes(text.as_bytes())
}

/// A message that may have several lines.
pub fn lines(text: &str) -> String {
    text.lines().map(|text| line(&text.replace('\t', "    "))).collect::<Vec<_>>().join("\n")
}

/// Words as a command that a shell would split into the same words.
pub fn command(words: &[String]) -> String {
    let quote = |word: &String| {
        let is_plain = !word.is_empty()
            && word.chars().all(|letter| letter.is_alphanumeric() || "-_./=+:@,".contains(letter));
        match line(word) {
            shown if shown != *word => {
                let byte = |byte: u8| {
                    if byte.is_ascii_alphanumeric() {
                        char::from(byte).to_string()
                    } else {
                        format!("\\x{byte:02x}")
                    }
                };
                format!("$'{}'", word.bytes().map(byte).collect::<String>())
            }
            shown if is_plain => shown,
            shown => shlex::try_quote(word).map_or(shown, Into::into),
        }
    };
    words.iter().map(quote).collect::<Vec<_>>().join(" ")
}
