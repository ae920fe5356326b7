//! The scores of one solution on one problem. Runs the package's grader, if it has one.

use std::collections::HashMap;

use anyhow::{bail, Result};

use super::Judge;
use crate::files::shown;
use crate::language::crash::{said, start_of};
use crate::model::limits::Limits;
use crate::model::{Credit, Helper, Mark, Problem, Score, Verdict};
use crate::process::Ending;

/// The verdicts as a grader of the ICPC format reads and writes them.
const CODES: [(&str, Verdict); 6] = [
    ("AC", Verdict::Accepted),
    ("WA", Verdict::WrongAnswer),
    ("TLE", Verdict::TimeLimit),
    ("RTE", Verdict::RuntimeError),
    ("RTE", Verdict::MemoryLimit),
    ("WA", Verdict::OutputLimit),
];

impl Judge<'_> {
    /// Each group's score, and the total last. Empty unless every case has a mark.
    ///
    /// A problem without groups has a total only if its checker gave points. That is their sum.
    pub fn scores(&mut self, problem: &Problem, marks: &HashMap<&str, Mark>) -> Result<Vec<Score>> {
        if let Some(total) = &problem.checking.scoring {
            return total.scores(marks, &mut |grader, results| self.run_grader(grader, results));
        }
        let cases = &problem.cases.list;
        let points = cases.iter().filter_map(|case| match marks.get(case.name.as_str())?.credit {
            Some(Credit::Points(points)) => Some(points),
            _ => None,
        });
        let is_complete = cases.iter().all(|case| marks.contains_key(case.name.as_str()));
        let total = points.reduce(|sum, points| sum + points).filter(|_| is_complete);
        Ok(Vec::from_iter(total.map(Score::unbounded_total)))
    }

    fn run_grader(
        &mut self,
        grader: &Helper,
        results: &[(Verdict, f64)],
    ) -> Result<(Verdict, f64)> {
        let line = |(verdict, score): &(Verdict, f64)| {
            let code = CODES.iter().find(|(_, own)| own == verdict).map_or("WA", |(code, _)| code);
            format!("{code} {score:?}\n")
        };
        let launch = self.program(&grader.source)?.launch(Limits::HELPER);
        let runner = self.pool.runner();
        let input =
            runner.scratch()?.file(results.iter().map(line).collect::<String>().as_bytes())?;
        let outcome = runner.run(launch.with_arguments(&grader.arguments), Some(&input))?;
        let name = shown(&grader.source);
        if outcome.ending != Ending::SUCCESS {
            bail!("the grader {name} {}, so there is no score: {}", outcome.ending, said(&outcome));
        }
        let printed = start_of(outcome.output.open()?);
        match parse(&printed) {
            Some(result) => Ok(result),
            None => bail!("the grader {name} printed `{printed}`, but it must print a verdict and a score, such as `AC 30`"),
        }
    }
}

fn parse(printed: &str) -> Option<(Verdict, f64)> {
    let (code, score) = printed.split_once(char::is_whitespace)?;
    let (_, verdict) =
        CODES.iter().find(|(own, verdict)| *own == code || verdict.code() == code)?;
    Some((*verdict, score.trim().parse().ok().filter(|score: &f64| score.is_finite())?))
}
