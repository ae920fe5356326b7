//! Makes any text safe to show, so that nothing in it can control the terminal.

use std::fmt::Write;

use crate::process::join_command;

/// One line of data. Control characters, unusual spaces, combining marks and bytes that are not
/// UTF-8 become escapes, because they may be the very difference between two outputs.
pub fn bytes(text: &[u8]) -> String {
    let mut shown = String::with_capacity(text.len());
    for chunk in text.utf8_chunks() {
        chunk.valid().chars().for_each(|letter| push_escaped(&mut shown, letter));
        for byte in chunk.invalid() {
            let _ = write!(shown, "\\x{byte:02x}");
        }
    }
    shown
}

fn push_escaped(shown: &mut String, letter: char) {
    let _ = match letter {
        ' '..='~' => shown.write_char(letter),
        '\t' | '\r' | '\n' => write!(shown, "{}", letter.escape_default()),
        '\0'..='\x7f' => write!(shown, "\\x{:02x}", u32::from(letter)),
        _ => write!(shown, "{}", letter.escape_debug()),
    };
}

/// One line of a name or a message. Spaces and combining marks stay, so that a name can be copied.
pub fn line(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        if !letter.is_ascii() && is_harmless(letter) {
            shown.push(letter);
        } else {
            push_escaped(&mut shown, letter);
        }
    }
    shown
}

fn is_harmless(letter: char) -> bool {
    if letter.is_whitespace() {
        return !matches!(letter, '\u{85}' | '\u{2028}' | '\u{2029}');
    }
    // After a base letter, `escape_debug` leaves a combining mark as it is.
    String::from_iter(['a', letter]).escape_debug().count() == 2
}

/// A message that may have several lines.
pub fn lines(text: &str) -> String {
    text.lines().map(|text| line(&text.replace('\t', "    "))).collect::<Vec<_>>().join("\n")
}

/// Words as a command that a shell would split into the same words.
pub fn command(words: &[String]) -> String {
    let is_printable = |letter: char| line(letter.encode_utf8(&mut [0; 4])).chars().eq([letter]);
    join_command(words, is_printable)
}
