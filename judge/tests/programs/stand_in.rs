//! A solution that does what its input names, and then prints `ok`. It uses only `std`, so it
//! behaves alike on every system. Every fault ends by itself.

use std::fs::File;
use std::hint::black_box;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, io, thread};

const LONGEST: Duration = Duration::from_secs(40);

fn spin() {
    let started = Instant::now();
    while started.elapsed() < LONGEST {}
}

fn descend(depth: u32) -> u8 {
    let frame = black_box([1_u8; 1000]);
    if depth == 0 {
        0
    } else {
        descend(depth - 1) ^ black_box(&frame)[0]
    }
}

fn child(arguments: &[&str]) -> std::process::Child {
    Command::new(env::current_exe().unwrap()).args(arguments).stdin(Stdio::null()).spawn().unwrap()
}

fn main() {
    let words: Vec<String> = env::args().skip(1).collect();
    let line = io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
    let mut parts = line.splitn(2, ' ');
    let (act, detail) = match &words[..] {
        [act, detail] => (act.as_str(), detail.as_str()),
        _ => (parts.next().unwrap_or_default(), parts.next().unwrap_or_default()),
    };
    match act {
        "nap" => thread::sleep(Duration::from_millis(700)),
        "sleep" => thread::sleep(LONGEST),
        "spin" => spin(),
        "spin-in-child" => drop(child(&["spin", ""]).wait()),
        "hog" => {
            let memory = black_box(vec![1_u8; 200 << 20]);
            thread::sleep(Duration::from_millis(500));
            drop(memory);
        }
        "reserve" => drop(black_box(vec![0_u8; 400 << 20])),
        "flood" => (0..100_000).for_each(|_| println!("{:100}", "")),
        "deep" => drop(black_box(descend(20_000))),
        "abort" => std::process::abort(),
        "exit" => std::process::exit(7),
        // The child keeps the file locked for as long as it lives.
        "hold" => {
            let file = File::create(detail).unwrap();
            file.lock().unwrap();
            File::create(format!("{detail}.held")).unwrap();
            thread::sleep(LONGEST);
        }
        "leave" | "leave-and-sleep" => {
            drop(child(&["hold", detail]));
            let started = Instant::now();
            while File::open(format!("{detail}.held")).is_err() && started.elapsed() < LONGEST {
                thread::sleep(Duration::from_millis(10));
            }
            thread::sleep(if act == "leave" { Duration::ZERO } else { LONGEST });
        }
        _ => {}
    }
    println!("ok");
}
