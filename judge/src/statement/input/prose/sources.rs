//! Collects the rules of each sentence, and adds those that the layout and the examples imply.

use super::alike;
use super::claims::Claims;
use super::formula;
use super::pieces::run;
use super::plan::{Count, Extent, Plan};
use super::role::Role;
use super::sentence::{self, Origin, Sentence};
use super::values::{self, Value};
use crate::constraints::model::{Property, Spelling};
use crate::statement::input::lines::Source;
use crate::statement::input::picture::Guess;
use crate::statement::input::promises::{Claim, Distinctness, Promise, Quality, Quantity, Sign};

/// Whether it declares a value such as "a lucky number", where another sentence says what lucky
/// numbers are. That definition restricts the value.
fn declares_defined_kind(sentence: &Sentence, all: &[Sentence]) -> bool {
    let is_defined = |adjective: &str| {
        all.iter().filter(|other| other.origin == Origin::Story).any(|other| {
            other.tags.windows(3).any(|tags| {
                tags[0].word == adjective
                    && tags[1].role == Role::Type
                    && matches!(tags[2].role, Role::Topic | Role::Explains)
            })
        })
    };
    sentence.tags.windows(2).zip(&sentence.parts).any(|(tags, part)| {
        matches!(part, sentence::Part::Head(_))
            && (tags[0].role, tags[1].role) == (Role::Noun, Role::Type)
            && tags[0].word.is_ascii()
            && is_defined(&tags[0].word)
    })
}

/// "0 means a wall, and 1 a door" gives a value its choices, if the examples show just those.
fn listed_numbers(value: &Value, sentences: &[Sentence]) -> Option<Claim> {
    let later = sentences.get(value.sentence + 1..)?.iter();
    let later = later.take_while(|each| each.origin == Origin::Input && each.parts.is_empty());
    let tags = [&sentences[value.sentence]].into_iter().chain(later).flat_map(|each| &each.tags);
    let words = tags.filter(|tag| matches!(tag.role, Role::Math | Role::Quote | Role::Formula));
    let numbers = words.filter_map(|tag| tag.text.rsplit(" = ").next()?.parse::<i8>().ok());
    let mut listed = Vec::from_iter(numbers.map(i64::from));
    listed.sort_unstable();
    listed.dedup();
    let seen =
        value.place.words.iter().map(|word| word.parse().ok()).collect::<Option<Vec<i64>>>()?;
    let is_shown = listed.len() > 1
        && seen.iter().all(|number| listed.contains(number))
        && listed.iter().all(|number| seen.contains(number));
    let choices = Quality::OneOf(listed.iter().map(i64::to_string).collect());
    (is_shown && value.kind == Some(Guess::Integer) && !value.place.is_count)
        .then(|| Claim::of(&value.name, choices))
}

