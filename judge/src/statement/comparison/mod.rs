//! Decides from a statement's wording how answers are compared, and what a mismatch can prove.
//!
//! A phrase relaxes the comparison only for the thing that it speaks of, and only if the examples'
//! answers are of that type. Where the comparison cannot be that precise, it stays strict, and a
//! [`Doubt`] makes the mismatch a JE.

mod answers;
mod letter_case;
mod order;
mod several;
mod tolerance;

use self::answers::Answers;
use self::order::{Freedom, Reading};
pub use self::tolerance::Tolerance;
use super::phrases::Phrase;
use super::sentence::{Section, Sentence};
use super::Example;
use crate::interface::Order;
use crate::model::{Comparison, Doubt, Site};

const WITHIN_TOLERANCE: &str = "Real numbers are compared with a tolerance";

#[derive(Debug, Default)]
pub struct Comparing {
    pub order: Freedom,
    pub tolerance: Option<Tolerance>,
    pub any_case: bool,
    /// The words that may be in any letter case, where the others may not.
    pub caseless_words: Vec<String>,
    /// The comparison before any tolerance, order or letter case is allowed for.
    usual: Comparison,
    /// The function changes its argument, and returns nothing.
    pub in_place: bool,
    /// The function returns a linked list or a tree, which the examples write as an array.
    pub returns_nodes: bool,
    /// With the sentence that raises it.
    pub doubt: Option<(Doubt, String)>,
    /// For each phrase that took effect, a sentence that says how, and quotes the statement.
    pub evidence: Vec<String>,
}

/// A sentence, and the phrase for which it was chosen.
#[derive(Clone, Copy)]
struct Match<'a> {
    sentence: &'a Sentence,
    phrase: Phrase,
}

impl Match<'_> {
    fn quote(self) -> String {
        const LONGEST: usize = 160;
        let text = &self.sentence.text;
        text.char_indices()
            .nth(LONGEST)
            .map_or(text.clone(), |(end, _)| format!("{}…", &text[..end]))
    }
}

/// A sentence that has the phrase and passes the test. A whole sentence is preferred to a title.
fn find<'a>(
    sentences: &'a [Sentence],
    phrase: Phrase,
    test: &dyn Fn(&Sentence) -> bool,
) -> Option<Match<'a>> {
    let found = sentences.iter().filter(|sentence| sentence.says(phrase) && test(sentence));
    let sentence = found.min_by_key(|sentence| !sentence.text.ends_with(['.', ':']))?;
    Some(Match { sentence, phrase })
}

fn find_any(sentences: &[Sentence], phrase: Phrase) -> Option<Match<'_>> {
    find(sentences, phrase, &|_| true)
}

/// The sentences before the first example.
fn legend(sentences: &[Sentence]) -> &[Sentence] {
    &sentences[..sentences.partition_point(|sentence| sentence.precedes_examples)]
}

impl Comparing {
    /// A site's labels stand beside the title, so only a copy that `has_title` shows them.
    pub fn for_program(
        sentences: &[Sentence],
        examples: &[Example],
        site: Option<&Site>,
        has_title: bool,
    ) -> Self {
        let outputs: Vec<&str> = examples.iter().map(|example| example.output.as_str()).collect();
        let mut read = Self { usual: Site::comparison(site, &outputs), ..Self::default() };
        if let Some(found) =
            find(sentences, Phrase::AnySpacing, &|each| each.section == Section::Output)
        {
            read.usual = Comparison::TOKENS;
            read.cite("Any spacing is accepted", found);
        }
        if let Some((tolerance, found)) = tolerance::of_program(sentences, &outputs) {
            read.tolerance = Some(tolerance);
            read.cite(WITHIN_TOLERANCE, found);
        }
        read.raise(Doubt::Interactive, find_any(sentences, Phrase::Interactive));
        let has_tolerance = read.tolerance.is_some();
        read.raise(Doubt::SeveralAnswers, several::of_program(sentences, &outputs, has_tolerance));
        if !site.is_some_and(|site| site.page.labels_checkers && has_title) && !has_tolerance {
            read.raise(Doubt::Construction, several::construction(sentences, &outputs));
        }
        match letter_case::read(sentences, &outputs) {
            Some((found, true)) => {
                read.any_case = true;
                read.cite("Any letter case is accepted", found);
            }
            Some((found, false)) => {
                read.caseless_words = letter_case::named_words(found.sentence);
                if !read.caseless_words.is_empty() {
                    read.cite("YES and NO are accepted in any letter case", found);
                }
                read.raise(Doubt::LetterCase, Some(found));
            }
            None => {}
        }
        read
    }

