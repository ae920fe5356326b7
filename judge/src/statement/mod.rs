//! Reads a problem's statement as people bring it: text that was copied from a browser, Markdown or
//! HTML, alone or in a source file's [`comments`].
//!
//! [`Statement::parse`] works in these steps, each with a module of its own:
//!
//! 1. `page` turns every form into lines, repairs copied formulas, and finds the labels.
//! 2. `examples` reads the examples, and recognizes the site.
//! 3. `own_text` cuts off the site's menus and footer.
//! 4. `header` reads the title and the limits, and `sections` the text of the constraints.
//! 5. `sentence` splits the rest into sentences in plain notation, each with its section.
//! 6. `comparison` decides from those sentences how answers are compared.
//!
//! The words that these steps look for are in the data files of `phrases`. Later, when a solution's
//! interface is known, [`input`] reads the constraints' text into the typed model of an input.

pub mod comments;
mod comparison;
mod examples;
mod header;
pub mod input;
mod literal;
mod own_text;
mod page;
mod phrases;
mod sections;
mod sentence;

use std::ops::Range;

use self::comparison::Comparing;
use self::examples::{Example, Found, Unclear};
use self::header::Header;
use self::input::{promises, prose};
pub use self::page::normalize;
use self::page::{Line, Mark};
use crate::model::{ExampleForm, Site};

#[derive(Debug)]
pub struct Statement {
    pub examples: Vec<Example>,
    /// How many examples are headed and how many were read, if some were not read.
    pub shortfall: Option<(usize, usize)>,
    pub unclear: Unclear,
    /// How many of the failed tests that the user pasted are not whole.
    pub cut_tests: usize,
    /// The browser did not copy the page's formulas.
    pub lacks_formulas: bool,
    pub constraints: Option<String>,
    pub header: Header,
    /// The site that its address or its form shows.
    pub site: Option<&'static Site>,
    pub comparing: Comparing,
}

impl Statement {
    pub fn parse(text: &str) -> Self {
        let (mut lines, found) = examples::read(text);
        let title = own_text::start(&lines, &found);
        // The user may have typed an input format above the page. The title ends that section.
        if let Some(title) = title.filter(|&at| lines[at].mark.is_none()) {
            lines[title].set_mark(Some(Mark::Heading));
        }
        // The user may also have typed constraints below the footer.
        let lines = &lines[..own_text::end(&lines, &found, &[Mark::Appendix])];
        let (start, end) = (title.unwrap_or(0), own_text::end(lines, &found, &[Mark::Footer]));
        let first_example = found.first_line.unwrap_or(end).min(end);
        let sentences = sentence::sentences(&lines[start..end], first_example - start);

        let header = header::read(lines, start);
        let site = header.url.as_deref().and_then(Site::at).or(found.site);
        let comparing = match found.form.is_some_and(ExampleForm::is_of_function) {
            true => Comparing::for_function(&sentences, &found.examples),
            false => Comparing::for_program(&sentences, &found.examples, site, title.is_some()),
        };
        Self {
            constraints: constraints(lines, start..first_example, end, &found),
            shortfall: (found.read < found.headed).then_some((found.headed, found.read)),
            lacks_formulas: page::lacks_formulas(&lines[start..end]),
            examples: found.examples,
            unclear: found.unclear,
            cut_tests: found.cut_tests,
            header,
            site,
            comparing,
        }
    }
}

/// The text of the constraints, with what the rest of the statement promises of the input. The
/// problem's own text has the `legend` before its examples, and stops at `end`.
fn constraints(lines: &[Line], legend: Range<usize>, end: usize, found: &Found) -> Option<String> {
    let (own, legend) = (&lines[legend.start..end], &lines[..legend.end]);
    let is_function = found.form.is_some_and(ExampleForm::is_of_function);
    let mut text = sections::constraints(lines, !is_function)?;
    if let Some(example) = found.examples.first().filter(|_| is_function) {
        let prose: Vec<_> = legend.iter().map(Line::prose).collect();
        let promised = promises::promises(&prose, &example.input, &text);
        text.extend(promised.into_iter().map(|line| line + "\n"));
        text.extend(prose::about_parameters(&prose, &text).into_iter().map(|line| line + "\n"));
    }
    if !is_function {
        let is_story = |line: &&Line| !matches!(line.mark, Some(Mark::Constraints | Mark::Output));
        let prose: Vec<_> = legend.iter().take_while(is_story).map(Line::prose).collect();
        let input = text.split_once("\nInput\n").map(|(_, input)| Vec::from_iter(input.lines()));
        let promised = match input.is_some_and(|input| prose::is_prose(&input)) {
            true => {
                let later = own.iter().position(|line| !is_story(&line) || line.is_data);
                let (story, later) = own.split_at(later.unwrap_or(own.len()));
                let paragraphs = |lines: &[Line]| {
                    Vec::from_iter(lines.iter().filter(|line| !line.is_data).map(Line::prose))
                };
                prose::promising(&paragraphs(story), &paragraphs(later), &text)
            }
            false => promises::of_stdin(&prose, &text),
        };
        let promised = promised.into_iter().map(|line| line + "\n");
        text.insert_str(text.find("\nInput\n").unwrap_or(text.len()), &String::from_iter(promised));
    }
    Some(text)
}

#[cfg(test)]
mod tests;
