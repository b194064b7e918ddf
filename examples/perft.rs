//! Prints the perft count below each legal move.
//!
//!     cargo run --release --example perft -- 6 "bknhcv/pppooo/6/6/6/6/OOOPPP/VCHNKB w"

use std::error::Error;
use std::time::Instant;

use crossroads::{Position, divide};

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let depth = match args.next() {
        Some(text) => text.parse()?,
        None => 5,
    };
    let position = match args.next() {
        Some(fen) => fen.parse()?,
        None => Position::default(),
    };

    let began = Instant::now();
    let mut total = 0;
    for (mv, nodes) in divide(&position, depth)? {
        println!("{:<8}{nodes}", position.san(mv)?);
        total += nodes;
    }
    println!("\n{total} nodes in {:.2?}", began.elapsed());
    Ok(())
}
