//! The progress bar, on stderr and only where that is a terminal.

use std::io::{self, IsTerminal};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::model::Progress;
use crate::report::escape;

/// Dropping it clears its line.
pub struct Meter(Option<ProgressBar>);

impl Meter {
    pub fn new() -> Self {
        Self(io::stderr().is_terminal().then(ProgressBar::no_length))
    }

    /// Hides the bar while `print` writes to the terminal.
    pub fn suspend(&self, print: impl FnOnce()) {
        match self.0.as_ref().filter(|bar| bar.length().is_some() && !bar.is_finished()) {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub fn clear(&self) {
        self.0.iter().for_each(ProgressBar::finish_and_clear);
    }
}

impl Progress for Meter {
    fn begin(&self, stage: &str, steps: Option<usize>) {
        let Some(bar) = &self.0 else { return };
        let template = match steps {
            Some(_) => "{spinner} {msg} [{bar:30}] {pos}/{len} {elapsed}",
            None => "{spinner} {msg}: {pos} runs, {elapsed}",
        };
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style.progress_chars("=> "));
        }
        bar.reset();
        bar.set_length(steps.unwrap_or(0) as u64);
        bar.set_message(escape::line(stage));
        bar.enable_steady_tick(Duration::from_millis(100));
    }

    fn step(&self) {
        if let Some(bar) = &self.0 {
            bar.inc(1);
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.clear();
    }
}
