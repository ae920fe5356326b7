//! From a statement's file to a `Problem`.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};

use crate::files::text::Normalized;
use crate::files::{self, shown};
use crate::load::extracted;
use crate::model::limits::{self, Size};
use crate::model::{Checking, Judging, Origin, OriginKind, Problem, Running, Site, SITES};
use crate::statement::{comments, Statement};

/// A page that a browser saved, with its styles, is well below this.
pub const LARGEST: Size = Size::from_mib(2);

pub fn no_examples(name: &str) -> String {
    let sites = SITES.iter().filter(|site| site.page.examples.is_some());
    let rows: String =
        sites.map(|site| format!("\n  {:<14}{}", site.name, site.page.labels)).collect();
    format!("{name} has no example. The judge looks for these labels:{rows}\nIf the page shows an input and its output side by side, save it as HTML.")
}

/// Why the file beside a solution gave no cases.
pub fn why_unread(path: &Path) -> String {
    let is_too_large = path.metadata().is_ok_and(|file| file.len() > LARGEST.0);
    (if is_too_large { too_large } else { no_examples })(&shown(path))
}

fn too_large(name: &str) -> String {
    format!(
        "{name} is larger than {} MiB, the limit for a statement; keep only the problem's text",
        LARGEST.mib()
    )
}

/// Keeps a statement that can be read only once, so that a rerun can name it.
pub fn keep(source: impl Read, name: &str) -> Result<PathBuf> {
    extracted::file("statement.txt", &text(source, name)?)
}

fn text(source: impl Read, name: &str) -> Result<String> {
    let mut source = source.take(LARGEST.0 + 1);
    let text =
        Normalized::file(&mut source).into_text().with_context(|| format!("cannot read {name}"))?;
    ensure!(source.limit() > 0, "{}", too_large(name));
    Ok(text)
}

impl Statement {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self::parse(&text(files::open(path)?, &shown(path))?))
    }

    /// A source file may be of any size, so only its start is searched.
    pub fn read_comments(source: &Path) -> Result<Self> {
        Ok(Self::parse(&comments::text(&text(
            files::open(source)?.take(LARGEST.0),
            &shown(source),
        )?)))
    }

    pub fn problem(&self, kind: OriginKind, path: &Path) -> Result<Problem> {
        let mut problem = self.settings();
        problem.origin = Some(Origin { kind, path: path.to_owned() });
        let warning = self.shortfall.map(|(headed, read)| {
            let verb = if read == 1 { "was" } else { "were" };
            format!("{} has {headed} examples, but only {read} {verb} read; check the labels and values of the others", problem.name())
        });
        problem.warnings.extend(warning);
        if let Some((first, others)) = self.unclear.left_out.split_first() {
            let others = match others.len() {
                0 => String::new(),
                1 => ", as does one more".to_owned(),
                count => format!(", as do {count} more"),
            };
            problem.warnings.push(format!("a sample of {} has an unclear end{others}. The judge left the line \"{first}\" out of the expected output; if your program must print it, save the page as HTML or put the sample in a Markdown fence", problem.name()));
        }
        if self.cut_tests > 0 {
            let tests = if self.cut_tests == 1 {
                "a test".to_owned()
            } else {
                format!("{} tests", self.cut_tests)
            };
            problem.warnings.push(format!("the judge left out {tests} that you pasted into {}, because the site did not show the whole input and answer", problem.name()));
        }
        if self.lacks_formulas {
            problem.warnings.push(format!("the formulas of {} were not copied, so its constraints and tolerance may be missing; save the page as HTML, and use that file", problem.name()));
        }
        if !self.examples.is_empty() {
            let pairs =
                self.examples.iter().map(|example| (&*example.input, Some(&*example.output)));
            problem.cases = extracted::cases("example", &pairs.collect::<Vec<_>>())?;
        }
        for (example, case) in self.examples.iter().zip(&problem.cases.list) {
            let longer = self.unclear.longer_samples.iter();
            for [_, output] in longer.filter(|[input, _]| *input == example.input) {
                let settings = problem.running.case_settings.entry(case.input.clone()).or_default();
                settings.longer_outputs.push(output.clone());
            }
        }
        Ok(problem)
    }

    /// The problem without its cases.
    pub fn settings(&self) -> Problem {
        let &Self { ref header, ref comparing, site, .. } = self;
        let (doubt, doubted_by) = comparing.doubt.clone().unzip();
        let mut problem = Problem {
            title: header.title.clone().unwrap_or_default(),
            url: header.url.clone(),
            site,
            running: Running {
                limits: Site::default_limits(site),
                no_extra_time: header.refuses_extra_time,
                is_in_place: comparing.in_place,
                returns_nodes: comparing.returns_nodes,
                ..Running::default()
            },
            constraints: self.constraints.clone(),
            checking: Checking {
                judging: Judging::Compare(comparing.comparison()),
                unclear_lines: self.unclear.lines.clone(),
                left_out_lines: self.unclear.left_out.clone(),
                caseless_words: comparing.caseless_words.clone(),
                evidence: comparing.evidence.clone(),
                doubt,
                doubted_by,
                ..Checking::default()
            },
            ..Problem::default()
        };
        if let Some(cpu) = header.seconds.and_then(|seconds| limits::seconds(seconds).ok()) {
            problem.running.limits = problem.running.limits.with_cpu(cpu);
        }
        if let Some(memory) = header.memory_mib.and_then(|mib| Size::limit(mib).ok()) {
            problem.running.limits.memory = memory;
        }
        problem
    }
}
