//! Shows how a statement was read: its examples, its comparison and each of its constraints.

use super::page::{paint, Page, CAUTION, FAINT, GOOD, STRONG};
use super::{escape, origin, words};
use crate::constraints::Constraints;
use crate::engine::reading::Reading;
use crate::files::text::Preview;
use crate::load::statement::no_examples;

pub fn page(reading: &Reading) -> Page {
    let Reading { problem, examples, constraints, generated } = reading;
    let mut page = Page::default();
    let limits = problem.running.limits;
    let site = problem.site.map(|site| site.name.to_owned());
    let figures = [
        words::count(examples.len(), "example"),
        words::time(limits.cpu),
        words::size(limits.memory),
    ];
    let facts = Vec::from_iter(site.into_iter().chain(figures).chain(origin::comparison(problem)));
    let title = if problem.title.is_empty() { problem.name() } else { problem.title.clone() };
    page.line(format!("{}: {}", paint(STRONG, escape::line(&title)), facts.join(", ")));
    origin::evidence(&mut page, problem);
    if let Some(interface) = &problem.running.interface {
        page.line(paint(FAINT, escape::line(&format!("The examples call {interface}"))));
    }
    if examples.is_empty() {
        page.line(escape::lines(&no_examples(&problem.name())));
    }
    for (number, [input, output]) in (1..).zip(examples) {
        page.gap();
        page.quote(&format!("example {number}: input"), &preview(input.as_bytes()));
        page.quote(&format!("example {number}: output"), &preview(output.as_bytes()));
    }
    page.gap();
    match (constraints, &problem.constraints) {
        (Some(constraints), _) => {
            page.line(paint(STRONG, "Constraints"));
            lines(&mut page, constraints);
            for note in constraints.notes() {
                page.note(note);
            }
        }
        (None, Some(text)) => {
            page.line(paint(STRONG, "Constraints"));
            page.paragraph(text);
        }
        (None, None) => {}
    }
    page.gap();
    match generated {
        Ok(input) => {
            page.quote("a generated input", &preview(input));
            page.gap();
            page.line(match constraints.as_ref().map_or(0, |each| each.unchecked().len()) {
                0 => paint(GOOD.bold(), "`judge stress` can make inputs from this statement."),
                count => format!(
                    "{} To add a rule, give it --constraint LINE.",
                    paint(
                        CAUTION,
                        format!(
                            "`judge stress` can make inputs, but they may break {}.",
                            words::count(count, "unchecked rule")
                        )
                    )
                ),
            });
        }
        Err(error) => page.line(format!(
            "{} {}",
            paint(CAUTION, "`judge stress` cannot make inputs:"),
            escape::lines(&format!("{error:#}"))
        )),
    }
    page
}

/// Each line of the constraints, with what it was read as or why it is not checked.
pub(super) fn lines(page: &mut Page, constraints: &Constraints) {
    for line in constraints.lines() {
        page.line(format!("  {}", escape::line(&line.text)));
        match &line.reading {
            Ok(reading) => page.aside(format!("read as {}", escape::line(reading))),
            Err(why) => page.line(format!(
                "    {}",
                paint(CAUTION, format!("unchecked: {}", escape::line(why)))
            )),
        }
    }
}

pub(super) fn preview(bytes: &[u8]) -> Preview {
    Preview::new(bytes, bytes.len() as u64).unwrap_or_default()
}
