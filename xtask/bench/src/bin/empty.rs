//! An empty program: the baseline for the time of a whole process.

fn main() {}
