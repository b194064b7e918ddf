//! The rules, checked against published counts and a naive implementation.

mod diagnosis;
mod endings;
mod fen;
mod flawed;
mod generation;
mod naive;
mod random;
mod suites;
