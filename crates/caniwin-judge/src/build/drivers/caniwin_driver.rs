//! The judge's driver for Rust. It is a module of the crate whose root is the solution's file.

use std::io::{self, Write};
use std::{process, thread};

const STACK_BYTES: usize = 512 << 20;
const PANIC_EXIT_STATUS: i32 = 101;

/// What LeetCode declares for a solution.
pub mod prelude {
    pub struct Solution;
}

/// The glob import brings the file's traits into scope. A separate module keeps the file's other
/// names from shadowing those that the driver uses.
mod entry {
    use crate::*;

    pub fn answer_cases() {
        super::answer_cases(crate::CANIWIN_CALLEE);
    }
}

fn send_message(message: &str) {
    io::stdout().write_all(format!("\n@caniwin@ {message}\n").as_bytes()).unwrap();
}

/// The bounds allow any integer parameters that can hold every case, such as `i32` and `usize`.
fn answer_cases<M: From<u16>, Total: From<u16>, Answer: ToString>(solve: fn(M, Total) -> Answer) {
    send_message("ready");
    for line in io::stdin().lines() {
        let numbers: Vec<u16> = line.unwrap().split(' ').flat_map(str::parse).collect();
        send_message(&solve(numbers[0].into(), numbers[1].into()).to_string());
    }
}

pub fn main() {
    let builder = thread::Builder::new().name("solution".to_owned()).stack_size(STACK_BYTES);
    if builder.spawn(entry::answer_cases).unwrap().join().is_err() {
        process::exit(PANIC_EXIT_STATUS);
    }
}
