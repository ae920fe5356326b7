//! Runs one program to its end: on a file, against an interactor, or on what a person types.

use std::fs::File;
use std::io::{Read, Write};
use std::os::windows::io::AsHandle;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use super::monitor::{Event, Monitor};
use super::scratch::ScratchFolder;
use super::{interaction, pipes};
use crate::process::{lock, Cancel, Launch, Outcome, Output, Stream};

/// Longer output goes to a file.
const SHORT_OUTPUT: usize = 1 << 20;

/// Its temporary folder is made on first use. Nothing is kept on one core here.
pub struct Executor {
    pub(super) cancel: Cancel,
    folder: Option<ScratchFolder>,
}

impl Executor {
    pub fn new(cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), folder: None }
    }

    pub fn run(
        &mut self,
        _core: Option<usize>,
        program: Launch,
        input: Option<&Path>,
    ) -> Result<Outcome> {
        // The handle is only for reading, and no name such as `/dev/stdin` leads back to the file.
        let input = input.unwrap_or(Path::new("NUL"));
        let stdin =
            File::open(input).with_context(|| format!("cannot read {}", input.display()))?;
        let (mut monitor, scratch) = (Monitor::new(&self.cancel), self.folder()?);
        monitor.start(&program, stdin.as_handle(), scratch)?;
        let (mut output, mut file) = (Vec::new(), None);
        while !monitor.is_finished() {
            if let Event::Wrote(_, Stream::Stdout, piece) = monitor.next()? {
                output.extend(piece);
            }
            if output.len() > SHORT_OUTPUT || (file.is_some() && monitor.is_finished()) {
                let file = match &mut file {
                    Some(file) => file,
                    None => file.insert(NamedTempFile::new_in(&scratch.path)?),
                };
                file.write_all(&output).context("cannot store the program's output")?;
                output.clear();
            }
        }
        let output = file.map_or(Output::Short(output), |file| Output::Long(file.into_temp_path()));
        Ok(monitor.trees[0].outcome(output))
    }

    pub fn interact(
        &mut self,
        _core: Option<usize>,
        program: Launch,
        interactor: Launch,
        accepts: i32,
    ) -> Result<[Outcome; 2]> {
        interaction::run(Monitor::new(&self.cancel), self.folder()?, &program, &interactor, accepts)
    }

    /// There is no other process that could clean up, so all of it happens on drop.
    pub fn start_cleanup(&self) {}

    pub fn scratch(&mut self, _core: Option<usize>) -> Result<&Path> {
        Ok(&self.folder()?.path)
    }

    pub(super) fn folder(&mut self) -> Result<&mut ScratchFolder> {
        let folder = self.folder.take().map_or_else(ScratchFolder::new, Ok);
        Ok(self.folder.insert(folder.context("cannot make a temporary folder")?))
    }
}

pub fn converse(
    program: Launch,
    mut keyboard: impl Read + Send + 'static,
    mut show: impl FnMut(Stream, &[u8]),
    cancel: &Cancel,
) -> Result<(Outcome, Vec<u8>)> {
    let mut executor = Executor::new(cancel);
    let (mut monitor, (stdin, to)) = (Monitor::new(cancel), pipes::feed()?);
    monitor.start(&program, stdin.as_handle(), executor.folder()?)?;
    drop(stdin);
    let typed = Arc::new(Mutex::new(Vec::new()));
    let copy = Arc::clone(&typed);
    thread::spawn(move || loop {
        let mut buffer = [0; 4096];
        let count = keyboard.read(&mut buffer).unwrap_or(0);
        lock(&copy).extend(&buffer[..count]);
        if count == 0 || to.send(buffer[..count].to_vec()).is_err() {
            break;
        }
    });
    let mut output = Vec::new();
    while !monitor.is_finished() {
        match monitor.next()? {
            Event::Wrote(_, stream, piece) if !piece.is_empty() => {
                show(stream, &piece);
                if matches!(stream, Stream::Stdout) {
                    output.extend(piece);
                }
            }
            _ => {}
        }
    }
    let typed = lock(&typed).clone();
    Ok((monitor.trees[0].outcome(Output::Short(output)), typed))
}
