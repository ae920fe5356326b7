//! Whether a program may print its output in any letter case.

use std::collections::HashSet;

use super::{find, Match};
use crate::statement::phrases::Phrase;
use crate::statement::sentence::{Section, Sentence};

/// The sentence that frees the case, and whether it covers every word of the outputs. "Print YES in
/// any case" does not cover a string that the program prints after YES.
pub(super) fn read<'a>(sentences: &'a [Sentence], outputs: &[&str]) -> Option<(Match<'a>, bool)> {
    let may_free =
        |each: &Sentence| each.section != Section::Input && !each.says(Phrase::OtherCase);
    let frees_output = |each: &Sentence| each.section == Section::Output && may_free(each);
    let found = find(sentences, Phrase::AnyCase, &may_free)
        .or_else(|| find(sentences, Phrase::AnyCaseOfOutput, &frees_output))?;
    let describing = sentences
        .iter()
        .filter(|each| each.section == Section::Output || each.section == found.sentence.section);
    let named: HashSet<String> = describing.flat_map(|each| words(&each.text)).collect();
    let printed: Vec<String> = outputs.iter().flat_map(|output| words(output)).collect();
    let count = printed.iter().filter(|word| named.contains(*word)).count();
    Some((found, count == 0 || count == printed.len()))
}

/// The words for yes and no, if the sentence that frees the case names them.
pub(super) fn named_words(sentence: &Sentence) -> Vec<String> {
    let is_named = words(&sentence.text).any(|word| word == "yes");
    ["yes", "no"].into_iter().filter(|_| is_named).map(str::to_owned).collect()
}

fn words(text: &str) -> impl Iterator<Item = String> + '_ {
    let words = text.split(|letter: char| !letter.is_ascii_alphabetic());
    words.filter(|word| !word.is_empty()).map(str::to_ascii_lowercase)
}
