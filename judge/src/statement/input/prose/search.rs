//! Finds the layout that the examples follow and that departs least from what the prose proposes.
//!
//! Each block of the proposal has several readings, and each reading has a cost: nothing for what the
//! prose says, and more for each thing that must be guessed. The search raises the allowed cost until
//! a plan fits. With an empty proposal, it infers the layout from the examples alone.

use super::declare::{Block, Proposal};
use super::formula::is_constant;
use super::plan::{Count, Extent, Field, Plan, Run, Sample};
use super::values::Value;
use crate::statement::input::picture::Guess;

/// The most fields of the examples that one search reads. This bounds its time.
const BUDGET: usize = 150_000;
const HIGHEST_COST: usize = 16;
/// The cost of lines that the prose does not mention.
const UNMENTIONED: usize = 3;
/// A wider line of values with no names is taken for a row.
const WIDEST: usize = 8;

pub struct Found {
    pub plan: Plan,
    /// The highest cost of one of its steps.
    pub doubt: usize,
    /// Another plan that fits at the same cost.
    pub rival: Option<Plan>,
}

struct Search<'a> {
    proposal: &'a Proposal,
    samples: &'a [Sample<'a>],
    plan: Plan,
    found: Option<Found>,
    budget: usize,
    /// The number of blocks that the longest fitting start of a plan has used.
    reached: usize,
}

type Options<T> = Vec<(usize, T)>;

/// Fails with the index of the first block that no reading could fit.
pub fn search(proposal: &Proposal, samples: &[Sample]) -> Result<Found, usize> {
    let mut search = Search {
        proposal,
        samples,
        plan: Plan::default(),
        found: None,
        budget: BUDGET,
        reached: 0,
    };
    let highest = if proposal.blocks.is_empty() { HIGHEST_COST } else { HIGHEST_COST / 2 };
    for allowed in 0..=highest {
        search.extend(0, allowed, 0);
        if let Some(found) = search.found {
            return Ok(found);
        }
    }
    Err(search.reached)
}

/// The plan that takes the prose at its word, as a draft for the user.
pub fn as_stated(proposal: &Proposal) -> Plan {
    let mut search = Search {
        proposal,
        samples: &[],
        plan: Plan::default(),
        found: None,
        budget: 0,
        reached: 0,
    };
    for block in &proposal.blocks {
        let line = block.values.iter().map(|&id| search.field(id)).collect();
        let times = block.times.clone().map(Count::Of).or(block.repeats.then_some(Count::ToEnd));
        search.push(Run { times, lines: vec![line], ..Run::default() });
    }
    search.plan
}