pub fn sources(
    plan: &Plan,
    values: &[Value],
    edges: &[[usize; 2]],
    sentences: &[Sentence],
    query_key: Option<String>,
) -> Vec<Source> {
    let is_open = |count: &Count| !matches!(count, Count::Of(_));
    let mut claims = Claims {
        has_tests: plan.cases.is_some(),
        has_edges: !edges.is_empty(),
        is_open: plan.sizes().into_iter().any(is_open),
        query_key,
        ..Claims::new(values)
    };
    let source =
        |(promises, sentence): (_, &Sentence)| Source { text: sentence.text.clone(), promises };
    let mut sources: Vec<_> =
        claims.read_all(sentences).into_iter().zip(sentences).map(source).collect();
    // The reader of constraints knows sentences that the grammar does not.
    let is_renamed = values.iter().any(|value| !value.key.is_empty() && value.key != value.name);
    for (source, sentence) in sources.iter_mut().zip(sentences) {
        let is_known =
            |name: &formula::Name| name.is_index() || !values::candidates(values, name).is_empty();
        let has_known_names = sentence
            .tags
            .iter()
            .filter(|tag| matches!(tag.role, Role::Math | Role::Formula))
            .all(|tag| formula::names(&tag.text).iter().all(is_known));
        if !is_renamed && has_known_names && sentence.parts.is_empty() {
            source
                .promises
                .iter_mut()
                .filter(|promise| **promise == Promise::Unknown)
                .for_each(|promise| *promise = Promise::words(&sentence.text));
        }
    }
    for (source, sentence) in sources.iter_mut().zip(sentences) {
        source
            .promises
            .extend(declares_defined_kind(sentence, sentences).then_some(Promise::Unknown));
    }
    for (at, _) in sentences
        .iter()
        .enumerate()
        .filter(|(_, sentence)| sentence.has(Role::Alike) && sentence.origin == Origin::Input)
    {
        let earlier = sources[..at].iter().flat_map(|source| &source.promises);
        let rules = alike::copied_rules(values, at, earlier);
        sources[at].promises.extend(rules.unwrap_or(vec![Promise::Unknown]));
    }
    sources.retain(|source| !source.promises.is_empty());

    let found = || sources.iter().flat_map(|source| &source.promises).filter_map(Promise::claim);
    let mut implied = Vec::new();
    for (id, value) in values.iter().enumerate() {
        let name = &value.name;
        let is_stated = plan
            .fields()
            .any(|field| field.name == *name && matches!(field.extent, Extent::Letters(_)));
        if let Some(length) = value
            .place
            .length
            .as_ref()
            .filter(|_| value.is_text() && (is_stated || !claims.is_bounded[id]))
        {
            implied.push(Claim::length(name, Sign::Equal, length));
        }
        if value.kind == Some(Guess::Line) {
            let spellings = [Spelling::Trimmed, Spelling::SingleSpaces];
            implied.extend(spellings.map(|spelling| Claim::of(name, Quality::Spelled(spelling))));
        }
        if value.first == Some(2)
            && edges.is_empty()
            && value.kind == Some(Guess::Integer)
            && !claims.is_bounded[id]
        {
            implied.push(Claim::of(name, Quality::Parents));
        }
        // If three letters fill three places in every example, none is likely to repeat.
        if let Some(length) = value.place.permuted_letters().filter(|_| value.is_text()) {
            let fixed = Claim::length(name, Sign::Equal, &length.to_string());
            let is_alphabet = |claim: &Claim| matches!(claim, Claim::Has(own, Quality::Letters(letters)) if *own == [Quantity::new(name, &[])] && letters.len() == length);
            if found().any(is_alphabet) && found().any(|claim| *claim == fixed) {
                implied.push(Claim::of(name, Quality::Distinct(Distinctness::Elements)));
            }
        }
        implied.extend(listed_numbers(value, sentences).filter(|_| !claims.is_bounded[id]));
        // The number of a city lies between 1 and the number of cities.
        let is_end = edges.iter().flatten().any(|&end| end == id);
        let counts_it = |count: &&Value| {
            count.is_amount
                && count.place.depth == 0
                && !count.counts_tests
                && (is_end || count.nouns.iter().any(|noun| value.has_noun(noun)))
        };
        if let Some(count) = values[..id].iter().find(counts_it).filter(|_| {
            value.is_position && value.kind == Some(Guess::Integer) && !claims.is_bounded[id]
        }) {
            implied.push(Claim::of(name, Quality::between("1", &count.name)));
        }
    }
    // "There are 3 test cases" fixes a count that the input does not have.
    if plan.cases.as_ref().is_some_and(|(_, count)| *count == Count::ToEnd) {
        let cases =
            sentences.iter().flat_map(|each| &each.tags).filter(|tag| tag.role == Role::Case);
        let digits = cases.map(|tag| &tag.word[..run(&tag.word, |letter| letter.is_ascii_digit())]);
        implied.extend(
            digits
                .filter(|count| !count.is_empty())
                .take(1)
                .map(|count| Claim::compares("tests", Sign::Equal, count)),
        );
    }
    let is_tree = edges.first().is_some_and(|[from, _]| {
        values[*from].place.times.as_ref().is_some_and(|times| times.ends_with("-1"))
    });
    let says_tree = |claim: &Claim| {
        matches!(claim, Claim::Graph(Property::Tree) | Claim::Has(_, Quality::Parents))
    };
    implied.extend((is_tree && !found().any(says_tree)).then_some(Claim::Graph(Property::Tree)));
    let source =
        |claim: Claim| Source { text: claim.to_string(), promises: vec![Promise::Likely(claim)] };
    sources.extend(implied.into_iter().map(source));
    sources
}
