//! The tree of a parsed script.

pub enum Command {
    /// A name, its arguments and its redirections.
    Call(Vec<Word>, Vec<Redirection>),
    Assign(String, Word),
    Sequence(Vec<Command>),
    And(Box<Command>, Box<Command>),
    Or(Box<Command>, Box<Command>),
    Not(Box<Command>),
    Pipe(Box<Command>, Box<Command>),
    If {
        condition: Box<Command>,
        then: Box<Command>,
        otherwise: Box<Command>,
    },
    /// `until` is a `while` with its condition negated.
    While {
        condition: Box<Command>,
        body: Box<Command>,
    },
    For {
        name: String,
        values: Vec<Word>,
        body: Box<Command>,
    },
    Redirected(Box<Command>, Vec<Redirection>),
    /// `exec` with only redirections, which last until the script ends.
    Exec(Vec<Redirection>),
}

pub struct Redirection {
    /// 0, 1 or 2.
    pub stream: usize,
    pub target: Target,
}

pub enum Target {
    Read(Word),
    Write(Word),
    Append(Word),
    Stream(usize),
    Closed,
}

pub type Word = Vec<Part>;

pub struct Part {
    pub value: Value,
    pub is_quoted: bool,
}

pub enum Value {
    Text(String),
    /// `$name`, `$1`, `$#` and the like.
    Parameter(String),
    /// `${#name}`.
    Length(String),
    /// `$(command)`.
    Output(Command),
    /// `$((expression))`.
    Arithmetic(Word),
}
