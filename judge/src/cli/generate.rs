//! `judge generate`

use anyhow::Result;

use super::{each_started, Place, Status};
use crate::cli::args::Selection;
use crate::cli::report;
use crate::engine::generate::generate;

pub fn execute(place: &Place, selection: &Selection) -> Result<Status> {
    each_started(place, selection, generate, |generated| {
        report::print(&report::generate::page(&generated));
        report::generate::refusals(&generated).for_each(report::error);
        if generated.cases.iter().all(|(_, change)| change.is_ok()) {
            Status::Success
        } else {
            Status::Fault
        }
    })
}
