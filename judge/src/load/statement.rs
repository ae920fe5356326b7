//! From a statement's file to a `Problem`.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};

use crate::files::text::Normalized;
use crate::files::{self, shown};
use crate::interface::Order;
use crate::load::extracted;
use crate::model::limits::{self, Size};
use crate::model::{Checking, Comparison, Judging, Origin, OriginKind, Problem, Running, Site};
use crate::statement::{comments, Layout, Statement};

/// A page that a browser saved, with its styles, is well below this.
pub const LARGEST: Size = Size::from_mib(2);

pub fn no_examples(name: &str) -> String {
    format!(
        "{name} has no example. These marks were looked for:\n{}",
        crate::statement::MARKS.trim_end()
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
    ensure!(
        source.limit() > 0,
        "{name} is larger than {} MiB, which no statement is; paste only the problem's text",
        LARGEST.mib()
    );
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
        if !self.examples.is_empty() {
            let pairs =
                self.examples.iter().map(|example| (&*example.input, Some(&*example.output)));
            problem.cases = extracted::cases("example", &pairs.collect::<Vec<_>>())?;
        }
        Ok(problem)
    }

    /// The problem without its cases.
    pub fn settings(&self) -> Problem {
        let Self { header, comparing, .. } = self;
        let site = header.url.as_deref().and_then(Site::at).or_else(|| self.layout.site());
        let (doubt, doubted_by) = comparing.doubt.clone().unzip();
        let comparison = if comparing.any_case { Comparison::CASELESS } else { Comparison::Lines };
        let comparison =
            comparison.with_order(Order::new(comparing.order.outer, comparing.order.inner));
        let mut problem = Problem {
            title: header.title.clone().unwrap_or_default(),
            url: header.url.clone(),
            site,
            running: Running {
                limits: Site::default_limits(site),
                no_extra_time: header.refuses_extra_time,
                is_in_place: comparing.in_place,
                ..Running::default()
            },
            constraints: self.constraints.clone(),
            checking: Checking {
                judging: Judging::Compare(
                    comparing
                        .tolerance
                        .map_or(comparison, |tolerance| comparison.with_tolerance(tolerance)),
                ),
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

impl Layout {
    fn site(self) -> Option<&'static Site> {
        Site::named(match self {
            Self::LeetCode => "LeetCode",
            Self::Programmers => "Programmers",
            Self::AtCoder => "AtCoder",
            Self::Baekjoon => "Baekjoon",
            Self::Codeforces => "Codeforces",
            Self::Other => return None,
        })
    }
}