    pub fn for_function(sentences: &[Sentence], examples: &[Example]) -> Self {
        let (legend, answers) = (legend(sentences), Answers::of(examples));
        let mut read = Self { in_place: is_in_place(legend), ..Self::default() };
        let nodes = find(legend, Phrase::ReturnsNodes, &|each| !each.says(Phrase::ReturnsValues));
        read.returns_nodes = nodes.is_some();
        let reading = order::read(sentences, &answers);
        if let Reading::Free(freedom, found) = reading {
            read.order = freedom;
            read.cite("Any order is accepted", found);
        }
        if let Some((tolerance, found)) = tolerance::of_function(sentences, &answers.texts) {
            read.tolerance = Some(tolerance);
            found.into_iter().for_each(|found| read.cite(WITHIN_TOLERANCE, found));
        }
        let hidden = find_any(legend, Phrase::HiddenApi).or(find_any(legend, Phrase::Interactive));
        read.raise(Doubt::HiddenApi, hidden);
        read.raise(Doubt::Random, find(legend, Phrase::Random, &|_| answers.are_of_class));
        // Where ties may move, another answer in an explanation is only an example of that.
        let is_partly_free = matches!(reading, Reading::PartlyFree(_));
        let searched = if is_partly_free { legend } else { sentences };
        read.raise(Doubt::SeveralAnswers, several::of_function(searched, &answers, read.order));
        read.raise(Doubt::HiddenApi, find_any(legend, Phrase::HiddenStructure));
        match reading {
            Reading::PartlyFree(found) => read.raise(Doubt::Ties, Some(found)),
            Reading::Unstated(found) => read.raise(Doubt::Order, Some(found)),
            Reading::Free(freedom, _) if !freedom.inner => {
                read.raise(Doubt::Order, order::possible_sets(legend, &answers))
            }
            Reading::Kept | Reading::Free(..) => {}
        }
        read
    }

    pub fn comparison(&self) -> Comparison {
        let plain = if self.any_case { Comparison::CASELESS } else { self.usual };
        let plain = plain.with_order(Order::new(self.order.outer, self.order.inner));
        let Some(Tolerance { size, is_relative }) = self.tolerance else { return plain };
        plain.with_tolerance(size).with_scope(!is_relative, true)
    }

    /// The first doubt to be raised stays.
    fn raise(&mut self, doubt: Doubt, found: Option<Match>) {
        if let Some(found) = found.filter(|_| self.doubt.is_none()) {
            self.doubt = Some((doubt, found.quote()));
            let effect = match doubt {
                Doubt::Interactive => "Each case gets JE without an interactor",
                _ => "An answer that differs from the example may get JE instead of WA",
            };
            self.cite(effect, found);
        }
    }

    fn cite(&mut self, effect: &str, found: Match) {
        let file = found.sentence.find(found.phrase).map_or("", |pattern| pattern.file);
        let (quote, name) = (found.quote(), found.phrase.name());
        self.evidence
            .push(format!("{effect}, because the statement says: {quote} ({name} in {file})"));
    }
}

/// Whether the statement asks for a change in place, and nowhere for a value to be returned.
fn is_in_place(legend: &[Sentence]) -> bool {
    find_any(legend, Phrase::InPlace).is_some()
        && find(legend, Phrase::Returns, &|each| !each.says(Phrase::ReturnsNothing)).is_none()
}
