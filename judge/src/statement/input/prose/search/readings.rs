//! Lists the ways to read one block of the proposal, each with its cost.

use super::{Options, Search};
use crate::statement::input::picture::Guess;
use crate::statement::input::prose::formula::is_constant;
use crate::statement::input::prose::plan::{Count, Extent, Field, Run};
use crate::statement::input::prose::proposal::Block;
use crate::statement::input::prose::values::Value;

/// A wider line of values with no names is taken for a row.
const WIDEST: usize = 8;

impl Search<'_> {
    fn has_idle_count(&self) -> bool {
        self.plan.fields().any(|field| !self.plan.counts_by(&field.name))
    }

    /// The counts that the earlier numbers offer. One that counts nothing yet is likelier.
    fn counts(&self) -> Options<Count> {
        let single = self
            .plan
            .runs
            .iter()
            .filter(|run| run.times.is_none())
            .flat_map(|run| run.lines.iter().flatten());
        let numbers: Vec<_> = single
            .filter(|field| {
                field.extent == Extent::Word
                    && !self.is_case_count(&field.name)
                    && self.value(field).is_none_or(|value| !value.has_letters())
            })
            .take(WIDEST)
            .collect();
        let is_idle = |field: &Field| !self.plan.counts_by(&field.name);
        let is_amount = |field: &Field| self.value(field).is_some_and(|value| value.is_amount);
        let (has_idle, has_amount) = (
            numbers.iter().any(|field| is_idle(field) && is_amount(field)),
            numbers.iter().any(|field| is_amount(field)),
        );
        let mut counts = Vec::new();
        for field in numbers {
            let (name, cost) = (
                &field.name,
                usize::from(has_idle && !is_idle(field) || has_amount && !is_amount(field)),
            );
            let forms = [
                (0, name.clone()),
                (1, format!("{name}-1")),
                (2, format!("2*{name}")),
                (2, format!("{name}+1")),
            ];
            counts.extend(forms.map(|(more, text)| (cost + more, Count::Of(text))));
        }
        counts
    }

    /// The readings of block `next`, each with the number of blocks that it uses.
    pub(super) fn runs(
        &self,
        next: usize,
        rests: &[(usize, Vec<String>)],
        allowed: usize,
    ) -> Options<(usize, Run)> {
        let unmentioned = Block::default();
        let block = self.proposal.blocks.get(next).unwrap_or(&unmentioned);
        let words = rests
            .iter()
            .map(|(_, words)| words)
            .find(|words| !words.is_empty())
            .map_or(&[][..], Vec::as_slice);
        let stated =
            |block: &Block| block.values.iter().map(|&id| self.field(id)).collect::<Vec<_>>();
        let own = stated(block);
        let mut rounds: Options<(usize, Vec<Vec<Field>>)> = self
            .lines(&own, words, !block.repeats && self.has_idle_count())
            .into_iter()
            .map(|(cost, line)| (cost, (1, vec![line])))
            .collect();
        if own.len() > 1 {
            rounds.push((1, (1, own.iter().map(|field| vec![field.clone()]).collect())));
        }
        // The next blocks may go on along the same line, or describe the lines of one round.
        let later: Vec<_> = self.proposal.blocks.iter().skip(next + 1).take(3).collect();
        if let Some(second) = later.first() {
            let joined =
                self.lines(&[own.clone(), stated(second)].concat(), words, false).into_iter();
            rounds.extend(joined.map(|(cost, line)| {
                (cost + if second.may_continue { 0 } else { 2 }, (2, vec![line]))
            }));
        }
        for count in (1..=later.len())
            .filter(|&count| block.repeats && later[..count].iter().all(|block| !block.repeats))
        {
            let lines: Vec<_> = later[..count].iter().map(|block| stated(block)).collect();
            rounds.push((1, (count + 1, [vec![own.clone()], lines.clone()].concat())));
            rounds.extend((self.skip_cost(block) < 2).then_some((1, (count + 1, lines))));
        }

        let is_vague = own.iter().all(|field| {
            self.value(field).is_some_and(|value| value.key.is_empty() || value.is_indexed)
        });
        let stated_times = block.times.as_ref().filter(|times| !self.is_case_count(times));
        let is_once = !block.repeats || block.times.is_some() && stated_times.is_none();
        let guess_cost = match stated_times {
            Some(_) => 3,
            None if !is_once => 0,
            None => 2 - usize::from(is_vague && block.may_continue),
        };
        let mut times = vec![(
            if is_once {
                0
            } else {
                1 + usize::from(stated_times.is_some_and(|times| !is_constant(times)))
            },
            None,
        )];
        times.extend(stated_times.map(|count| (0, Some(Count::Of(count.clone())))));
        times.extend(
            self.counts().into_iter().map(|(cost, count)| (cost + guess_cost, Some(count))),
        );
        if self.plan.cases.is_none() {
            times.extend(
                self.open_ends(
                    if self.plan.runs.is_empty() && !is_once && stated_times.is_none() {
                        1
                    } else {
                        4
                    },
                )
                .into_iter()
                .map(|(cost, count)| (cost + usize::from(is_once), Some(count))),
            );
            times.extend(
                rests
                    .first()
                    .filter(|(left, _)| *left > 1)
                    .map(|(left, _)| (3, Some(Count::Of(left.to_string())))),
            );
        }

        let mut runs = Vec::new();
        let mut add = |cost: usize,
                       used: usize,
                       times: &Option<Count>,
                       lines: &Vec<Vec<Field>>,
                       query_words: &[String]| {
            if cost <= allowed
                && lines.iter().all(|line| !line.is_empty() || !query_words.is_empty())
            {
                runs.push((
                    cost,
                    (
                        used,
                        Run {
                            times: times.clone(),
                            lines: lines.clone(),
                            query_words: query_words.to_vec(),
                        },
                    ),
                ));
            }
        };
        let queries = &self.proposal.queries;
        let has_queries =
            queries.len() > 1 && self.plan.runs.iter().all(|run| run.query_words.is_empty());
        let may_be_queries = self.skip_cost(block) < 5
            || own.iter().filter(|field| !field.name.is_empty()).count() == 1;
        let query_words: Vec<_> = queries.iter().map(|(word, _)| word.clone()).collect();
        let query_lines = queries
            .iter()
            .map(|(_, values)| values.iter().map(|&id| self.field(id)).collect())
            .collect();
        for (cost, times) in &times {
            if has_queries && times.is_some() && may_be_queries {
                add(*cost, 1, times, &query_lines, &query_words);
            }
            let is_last = has_queries
                && block.repeats
                && next + 1 >= self.proposal.blocks.len()
                && may_be_queries;
            rounds.iter().for_each(|(more, (used, lines))| {
                add(cost + more + 2 * usize::from(is_last), *used, times, lines, &[])
            });
        }
        // "n integers" may stand one on each line.
        if let [field @ Field { extent: Extent::Row(count), .. }] = &own[..] {
            let cost = usize::from(block.times.clone().map(Count::Of).as_ref() != Some(count));
            add(
                cost,
                1,
                &Some(count.clone()),
                &vec![vec![Field { extent: Extent::Word, ..field.clone() }]],
                &[],
            );
        }
        runs
    }

    /// The readings of one line. `words` is that line in an example.
    fn lines(&self, stated: &[Field], words: &[String], may_be_row: bool) -> Options<Vec<Field>> {
        let unnamed = [Field::default()];
        let stated = if stated.is_empty() { &unnamed[..] } else { stated };
        let mut lines = vec![(0, stated.to_vec())];
        let sure: Vec<_> = stated
            .iter()
            .filter(|field| self.value(field).is_none_or(|value| !value.is_doubtful))
            .cloned()
            .collect();
        let named: Vec<_> = stated.iter().filter(|field| !field.name.is_empty()).cloned().collect();
        let line = if sure.is_empty() { stated.to_vec() } else { sure.clone() };
        lines.extend(
            [(0, sure), (1, named)]
                .into_iter()
                .filter(|(_, line)| (1..stated.len()).contains(&line.len())),
        );
        if stated.len() > 1 && stated.iter().all(|field| field.name.is_empty()) {
            lines.extend(
                self.lines(&stated[stated.len() - 1..], words, may_be_row)
                    .into_iter()
                    .map(|(cost, line)| (cost + 1, line)),
            );
        }

        // A value with no name may stand for several.
        if let Some(at) = line.iter().position(|field| field.name.is_empty()) {
            let copies = (words.len() + 1).saturating_sub(line.len());
            let announced = line[at].extent == Extent::Row(Count::Of(copies.to_string()));
            if (2..=WIDEST).contains(&copies) && (announced || line[at].extent == Extent::Word) {
                let copy = Field { extent: Extent::Word, ..line[at].clone() };
                let line = [&line[..at], &vec![copy; copies], &line[at + 1..]].concat();
                match announced && copies < 4 {
                    true => lines[0] = (0, line),
                    false => lines.push((1 + usize::from(copies > 3 || may_be_row), line)),
                }
            }
        } else if (line.len() + 1..=WIDEST).contains(&words.len()) {
            lines.push((
                3,
                [line.clone(), vec![Field::default(); words.len() - line.len()]].concat(),
            ));
        }

        let (Some((last, before)), value) =
            (line.split_last(), line.last().and_then(|field| self.value(field)))
        else {
            return lines;
        };
        let mut with = |cost: usize, extent: Extent| {
            lines.push((cost, [before, &[Field { extent, ..last.clone() }]].concat()))
        };
        let is_vague = value.is_none_or(|value| value.key.is_empty() || value.is_indexed);
        let has_letters = value.is_some_and(Value::has_letters);
        let row_cost = match &last.extent {
            Extent::Row(Count::Of(count)) => {
                with(usize::from(!has_letters), Extent::Letters(count.clone()));
                with(2, Extent::Word);
                3
            }
            _ if is_vague => 1,
            _ => 2 + usize::from(!before.is_empty()),
        };
        self.counts()
            .into_iter()
            .for_each(|(cost, count)| with(row_cost + cost, Extent::Row(count)));
        if !before.is_empty() {
            with(row_cost, Extent::Row(Count::Of("?".to_owned())));
        }
        if words.len() > line.len() {
            with(
                row_cost + 1 + usize::from(words.len() <= WIDEST),
                Extent::Row(Count::Of((words.len() - before.len()).to_string())),
            );
        }
        with(row_cost + 3, Extent::Row(Count::ToEnd));
        let is_text = value.is_some_and(|value| value.kind == Some(Guess::Word));
        if is_text || words.iter().any(|word| word.parse::<f64>().is_err()) {
            with(
                if has_letters { 1 } else { 2 + usize::from(!before.is_empty()) },
                Extent::RestOfLine,
            );
        }
        if last.name.is_empty() && before.is_empty() {
            lines.push((
                2,
                vec![
                    Field::default(),
                    Field { extent: Extent::Row(Count::Of("?".to_owned())), ..last.clone() },
                ],
            ));
        }
        lines
    }
}
