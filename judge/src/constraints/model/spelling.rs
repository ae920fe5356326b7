//! Rules on the text of a string as a whole.

use std::fmt;
use std::ops::RangeInclusive;

#[derive(Clone, Debug, PartialEq)]
pub enum Spelling {
    OneOf(Vec<String>),
    /// Any text but this one, which ends the input.
    Except(String),
    /// From the first text to the second. Shorter texts come first, as in a spreadsheet's columns.
    Between(String, String),
    NoLeadingZero,
    /// No space at either end.
    Trimmed,
    SingleSpaces,
    /// Round brackets that pair up.
    Balanced,
    Palindrome,
    /// A formatted string, such as a time or a date: these fields, one after another.
    Fields(Vec<Field>),
}

/// One part of a formatted string.
#[derive(Clone, Debug, PartialEq)]
pub enum Field {
    /// One of these words. Fixed text, such as `:`, is a list of one word.
    Word(Vec<String>),
    /// A number, padded with zeros to `width` digits. Generated inputs stay within `made`.
    Number {
        allowed: RangeInclusive<u32>,
        made: RangeInclusive<u32>,
        width: usize,
    },
    Letters {
        alphabet: Vec<char>,
        length: RangeInclusive<usize>,
    },
}

impl Spelling {
    /// Whether the rule itself generates the string, so that it needs no length or alphabet.
    pub fn makes_whole_text(&self) -> bool {
        matches!(self, Self::OneOf(_) | Self::Fields(_))
    }

    pub fn allows(&self, text: &str) -> bool {
        match self {
            Self::OneOf(words) => words.iter().any(|word| word == text),
            Self::Except(word) => word != text,
            Self::Between(first, last) => {
                ((first.len(), &**first)..=(last.len(), &**last)).contains(&(text.len(), text))
            }
            Self::NoLeadingZero => text == "0" || !text.starts_with('0'),
            Self::Trimmed => !text.starts_with(' ') && !text.ends_with(' '),
            Self::SingleSpaces => !text.contains("  ") && Self::Trimmed.allows(text),
            Self::Balanced => {
                let step = |open: usize, letter| match letter {
                    '(' => Some(open + 1),
                    ')' => open.checked_sub(1),
                    _ => None,
                };
                text.chars().try_fold(0, step) == Some(0)
            }
            Self::Palindrome => text.chars().eq(text.chars().rev()),
            Self::Fields(fields) => {
                let ends = fields.iter().fold(vec![0], |starts, field| {
                    let ends_from = |&at: &usize| {
                        field.lengths(&text[at..]).into_iter().map(move |length| at + length)
                    };
                    let mut ends: Vec<_> = starts.iter().flat_map(ends_from).collect();
                    ends.sort_unstable();
                    ends.dedup();
                    ends
                });
                ends.contains(&text.len())
            }
        }
    }
}

impl Field {
    pub fn number(allowed: RangeInclusive<u32>, width: usize) -> Self {
        Self::Number { made: allowed.clone(), allowed, width }
    }

    /// The lengths, in bytes, of the prefixes of `text` that this field accepts.
    fn lengths(&self, text: &str) -> Vec<usize> {
        match self {
            Self::Word(words) => {
                words.iter().filter(|word| text.starts_with(*word)).map(String::len).collect()
            }
            Self::Number { allowed, width, .. } => {
                let is_number = |digits: &str| {
                    digits.parse().is_ok_and(|number: u32| {
                        allowed.contains(&number) && format!("{number:0width$}") == digits
                    })
                };
                (1..=10).filter(|&length| text.get(..length).is_some_and(is_number)).collect()
            }
            Self::Letters { alphabet, length } => {
                let letters =
                    text.char_indices().take_while(|(_, letter)| alphabet.contains(letter));
                let ends =
                    [0].into_iter().chain(letters.map(|(at, letter)| at + letter.len_utf8()));
                ends.take(length.end() + 1).skip(*length.start()).collect()
            }
        }
    }
}

impl fmt::Display for Field {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Word(words) if words.len() == 1 => formatter.write_str(&words[0]),
            Self::Word(words) => write!(formatter, "{{{}}}", words.join("|")),
            Self::Number { allowed, width, .. } => {
                write!(formatter, "{{{:0width$}..{:0width$}}}", allowed.start(), allowed.end())
            }
            Self::Letters { alphabet, length } => {
                let runs =
                    alphabet.chunk_by(|&a, &b| a as u32 + 1 == b as u32).map(|run| match run {
                        [first, _, .., last] => format!("{first}-{last}"),
                        _ => run.iter().collect(),
                    });
                write!(
                    formatter,
                    "{{{}:{}..{}}}",
                    runs.collect::<String>(),
                    length.start(),
                    length.end()
                )
            }
        }
    }
}
