//! Finds the layout that the examples follow and that departs least from what the prose proposes.
//!
//! Each block of the proposal has several readings, and each reading has a cost: nothing for what the
//! prose says, and more for each thing that must be guessed. The search raises the allowed cost until
//! a plan fits. With an empty proposal, it infers the layout from the examples alone.

mod readings;

use super::formula::is_constant;
use super::plan::{Count, Extent, Field, Plan, Run, Sample};
use super::proposal::{Block, Proposal};
use super::values::Value;
use super::DOUBTFUL;

/// The most fields of the examples that one search reads. This bounds its time.
const BUDGET: usize = 150_000;
const HIGHEST_COST: usize = 16;
/// The cost of lines that the prose does not mention.
const UNMENTIONED: usize = 3;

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
                // A plan with no guess is better than one with a guess, even at the same cost.
                Some(found) if found.doubt < DOUBTFUL && doubt >= DOUBTFUL => {}
                Some(found) if found.doubt >= DOUBTFUL && doubt < DOUBTFUL => {
                    *found = Found { plan: self.plan.clone(), doubt, rival: None }
                }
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
}
