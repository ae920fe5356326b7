//! Parses commands. `words` parses the words in them.

use crate::refuse;
use crate::syntax::{Command, Redirection, Target, Word};
use crate::words::{ends_word, is_name};

/// The keywords that end a list of commands.
const CLOSERS: [&str; 6] = ["then", "else", "fi", "do", "done", "}"];

pub struct Parser<'a> {
    pub rest: &'a str,
}

pub fn parse(script: &str) -> Command {
    let mut parser = Parser { rest: script };
    let commands = parser.list();
    if !parser.rest.is_empty() {
        parser.refuse();
    }
    commands
}

impl<'a> Parser<'a> {
    pub fn refuse(&self) -> ! {
        refuse(format!("the syntax at {:?}", self.rest))
    }

    pub fn take(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    pub fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) =
            self.rest.split_at(self.rest.find(|next| !belongs(next)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    /// Skips spaces and a comment, and returns the text up to the next space or operator.
    fn peek(&mut self) -> &'a str {
        self.take_while(|next| next == ' ' || next == '\t');
        if self.rest.starts_with('#') {
            self.take_while(|next| next != '\n');
        }
        self.rest.split(ends_word).next().unwrap()
    }

    fn operator(&mut self, text: &str) -> bool {
        self.peek();
        self.take(text)
    }

    fn keyword(&mut self, text: &str) -> bool {
        self.peek() == text && self.take(text)
    }

    pub fn list(&mut self) -> Command {
        let mut commands = Vec::new();
        loop {
            while self.operator("\n") {}
            if CLOSERS.contains(&self.peek()) || self.rest.is_empty() || self.rest.starts_with(')')
            {
                break;
            }
            commands.push(self.chain());
            if !self.operator(";") && !self.operator("\n") {
                break;
            }
        }
        Command::Sequence(commands)
    }

    fn list_before(&mut self, closer: &str) -> Box<Command> {
        let commands = self.list();
        if !self.keyword(closer) {
            self.refuse();
        }
        commands.into()
    }

    fn chain(&mut self) -> Command {
        let mut chain = self.pipeline();
        loop {
            chain = if self.operator("&&") {
                Command::And(chain.into(), self.pipeline().into())
            } else if self.operator("||") {
                Command::Or(chain.into(), self.pipeline().into())
            } else {
                return chain;
            };
        }
    }

    fn pipeline(&mut self) -> Command {
        while self.operator("\n") {}
        if self.keyword("!") {
            return Command::Not(self.pipeline().into());
        }
        let first = self.compound().unwrap_or_else(|| self.simple());
        if !self.rest.starts_with("||") && self.take("|") {
            return Command::Pipe(first.into(), self.pipeline().into());
        }
        first
    }

    fn compound(&mut self) -> Option<Command> {
        let command = if self.keyword("{") {
            *self.list_before("}")
        } else if self.keyword("if") {
            let (condition, then) = (self.list_before("then"), self.list().into());
            self.keyword("else");
            Command::If { condition, then, otherwise: self.list_before("fi") }
        } else if self.keyword("while") {
            Command::While { condition: self.list_before("do"), body: self.list_before("done") }
        } else if self.keyword("until") {
            let condition = Command::Not(self.list_before("do")).into();
            Command::While { condition, body: self.list_before("done") }
        } else if self.keyword("for") {
            let name = self.peek();
            if !(is_name(name) && self.take(name) && self.keyword("in")) {
                self.refuse();
            }
            let values = std::iter::from_fn(|| self.next_word()).collect();
            if !((self.operator(";") || self.operator("\n")) && self.keyword("do")) {
                self.refuse();
            }
            Command::For { name: name.into(), values, body: self.list_before("done") }
        } else {
            return None;
        };
        Some(Command::Redirected(command.into(), self.redirections()))
    }

    fn simple(&mut self) -> Command {
        if let Some((name, _)) = self.peek().split_once('=').filter(|(name, _)| is_name(name)) {
            self.take(&format!("{name}="));
            let value = self.word();
            self.peek();
            return Command::Assign(name.into(), value);
        }
        if self.keyword("exec") {
            return Command::Exec(self.redirections());
        }
        let (mut words, mut redirections) = (Vec::new(), self.redirections());
        while let Some(word) = self.next_word() {
            words.push(word);
            redirections.extend(self.redirections());
        }
        if words.is_empty() {
            self.refuse();
        }
        Command::Call(words, redirections)
    }

    fn next_word(&mut self) -> Option<Word> {
        (!self.peek().is_empty()).then(|| self.word())
    }

    fn redirections(&mut self) -> Vec<Redirection> {
        std::iter::from_fn(|| self.redirection()).collect()
    }

    fn redirection(&mut self) -> Option<Redirection> {
        let number = self.peek();
        let is_number = number.bytes().all(|byte| byte.is_ascii_digit());
        if !is_number || !self.rest[number.len()..].starts_with(['<', '>']) {
            return None;
        }
        let stream = match number {
            "" => usize::from(self.rest.starts_with('>')),
            "2" => 2,
            _ => self.refuse(),
        };
        self.take(number);
        let operator = self.take_while(|next| "<>&".contains(next));
        let file = |parser: &mut Self| parser.next_word().unwrap_or_else(|| parser.refuse());
        let target = match operator {
            "<" => Target::Read(file(self)),
            ">" => Target::Write(file(self)),
            ">>" => Target::Append(file(self)),
            ">&" if self.keyword("1") => Target::Stream(1),
            ">&" if self.keyword("2") => Target::Stream(2),
            ">&" | "<&" if self.keyword("-") => Target::Closed,
            _ => refuse(format!("the redirection {operator}{}", self.peek())),
        };
        Some(Redirection { stream, target })
    }
}
