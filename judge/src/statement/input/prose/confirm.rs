//! Describes each field of the chosen plan, from what the prose says of it and what the examples show.

use super::formula::{self, Name};
use super::plan::{Count, Extent, Field, Plan, Sample};
use super::role::Role;
use super::values::{candidates, with_products, Place, Value};
use super::{Origin, Sentence};
use crate::statement::input::picture::Guess;

const MOST_WORDS: usize = 12;

/// What the examples have in one field.
#[derive(Clone, Default)]
struct Seen {
    place: Place,
    has_real: bool,
    has_text: bool,
    longest: usize,
    /// The earlier numbers that have equalled its length each time.
    lengths: Option<Vec<String>>,
}

impl Seen {
    fn add(&mut self, word: &str, numbers: &[(&str, i64)]) {
        let has_zero_first = word.len() > 1 && word.starts_with('0') && !word.starts_with("0.");
        let is_real = word.contains('.') && word.parse::<f64>().is_ok();
        self.has_real |= is_real;
        self.has_text |=
            has_zero_first || !is_real && (word.parse::<i64>().is_err() || word.starts_with('+'));
        let length = word.chars().count();
        self.longest = self.longest.max(length);
        let equal =
            numbers.iter().filter(|(_, value)| *value == length as i64).map(|(name, _)| *name);
        let lengths =
            self.lengths.get_or_insert_with(|| equal.clone().map(str::to_owned).collect());
        lengths.retain(|name| equal.clone().any(|own| own == name));
        let Place { letters, words, .. } = &mut self.place;
        for letter in word.chars() {
            letters.extend((letters.len() < 200 && !letters.contains(&letter)).then_some(letter));
        }
        if words.len() < MOST_WORDS && !words.iter().any(|own| own == word) {
            words.push(word.to_owned());
        }
    }

    fn kind(&self, field: &Field, value: &Value, is_measured: bool, is_compared: bool) -> Guess {
        let is_grid_row = self.longest > 2
            && !is_compared
            && self.lengths.as_ref().is_some_and(|all| !all.is_empty());
        match value.kind {
            _ if field.extent == Extent::RestOfLine => Guess::Line,
            _ if matches!(field.extent, Extent::Letters(_)) => Guess::Word,
            Some(Guess::Word) if self.has_text || !is_compared => Guess::Word,
            Some(Guess::Char) if self.longest > 1 && (self.has_text || !is_compared) => Guess::Word,
            _ if self.has_text && self.longest <= 1 && !is_measured => Guess::Char,
            _ if self.has_text => Guess::Word,
            None if is_measured && !is_compared || is_grid_row => Guess::Word,
            Some(Guess::Real) => Guess::Real,
            _ if self.has_real => Guess::Real,
            _ => Guess::Integer,
        }
    }
}

/// One value for each field, in the order of the input.
pub fn values(
    plan: &Plan,
    proposed: &[Value],
    samples: &[Sample],
    sentences: &[Sentence],
) -> Vec<Value> {
    let fields: Vec<_> = plan.fields().collect();
    let mut seen = vec![Seen::default(); fields.len()];
    for sample in samples {
        plan.read(sample, true, &mut |field, words, numbers| {
            let Some(at) = fields.iter().position(|own| own.name == field.name) else { return };
            match field.extent {
                Extent::RestOfLine => seen[at].add(&words.join(" "), numbers),
                _ => words.iter().for_each(|word| seen[at].add(word, numbers)),
            }
        });
    }
    let formulas = sentences
        .iter()
        .filter(|sentence| sentence.origin != Origin::Story)
        .flat_map(|sentence| &sentence.tags)
        .filter(|tag| tag.role == Role::Formula);
    let operands: Vec<_> = formulas.flat_map(|tag| tag.text.split(' ')).collect();
    let text_of =
        |count: &Count| if let Count::Of(text) = count { Some(text.clone()) } else { None };
    let (mut values, mut seen) = (Vec::new(), seen.into_iter());
    let lines = plan.runs.iter().enumerate().flat_map(|(index, run)| {
        run.lines.iter().enumerate().map(move |(line, fields)| (index, run, line, fields))
    });
    for (index, run, line, fields) in lines {
        for (field, seen) in fields.iter().zip(&mut seen) {
            let unmentioned = Value { group: proposed.len() + index, ..Value::default() };
            let mut value = field.value.map_or(unmentioned, |id| proposed[id].clone());
            let is_own = |operand: &str| {
                formula::lone_name(operand).is_some_and(|name| name.key() == value.key)
            };
            let is_measured = operands.iter().any(|operand| {
                formula::measured(operand).is_some_and(is_own)
                    && (operand.starts_with("len") || seen.has_text)
            });
            let is_row = matches!(field.extent, Extent::Row(_));
            value.kind = Some(seen.kind(
                field,
                &value,
                is_measured,
                operands.iter().any(|operand| is_own(operand)),
            ));
            if plan.counts_by(&field.name) {
                value.kind = Some(Guess::Integer);
            }
            value.count =
                if let Extent::Row(count) = &field.extent { text_of(count) } else { None };
            value.name = field.name.clone();
            value.place = Place {
                run: if run.query_words.is_empty() { index } else { plan.runs.len() + line },
                times: run.times.as_ref().and_then(text_of),
                depth: usize::from(run.times.is_some()) + usize::from(is_row),
                is_in_query: !run.query_words.is_empty(),
                is_count: plan.counts_by(&field.name),
                length: if let Extent::Letters(length) = &field.extent {
                    Some(length.clone())
                } else {
                    seen.lengths.and_then(|mut all| all.pop())
                },
                ..seen.place
            };
            value.counts_tests = plan
                .cases
                .as_ref()
                .is_some_and(|(_, count)| *count == Count::Of(field.name.clone()));
            value.is_amount |= value.place.is_count;
            values.push(value);
        }
    }
    name_the_unnamed(&mut values, sentences);
    if plan.cases.as_ref().is_some_and(|(_, count)| text_of(count).is_none()) {
        let place = Place { is_count: true, ..Place::default() };
        let tests = Value {
            name: "tests".to_owned(),
            group: usize::MAX,
            counts_tests: true,
            is_amount: true,
            kind: Some(Guess::Integer),
            place,
            ..Value::default()
        };
        values.insert(0, tests);
    }
    values
}

