//! Prints an audit: a page for each problem as it finishes, or one document at the end.

use std::io;

use super::{print, Display};
use crate::engine::audit::Audit;
use crate::engine::Request;
use crate::model::Fault;
use crate::report::csv::Csv;
use crate::report::row::Row;
use crate::report::{self, json};

#[derive(Default)]
pub struct AuditOutput {
    json: json::AuditRows,
    csv: Csv,
}

impl AuditOutput {
    pub fn add(&mut self, audit: &Audit, display: &Display) {
        if display.is_json {
            self.json.add(audit);
        } else if display.is_csv {
            let rows = audit.programs.iter().filter_map(|each| Row::of_audited(audit, each));
            rows.for_each(|row| self.csv.add(&row));
            // The columns cannot say what was expected or skipped.
            print::to_stderr(&report::audit::page(audit));
        } else {
            print::page(&report::audit::page(audit));
        }
    }

    pub fn print(
        self,
        is_complete: bool,
        faults: &[Fault],
        request: &Request,
        display: &Display,
    ) -> io::Result<()> {
        if display.is_json {
            let root = request.place.root().unwrap_or_default();
            print::data(&self.json.document(is_complete, faults, &root))?;
        } else if display.is_csv {
            print::data(self.csv.bytes())?;
        }
        Ok(())
    }
}