impl Search<'_> {
    /// For each example, the lines that the plan leaves: the number of them, and the words of the first.
    fn rests(&mut self, is_whole: bool) -> Option<Vec<(usize, Vec<String>)>> {
        let (mut rests, mut steps, mut is_typed) = (Vec::new(), 20, true);
        let values = &self.proposal.values;
        let all = self.samples.iter().try_for_each(|sample| {
            let rest = self.plan.read(sample, is_whole, &mut |field, words, _| {
                steps += 1;
                let is_number = field
                    .value
                    .is_some_and(|id| values[id].is_number && !values[id].key.is_empty());
                is_typed &= !is_number
                    || !words.iter().take(3).any(|word| word.chars().all(char::is_alphabetic));
            })?;
            let next = rest.first().into_iter().flatten().take(100).map(|&word| word.to_owned());
            rests.push((rest.len(), next.collect()));
            Some(())
        });
        self.budget = self.budget.saturating_sub(steps);
        all.filter(|()| is_typed).map(|()| rests)
    }

    /// Tries each way to go on from block `next` that costs exactly `allowed`.
    fn extend(&mut self, next: usize, allowed: usize, doubt: usize) {
        if self.budget == 0 || self.found.as_ref().is_some_and(|found| found.rival.is_some()) {
            return;
        }
        let Some(rests) = self.rests(false) else { return };
        self.reached = self.reached.max(next);
        let blocks = &self.proposal.blocks;
        let has_runs =
            self.plan.runs.len() > self.plan.cases.as_ref().map_or(0, |(start, _)| *start);
        if next >= blocks.len()
            && has_runs
            && self.rests(true).is_some_and(|rests| rests.iter().all(|(left, _)| *left == 0))
        {
            match &mut self.found {
                Some(found) if found.plan.sizes() != self.plan.sizes() => {
                    found.rival = Some(self.plan.clone())
                }
                Some(_) => {}
                None => self.found = Some(Found { plan: self.plan.clone(), doubt, rival: None }),
            }
            return;
        }
        let block = blocks.get(next);
        let mut extra = if block.is_some() { 0 } else { UNMENTIONED };
        if self.plan.cases.is_none() {
            for (cost, count) in
                self.case_counts(block).into_iter().filter(|(cost, _)| *cost <= allowed)
            {
                // If the prose announces test cases, reading on without them is a guess.
                extra += usize::from(cost == 0 && matches!(count, Count::Of(_))) * 2;
                extra += usize::from(cost == 0 && self.plan.runs.is_empty());
                self.plan.cases = Some((self.plan.runs.len(), count));
                self.extend(next, allowed - cost, doubt.max(cost));
                self.plan.cases = None;
            }
        }
        let skip = block.map(|block| self.skip_cost(block) + extra);
        if let Some(cost) = skip.filter(|&cost| cost <= allowed) {
            self.extend(next + 1, allowed - cost, doubt.max(cost));
        }
        let is_closed = self
            .plan
            .runs
            .last()
            .is_some_and(|run| !run.query_words.is_empty() && self.plan.cases.is_some());
        if extra > allowed
            || is_closed
            || block.is_none() && rests.iter().all(|(left, _)| *left == 0)
        {
            return;
        }
        for (cost, (used, run)) in self.runs(next, &rests, allowed - extra) {
            self.push(run);
            self.extend(next + used, allowed - extra - cost, doubt.max(cost + extra));
            self.plan.runs.pop();
        }
    }

    /// Adds a run, and names its fields that have no name. `?` as a count is the field before it.
    fn push(&mut self, mut run: Run) {
        let mut used: Vec<_> = self
            .proposal
            .values
            .iter()
            .map(|value| &value.name)
            .chain(self.plan.fields().map(|field| &field.name))
            .map(|name| name.to_lowercase())
            .collect();
        let (mut before, is_once) = (String::new(), run.times.is_none());
        for field in run.lines.iter_mut().flatten() {
            if field.name.is_empty() {
                let letters = if is_once && field.extent == Extent::Word {
                    "nmkqrstuvw"
                } else {
                    "xyzwuvpqrs"
                }
                .chars()
                .map(String::from);
                let mut names = letters.chain((1..).map(|number| format!("v{number}")));
                field.name = names.find(|name| !used.contains(name)).unwrap_or_default();
                used.push(field.name.clone());
            }
            if field.extent == Extent::Row(Count::Of("?".to_owned())) {
                field.extent = Extent::Row(Count::Of(before));
            }
            before = field.name.clone();
        }
        self.plan.runs.push(run);
    }

    fn value(&self, field: &Field) -> Option<&Value> {
        field.value.map(|id| &self.proposal.values[id])
    }

    fn field(&self, id: usize) -> Field {
        let value = &self.proposal.values[id];
        let extent =
            value.count.clone().map_or(Extent::Word, |count| Extent::Row(Count::Of(count)));
        Field { name: value.name.clone(), value: Some(id), extent, first: value.first }
    }

    fn skip_cost(&self, block: &Block) -> usize {
        let cost = |value: &Value| match (value.key.is_empty() || value.is_doubtful, value.kind) {
            (true, None) if block.repeats => usize::from(
                block
                    .times
                    .as_ref()
                    .is_some_and(|times| !is_constant(times) && !self.is_case_count(times)),
            ),
            (true, None) => usize::from(!block.may_continue),
            (true, Some(_)) => 2 - usize::from(block.may_continue && block.sentence == 0),
            (false, _) => 5,
        };
        block.values.iter().map(|&id| cost(&self.proposal.values[id])).max().unwrap_or(0)
    }

    fn is_case_count(&self, times: &str) -> bool {
        matches!(&self.plan.cases, Some((_, Count::Of(count))) if count == times)
    }

    /// The ways in which a list with no count may end.
    fn open_ends(&self, cost: usize) -> Options<Count> {
        let Proposal { has_terminator, ends_with_file, .. } = *self.proposal;
        let mut ends = vec![(
            if ends_with_file && !has_terminator { 0 } else { cost + usize::from(has_terminator) },
            Count::ToEnd,
        )];
        let last = self.samples.first().and_then(|sample| sample.last()).map(|line| line.join(" "));
        let is_mark = |line: &String| {
            has_terminator || line.split(' ').all(|word| ["0", "-1", "#"].contains(&word))
        };
        ends.extend(
            last.filter(|line| !line.contains('"'))
                .filter(is_mark)
                .map(|line| (if has_terminator { 0 } else { cost - 1 }, Count::Until(line))),
        );
        ends
    }

    /// The ways in which test cases may start here.
    fn case_counts(&self, block: Option<&Block>) -> Options<Count> {
        let is_announced = block.is_some_and(|block| block.is_in_case);
        let Some(run) = self.plan.runs.last() else {
            return self.open_ends(if is_announced { 2 } else { 5 });
        };
        let fields = run
            .lines
            .iter()
            .flatten()
            .filter(|field| run.times.is_none() && field.extent == Extent::Word);
        let cost = |field: &Field| match self.value(field) {
            Some(value) if value.counts_tests => Some(0),
            _ if self.plan.fields().count() > 1 => is_announced.then_some(2),
            _ if is_announced => Some(0),
            _ => Some(2),
        };
        fields.filter_map(|field| Some((cost(field)?, Count::Of(field.name.clone())))).collect()
    }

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
    fn runs(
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
            _ => 2 - usize::from(is_vague),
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
