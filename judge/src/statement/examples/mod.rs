//! Finds a page's examples, in whichever [`ExampleForm`] it has them, and the site that it is from.

mod calls;
mod ending;
mod panel;
mod samples;
mod table;

use std::collections::HashSet;
use std::ops::Range;

pub(super) use self::ending::starts_other_footer;
pub use self::ending::Unclear;
use self::panel::Panel;
use super::page::{self, Line};
use crate::model::{ExampleForm, Site, SITES};

#[derive(Clone, Debug, PartialEq)]
pub struct Example {
    pub input: String,
    pub output: String,
}

#[derive(Default)]
pub struct Found {
    pub examples: Vec<Example>,
    pub form: Option<ExampleForm>,
    pub site: Option<&'static Site>,
    /// The line at which the examples start.
    pub first_line: Option<usize>,
    /// How many examples have a heading or a row, and how many of them were read.
    pub headed: usize,
    pub read: usize,
    pub unclear: Unclear,
    /// How many of the failed tests that the user pasted are not whole.
    pub cut_tests: usize,
    /// The lines that hold the samples of a stdin problem.
    data: Vec<Range<usize>>,
}

impl Found {
    fn add(&mut self, line: usize, example: Example) {
        self.first_line.get_or_insert(line);
        self.examples.push(example);
        self.read += 1;
    }

    fn add_panel(&mut self, panel: &Panel) {
        if !panel.is_whole() {
            self.cut_tests += 1;
            return;
        }
        self.form.get_or_insert(panel.form);
        self.examples.push(match panel.form.is_of_function() {
            true => panel.call(self.examples.first()),
            false => panel.example(),
        });
    }
}

/// The lines of a page, and its examples.
pub fn read(text: &str) -> (Vec<Line>, Found) {
    let (text, panels) = panel::take(text);
    let read = |text: &str| {
        let mut lines = page::read(text);
        let found = find(&mut lines);
        (lines, found)
    };
    let (mut lines, mut found) = read(&text);
    if found.examples.is_empty() {
        let labelled = page::with_labels(&text).map(|text| read(&text));
        (lines, found) = labelled.filter(|(_, found)| found.read > 0).unwrap_or((lines, found));
    }
    panels.iter().for_each(|panel| found.add_panel(panel));
    // A page in two languages has each sample twice. A report of a failed test may repeat a call
    // with another answer.
    let is_function = found.form.is_some_and(ExampleForm::is_of_function);
    let mut seen = HashSet::new();
    found.examples.retain(|example| {
        seen.insert((example.input.clone(), is_function.then(|| example.output.replace(' ', ""))))
    });
    (lines, found)
}

/// Also flags the lines that are a sample's data, so that no later step reads them as text.
fn find(lines: &mut [Line]) -> Found {
    let text: String = lines.iter().map(|line| line.text.to_lowercase() + "\n").collect();
    let is_signed = |site: &Site| site.page.signs.iter().any(|sign| text.contains(sign));
    let site_with = |form: ExampleForm| {
        let mut sites = SITES.iter().filter(|site| site.page.examples == Some(form));
        sites.find(|site| site.page.signs.is_empty() || is_signed(site))
    };
    // A sample under a plain `Input` may look like a call, so the site's signs decide.
    let forms: &[ExampleForm] = match site_with(ExampleForm::UnderExamples) {
        Some(_) => &[ExampleForm::Samples, ExampleForm::UnderExamples],
        None => &[
            ExampleForm::Samples,
            ExampleForm::Table,
            ExampleForm::Calls,
            ExampleForm::UnderExamples,
        ],
    };
    let read = |&form: &ExampleForm| {
        let site = site_with(form);
        let found = match form {
            ExampleForm::Calls => calls::read(lines),
            ExampleForm::Table => table::read(lines),
            ExampleForm::Samples => samples::labelled(lines, site, &text),
            ExampleForm::UnderExamples => samples::under_examples(lines, site, &text),
        };
        (!found.examples.is_empty()).then_some(Found { form: Some(form), site, ..found })
    };
    let mut found = forms.iter().find_map(read).unwrap_or_default();
    for at in found.data.drain(..).flatten() {
        lines[at].set_mark(None);
        lines[at].is_data = true;
    }
    found
}
