//! Gives each character the one form that the readers look for.

const INVISIBLE: [char; 8] =
    ['\u{200B}', '\u{200C}', '\u{2060}', '\u{2061}', '\u{2062}', '\u{2063}', '\u{FEFF}', '\u{AD}'];
const SPACES: [char; 5] = ['\u{A0}', '\u{2005}', '\u{2009}', '\u{202F}', '\u{3000}'];

/// Drops invisible characters, makes all spaces plain, and composes the Korean and Japanese letters
/// that macOS may save in parts.
pub fn normalize(text: &str) -> String {
    let mut normal = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_ascii() {
            normal.push(letter);
        } else if let Some(whole) =
            normal.chars().next_back().and_then(|last| compose(last, letter))
        {
            normal.pop();
            normal.push(whole);
        } else if !INVISIBLE.contains(&letter) {
            normal.push(if SPACES.contains(&letter) { ' ' } else { upright(letter) });
        }
    }
    normal
}

/// Hangul syllables are numbered by their initial, their 21 vowels and their 28 finals.
fn compose(first: char, second: char) -> Option<char> {
    const VOICEABLE: &str =
        "かきくけこさしすせそたちつてとはひふへほカキクケコサシスセソタチツテトハヒフヘホ";
    char::from_u32(match (u32::from(first), u32::from(second)) {
        (initial @ 0x1100..=0x1112, vowel @ 0x1161..=0x1175) => {
            0xAC00 + ((initial - 0x1100) * 21 + vowel - 0x1161) * 28
        }
        (open @ 0xAC00..=0xD7A3, last @ 0x11A8..=0x11C2) if (open - 0xAC00) % 28 == 0 => {
            open + last - 0x11A7
        }
        // A kana is followed by its voiced form, and then by its half-voiced one.
        (kana, sign @ 0x3099..=0x309A) if VOICEABLE.contains(first) => kana + sign - 0x3098,
        _ => return None,
    })
}

/// The plain letter for a mathematical one, such as `N` for `𝑁`.
pub fn upright(letter: char) -> char {
    match u32::from(letter) {
        // Each style has 26 capitals and then 26 small letters.
        code @ 0x1D400..=0x1D6A3 => match ((code - 0x1D400) % 52) as u8 {
            index @ ..26 => char::from(b'A' + index),
            index => char::from(b'a' + index - 26),
        },
        0x210E => 'h',
        _ => letter,
    }
}
