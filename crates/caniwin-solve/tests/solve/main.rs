//! Tests the solver against a plain minimax, the tables and published answers.

mod cache;
mod cases;
mod games;
mod large_games;
mod limits;
mod minimax;
mod opponent;
mod support;
mod tables;
mod totals;
