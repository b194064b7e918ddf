//! The rules, checked against published counts and a naive implementation.

mod endings;
mod fen;
mod generation;
mod naive;
mod random;
mod suites;
