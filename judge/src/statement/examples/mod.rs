//! Finds a page's examples, in whichever [`ExampleForm`] it has them, and the site that it is from.

mod calls;
mod ending;
mod samples;
mod table;

use std::collections::HashSet;
use std::ops::Range;

use super::page::Line;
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
    /// Lines at the end of a sample's output that may be either data or an explanation.
    pub unclear_lines: Vec<String>,
    /// The lines that hold the samples of a stdin problem.
    data: Vec<Range<usize>>,
}

impl Found {
    fn add(&mut self, line: usize, example: Example) {
        self.first_line.get_or_insert(line);
        self.examples.push(example);
        self.read += 1;
    }
}

/// Also flags the lines that are a sample's data, so that no later step reads them as text.
pub fn find(lines: &mut [Line]) -> Found {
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
    // A page in two languages has each sample twice. A report of a failed test may repeat a call
    // with another answer.
    let is_function = found.form.is_some_and(ExampleForm::is_of_function);
    let mut seen = HashSet::new();
    found.examples.retain(|example| {
        seen.insert((example.input.clone(), is_function.then(|| example.output.replace(' ', ""))))
    });
    found
}
