// Reads the judge's token stream, and writes each answer as JSON to the answer channel.

use std::fmt::Write as _;
use std::io::{BufRead as _, Read as _, Write as _};

pub struct Wire {
    input: std::io::StdinLock<'static>,
    line: String,
    json: String,
    /// The nodes that this call has read.
    pool: Vec<Option<Box<dyn std::any::Any>>>,
    /// The place in the pool of each shared node, by its address.
    origins: std::collections::HashMap<usize, usize>,
}

impl Wire {
    #[inline(never)]
    fn line(&mut self) -> &str {
        self.line.clear();
        self.input.read_line(&mut self.line).expect("cannot read the case");
        self.line.trim()
    }

    pub fn read<T: Argument>(&mut self) -> T {
        T::read(self)
    }

    pub fn write<T: Answer>(&mut self, value: &T) {
        value.write(self);
    }

    #[inline(never)]
    pub fn put(&mut self, text: &str) {
        self.json.push_str(text);
    }
}

fn give_up(why: std::fmt::Arguments) -> ! {
    eprintln!("\njudge-driver: {}", why);
    std::process::exit(1)
}

pub trait Argument {
    fn read(wire: &mut Wire) -> Self;
}

pub trait Answer {
    fn write(&self, wire: &mut Wire);
}

macro_rules! numbers {
    ($($number:ty)*) => {$(
        impl Argument for $number {
            #[inline(never)]
            fn read(wire: &mut Wire) -> Self {
                let token = wire.line();
                token.parse().unwrap_or_else(|_| panic!("{} does not fit {}", token, stringify!($number)))
            }
        }

        impl Answer for $number {
            fn write(&self, wire: &mut Wire) {
                let _ = write!(wire.json, "{:?}", self);
            }
        }
    )*};
}

numbers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64);

impl Argument for bool {
    fn read(wire: &mut Wire) -> Self {
        wire.line() == "1"
    }
}

impl Argument for String {
    #[inline(never)]
    fn read(wire: &mut Wire) -> Self {
        let mut bytes = vec![0; wire.read()];
        wire.input.read_exact(&mut bytes).expect("the token stream ends early");
        wire.line();
        String::from_utf8(bytes).expect("a string of the case is not UTF-8")
    }
}

impl Argument for &'static str {
    fn read(wire: &mut Wire) -> Self {
        Box::leak(wire.read::<String>().into_boxed_str())
    }
}

impl Argument for char {
    fn read(wire: &mut Wire) -> Self {
        wire.read::<String>().chars().next().unwrap_or_default()
    }
}

impl<T: Argument> Argument for Vec<T> {
    fn read(wire: &mut Wire) -> Self {
        let length = wire.read();
        let mut values = Vec::with_capacity(length);
        for _ in 0..length {
            values.push(wire.read());
        }
        values
    }
}

impl Answer for bool {
    fn write(&self, wire: &mut Wire) {
        wire.put(if *self { "true" } else { "false" });
    }
}

impl Answer for str {
    fn write(&self, wire: &mut Wire) {
        wire.put("\"");
        for letter in self.chars() {
            let _ = match letter {
                '\t' | '\n' | '\r' | '"' | '\\' => write!(wire.json, "{}", letter.escape_default()),
                '\0'..='\x1f' => write!(wire.json, "\\u{:04x}", letter as u32),
                _ => wire.json.write_char(letter),
            };
        }
        wire.put("\"");
    }
}

impl Answer for String {
    fn write(&self, wire: &mut Wire) {
        self.as_str().write(wire);
    }
}

impl Answer for char {
    fn write(&self, wire: &mut Wire) {
        self.encode_utf8(&mut [0; 4]).write(wire);
    }
}

impl<T: Answer + ?Sized> Answer for &T {
    fn write(&self, wire: &mut Wire) {
        T::write(self, wire);
    }
}

impl<T: Answer> Answer for [T] {
    fn write(&self, wire: &mut Wire) {
        wire.put("[");
        for (index, element) in self.iter().enumerate() {
            wire.put(if index > 0 { "," } else { "" });
            element.write(wire);
        }
        wire.put("]");
    }
}

impl<T: Answer> Answer for Vec<T> {
    fn write(&self, wire: &mut Wire) {
        self.as_slice().write(wire);
    }
}

fn answer_channel() -> std::fs::File {
    let name = std::env::var_os("JUDGE_ANSWERS").unwrap_or_default();
    #[cfg(unix)]
    if name.is_empty() {
        // SAFETY: the judge opened descriptor 3 for the answers, and nothing else uses it.
        return unsafe { std::os::fd::FromRawFd::from_raw_fd(3) };
    }
    std::fs::OpenOptions::new().write(true).open(name).expect("cannot open the answer channel")
}

pub fn serve(call: fn(&mut Wire)) {
    let (input, line, json) = (std::io::stdin().lock(), String::new(), String::new());
    let mut wire = Wire { input, line, json, pool: Vec::new(), origins: Default::default() };
    let mut answers = answer_channel();
    for _ in 0..wire.read::<usize>() {
        if wire.input.fill_buf().map_or(true, |rest| rest.is_empty()) {
            break;
        }
        call(&mut wire);
        wire.put("\n");
        answers.write_all(wire.json.as_bytes()).expect("cannot write the answer");
        wire.json.clear();
        wire.pool.clear();
        wire.origins.clear();
    }
}
