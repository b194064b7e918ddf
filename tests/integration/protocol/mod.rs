//! Conversations with the real binary, in each dialect.

mod careless;
mod harness;
mod options;
mod order;
mod properties;
mod refusals;
mod ucci;
mod uci;
mod usi;
mod xboard;
