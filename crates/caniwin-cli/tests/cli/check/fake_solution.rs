//! A solution and a toolchain that need nothing installed.
//!
//! If [`BEHAVIOR_VARIABLE`] is set, this test executable performs that [`Behavior`] and exits before
//! the test harness starts.

use std::hash::{BuildHasher, RandomState};
use std::process::{self, Command};
use std::time::Duration;
use std::{env, fs, io, thread};

use serde::{Deserialize, Serialize};

use crate::export::buggy_solution::{self, Bug};

const BEHAVIOR_VARIABLE: &str = "CANIWIN_TEST_BEHAVIOR";
/// The file that [`Behavior::BrokenTool`] reads from its working directory.
pub const MARKER_FILE_NAME: &str = "marker";

/// Unless a variant says otherwise, it answers every case correctly.
#[derive(Serialize, Deserialize, Debug, Clone, PartialEq)]
pub enum Behavior {
    Correct,
    ReadsAllInputFirst,
    PrintsColoredUppercase,
    PrintsDigitsWithCrlf,
    /// Prints one line to standard error when it starts.
    LogsStart,
    /// Speaks the protocol of the judge's drivers.
    Driver,
    /// Prints the contents of [`MARKER_FILE_NAME`], and exits with status 1.
    BrokenTool,
    ExitsImmediately,
    ExitsWithStatus3OnSecondCase,
    ExitsWithStatus1AtEnd,
    HangsImmediately,
    HangsAfterWrongAnswer,
    HangsOnTotal(i32),
    Allocates200Megabytes,
    PrintsMaybeOnSecondCase,
    SkipsSecondAnswer,
    RepeatsSecondAnswer,
    WrongOnThirdCall,
    WrongOnCase {
        m: i32,
        total: i32,
    },
    WrongOnFirstCaseAndExitsOnM2,
    RandomAboveM8,
    SeededRandom,
    SearchesWithoutMemo,
    HasBugs(Vec<Bug>),
}

impl Behavior {
    /// Makes every copy of this executable that `command` starts perform this behaviour.
    pub fn apply_to(&self, command: &mut Command) {
        command.env(BEHAVIOR_VARIABLE, serde_json::to_string(self).unwrap());
    }
}

#[used]
#[expect(unsafe_code, reason = "the loader calls the functions in this section before `main`")]
#[cfg_attr(windows, unsafe(link_section = ".CRT$XCU"))]
#[cfg_attr(target_vendor = "apple", unsafe(link_section = "__DATA,__mod_init_func"))]
#[cfg_attr(not(any(windows, target_vendor = "apple")), unsafe(link_section = ".init_array"))]
static CONSTRUCTOR: extern "C" fn() = run_if_requested;

extern "C" fn run_if_requested() {
    if let Ok(json) = env::var(BEHAVIOR_VARIABLE) {
        process::exit(run_behavior(&serde_json::from_str(&json).unwrap()));
    }
}

/// Returns the exit status.
fn run_behavior(behavior: &Behavior) -> i32 {
    match behavior {
        Behavior::BrokenTool => {
            println!("ran {}", fs::read_to_string(MARKER_FILE_NAME).unwrap());
            return 1;
        }
        Behavior::ExitsImmediately => return 0,
        Behavior::HangsImmediately => hang(),
        Behavior::Driver => println!("@caniwin@ ready"),
        Behavior::LogsStart => eprintln!("started"),
        _ => {}
    }
    let lines: Box<dyn Iterator<Item = _>> = match behavior {
        Behavior::ReadsAllInputFirst => Box::new(Vec::from_iter(io::stdin().lines()).into_iter()),
        _ => Box::new(io::stdin().lines()),
    };
    for (call_index, line) in lines.enumerate() {
        let line = line.unwrap();
        let (m, total) = line.split_once(' ').unwrap();
        answer_case(behavior, call_index, m.parse().unwrap(), total.parse().unwrap());
    }
    i32::from(*behavior == Behavior::ExitsWithStatus1AtEnd)
}

fn answer_case(behavior: &Behavior, call_index: usize, m: i32, total: i32) {
    let expected = caniwin::can_i_win(m, total).unwrap();
    match *behavior {
        Behavior::Driver => println!("debug print\n@caniwin@ {expected}"),
        Behavior::PrintsColoredUppercase => {
            println!("\n \x1b[33m{}\x1b[39m ", expected.to_string().to_uppercase());
        }
        Behavior::PrintsDigitsWithCrlf => print!("{}\r\n", u8::from(expected)),
        Behavior::ExitsWithStatus3OnSecondCase if call_index == 1 => process::exit(3),
        Behavior::HangsAfterWrongAnswer => {
            println!("{}", !expected);
            hang()
        }
        Behavior::HangsOnTotal(hanging_total) if total == hanging_total => hang(),
        Behavior::Allocates200Megabytes => {
            std::hint::black_box(vec![1_u8; 200_000_000].leak());
            hang()
        }
        Behavior::PrintsMaybeOnSecondCase if call_index == 1 => println!("maybe"),
        Behavior::SkipsSecondAnswer if call_index == 1 => {}
        Behavior::RepeatsSecondAnswer if call_index == 1 => println!("{expected}\n{expected}"),
        Behavior::WrongOnThirdCall if call_index == 2 => println!("{}", !expected),
        Behavior::WrongOnCase { m: wrong_m, total: wrong_total } => {
            println!("{}", expected ^ (m == wrong_m && total == wrong_total));
        }
        Behavior::WrongOnFirstCaseAndExitsOnM2 if m == 2 => process::exit(3),
        Behavior::WrongOnFirstCaseAndExitsOnM2 => println!("{}", expected && total > 0),
        Behavior::RandomAboveM8 if m > 8 => println!("{}", RandomState::new().hash_one(0) & 1),
        Behavior::SeededRandom => println!("{}", call_index * call_index % 7 < 2),
        Behavior::SearchesWithoutMemo => {
            let full_pool = (2 << m) - 2;
            println!("{}", total <= m * (m + 1) / 2 && search_without_memo(full_pool, total));
        }
        Behavior::HasBugs(ref bugs) => println!("{}", buggy_solution::can_i_win(bugs, m, total)),
        _ => println!("{expected}"),
    }
}

/// Bit `n` of `pool` is set if the number `n` is unused.
fn search_without_memo(pool: u32, remaining: i32) -> bool {
    let mut picks = (1..pool.bit_width() as i32).filter(|pick| pool >> pick & 1 == 1);
    picks.any(|pick| pick >= remaining || !search_without_memo(pool ^ 1 << pick, remaining - pick))
}

fn hang() -> ! {
    loop {
        thread::sleep(Duration::from_secs(1));
    }
}
