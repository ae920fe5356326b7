//! Runs a parsed script. A subshell is a copy of the `Shell` on another thread.

use std::collections::HashMap;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::sync::Arc;
use std::thread;

use crate::syntax::{Command, Redirection, Target, Value};
use crate::{refuse, system};

/// The script ends with this status.
pub struct Exit(pub i32);

#[derive(Clone, Default)]
pub struct Shell {
    /// `$0`.
    pub name: String,
    pub arguments: Vec<String>,
    pub variables: HashMap<String, String>,
    /// Whether it shares this process with another shell that runs a script.
    pub is_nested: bool,
    /// `$?`.
    pub status: i32,
    /// Stdin, stdout and stderr. A file closes when no shell has it any more.
    pub streams: [Option<Arc<File>>; 3],
}

impl Shell {
    pub fn new() -> Self {
        let streams = system::take_standard_streams().map(|file| Some(file.into()));
        Self { streams, ..Self::default() }
    }

    pub fn stream(&self, number: usize) -> io::Result<&File> {
        self.streams[number].as_deref().ok_or_else(|| io::Error::other("the stream is closed"))
    }

    /// Prints the message on stderr, and returns the status.
    pub fn fail(&self, status: i32, message: impl Display) -> i32 {
        let line = format!("sh: {message}\n");
        let _ = self.stream(2).and_then(|mut stderr| stderr.write_all(line.as_bytes()));
        status
    }

    pub fn run(&mut self, command: &Command) -> Result<i32, Exit> {
        self.status = match command {
            Command::Call(words, redirections) => {
                let fields = self.fields(words)?;
                self.redirected(redirections, |shell| shell.call(&fields))?
            }
            Command::Assign(name, _) if name == "IFS" => refuse("a change of IFS"),
            Command::Assign(name, word) => {
                // The status is that of the last `$(...)`, if there is one.
                let value = self.text(word)?;
                self.variables.insert(name.clone(), value);
                let runs = word.iter().any(|part| matches!(part.value, Value::Output(_)));
                if runs {
                    self.status
                } else {
                    0
                }
            }
            Command::Sequence(all) => all.iter().try_fold(0, |_, command| self.run(command))?,
            Command::And(first, second) => match self.run(first)? {
                0 => self.run(second)?,
                failure => failure,
            },
            Command::Or(first, second) => match self.run(first)? {
                0 => 0,
                _ => self.run(second)?,
            },
            Command::Not(command) => (self.run(command)? == 0).into(),
            Command::Pipe(writer, reader) => {
                self.feed(writer, |pipe| {
                    let mut subshell = Self { is_nested: true, ..self.clone() };
                    subshell.streams[0] = Some(pipe.into());
                    subshell.finish(reader)
                })
                .1
            }
            Command::If { condition, then, otherwise } => {
                let branch = if self.run(condition)? == 0 { then } else { otherwise };
                self.run(branch)?
            }
            Command::While { condition, body } => {
                let mut status = 0;
                while self.run(condition)? == 0 {
                    status = self.run(body)?;
                }
                status
            }
            Command::For { name, values, body } => {
                self.fields(values)?.into_iter().try_fold(0, |_, value| {
                    self.variables.insert(name.clone(), value);
                    self.run(body)
                })?
            }
            Command::Redirected(command, redirections) => {
                self.redirected(redirections, |shell| shell.run(command))?
            }
            Command::Exec(redirections) => match self.redirect(redirections)? {
                0 => 0,
                failure => return Err(Exit(failure)),
            },
        };
        Ok(self.status)
    }

    /// Runs a whole script or subshell, and closes its streams.
    pub fn finish(mut self, command: &Command) -> i32 {
        self.run(command).unwrap_or_else(|Exit(status)| status)
    }

    /// Runs `command` in a subshell while `read` reads its output. Returns its status too.
    fn feed<T>(&self, command: &Command, read: impl FnOnce(File) -> T) -> (i32, T) {
        let (reader, writer) = system::pipe();
        let mut subshell = Self { is_nested: true, ..self.clone() };
        subshell.streams[1] = Some(writer.into());
        thread::scope(|scope| {
            let writing = scope.spawn(|| subshell.finish(command));
            let result = read(reader);
            (writing.join().unwrap(), result)
        })
    }

    pub fn output_of(&mut self, command: &Command) -> String {
        let (status, output) = self.feed(command, io::read_to_string);
        self.status = status;
        output.unwrap_or_else(|error| refuse(format!("this output of $(...): {error}")))
    }

    fn redirected(
        &mut self,
        all: &[Redirection],
        run: impl FnOnce(&mut Self) -> Result<i32, Exit>,
    ) -> Result<i32, Exit> {
        let saved: Vec<_> =
            all.iter().map(|each| (each.stream, self.streams[each.stream].clone())).collect();
        let status = match self.redirect(all)? {
            0 => run(self)?,
            failure => failure,
        };
        saved.into_iter().for_each(|(number, stream)| self.streams[number] = stream);
        Ok(status)
    }

    fn redirect(&mut self, redirections: &[Redirection]) -> Result<i32, Exit> {
        for Redirection { stream, target } in redirections {
            let mut options = File::options();
            let (word, options) = match target {
                Target::Read(word) => (word, options.read(true)),
                Target::Write(word) => (word, options.write(true).create(true).truncate(true)),
                Target::Append(word) => (word, options.append(true).create(true)),
                Target::Stream(other) => {
                    self.streams[*stream] = self.streams[*other].clone();
                    continue;
                }
                Target::Closed => {
                    self.streams[*stream] = None;
                    continue;
                }
            };
            let name = self.text(word)?;
            match options.open(system::path(&name)) {
                Ok(file) => self.streams[*stream] = Some(file.into()),
                Err(error) => return Ok(self.fail(2, format!("cannot open {name}: {error}"))),
            }
        }
        Ok(0)
    }
}
