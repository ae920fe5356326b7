//! The words by which a page is read, from one data file for each human language.
//!
//! `english.txt` explains the format, and what each [`Phrase`] means.

use std::sync::LazyLock;

/// English comes first, so that text in ASCII can skip the other files.
const FILES: [(&str, &str); 5] = [
    ("english.txt", include_str!("english.txt")),
    ("japanese.txt", include_str!("japanese.txt")),
    ("korean.txt", include_str!("korean.txt")),
    ("russian.txt", include_str!("russian.txt")),
    ("chinese.txt", include_str!("chinese.txt")),
];

macro_rules! phrases {
    ($($name:ident)*) => {
        /// One meaning, which has a section of this name in the data files.
        #[derive(Clone, Copy, PartialEq)]
        pub enum Phrase { $($name),* }
        const ALL: &[(Phrase, &str)] = &[$((Phrase::$name, stringify!($name))),*];
    };
}

phrases! {
    SampleInputLabel SampleOutputLabel InputLabel OutputLabel ExpectedLabel ExampleLabel TableLabel
    ExplanationLabel ConstraintsLabel HeadingLabel AppendixLabel FollowUpLabel FooterLabel Button
    AnswerColumn TimeLimit MemoryLimit Seconds NoExtraTime Abbreviation Numeral CommonWord BlankLines
    FooterStart PanelHeading PanelArguments PanelOutput PanelAnswer PanelLog EmptyOutput DemandedPrefix
    AnyOrder OtherOrder AnswerInAnyOrder OrderCondition Tie SortedAnswer SortedByKey InnerOrderOnly Request
    UnorderedGroup BeforeFields WordGroup Edge Undirected OrderedInside AsksForAll AsksForSome NamesAnOrder
    AboutAnswer NeedNot Sorted OrderIsIrrelevant OrderInClause
    AllowedError Judged AboutData AbsoluteError RelativeError LeastDecimals Rounded
    AnyCase AnyCaseOfOutput OtherCase AnySpacing
    SeveralAnswers OneAnswerAfterAll AnyOfThem AlsoRight OneOfSeveral EitherAnswer SingleValue
    BestOverChoices Construction ToTheReader Command Determined MayNotExist PicksOne YesOrNo SpecialJudge
    Random Interactive HiddenApi HiddenStructure InPlace Returns ReturnsNothing
    ReturnsNodes ReturnsValues
}

/// One line of a data file.
pub struct Pattern {
    pub text: &'static str,
    pub file: &'static str,
}

static PATTERNS: LazyLock<Vec<Vec<Pattern>>> = LazyLock::new(|| {
    let mut patterns: Vec<Vec<Pattern>> = ALL.iter().map(|_| Vec::new()).collect();
    for (file, phrase, text) in entries().filter(|(.., text)| !text.starts_with("> ")) {
        patterns[phrase as usize].push(Pattern { text, file });
    }
    patterns
});

/// Each pattern and each example of the data files, with its file and its section.
pub fn entries() -> impl Iterator<Item = (&'static str, Phrase, &'static str)> {
    FILES.into_iter().flat_map(|(file, text)| {
        let mut section = None;
        text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).filter_map(
            move |line| {
                let Some(name) = line.strip_prefix('[').and_then(|name| name.strip_suffix(']'))
                else {
                    return Some((file, section?, line));
                };
                let known = ALL.iter().find(|(_, known)| *known == name);
                section = Some(known.expect("each section is named for a `Phrase`").0);
                None
            },
        )
    })
}

impl Phrase {
    pub fn name(self) -> &'static str {
        ALL[self as usize].1
    }

    /// The patterns that could match a text, which is all in ASCII or is not.
    pub fn patterns(self, is_ascii: bool) -> impl Iterator<Item = &'static Pattern> {
        PATTERNS[self as usize].iter().take_while(move |each| !is_ascii || each.file == FILES[0].0)
    }

    /// The words of a section that is a plain list, in all languages.
    pub fn words(self) -> impl Iterator<Item = &'static str> {
        self.patterns(false).flat_map(|pattern| pattern.text.split('|'))
    }

    /// Whether the text starts with one of those words. ASCII letters may be in any case.
    pub fn starts(self, text: &str) -> bool {
        self.words().any(|word| {
            text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
        })
    }

    /// Whether the text is one of those words, in any letter case.
    pub fn lists(self, text: &str) -> bool {
        self.words()
            .any(|word| word.len() == text.len() && text.chars().map(lower).eq(word.chars()))
    }
}

/// The letter as the data files write it.
pub fn lower(letter: char) -> char {
    letter.to_lowercase().next().unwrap_or(letter)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_phrase_has_a_pattern_in_lower_case() {
        for (phrase, name) in ALL {
            assert!(phrase.words().next().is_some(), "{name} has no pattern");
            for word in phrase.words() {
                assert!(!word.is_empty() && word == word.to_lowercase(), "{name}: `{word}`");
            }
        }
    }
}
