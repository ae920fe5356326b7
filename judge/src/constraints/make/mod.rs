//! Generates inputs, one column at a time.
//!
//! Each attempt aims at the rules, and is then checked against all of them. A rule that the
//! generator cannot aim at therefore costs retries, but never gives an invalid input.

mod batch;
mod column;
mod graphs;
mod mutation;
mod plan;
mod runs;
mod sampling;
mod shape;
mod sizes;
mod structures;
mod values;

use anyhow::{bail, Result};
use fastrand::Rng;

pub use self::plan::Plan;
use self::plan::Role;
pub use self::shape::Shape;
use self::sizes::Capacity;
use self::values::Tendency;
use super::model::{Data, Id, Kind, Range, Rule};
use super::rules::Rules;

const ATTEMPTS: u64 = 400;
/// Above this size a failed attempt is costly, so the next one is smaller.
const COSTLY_SIZE: u64 = 200;

/// One attempt at an input.
struct Attempt<'a> {
    rules: &'a Rules,
    plan: &'a Plan,
    capacity: &'a Capacity,
    rng: Rng,
    tendency: Tendency,
    /// What each length, and each number that counts something, should come close to.
    targets: Vec<u64>,
    data: Data,
    made: Vec<bool>,
}

/// All that is worked out once in order to generate inputs.
pub struct InputMaker {
    /// The stated rules, plus the defaults that were inferred.
    pub rules: Rules,
    pub plan: Plan,
    pub capacity: Capacity,
    examples: Vec<Data>,
}

impl InputMaker {
    pub fn new(rules: Rules, ranges: Vec<Range>, examples: Vec<Data>) -> Self {
        let capacity = Capacity::new(&rules, &ranges);
        Self { plan: Plan::new(&rules, ranges), rules, capacity, examples }
    }

    /// The shapes that make a difference to the largest inputs.
    pub fn worst_shapes(&self) -> Vec<Shape> {
        let columns = &self.rules.layout.columns;
        let has_elements = columns.iter().any(|each| each.is_value() && each.parent().is_some());
        let has_edges = !self.plan.plain_graphs.is_empty()
            || self.rules.all().any(|rule| matches!(rule, Rule::Graph(_) | Rule::Parents { .. }));
        let has_nodes = columns.iter().any(|each| matches!(each.kind, Kind::Depth { .. }));
        let groups: [(bool, &[Shape]); 5] = [
            (true, &[Shape::Random, Shape::Extremes]),
            (has_elements, &[Shape::Ascending, Shape::Descending, Shape::Equal, Shape::FewValues]),
            (has_edges || has_nodes, &[Shape::Path, Shape::Star]),
            (has_edges, &[Shape::HeavyPath]),
            (self.capacity.is_nested, &[Shape::Wide, Shape::Tall]),
        ];
        groups
            .into_iter()
            .filter(|&(applies, _)| applies)
            .flat_map(|(_, shapes)| shapes)
            .copied()
            .collect()
    }

    pub fn make(&self, seed: u64, size: u64, shape: Shape) -> Result<Data> {
        match (shape, self.capacity.tests) {
            (Shape::ManyTests, Some(tests)) => self.many_tests(tests, seed, size),
            (Shape::ManyTests, None) => self.generate(seed, size, Shape::Small, None),
            (Shape::NearExample, _) => self
                .near_example(seed)
                .map_or_else(|| self.generate(seed, size, Shape::Mixed, None), Ok),
            _ => self.generate(seed, size, shape, None),
        }
    }

    /// With `tests`, the input has up to that many test cases, and `size` is the size of each.
    fn generate(
        &self,
        seed: u64,
        size: u64,
        mut shape: Shape,
        mut tests: Option<u64>,
    ) -> Result<Data> {
        let Self { rules, plan, capacity, .. } = self;
        // An exact shape draws the same numbers at every size, so a `k <= n` keeps its share of `n`, and
        // the times at several sizes lie on one curve.
        let salt = if shape.is_exact() { 0 } else { size };
        let mut rng =
            Rng::with_seed(xxhash_rust::xxh3::xxh3_64_with_seed(&salt.to_le_bytes(), seed));
        let mut size = size.clamp(1, capacity.largest.max(1));
        let mut obstacles = Vec::new();
        for tries in 1..=ATTEMPTS {
            let tendency = Tendency::new(&mut rng, size, shape);
            let targets = capacity.targets(rules, plan, &mut rng, size, shape, tests);
            let (data, made) = (Data::new(&rules.layout), vec![false; plan.order.len()]);
            let mut attempt =
                Attempt { rules, plan, capacity, rng: rng.clone(), tendency, targets, data, made };
            let is_stuck = |&&id: &&Id| {
                attempt.rng = rng.fork();
                attempt.column(id).is_none()
            };
            match plan.order.iter().find(is_stuck) {
                Some(&id) => obstacles.push(Err(id)),
                None => {
                    let data = attempt.without_repeats();
                    match rules.broken(&data) {
                        Some((line, _)) => obstacles.push(Ok(line)),
                        None => return Ok(data),
                    }
                }
            }
            tests = tests.map(|count| count.div_ceil(2));
            if tries == 2 && shape.is_exact() {
                shape = Shape::Random;
            } else if tries == 24 && shape.is_exact() {
                shape = Shape::Mixed;
            } else if size > COSTLY_SIZE && tries > 2 {
                size = if tries < 8 { size / 4 * 3 } else { size / 3 };
            } else if tries % 16 == 0 {
                size = size.min(32) + 1;
            }
        }
        let commonest = obstacles
            .iter()
            .max_by_key(|&one| obstacles.iter().filter(|&each| each == one).count());
        let lines = match commonest {
            Some(&Err(id)) => lines_about(rules, id),
            _ => commonest.into_iter().flatten().map(|line| format!("`{line}`")).collect(),
        };
        bail!(
        "cannot generate an input that satisfies {}; correct the constraints, or name a generator with \
         --generator FILE",
        lines.join(" and ")
)
    }
}

fn lines_about(rules: &Rules, id: Id) -> Vec<String> {
    let family: Vec<_> = [id].into_iter().chain(rules.layout[id].parent()).collect();
    let is_about = |rule: &Rule| match rule {
        Rule::Holds(condition) => condition.expr.columns().iter().any(|each| family.contains(each)),
        Rule::Distinct { item, .. } => item.column() == Some(id),
        Rule::Graph(graph) => graph.ends.contains(&id),
        Rule::Among { column, .. }
        | Rule::Member { column, .. }
        | Rule::Count { column, .. }
        | Rule::Disjoint { column, .. }
        | Rule::OnePair { sum: column, .. } => *column == id,
        _ => false,
    };
    let mut lines: Vec<_> = rules
        .stated
        .iter()
        .filter(|each| is_about(&each.rule))
        .map(|each| format!("`{}`", each.line))
        .collect();
    lines.dedup();
    lines
}

impl Attempt<'_> {
    /// Repeated strings and pairs are simpler to drop than to avoid.
    fn without_repeats(self) -> Data {
        if !self.plan.steps.iter().any(|step| step.varied) {
            return self.data;
        }
        let mut marks = vec![Vec::new(); self.made.len()];
        self.rules.mark_repeats(&self.data, &mut marks);
        if marks.iter().all(Vec::is_empty) {
            return self.data;
        }
        let mut data = self.data.without(&self.rules.layout, marks);
        self.rules.refit_numbers(&mut data);
        data
    }
}