/// Formulas may use names that no sentence gave. Those go in order to the values with no name, if
/// there are as many: first within each sentence, and then in the whole statement.
fn name_the_unnamed(values: &mut [Value], sentences: &[Sentence]) {
    let all = 0..sentences.len();
    for range in all.clone().map(|at| at..at + 1).chain([all]) {
        let own =
            sentences[range.clone()].iter().filter(|sentence| sentence.origin != Origin::Story);
        let formulas: Vec<_> = own
            .flat_map(|sentence| &sentence.tags)
            .filter(|tag| tag.role == Role::Formula)
            .map(|tag| with_products(values, &tag.text))
            .collect();
        let mut unknown: Vec<Name> = Vec::new();
        for name in formulas.iter().flat_map(|text| formula::names(text)).take(200) {
            if !name.is_index()
                && candidates(values, &name).is_empty()
                && unknown.iter().all(|other| other.key() != name.key())
            {
                unknown.push(name);
            }
        }
        let latest = values.iter().map(|value| value.sentence).filter(|at| *at < range.end).max();
        let is_near = |value: &Value| {
            range.len() > 1
                || Some(value.sentence) == latest && sentences[range.start].origin == Origin::Input
        };
        let unnamed: Vec<_> =
            values.iter_mut().filter(|value| value.key.is_empty() && is_near(value)).collect();
        // Beside a string, a bare name is more likely its length.
        let fits = |(value, name): (&&mut Value, &Name)| {
            !value.is_text()
                || value.is_number
                || formulas.iter().any(|text| text.contains(&format!("|{}", name.stem)))
        };
        if unnamed.len() == unknown.len() && unnamed.iter().zip(&unknown).all(fits) {
            for (value, name) in unnamed.into_iter().zip(unknown) {
                (value.key, value.stem) = (name.key(), name.stem.to_owned());
            }
        }
    }
}

/// The two ends of each list of edges: all lists of `n-1` lines, or else the likeliest one.
pub fn edges(values: &[Value], sentences: &[Sentence]) -> Vec<[usize; 2]> {
    let is_end = |value: &Value| {
        value.kind == Some(Guess::Integer)
            && value.place.depth == 1
            && value.count.is_none()
            && !value.place.is_in_query
    };
    let formulas = || {
        sentences.iter().flat_map(|sentence| &sentence.tags).filter(|tag| tag.role == Role::Formula)
    };
    let limit_is = |id: usize, is_constant: bool| {
        formulas().filter_map(|tag| tag.text.rsplit_once('<')).any(|(before, limit)| {
            formula::is_constant(limit) == is_constant
                && formula::names(before).iter().any(|name| name.key() == values[id].key)
        })
    };
    let is_vertex = |id: usize| is_end(&values[id]) && (limit_is(id, false) || !limit_is(id, true));
    let mut lists: Vec<_> = (1..values.len())
        .filter(|&id| {
            values[id - 1].place.run == values[id].place.run && is_vertex(id - 1) && is_vertex(id)
        })
        .map(|id| [id - 1, id])
        .collect();
    lists.dedup_by_key(|[from, _]| values[*from].place.run);
    let is_tree = |[from, _]: &[usize; 2]| {
        values[*from].place.times.as_ref().is_some_and(|times| times.ends_with("-1"))
    };
    match lists.iter().any(is_tree) {
        true => lists.retain(is_tree),
        // A list of parents is the graph, so any pairs after it are queries.
        false if values.iter().any(|value| value.first == Some(2)) => lists.clear(),
        false => lists.truncate(1),
    }
    lists
}
