//! Gathers the characters that each string may have. A statement often spreads them over several
//! sentences, as in "`.` is a free cell. `#` is a wall."

use std::collections::BTreeSet;

use super::role::{Role, Tag};
use super::values::Value;
use crate::statement::input::picture::Guess;
use crate::statement::input::promises::{Claim, Promise, Quality};

#[derive(Clone, Default)]
struct Alphabet {
    /// From phrases such as "lowercase letters".
    classes: Vec<BTreeSet<char>>,
    listed: BTreeSet<char>,
    /// Whole words, as in `"add"` or `"remove"`.
    words: Vec<String>,
    sentences: Vec<usize>,
    is_from_story: bool,
}

#[derive(Default)]
pub struct Alphabets {
    of_values: Vec<Alphabet>,
    /// The sentence being read.
    pub sentence: usize,
    /// The story only gives an alphabet to a string that has none.
    pub is_in_story: bool,
}

/// The characters of ranges such as `a-z0-9`.
fn expand(ranges: &str) -> BTreeSet<char> {
    let (letters, mut all) =
        (Vec::from_iter(ranges.replace("space", " ").chars()), BTreeSet::new());
    let mut rest = &letters[..];
    while let [first, '-', last, after @ ..] | [first @ last, after @ ..] = rest {
        all.extend((*first..=*last).take(128));
        rest = after;
    }
    all
}

impl Alphabets {
    /// Adds the characters that `tags` lists to the topic, or else to the latest string before it.
    /// Returns whether there were any.
    pub fn add(&mut self, values: &[Value], topic: &[usize], tags: &[Tag]) -> bool {
        self.of_values.resize(values.len(), Alphabet::default());
        let mut holders: Vec<_> =
            topic.iter().copied().filter(|&id| values[id].has_letters()).collect();
        if holders.is_empty()
            && tags.iter().any(|tag| matches!(tag.role, Role::Quote | Role::Explains))
        {
            holders.extend(
                (0..values.len())
                    .rfind(|&id| values[id].has_letters() && values[id].sentence <= self.sentence),
            );
        }
        let lists = tags.iter().any(|tag| {
            matches!(tag.role, Role::Consists | Role::Explains | Role::If | Role::Letters)
                || tag.text == "char"
        });
        let mut is_found = false;
        for id in holders {
            let (alphabet, value) = (&mut self.of_values[id], &values[id]);
            if self.is_in_story && !alphabet.sentences.is_empty() && !alphabet.is_from_story {
                continue;
            }
            let mut is_added = false;
            for tag in tags {
                let is_sign = matches!(tag.role, Role::Gloss | Role::Break | Role::Cue);
                let letter = if is_sign { &tag.word } else { &tag.text }.parse::<char>().ok();
                match (tag.role, letter) {
                    (Role::Letters, _) => alphabet.classes.push(expand(&tag.text)),
                    (Role::Quote, Some(letter)) => _ = alphabet.listed.insert(letter),
                    (Role::Quote, None)
                        if value.place.words.contains(&tag.text)
                            || !alphabet.words.is_empty()
                            || value.place.words.is_empty() =>
                    {
                        alphabet.words.push(tag.text.clone())
                    }
                    // A copied page loses the type face that set a character apart.
                    (
                        Role::Math
                        | Role::Count
                        | Role::Sign
                        | Role::Gloss
                        | Role::Break
                        | Role::Cue,
                        Some(letter),
                    ) if lists
                        && tag.text != value.key
                        && (value.place.letters.contains(&letter)
                            || value.place.letters.is_empty()
                                && tag.role == Role::Math
                                && !letter.is_lowercase())
                        && (!letter.is_alphanumeric()
                            || tag.role == Role::Math
                                && !values.iter().any(|value| value.key == tag.text)
                                && tags.iter().filter(|tag| tag.role == Role::Math).count()
                                    > 1
                            || alphabet.classes.is_empty()) =>
                    {
                        _ = alphabet.listed.insert(letter)
                    }
                    _ => continue,
                }
                is_added = true;
            }
            alphabet.sentences.extend(is_added.then_some(self.sentence));
            alphabet.is_from_story |= is_added && self.is_in_story;
            is_found |= is_added;
        }
        is_found
    }

    /// The rule for each string, with each sentence that it comes from.
    pub fn rules(&self, values: &[Value]) -> Vec<(usize, Promise)> {
        let mut rules = Vec::new();
        for (Alphabet { classes, listed, words, sentences, is_from_story }, value) in
            self.of_values.iter().zip(values)
        {
            // "The letters 'a' and 'b'" means only those, and "letters, all lowercase" only these.
            let is_narrowed = |class: &BTreeSet<char>| {
                let parts: BTreeSet<_> = classes
                    .iter()
                    .filter(|other| other.len() < class.len())
                    .flatten()
                    .chain(listed)
                    .copied()
                    .collect();
                let seen = value.place.letters.iter().filter(|letter| class.contains(letter));
                let is_shown = seen.clone().count() > 0
                    || value.place.letters.is_empty() && classes.len() > 1
                    || class.len() < 20;
                is_shown
                    && parts.iter().any(|letter| class.contains(letter))
                    && seen.clone().all(|letter| parts.contains(letter))
            };
            let mut letters: BTreeSet<_> = classes
                .iter()
                .filter(|class| !is_narrowed(class))
                .flatten()
                .chain(listed)
                .copied()
                .collect();
            if classes.is_empty() {
                letters.extend(&value.place.letters);
            }
            // A page may have a Cyrillic letter where the input has the Latin one of that shape.
            if !value.place.letters.is_empty() && value.place.letters.iter().all(char::is_ascii) {
                letters.retain(char::is_ascii);
            }
            if value.kind != Some(Guess::Line) && !value.place.words.is_empty() {
                letters.remove(&' ');
            }
            let is_choice = !words.is_empty()
                && listed.is_empty()
                && classes.is_empty()
                && value.place.words.iter().all(|word| words.contains(word));
            let rule = match is_choice {
                true => Promise::Stated(Claim::of(&value.name, Quality::Word(words.clone()))),
                false if !words.is_empty() && classes.is_empty() || letters.is_empty() => {
                    Promise::Unknown
                }
                false
                    if *is_from_story
                        && !value.place.letters.iter().all(|letter| letters.contains(letter)) =>
                {
                    continue
                }
                false => {
                    let name = value.name.replace("[i]", "").replace("[j]", "");
                    Promise::Stated(Claim::of(
                        &name,
                        Quality::Letters(letters.into_iter().collect()),
                    ))
                }
            };
            rules.extend(sentences.iter().map(|&sentence| (sentence, rule.clone())));
        }
        rules
    }
}
