//! Prints the perft count below each legal move.
//!
//!     cargo run --release --example perft -- 6 "bknhcv/pppooo/6/6/6/6/OOOPPP/VCHNKB w"

use std::error::Error;
use std::time::Instant;

use crossroads::{Position, divide};

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let depth = args.next().map_or(Ok(5), |text| text.parse())?;
    let position = args.next().map_or(Ok(Position::default()), |fen| fen.parse())?;

    let began = Instant::now();
    let lines = divide(&position, depth)?;
    for &(mv, nodes) in &lines {
        println!("{:<8}{nodes}", position.san(mv)?);
    }
    println!("\n{} nodes in {:.2?}", lines.iter().map(|(_, nodes)| nodes).sum::<u64>(), began.elapsed());
    Ok(())
}
