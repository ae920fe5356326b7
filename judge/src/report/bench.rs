//! A comparison of solutions, for people.

use std::path::Path;

use super::page::{paint, Page, FAINT, GOOD, STRONG};
use super::{escape, failure, words};
use crate::engine::bench::Bench;
use crate::files::{shown, with_slashes};
use crate::model::Problem;

const LONGEST_BAR: f64 = 24.0;

pub fn page(bench: &Bench, problem: &Problem) -> Page {
    let name = |source: &Path| {
        let short = source
            .strip_prefix(problem.folder.clone().unwrap_or_default().join("submissions"))
            .map_or_else(|_| shown(source), |below| with_slashes(below.display().to_string()));
        if Some(source) == problem.kit.solution.as_deref() {
            "reference".to_owned()
        } else {
            escape::line(&short)
        }
    };
    let mut page = Page::default();
    if let (Some(fastest), Some(slowest)) = (bench.ranked.first(), bench.ranked.last()) {
        page.line(format!(
            "{}: total CPU time for {}, measured in {}",
            paint(STRONG, problem.name()),
            words::count(bench.cases, "case"),
            words::count(bench.rounds, "round")
        ));
        let mut rows = vec![["", "median", "range", "slowest case", "peak memory", "ratio"]
            .map(|title| paint(FAINT, title))
            .to_vec()];
        for timing in &bench.ranked {
            let [least, median, most] = timing.total;
            let length = (median.div_duration_f64(slowest.total[1]) * LONGEST_BAR).round().max(1.0);
            rows.push(vec![
                name(&timing.source),
                words::time(median),
                format!("{} to {}", words::time(least), words::time(most)),
                words::time(timing.slowest_case),
                words::size(timing.memory),
                format!("{:.2}x", median.div_duration_f64(fastest.total[1])),
                paint(GOOD, "█".repeat(length as usize)),
            ]);
        }
        page.table(&rows, &[1, 2, 3, 4, 5]);
    }
    for (source, case, judgement) in &bench.unranked {
        let place = if case.is_empty() {
            String::new()
        } else {
            format!(", because it fails {}", escape::line(case))
        };
        failure::headline(&mut page, &format!("{} is not ranked{place}", name(source)), judgement);
    }
    page
}
