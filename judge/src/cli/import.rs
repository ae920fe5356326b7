//! `judge import`

use anyhow::Result;

use super::{Place, Status};
use crate::cli::report;
use crate::engine::import::Importer;

pub fn execute(place: &Place, port: u16) -> Result<Status> {
    let workspace = place.any_workspace()?;
    let importer = Importer::listen(port)?;
    report::status(format!("Listening on 127.0.0.1:{}. Open a problem or a contest, and click Competitive Companion's button.", importer.port));
    importer.receive(&workspace, |event| report::workspace::imported(&event))?;
    Ok(Status::Success)
}
