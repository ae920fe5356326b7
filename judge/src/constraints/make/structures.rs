//! Generates the columns whose cells cannot be drawn one by one: calls, rearrangements, whole words,
//! trees and graphs.

use fastrand::Rng;

use super::{Attempt, Shape};
use crate::constraints::check;
use crate::constraints::model::{Field, Id, Kind, Rule, Spelling};

const PAIRS_TRIED: usize = 16;

impl Attempt<'_> {
    /// Generates the column if it is part of a structure, and returns whether it was.
    pub(super) fn structure(&mut self, id: Id) -> Option<bool> {
        let layout = &self.rules.layout;
        let cells = self.data.count(layout[id].parent());
        let runs = |attempt: &Self| {
            layout[id].parent().map_or(Vec::new(), |parent| attempt.data.all(parent).collect())
        };
        let values: Vec<i64> = match layout[id].kind {
            Kind::Present { tag, variant } => {
                self.data.all(tag).map(|each| (each == variant).into()).collect()
            }
            Kind::Variant => self.variants(id, cells)?,
            Kind::Depth { binary } => runs(self)
                .into_iter()
                .flat_map(|nodes| self.depths(id, nodes as usize, binary))
                .collect(),
            _ => {
                let is_own = |rule: &&Rule| match rule {
                    Rule::Graph(graph) => graph.ends.contains(&id),
                    Rule::Parents { column, .. }
                    | Rule::Rearranged { column, .. }
                    | Rule::OnePair { sum: column, .. } => *column == id,
                    Rule::Spelled { length, spelling, .. } => {
                        *length == id && spelling.makes_whole_text()
                    }
                    _ => false,
                };
                let is_shaped = self.tendency.shape.is_path() || self.tendency.shape == Shape::Star;
                let plan = self.plan;
                if let Some(graph) =
                    plan.plain_graphs.iter().find(|graph| is_shaped && graph.ends.contains(&id))
                {
                    return self.graph(graph).map(|()| true);
                }
                match self.rules.all().find(is_own) {
                    Some(Rule::Graph(graph)) => return self.graph(graph).map(|()| true),
                    Some(Rule::Spelled { letter, spelling, .. }) => {
                        for _ in 0..cells {
                            let word = self.word(spelling)?;
                            self.data.push_text(id, *letter, &word);
                        }
                        self.made[*letter] = true;
                        return Some(true);
                    }
                    Some(Rule::Rearranged { of, .. }) => {
                        let mut values: Vec<_> = self.data.all(*of).collect();
                        for span in self.data.runs(layout, *of) {
                            self.tendency.pattern(&mut self.rng).arrange(
                                &mut self.rng,
                                &mut values[span],
                                true,
                            );
                        }
                        values
                    }
                    Some(&Rule::OnePair { column, .. }) => self.unique_sums(id, column)?,
                    Some(&Rule::Parents { first, root, .. }) => runs(self)
                        .into_iter()
                        .flat_map(|cells| self.parent_array(id, cells as usize, first, root))
                        .collect(),
                    _ => return Some(false),
                }
            }
        };
        (values.len() == cells).then_some(())?;
        values.into_iter().for_each(|value| self.data.push(id, value));
        Some(true)
    }

    /// Some inputs favour one method, and some call them in phases.
    fn variants(&mut self, id: Id, calls: usize) -> Option<Vec<i64>> {
        let is_even = self.tendency.shape.is_exact() || self.rng.bool();
        let all = 0..=self.plan.ranges[id].high as i64;
        let bag: Vec<_> = all
            .flat_map(|each| vec![each; if is_even { 1 } else { self.rng.usize(1..5) }])
            .collect();
        let mut chosen =
            (0..calls).map(|_| self.rng.choice(&bag).copied()).collect::<Option<Vec<_>>>()?;
        if matches!(self.tendency.shape, Shape::Ascending)
            || !self.tendency.shape.is_exact() && self.rng.u8(..8) == 0
        {
            chosen.sort_unstable();
        }
        let spans: Vec<_> = self.data.runs(&self.rules.layout, id).collect();
        for span in spans {
            self.adjust_run(id, self.plan.ranges[id], &mut chosen[span]);
        }
        Some(chosen)
    }

    fn word(&mut self, spelling: &Spelling) -> Option<String> {
        match spelling {
            Spelling::OneOf(words) => self.rng.choice(words).cloned(),
            Spelling::Fields(fields) => {
                fields.iter().map(|field| field_text(&mut self.rng, field)).collect()
            }
            _ => None,
        }
    }

    /// For each sequence of `column`, a sum that exactly one pair of its cells has.
    fn unique_sums(&mut self, id: Id, column: Id) -> Option<Vec<i64>> {
        let (data, rng, range) = (&self.data, &mut self.rng, self.plan.ranges[id]);
        let sums = data.runs(&self.rules.layout, column).map(|span| {
            (0..PAIRS_TRIED).find_map(|_| {
                let sum = data
                    .get(column, rng.choice(span.clone())?)
                    .checked_add(data.get(column, rng.choice(span.clone())?))?;
                (range.contains(sum.into())
                    && check::pairs_with_sum(data.values(column, span.clone()), sum) == 1)
                    .then_some(sum)
            })
        });
        sums.collect()
    }
}

fn field_text(rng: &mut Rng, field: &Field) -> Option<String> {
    match field {
        Field::Word(words) if words.len() == 1 => words.first().cloned(),
        Field::Word(words) => rng.choice(words).cloned(),
        Field::Number { made, width, .. } => {
            let number = [*made.start(), *made.end(), rng.u32(made.clone()), rng.u32(made.clone())]
                [rng.usize(..4)];
            Some(format!("{number:0width$}"))
        }
        Field::Letters { alphabet, length } => {
            // Short words from few letters repeat often, which names in a log must do.
            let (length, letters) = match rng.bool() {
                true => (*length.start(), &alphabet[..alphabet.len().min(3)]),
                false => (rng.usize(length.clone()), &alphabet[..]),
            };
            (0..length).map(|_| rng.choice(letters)).collect()
        }
    }
}
